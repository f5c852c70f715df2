//! The options that say how hard to work.

use super::inputs::Inputs;
use doomdie::{
    analysis::{Method, Options},
    scenario::{limits::MAX_TRIALS, parse_number, parse_whole},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Effort")]
pub(super) struct Effort {
    /// How many trials to play for each sampled result, such as 50000 or 1e6
    #[arg(long, value_name = "N", value_parser = trials, conflicts_with = "precision")]
    trials: Option<u64>,
    /// Play enough trials for the 95% interval of `win` to be ±P, such as 0.001 or 0.1%
    #[arg(long, value_name = "P", value_parser = number)]
    precision: Option<f64>,
    /// Solve with no sampling, or refuse if the fight is too large for that
    #[arg(long, conflicts_with_all = ["trials", "precision", "sample"])]
    exact: bool,
    /// Sample even where an exact answer would be cheap
    #[arg(long)]
    sample: bool,
    /// Go ahead with a job that would take over an hour
    #[arg(long)]
    force: bool,
}

impl Effort {
    pub(super) fn options(&self, inputs: &Inputs) -> Options {
        let trials = self.trials.or_else(|| inputs.trials().filter(|_| self.precision.is_none()));
        Options { trials, precision: self.precision, ..from_flags(self.exact, self.sample, self.force) }
    }
}

/// The options that `--exact`, `--sample` and `--force` stand for.
pub(super) fn from_flags(exact: bool, sample: bool, force: bool) -> Options {
    let usual = Options::with(match (exact, sample) {
        (true, _) => Method::Exact,
        (_, true) => Method::Sample,
        _ => Method::Auto,
    });
    Options { patience: usual.patience.filter(|_| !force), ..usual }
}

pub(super) fn trials(text: &str) -> Result<u64, String> {
    let trials = parse_whole(text).filter(|trials| (1..=MAX_TRIALS).contains(trials));
    trials
        .map(i64::unsigned_abs)
        .ok_or_else(|| format!("write a whole number from 1 to {MAX_TRIALS}, such as 50000 or 1e6"))
}

pub(super) fn number(text: &str) -> Result<f64, &'static str> {
    parse_number(text).ok_or("write a number, such as 0.01 or 1%")
}
