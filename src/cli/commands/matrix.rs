//! `doomdie matrix`

use crate::cli::{
    Failure, Status,
    effort::Effort,
    inputs::Inputs,
    output::Output,
    progress::watched,
    varying::{Judging, warn_of_overridden},
};
use doomdie::{
    analysis::{self, MatrixRequest, Opposition},
    report::views,
};
use std::path::PathBuf;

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
    inputs: Inputs,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    output: Output,
}

impl Matrix {
    pub(super) fn execute(self) -> Result<Status, Failure> {
        let (scenario, options) = (
            self.inputs.load_against(&self.file, opposition(self.roster))?,
            self.effort.options(&self.inputs),
        );
        let Judging { best_over, metrics } = self.judging;
        let request = MatrixRequest { opposition: opposition(self.roster), best_over, metrics };
        warn_of_overridden(&self.inputs, &scenario, &[&request.best_over]);
        let duels = watched(&options, || analysis::matrix(&scenario, &request, &options))?;
        self.output.deliver(views::matrix(&duels), &[scenario])?;
        Ok(Status::Done)
    }
}

pub(super) fn opposition(roster: bool) -> Opposition {
    if roster { Opposition::Roster } else { Opposition::Foes }
}
