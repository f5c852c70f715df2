//! The finished scenario, and what it can tell about itself.

pub(super) mod bounds;
pub(super) mod describe;
pub(super) mod duel;
mod in_play;
pub(super) mod reach;
pub(super) mod scenario;
pub(super) mod settings;
pub(super) mod write;
pub(super) mod written;
