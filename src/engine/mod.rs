//! Sampling, tables, exact solving and tallies. The engine knows no game.
//!
//! A [`Game`] is solved, or played by a [`Sampler`], into a [`Tally`], from which a [`Metric`] reads an
//! [`Estimate`].

mod best;
mod depletion;
mod error;
mod exact;
mod game;
mod interface;
mod outcomes;
mod possible;
mod prepared;
mod progress;
mod replay;
mod results;
mod sampling;
mod state;

pub(crate) use best::usage::Usage;
pub(crate) use depletion::DepletionRules;
pub use error::EngineError;
pub use exact::budget::Effort;
pub use game::{AttackDamage, Game, Solving};
pub(crate) use interface::{
    aim::{Aim, Except, FARTHEST, Filter, Search, Whom},
    day::{Activity, Combatant, Common, Day, Order, Side, Step, Targeting, Vocabulary},
    facts::{Fact, Facts},
    fighter::{Fighter, FighterState},
    rules::{Ending, Fate, HazardTests, Rules, Target},
};
pub use progress::Progress;
pub use replay::story::{Scene, Story};
pub use results::{
    interval::Estimate,
    kind::Direction,
    metric::{Metric, Scope, Unit},
    tally::Tally,
};
pub(crate) use results::{
    kind::{CombatantId, MetricKind, Term},
    quantile::critical_value,
};
pub use sampling::sampler::{Engine, Sampler, Sampling};
