//! `doomdie replay`

use crate::cli::{
    ExitStatus, Failure,
    effort::{advice, trials},
    inputs::Inputs,
    output::{Output, tell},
};
use doomdie::{
    analysis::{self, AnalysisError, Options},
    report::views,
};
use std::path::PathBuf;

/// What does such a fight look like, roll by roll?
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie replay duel.toml --seed 7
  doomdie replay duel.toml --where loss --where \"rounds<=2\"")]
pub(in crate::cli) struct Replay {
    /// A scenario file
    file: PathBuf,
    /// Find one that ends so: win, loss, draw, killed, any other chance, or a comparison such as rounds>=8
    #[arg(long = "where", value_name = "ENDING")]
    conditions: Vec<String>,
    /// How many seeds to try before giving up [default: a few seconds' worth]
    #[arg(long, value_name = "N", value_parser = trials, requires = "conditions")]
    trials: Option<u64>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

impl Replay {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        let scenario = self.inputs.load(&self.file)?;
        if self.inputs.trials().is_some() {
            return Err("a replay is one trial, so `trials` changes nothing; with --where, --trials sets how many to try".into());
        }
        match analysis::replay(
            &scenario,
            &self.conditions,
            &Options { trials: self.trials, ..Options::default() },
        ) {
            Ok(replay) => self.output.deliver(views::replay(&replay), &[scenario]).map(|()| ExitStatus::Done),
            Err(error @ AnalysisError::NoSuchReplay { .. }) => {
                tell("error", format!("{error}{}", advice(&error)));
                Ok(ExitStatus::Unmet)
            }
            Err(error) => Err(error.into()),
        }
    }
}
