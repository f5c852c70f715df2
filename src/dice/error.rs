//! What can be wrong with a dice expression, and how to put it right.

use super::limits::{MAX_DICE, MAX_LENGTH, MAX_SIDES, MAX_TOTAL, MAX_WORK};
use thiserror::Error;

/// Why a text is not a dice expression. The message gives the place, the cause and a likely fix.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("in the dice \"{excerpt}\", at character {position}: {mistake}")]
pub struct NotationError {
    excerpt: String,
    position: usize,
    mistake: Mistake,
}

impl NotationError {
    const EXCERPT_LENGTH: usize = 60;

    /// The error for a `mistake` that starts after `offset` characters of `text`.
    pub(crate) fn new(text: &str, offset: usize, mistake: Mistake) -> Self {
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let mut excerpt: String = text.chars().take(Self::EXCERPT_LENGTH).map(printable).collect();
        if text.chars().nth(Self::EXCERPT_LENGTH).is_some() {
            excerpt.push('…');
        }
        Self { excerpt, position: offset + 1, mistake }
    }

    /// The character at which the mistake starts, counting from 1.
    pub fn position(&self) -> usize {
        self.position
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Mistake {
    #[error("a number or a die is missing; write something like 3, d6 or 2d6+1")]
    MissingTerm,
    #[error("the number of sides is missing; write it after the d, as in d6")]
    MissingSides,
    #[error("the face is missing; write it as in d6r1 or 8d10>=6")]
    MissingFace,
    #[error("a sign is missing; join the parts with + or -, as in d6+d4")]
    MissingSign,
    #[error("{0:?} has no meaning here; write something like 2d6+1, 4d6kh3, d6!, d6r1 or 8d10>=6")]
    Unexpected(char),
    #[error("dice can only be added and subtracted; write them out without brackets, as in 2d6+2")]
    Arithmetic,
    #[error("only whole numbers can be used; write them with no point or comma, as in d6+1")]
    Fraction,
    #[error("a usage die has no total to roll or add; for an ordinary die leave out the U, as in d8")]
    UsageDie,
    #[error("that is not a usage die; write Ud4, Ud6, Ud8, Ud10, Ud12 or Ud20, with nothing added")]
    NoSuchUsageDie,
    #[error("Fudge dice have no letter of their own; write 4dF as 4d3-8")]
    Fudge,
    #[error(
        "dice rollers disagree on whether {0} includes the number; write {0}= and the first face that counts"
    )]
    StrictComparison(char),
    #[error("no dice are rolled; roll at least one, or write 0")]
    NoDice,
    #[error("a die needs at least one side; write something like d6")]
    NoSides,
    #[error(
        "a d{sides} has no face {face}; name a face from 1 to {sides} (each die is compared, not the total)"
    )]
    NoSuchFace { face: u32, sides: u32 },
    #[error("these dice already have a rule for {0}; remove one of the two")]
    Repeated(&'static str),
    #[error("that keeps none of the dice; keep at least one, as in 4d6kh3")]
    KeepsNone,
    #[error("that keeps {kept} dice out of {count}; roll more or keep fewer, as in 4d6kh3")]
    KeepsTooMany { kept: u32, count: u32 },
    #[error("dice can be kept or counted as successes, but not both; remove one of the two")]
    KeepsAndCounts,
    #[error("every face is rerolled; reroll fewer, as in d6r1")]
    RerollsEverything,
    #[error("the die always shows its highest face, so it would explode for ever; remove the !")]
    AlwaysExplodes,
    #[error("the highest face is always rerolled, so the die cannot explode; remove the ! or the reroll")]
    NeverExplodes,
    #[error("it takes {0} characters and the limit is {MAX_LENGTH}; gather like dice, as in 3d6")]
    TooLong(usize),
    #[error("{0} is over {MAX_TOTAL}, the limit for any number; use a smaller one")]
    NumberTooLarge(String),
    #[error("that makes {0} dice and the limit is {MAX_DICE}; roll fewer")]
    TooManyDice(u32),
    #[error("the die has {0} sides and the limit is {MAX_SIDES}; use a smaller one")]
    TooManySides(u32),
    #[error("the parts can come to {0} and the limit is {MAX_TOTAL}; use smaller numbers or dice")]
    TotalTooLarge(u64),
    #[error(
        "the exact odds need {0} steps and the limit is {MAX_WORK}; roll or keep fewer dice, or use smaller ones"
    )]
    TooMuchWork(u64),
}
