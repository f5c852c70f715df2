//! Dice: their notation, their exact distributions, and the source of chance that rules roll against.

mod chance;
mod distribution;
mod enumerate;
mod error;
mod expression;
mod limits;
mod notation;
mod roller;
mod term;
mod usage;

pub(crate) use chance::{Chance, Edge, Event, Notes, Role};
pub use distribution::{Comparison, Distribution};
pub(crate) use enumerate::enumerate;
pub(crate) use error::Mistake;
pub use error::NotationError;
pub use expression::{CutOff, Dice};
pub use limits::{MAX_DICE, MAX_LENGTH, MAX_SIDES, MAX_TOTAL, MAX_WORK};
pub use roller::Line;
pub(crate) use roller::Roller;
pub use term::EXPLOSION_TAIL;
pub use usage::UsageDie;
pub(crate) use usage::roll_usage;
