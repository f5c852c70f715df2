//! Why the engine gave no answer.

use super::state::{program::MAX_ROUNDS_PLAYED, status::MAX_CONDITIONS};

/// The longest mean life of a usage die that is accepted.
pub(super) const MAX_MEAN_USES: f64 = 10_000.0;

/// Why the engine gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EngineError {
    /// An exact solution, or round tables, would take too long.
    #[error("this scenario has too many possible states to solve exactly")]
    TooLarge,
    /// Someone plays best, in a game that is too large for that to be solved.
    #[error(
        "this scenario has too many possible states to solve for best play; list fewer `tactics.choices`, or leave \
         `tactics.play` fixed and search for good tactics instead"
    )]
    TooManyChoices,
    /// The copies of one sheet were in more distinct conditions than can be numbered.
    #[error(
        "a combatant gets into more than {MAX_CONDITIONS} distinct conditions; give it less to keep track of"
    )]
    TooVaried,
    /// A fight or a rest went on for too long.
    #[error(
        "a fight or rest was still going after {MAX_ROUNDS_PLAYED} rounds or periods, which is the limit; lower the hit \
         points, or set `max_rounds` to call long fights draws"
    )]
    TooLong,
    /// The rules kept a combatant busy for ever.
    #[error("a combatant's turn never comes to an end")]
    EndlessTurn,
    /// A rule could not be played.
    #[error("{0}")]
    Rule(String),
    /// A usage die would last about this many uses, which is too many.
    #[error("{}; raise `usage.step_on`, or add a `call` to `usage.uses`", everlasting(*.0))]
    Everlasting(f64),
    /// The game has no such metric.
    #[error("there is no metric `{name}`; {advice}")]
    UnknownMetric {
        /// What was asked for.
        name: String,
        /// What to ask for instead.
        advice: String,
    },
    /// Given faces don't fit the dice that were rolled.
    #[error("the given faces don't fit: {0}")]
    GivenFaces(String),
    /// [`Progress::cancel`](super::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
}

fn everlasting(mean_uses: f64) -> String {
    if mean_uses.is_finite() {
        format!("the die would last about {mean_uses:.0} uses, and the limit is {MAX_MEAN_USES}")
    } else {
        "the die never steps down, so it would last for ever".to_owned()
    }
}
