//! `doomdie best`

use crate::cli::{ExitStatus, Failure, common::Common};
use doomdie::{analysis, report::views, scenario::Side};
use std::{path::PathBuf, slice};

/// What does choosing well gain, and how should one play?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie best duel.toml --out results
  doomdie best duel.toml --set \"heroes.*.tactics.choices=repeat,brutal\"
  doomdie best party.toml --foes")]
pub(in crate::cli) struct Best {
    /// A scenario file
    file: PathBuf,
    /// Let the foes choose, as a cruel game master would, and not the heroes
    #[arg(long)]
    foes: bool,
    #[command(flatten)]
    common: Common,
}

impl Best {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let (scenario, side) =
            (self.common.inputs.load(&self.file)?, if self.foes { Side::Foes } else { Side::Heroes });
        let analyse = |options: &_| analysis::best(&scenario, side, options);
        self.common.answer(slice::from_ref(&scenario), analyse, views::best)?;
        Ok(ExitStatus::Done)
    }
}
