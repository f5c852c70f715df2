//! Something that is wrong with a script.

use crate::rules::abilities::nearest;
use rhai::Position;

#[derive(Clone, Debug)]
pub(super) struct ScriptMistake {
    pub(super) location: Location,
    pub(super) cause: String,
    pub(super) fix: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Location {
    Whole,
    /// In bytes.
    Offset(usize),
    Position(Position),
}

impl From<Position> for Location {
    fn from(position: Position) -> Self {
        if position.is_none() { Self::Whole } else { Self::Position(position) }
    }
}

impl ScriptMistake {
    pub(super) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { location: Location::Whole, cause: cause.into(), fix: fix.into() }
    }

    /// The same, at this place unless it has one.
    pub(super) fn at(self, location: impl Into<Location>) -> Self {
        if matches!(self.location, Location::Whole) {
            Self { location: location.into(), ..self }
        } else {
            self
        }
    }

    /// A name that is none of those that are known. The fix is the nearest of them, or else `otherwise`.
    pub(super) fn unknown<'a>(
        cause: String,
        name: &str,
        known: impl Iterator<Item = &'a str>,
        otherwise: impl Into<String>,
    ) -> Self {
        Self::new(cause, nearest(name, known).unwrap_or_else(|| otherwise.into()))
    }
}

/// Such as "`a`, `b`, `c`".
pub(super) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
