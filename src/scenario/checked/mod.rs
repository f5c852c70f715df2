//! The finished scenario, and what it can tell about itself.

mod advance;
pub(super) mod bounds;
pub(super) mod cells;
mod combatants;
pub(super) mod describe;
pub(super) mod duel;
mod in_play;
mod levels;
pub(super) mod reach;
pub(super) mod scenario;
pub(super) mod settings;
mod weapons;
pub(super) mod write;
pub(super) mod written;
