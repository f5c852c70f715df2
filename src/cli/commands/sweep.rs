//! `doomdie sweep`

use crate::cli::{
    ExitStatus, Failure,
    common::Common,
    varying::{Judging, vary},
};
use doomdie::{
    analysis::{self, SweepRequest, Vary},
    report::views,
};
use std::{path::PathBuf, slice};

/// How do results move with these values?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie sweep duel.toml --vary foes.bandit.level=1..6
  doomdie sweep duel.toml --vary foes.bandit.level=1..6 --vary \"heroes.*.damage=d4,d6,2d4\" --out results
  doomdie sweep duel.toml --vary \"heroes.*.tactics.effect=all\"
  doomdie sweep duel.toml --vary \"heroes.*.doom=d6,d8\" --best-over \"heroes.*.tactics.effect=all\"")]
pub(in crate::cli) struct Sweep {
    /// A scenario file
    file: PathBuf,
    /// A path and its values: 1..6, 0..20:5, d4..d12, d4,d6,2d4 or all; repeat it to cross several
    #[arg(long, required = true, value_name = "PATH=VALUES", value_parser = vary)]
    vary: Vec<Vary>,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    common: Common,
}

impl Sweep {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenario = self.common.inputs.load_against(&self.file, analysis::Opposition::Foes)?;
        let Judging { best_over, metrics } = self.judging;
        let request = SweepRequest { vary: self.vary, best_over, metrics };
        self.common.inputs.check_reach(&scenario, &[], &[&request.vary, &request.best_over])?;
        let analyse = |options: &_| analysis::sweep(&scenario, &request, options);
        self.common.answer(slice::from_ref(&scenario), analyse, views::sweep)?;
        Ok(ExitStatus::Done)
    }
}
