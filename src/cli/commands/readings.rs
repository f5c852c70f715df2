//! `doomdie readings`

use crate::cli::{Failure, Status, effort::Effort, inputs::Inputs, output::Output, progress::watched};
use doomdie::{analysis, report::views};
use std::path::PathBuf;

/// Which unclear rule matters most?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie readings duel.toml --out results
  doomdie readings day.toml --metric killed --precision 0.002")]
pub(in crate::cli) struct Readings {
    /// A scenario file
    file: PathBuf,
    /// The figure to watch, such as killed or rounds [default: win]
    #[arg(long)]
    metric: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

impl Readings {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let (scenario, options) = (self.inputs.load(&self.file)?, self.effort.options(&self.inputs));
        let found = watched(&options, || analysis::readings(&scenario, self.metric.as_deref(), &options))?;
        self.output.deliver(views::readings(&found), &[scenario])?;
        Ok(Status::Done)
    }
}
