//! `doomdie matrix`

use crate::cli::{
    ExitStatus, Failure,
    common::Common,
    varying::{Judging, opposition},
};
use doomdie::{
    analysis::{self, MatrixRequest},
    report::views,
};
use std::{path::PathBuf, slice};

/// Every hero against every foe
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie matrix weapons.toml --out results
  doomdie matrix party.toml --roster --metric killed")]
pub(in crate::cli) struct Matrix {
    /// A scenario file
    file: PathBuf,
    /// Meet every creature of the scenario's roster, in place of its foes
    #[arg(long)]
    roster: bool,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    common: Common,
}

impl Matrix {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenario = self.common.inputs.load_against(&self.file, opposition(self.roster))?;
        let Judging { best_over, metrics } = self.judging;
        let request = MatrixRequest { opposition: opposition(self.roster), best_over, metrics };
        self.common.inputs.check_duels(&scenario, request.opposition, &[&request.best_over])?;
        let analyse = |options: &_| analysis::matrix(&scenario, &request, options);
        self.common.answer(slice::from_ref(&scenario), analyse, views::matrix)?;
        Ok(ExitStatus::Done)
    }
}
