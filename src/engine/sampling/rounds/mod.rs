//! Plays trials with one draw for each round of a small fight, or for each rank of a usage die.

mod group;
pub(super) mod player;
pub(super) mod ranks;
pub(super) mod tables;
pub(super) mod walkers;
