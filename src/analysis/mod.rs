//! One function for each of the designer's questions. They return data and print nothing.

mod dice;

pub use dice::{Cut, DiceError, DiceOdds, MAX_ROLLS, PairOdds, RollOdds, dice};
