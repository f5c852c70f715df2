//! One trial, told roll by roll.

use crate::{dice::Line, engine::Tally};

/// A fight, a day or the life of a usage die, as it happened.
#[derive(Clone, Debug)]
pub struct Story {
    /// In order of play.
    pub scenes: Vec<Scene>,
    /// The figures of this one trial. They mean nothing if the given faces ran out.
    #[doc(hidden)]
    pub tally: Tally,
}

/// A round of a fight, or what happens between rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// Such as "Round 2".
    pub heading: String,
    /// What happened.
    pub lines: Vec<Line>,
}
