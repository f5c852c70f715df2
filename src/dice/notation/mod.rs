//! Reads dice notation. `docs/dice.md` describes it.

mod advice;
mod arithmetic;
mod cursor;
mod handful;
mod modifiers;
mod successes;

use super::error::{Cause, NotationError};
use super::limits::MAX_LENGTH;
use super::sum::Sum;
use cursor::{Cursor, Parsed};

pub(super) fn parse(text: &str) -> Parsed<Sum> {
    check_length(text)?;
    Parser::new(text).whole()
}

pub(super) fn check_length(text: &str) -> Parsed<()> {
    match text.chars().count() {
        0..=MAX_LENGTH => Ok(()),
        length => Err(NotationError::new(text, MAX_LENGTH, Cause::TooLong(length))),
    }
}

struct Parser<'a> {
    input: Cursor<'a>,
    /// Where the innermost bracket's contents start.
    expression_start: usize,
    /// Where a handful must start for a comparison after it to be plainly a count of successes.
    count_start: usize,
    /// How many `/` have been read.
    divisions: usize,
    /// Whether the text is only a suggestion being tried, whose own mistakes need no advice.
    is_suggestion: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            input: Cursor::new(text),
            expression_start: 0,
            count_start: 0,
            divisions: 0,
            is_suggestion: false,
        }
    }

    fn whole(mut self) -> Parsed<Sum> {
        self.input.eat_any(["/roll ", "/r ", "!roll ", "!r ", "output "]);
        let mut sum = self.expression()?;
        let start = self.input.next_place();
        if self.input.follows_space() && self.input.eat("(") {
            sum = self.with_average(sum, start)?;
            self.labels()?;
        }
        match self.input.rest() {
            [] | ['#', ..] => Ok(sum),
            _ => self.unexpected(),
        }
    }

    /// Reads the bracket of a stat block's `7 (2d6)` or `2d6 (7)`, and gives the dice.
    fn with_average(&mut self, before: Sum, start: usize) -> Parsed<Sum> {
        let inside = self.expression()?;
        self.close(")")?;
        let (average, dice) = match (before.as_constant(), inside.as_constant()) {
            (Some(average), None) => (average, inside),
            (None, Some(average)) => (average, before),
            _ => return self.input.fail(start, Cause::MissingSign),
        };
        if (dice.distribution().mean() - f64::from(average)).abs() < 0.999 {
            return Ok(dice);
        }
        let label = self.input.written(start..self.input.at);
        self.input.fail(start, Cause::NotTheAverage { label, average, dice: dice.to_string() })
    }

    /// Skips labels such as `[fire]`.
    fn labels(&mut self) -> Parsed<()> {
        while let ['[', first, rest @ ..] = self.input.rest() {
            // Anything else in square brackets, such as `[+1]` or `[d4]`, may be meant to count.
            if !first.is_alphabetic() || matches!((first, rest), ('d', ['0'..='9', ..])) {
                break;
            }
            let length = rest.iter().position(|&c| c == ']').unwrap_or(rest.len());
            self.input.at = self.input.next_place() + 2 + length;
            self.close("]")?;
        }
        Ok(())
    }

    fn close(&mut self, bracket: &'static str) -> Parsed<()> {
        if self.input.eat(bracket) {
            return Ok(());
        }
        match self.input.rest() {
            [] => self.input.fail(self.input.next_place(), Cause::Unclosed(bracket)),
            _ => self.unexpected(),
        }
    }
}
