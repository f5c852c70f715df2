//! Sampling, tables, exact solving and tallies. The engine knows no game.
//!
//! A [`Game`] is solved, or played by a [`Sampler`], into a [`Tally`], from which a [`Metric`] reads an
//! [`Estimate`].

mod day;
mod exact;
mod game;
mod results;
mod sampling;
mod stage;
mod story;
mod wear;

pub(crate) use day::{
    plan::{Activity, Armor, Combatant, Day, Order, Profile, Side, Step, Targeting, Vocabulary},
    rules::{Aim, Common, Ending, FARTHEST, Fighter, Rules, Target, Tests, Verdict},
};
pub use exact::budget::Effort;
pub use game::{AttackDamage, Game, Solving};
pub use results::{
    interval::Estimate,
    kind::{CombatantId, Direction, MetricKind, Term},
    metric::{Metric, Scope, Unit},
    quantile::critical_value,
    tally::Tally,
};
pub use sampling::{
    progress::Progress,
    sampler::{Engine, Sampler, Sampling},
};
pub use story::{Scene, Story};
pub(crate) use wear::WearRules;

/// Why the engine gave no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EngineError {
    /// An exact solution, or round tables, would take too long.
    #[error("this scenario has too many possible states to solve exactly")]
    TooLarge,
    /// The combatants were in more distinct conditions than can be numbered.
    #[error(
        "the combatants get into more than four million distinct conditions; use fewer distinct sheets or steps"
    )]
    TooVaried,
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
    /// A system's table of keys and its rules disagree, which is a fault in the program.
    #[error("the rules cannot read a checked scenario, which is a bug in doomdie: {0}")]
    Unreadable(String),
    /// Scripted faces don't fit the dice that were rolled.
    #[error("the given faces don't fit: {0}")]
    Script(String),
    /// [`Progress::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
}

fn everlasting(mean_uses: f64) -> String {
    if mean_uses.is_finite() {
        format!("the die would last about {mean_uses:.0} uses, and the limit is {}", wear::MOST_MEAN_USES)
    } else {
        "the die never steps down, so it would last for ever".to_owned()
    }
}
