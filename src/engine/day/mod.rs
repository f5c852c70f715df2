//! A day of fights, hazards and rests, and how it moves on: the frame that every combat system fills in.
//!
//! The engine owns hit points, turn order and targeting. Everything else about a combatant is a *condition*
//! that belongs to the rules, and that the engine knows only by number.

pub(super) mod field;
pub(super) mod happening;
pub(super) mod lanes;
pub(super) mod plan;
pub(super) mod program;
pub(super) mod referee;
pub(super) mod rules;
pub(super) mod status;
pub(super) mod targeting;
pub(super) mod turns;
