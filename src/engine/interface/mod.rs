//! All that a combat system sees of the engine.
//!
//! The engine keeps hit points, the turn order and the search for targets. Everything else about a combatant is a
//! *condition* that belongs to the rules, and that the engine knows only by number.

pub(super) mod aim;
pub(super) mod choice;
pub(super) mod day;
pub(super) mod facts;
pub(super) mod fighter;
pub(super) mod rules;
