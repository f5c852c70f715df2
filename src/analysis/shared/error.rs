//! Why a question got no answer.

use crate::{
    engine::EngineError,
    scenario::{ScenarioError, limits::MAX_TRIALS},
};

/// Why an analysis gave no answer. Each displays as a message for the user.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AnalysisError {
    /// A scenario, or a change to one, is not legal.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// The engine refused.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The question makes no sense, or is past a limit.
    #[error("{cause}; {fix}")]
    Request {
        /// What is wrong.
        cause: String,
        /// What would probably mend it.
        fix: String,
    },
    /// One of several scenarios gave no answer.
    #[error("{}: {error}", scenario.escape_debug())]
    In {
        /// Its name.
        scenario: String,
        /// Why.
        error: Box<Self>,
    },
    /// The question needs this many trials, which is none or too many.
    #[error("this needs {0} trials, and there may be from 1 to {MAX_TRIALS}")]
    Trials(u64),
    /// The exact solution lacks this metric.
    #[error("the exact solution gives only the mean, and not `{}`", .0.escape_debug())]
    OnlyMean(String),
    /// No replay met the conditions.
    #[error("none of {tries} replays had {wanted}; it is rare or impossible here")]
    NoSuchReplay {
        /// The conditions.
        wanted: String,
        /// How many seeds were tried.
        tries: u64,
    },
    /// The job would outlast [`Options::patience`](super::Options::patience).
    #[error(
        "this would take about {}, and the limit is {}; ask for fewer trials or points",
        in_words(*seconds),
        in_words(*limit)
    )]
    TooLong {
        /// The estimate.
        seconds: f64,
        /// The limit, in seconds.
        limit: f64,
    },
}

impl AnalysisError {
    pub(crate) fn request(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::Request { cause: cause.into(), fix: fix.into() }
    }
}

fn in_words(seconds: f64) -> String {
    let units = [("days", 86_400.0), ("hours", 3_600.0), ("minutes", 60.0)];
    let (unit, length) =
        units.into_iter().find(|(_, length)| seconds >= 2.0 * length).unwrap_or(("seconds", 1.0));
    format!("{:.0} {unit}", seconds / length)
}
