//! The sentences of a replay.

use super::value::Value;
use crate::{
    dice::{self, Counter},
    engine::Common,
    rules::wording::{hit_points, signed},
    text::printable,
};

pub(super) enum Event<'a> {
    /// The script's own words, which follow the name.
    Says(&'a str),
    /// Calls a function that is a part of its turn.
    Does {
        function: &'a str,
        on_other: bool,
    },
    IsHurt(i32),
    IsHealed(i32),
    IsKnockedOut,
    Remembers(&'a str, Value),
    /// Rolls have had no effect.
    AchievesNothing,
    HasInitiative(i64),
    Surprises,
    Tests {
        key: &'a str,
        passes: bool,
    },
    LosesTurn,
    Rests(&'a str),
    Dies,
    Survives,
    GetsUp,
}

impl dice::Event for Event<'_> {
    fn counter(&self) -> Option<Counter> {
        matches!(self, Self::LosesTurn).then(|| Common::TurnsLost.counter())
    }

    fn words(&self, who: &str, other: &str) -> String {
        match self {
            Self::Says(words) => {
                let stop = if words.ends_with(['.', '!', '?']) { "" } else { "." };
                format!("{who} {}{stop}", printable(words).replace("{other}", other))
            }
            Self::Does { function: "act", .. } => format!("{who} attacks {other}."),
            Self::Does { function, on_other: true } => format!("{who} goes on to {function}, with {other}."),
            Self::Does { function, .. } => format!("{who} goes on to {function}."),
            Self::IsHurt(damage) => format!("{who} takes {damage} damage."),
            Self::IsHealed(points) => format!("{who} is healed of up to {}.", hit_points(*points)),
            Self::IsKnockedOut => format!("{who} is knocked out."),
            Self::Remembers(name, value) => format!("{who} now has {name} = {value}."),
            Self::AchievesNothing => format!("{who} rolls, to no effect."),
            Self::HasInitiative(initiative) => format!("{who} has initiative {}.", signed(*initiative)),
            Self::Surprises => format!("{who} has the surprise, and acts before every enemy."),
            Self::Tests { key, passes: true } => format!("{who} passes a test of {key}."),
            Self::Tests { key, .. } => format!("{who} fails a test of {key}."),
            Self::LosesTurn => format!("{who} loses the turn."),
            Self::Rests(length) => format!("{who} takes a {length} rest."),
            Self::Dies => format!("{who} dies."),
            Self::Survives => format!("{who} survives."),
            Self::GetsUp => format!("{who} gets up."),
        }
    }
}
