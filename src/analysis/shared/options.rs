//! How hard an analysis should work.

use super::AnalysisError;
use crate::{
    engine::{Progress, critical_value},
    scenario::limits::MAX_TRIALS,
};
use std::{sync::Arc, time::Duration};

/// Whether to solve or to sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Solves where that is cheap, and samples otherwise.
    #[default]
    Auto,
    /// Solves, or fails.
    Exact,
    /// Always samples.
    Sample,
}

/// What every analysis takes. The seed is the scenario's.
#[derive(Clone, Debug)]
pub struct Options {
    /// Whether to solve or to sample.
    pub method: Method,
    /// Trials for each sampled point. It wins over `precision`.
    pub trials: Option<u64>,
    /// How far the 95% interval of `win`, and of the first metric that is asked for, may reach to either side.
    pub precision: Option<f64>,
    /// A job that is estimated to take longer is refused. The default is an hour.
    pub patience: Option<Duration>,
    /// For watching and cancelling.
    pub progress: Arc<Progress>,
}

impl Default for Options {
    fn default() -> Self {
        let patience = Some(Duration::from_secs(3_600));
        Self { method: Method::Auto, trials: None, precision: None, patience, progress: Arc::default() }
    }
}

impl Options {
    /// The precision of an analysis that is told nothing else.
    pub(crate) const USUAL_PRECISION: f64 = 0.01;

    /// The default options with this method.
    pub fn with(method: Method) -> Self {
        Self { method, ..Self::default() }
    }

    /// Enough trials for the precision whatever the chance, so that all points have as many and can be paired.
    pub(crate) fn trials_for_each_point(&self) -> Result<u64, AnalysisError> {
        let precision = self.checked_precision()?.unwrap_or(Self::USUAL_PRECISION);
        let needed = libm::pow(critical_value(0.05, f64::INFINITY) / 2.0 / precision, 2.0);
        checked_trials(self.trials.unwrap_or((needed.ceil() as u64).max(100)))
    }

    pub(crate) fn checked_precision(&self) -> Result<Option<f64>, AnalysisError> {
        match self.precision {
            Some(precision) if !(precision > 0.0 && precision < 1.0) => Err(AnalysisError::request(
                format!("the precision is {precision}, and must lie between 0 and 1"),
                "write 0.001, or 0.1%, for a tenth of a percentage point",
            )),
            precision => Ok(precision),
        }
    }

    /// Refuses a job of so many seconds on one core if all the threads together would take too long.
    pub(crate) fn afford(&self, core_seconds: f64) -> Result<(), AnalysisError> {
        let seconds = core_seconds / rayon::current_num_threads() as f64;
        match self.patience.map(|patience| patience.as_secs_f64()) {
            Some(limit) if seconds > limit => Err(AnalysisError::TooLong { seconds, limit }),
            _ => Ok(()),
        }
    }
}

/// The trials to try next, when so many gave an interval that is `excess` times too wide.
pub(crate) fn more_trials(trials: u64, excess: f64) -> Result<u64, AnalysisError> {
    let growth = (1.05 * excess * excess).clamp(1.2, 100.0);
    checked_trials(((trials as f64 * growth) as u64).next_multiple_of(1_000))
}

pub(crate) fn checked_trials(trials: u64) -> Result<u64, AnalysisError> {
    if (1..=MAX_TRIALS as u64).contains(&trials) {
        return Ok(trials);
    }
    Err(AnalysisError::Trials(trials))
}
