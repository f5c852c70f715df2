//! Dice: their notation, their exact distributions, and the source of chance that rules roll against.

mod usage;

pub use usage::UsageDie;
