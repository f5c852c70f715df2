//! `doomdie weights`

use crate::cli::{ExitStatus, Failure, common::Common};
use doomdie::{
    analysis::{self, WeightsRequest},
    report::views,
};
use std::{path::PathBuf, slice};

/// What is one more point of each thing worth?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie weights duel.toml --out results
  doomdie weights party.toml --metric killed --precision 0.002
  doomdie weights duel.toml --per heroes.sellsword.hp")]
pub(in crate::cli) struct Weights {
    /// A scenario file
    file: PathBuf,
    /// The figure to watch, such as killed or rounds [default: win]
    #[arg(long)]
    metric: Option<String>,
    /// The value whose step is the unit of the exchange rates [default: the first hero's weapon bonus]
    #[arg(long, value_name = "PATH")]
    per: Option<String>,
    #[command(flatten)]
    common: Common,
}

impl Weights {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenario = self.common.inputs.load(&self.file)?;
        let weighing = WeightsRequest { metric: self.metric, per: self.per };
        let analyse = |options: &_| analysis::weights(&scenario, &weighing, options);
        self.common.answer(slice::from_ref(&scenario), analyse, views::weights)?;
        Ok(ExitStatus::Done)
    }
}
