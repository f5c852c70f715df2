//! The options that say how hard to work.

use super::{Failure, inputs::Inputs};
use doomdie::{
    analysis::{AnalysisError, Method, Options},
    engine::EngineError,
    scenario::{limits::MAX_TRIALS, parse_number, parse_whole},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Effort")]
pub(super) struct EffortFlags {
    /// How many trials to play for each sampled result, such as 50000 or 1e6
    #[arg(long, value_name = "N", value_parser = trials, conflicts_with = "precision")]
    trials: Option<u64>,
    /// Play enough trials for the 95% interval of `win`, and of the first --metric, to be ±P, such as 0.001 or 0.1%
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

impl EffortFlags {
    pub(super) fn options(&self, inputs: &Inputs) -> Result<Options, Failure> {
        inputs.refuse_overruled(self.trials.is_some() || self.precision.is_some(), self.exact)?;
        let trials = self.trials.or(inputs.trials());
        Ok(Options { trials, precision: self.precision, ..from_flags(self.exact, self.sample, self.force) })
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

/// A failure's message, with the option that would get past it if there is one.
pub(super) fn with_advice(failure: &Failure) -> String {
    format!("{failure}{}", failure.downcast_ref().map_or("", advice))
}

pub(super) fn advice(error: &AnalysisError) -> &'static str {
    match error {
        AnalysisError::In { error, .. } => advice(error),
        AnalysisError::TooLong { .. } => ", or add --force",
        AnalysisError::Trials(_) => "; change --trials or --precision",
        AnalysisError::NoSuchReplay { .. } => ", and --trials would try more",
        AnalysisError::OnlyMean(_) | AnalysisError::Engine(EngineError::TooLarge) => {
            "; leave out --exact to sample it instead"
        }
        AnalysisError::Engine(EngineError::TooManyChoices) => " with `doomdie best`",
        _ => "",
    }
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
