//! A choice that a rule leaves to a player, in words.

use super::day::Side;
use crate::dice::Role;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Offer {
    pub(crate) by: Role,
    pub(crate) side: Side,
    /// The first is the player's habit.
    pub(crate) options: Vec<Alternative>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Alternative {
    /// What follows "chooses to".
    pub(crate) words: String,
    /// The names of the choices, of which any one lets a player take it.
    pub(crate) opened_by: Vec<String>,
}
