//! What can be wrong with a dice expression, and how to put it right.

use super::limits::{MAX_DICE, MAX_LENGTH, MAX_SIDES, MAX_TOTAL, MAX_WORK};
use thiserror::Error;

/// Why a text is not a dice expression. The message gives the place, the cause and a likely fix.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("in the dice \"{excerpt}\", at character {position}: {cause}")]
pub struct NotationError {
    excerpt: String,
    position: usize,
    pub(super) cause: Cause,
}

impl NotationError {
    const EXCERPT_LENGTH: usize = 60;

    /// The error for a mistake that starts after `offset` characters of `text`.
    pub(crate) fn new(text: &str, offset: usize, cause: Cause) -> Self {
        let mut excerpt = crate::text::printable(&String::from_iter(text.chars().take(Self::EXCERPT_LENGTH)));
        if text.chars().nth(Self::EXCERPT_LENGTH).is_some() {
            excerpt.push('…');
        }
        Self { excerpt, position: offset + 1, cause }
    }

    /// The character at which the mistake starts, counting from 1.
    pub fn position(&self) -> usize {
        self.position
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum Cause {
    #[error("{cause}{advice}")]
    Ambiguous { cause: &'static str, advice: String },
    #[error("a number or a die is missing; write something like 3, d6 or 2d6+1")]
    MissingTerm,
    #[error("the number of sides is missing; write it as a number after the d")]
    MissingSides,
    #[error("the face is missing; write its number here")]
    MissingFace,
    #[error("a sign is missing; join the parts with +, -, * or /")]
    MissingSign,
    #[error("a bracket is not closed; add {0} where it ends")]
    Unclosed(&'static str),
    #[error("that closes a bracket that was not opened")]
    Unopened,
    #[error("{0:?} has no meaning here; the notation has forms such as 2d6+1, 4d6kh3, d6!, d6r1 and 8d10>=6")]
    Unexpected(char),
    #[error("\"{0}\" is not dice; if it is only a label, leave it out or write it as [{0}]")]
    Word(String),
    #[error("\"{0}\" is not read as a rule; {1}")]
    RuleInWords(String, &'static str),
    #[error(
        "{label} is not understood, since {average} is not the average of {dice}; write only the dice or only the number"
    )]
    NotTheAverage { label: String, average: i32, dice: String },
    #[error("an x after a number is not read; write * to multiply, or d for dice")]
    TimesAfterNumber,
    #[error("the number of dice cannot be in brackets; write it as a plain number")]
    ComputedCount,
    #[error("only whole numbers can be used; write a fraction with * and /")]
    Fraction,
    #[error("the divisor can be 0, or either side of it; divide by something that is always above 0")]
    DividesByZero,
    #[error("floor, ceil and round take a single division; write it as in ceil((d6+1)/2)")]
    RoundsMore,
    #[error("max and min take two rolls or more, with commas between; kh1 and kl1 keep one die of a handful")]
    OneOperand,
    #[error("{0} needs round brackets after it, round what it applies to")]
    NoBrackets(&'static str),
    #[error("this form keeps some plain dice, as in [highest 3 of 4d6]; max and min choose between rolls")]
    KeptOf,
    #[error("braces can only keep one of several rolls, as in {{d8,d6}}kh1; round brackets group a total")]
    Group,
    #[error("faces are whole numbers with commas between, in braces, as in d{{0,0,1,2..5}}")]
    ListOfFaces,
    #[error("a usage die has no total to roll or add; for an ordinary die leave out the U")]
    UsageDie,
    #[error("that is not a usage die; write Ud4, Ud6, Ud8, Ud10, Ud12 or Ud20, with nothing added")]
    NoSuchUsageDie,
    #[error("no dice are rolled; roll at least one, or write 0")]
    NoDice,
    #[error("a die needs at least one side")]
    NoSides,
    #[error("a d{die} has no face {face}; name one of its faces")]
    NoSuchFace { face: i32, die: String },
    #[error("these dice already have a rule for {0}, and can have only one")]
    Repeated(&'static str),
    #[error("that keeps none of the dice; keep at least one")]
    KeepsNone,
    #[error("that keeps {kept} dice out of {count}; roll more or keep fewer")]
    KeepsTooMany { kept: u32, count: u32 },
    #[error("dice can be {0} or {1}, but not both")]
    NotBoth(&'static str, &'static str),
    #[error("every face is rerolled; reroll fewer")]
    RerollsEverything,
    #[error("every roll explodes, so the die would go on for ever")]
    AlwaysExplodes,
    #[error("the faces that explode are always rerolled, so the die cannot explode")]
    NeverExplodes,
    #[error("the die explodes too often for exact odds; explode on fewer faces")]
    ExplodesTooOften,
    #[error("it takes {0} characters and the limit is {MAX_LENGTH}; gather like dice, as in 3d6")]
    TooLong(usize),
    #[error("{0} is over {MAX_TOTAL}, the limit for any number; use a smaller one")]
    NumberTooLarge(String),
    #[error("that makes {0} dice and the limit is {MAX_DICE}; roll fewer")]
    TooManyDice(u32),
    #[error("the die has {0} sides and the limit is {MAX_SIDES}; use a smaller one")]
    TooManySides(usize),
    #[error("the parts can come to {0} and the limit is {MAX_TOTAL}; use smaller numbers or dice")]
    TotalTooLarge(u64),
    #[error(
        "the exact odds need {0} steps and the limit is {MAX_WORK}; roll or keep fewer dice, or use smaller ones"
    )]
    TooMuchWork(u64),
}

pub(super) fn check_total(total: u64) -> Result<(), Cause> {
    if total > MAX_TOTAL as u64 { Err(Cause::TotalTooLarge(total)) } else { Ok(()) }
}
