//! `doomdie sweep`

use crate::cli::{
    Failure, Status,
    effort::Effort,
    inputs::Inputs,
    output::Output,
    progress::watched,
    varying::{Judging, vary, warn_of_overridden},
};
use doomdie::{
    analysis::{self, SweepRequest, Vary},
    report::views,
};
use std::path::PathBuf;

/// How do results move with these values?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie sweep duel.toml --vary foes.bandit.level=1..6
  doomdie sweep duel.toml --vary foes.bandit.level=1..6 --vary 'heroes.*.damage=d4,d6,2d4' --out results
  doomdie sweep duel.toml --vary 'heroes.*.tactics.effect=all'
  doomdie sweep duel.toml --vary 'heroes.*.doom=d6,d8' --best-over 'heroes.*.tactics.effect=all'")]
pub(in crate::cli) struct Sweep {
    /// A scenario file
    file: PathBuf,
    /// A path and its values: 1..6, 0..20:5, d4..d12, d4,d6,2d4 or all; repeat it to cross several
    #[arg(long, required = true, value_name = "PATH=VALUES", value_parser = vary)]
    vary: Vec<Vary>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

impl Sweep {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let (scenario, options) = (self.inputs.load(&self.file)?, self.effort.options(&self.inputs));
        let Judging { best_over, metrics } = self.judging;
        let request = SweepRequest { vary: self.vary, best_over, metrics };
        warn_of_overridden(&self.inputs, &scenario, &[&request.vary, &request.best_over]);
        let swept = watched(&options, || analysis::sweep(&scenario, &request, &options))?;
        self.output.deliver(views::sweep(&swept), &[scenario])?;
        Ok(Status::Done)
    }
}
