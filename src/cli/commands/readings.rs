//! `doomdie readings`

use crate::cli::{ExitStatus, Failure, common::Common};
use doomdie::{analysis, report::views};
use std::{path::PathBuf, slice};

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
    common: Common,
}

impl Readings {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenario = self.common.inputs.load(&self.file)?;
        let analyse = |options: &_| analysis::readings(&scenario, self.metric.as_deref(), options);
        self.common.answer(slice::from_ref(&scenario), analyse, views::readings)?;
        Ok(ExitStatus::Done)
    }
}
