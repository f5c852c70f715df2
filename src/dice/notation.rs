//! Reads dice notation. `docs/dice.md` describes it.

use super::error::{Mistake, NotationError};
use super::limits::{Budget, MAX_LENGTH, MAX_SIDES, MAX_TOTAL};
use super::term::{Die, Faces, Keep, Reroll, Term};

type Parsed<T> = Result<T, NotationError>;

/// The dice terms of `text`, and the sum of its constants.
pub(super) fn parse(text: &str) -> Parsed<(Vec<Term>, i32)> {
    check_length(text)?;
    Parser { text, chars: text.chars().map(plain).collect(), at: 0 }.sum()
}

pub(super) fn check_length(text: &str) -> Parsed<()> {
    match text.chars().count() {
        0..=MAX_LENGTH => Ok(()),
        length => Err(NotationError::new(text, MAX_LENGTH, Mistake::TooLong(length))),
    }
}

/// Undoes capitals and the substitutions that word processors make.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c.to_ascii_lowercase(),
    }
}

struct Parser<'a> {
    text: &'a str,
    chars: Vec<char>,
    at: usize,
}

impl Parser<'_> {
    fn sum(mut self) -> Parsed<(Vec<Term>, i32)> {
        let (mut terms, mut constant, mut budget) = (Vec::new(), 0, Budget::default());
        let mut subtracted = self.minus().unwrap_or(false);
        loop {
            let start = self.next_place();
            let number = self.number()?;
            if self.eat("d") {
                let term = self.term(start, subtracted, number.unwrap_or(1))?;
                budget.add_term(&term).or_else(|mistake| self.fail(start, mistake))?;
                terms.push(term);
            } else if let Some(size) = number {
                budget.add_constant(size).or_else(|mistake| self.fail(start, mistake))?;
                constant += if subtracted { -(size as i32) } else { size as i32 };
            } else {
                return self.unexpected();
            }
            match self.minus() {
                Some(minus) => subtracted = minus,
                None if self.at == self.chars.len() => return Ok((terms, constant)),
                None => return self.unexpected(),
            }
        }
    }

    /// Reads what follows the `d` of a term that began at `start`.
    fn term(&mut self, start: usize, subtracted: bool, count: u32) -> Parsed<Term> {
        if count == 0 {
            return self.fail(start, Mistake::NoDice);
        }
        let die = Die { sides: self.sides()?, reroll: None, explodes: false, success: None };
        let mut term = Term { subtracted, count, die, keep: None };
        while self.modifier(&mut term)? {}

        if term.keep.is_some() && term.die.success.is_some() {
            return self.fail(start, Mistake::KeepsAndCounts);
        }
        match term.die.chance_of(term.die.sides) {
            1.0 if term.die.explodes => self.fail(start, Mistake::AlwaysExplodes),
            0.0 if term.die.explodes => self.fail(start, Mistake::NeverExplodes),
            _ => Ok(term),
        }
    }

    fn sides(&mut self) -> Parsed<u32> {
        let start = self.next_place();
        match self.number()? {
            Some(0) => self.fail(start, Mistake::NoSides),
            Some(sides @ ..=MAX_SIDES) => Ok(sides),
            Some(sides) => self.fail(start, Mistake::TooManySides(sides)),
            None if self.eat("%") => Ok(100),
            None if self.eat("f") => self.fail(start, Mistake::Fudge),
            None => self.fail(start, Mistake::MissingSides),
        }
    }

    /// Reads one modifier into `term`, and says whether there was one.
    fn modifier(&mut self, term: &mut Term) -> Parsed<bool> {
        let start = self.next_place();
        let (rule, repeated) = if self.eat("!") {
            ("exploding", std::mem::replace(&mut term.die.explodes, true))
        } else if let Some(keep) = self.keep(term.count)? {
            ("keeping", term.keep.replace(keep).is_some())
        } else if let Some(reroll) = self.reroll(term.die.sides)? {
            ("rerolling", term.die.reroll.replace(reroll).is_some())
        } else if let Some(faces) = self.comparison(term.die.sides)? {
            ("successes", term.die.success.replace(faces).is_some())
        } else {
            return Ok(false);
        };
        if repeated { self.fail(start, Mistake::Repeated(rule)) } else { Ok(true) }
    }

    fn keep(&mut self, count: u32) -> Parsed<Option<Keep>> {
        let start = self.next_place();
        let Some(word) = self.eat_any(["kh", "kl", "k", "dh", "dl"]) else { return Ok(None) };
        let named = self.number()?.unwrap_or(1);
        match if word.starts_with('d') { count.saturating_sub(named) } else { named } {
            0 => self.fail(start, Mistake::KeepsNone),
            kept if kept > count => self.fail(start, Mistake::KeepsTooMany { kept, count }),
            kept if matches!(word, "kl" | "dh") => Ok(Some(Keep::Lowest(kept))),
            kept => Ok(Some(Keep::Highest(kept))),
        }
    }

    fn reroll(&mut self, sides: u32) -> Parsed<Option<Reroll>> {
        let start = self.next_place();
        let Some(word) = self.eat_any(["ro", "rr", "r"]) else { return Ok(None) };
        let faces = match self.comparison(sides)? {
            Some(faces) => faces,
            None => Faces::Exactly(self.face(sides)?),
        };
        if faces.count_on(sides) == sides {
            return self.fail(start, Mistake::RerollsEverything);
        }
        Ok(Some(Reroll { faces, once: word == "ro" }))
    }

    fn comparison(&mut self, sides: u32) -> Parsed<Option<Faces>> {
        let start = self.next_place();
        let faces = match self.eat_any([">=", "≥", "<=", "≤", "=", ">", "<"]) {
            None => return Ok(None),
            Some(">=" | "≥") => Faces::AtLeast,
            Some("<=" | "≤") => Faces::AtMost,
            Some("=") => Faces::Exactly,
            Some(_) => return self.fail(start, Mistake::StrictComparison(self.chars[start])),
        };
        self.face(sides).map(faces).map(Some)
    }

    fn face(&mut self, sides: u32) -> Parsed<u32> {
        let start = self.next_place();
        match self.number()? {
            Some(face) if (1..=sides).contains(&face) => Ok(face),
            Some(face) => self.fail(start, Mistake::NoSuchFace { face, sides }),
            None => self.fail(start, Mistake::MissingFace),
        }
    }

    fn number(&mut self) -> Parsed<Option<u32>> {
        let start = self.next_place();
        let digits: String = self.chars[start..].iter().take_while(|c| c.is_ascii_digit()).collect();
        self.at += digits.len();
        match digits.parse() {
            _ if digits.is_empty() => Ok(None),
            Ok(number @ ..=MAX_TOTAL) => Ok(Some(number)),
            _ => self.fail(start, Mistake::NumberTooLarge(digits)),
        }
    }

    /// Reads a sign, if one is next, and says whether it is a minus.
    fn minus(&mut self) -> Option<bool> {
        self.eat_any(["+", "-"]).map(|sign| sign == "-")
    }

    fn eat_any<const N: usize>(&mut self, words: [&'static str; N]) -> Option<&'static str> {
        words.into_iter().find(|word| self.eat(word))
    }

    fn eat(&mut self, word: &str) -> bool {
        let (start, length) = (self.next_place(), word.chars().count());
        let found = self.chars[start..].iter().copied().take(length).eq(word.chars());
        if found {
            self.at += length;
        }
        found
    }

    /// Skips spaces, and gives the place of what follows them.
    fn next_place(&mut self) -> usize {
        self.at += self.chars[self.at..].iter().take_while(|&&c| c == ' ').count();
        self.at
    }

    /// Guesses what was meant by text that is neither a term nor a sign.
    fn unexpected<T>(&self) -> Parsed<T> {
        let mistake = match self.chars[self.at..] {
            [] | ['+' | '-', ..] => Mistake::MissingTerm,
            ['u', 'd', ..] => Mistake::UsageDie,
            ['0'..='9', ..] | ['d', '0'..='9' | '%', ..] => Mistake::MissingSign,
            ['.' | ',', '0'..='9', ..] => Mistake::Fraction,
            ['*' | 'x' | '×' | '/' | '÷' | '(' | ')', ..] => Mistake::Arithmetic,
            [other, ..] => Mistake::Unexpected(other),
        };
        self.fail(self.at, mistake)
    }

    fn fail<T>(&self, offset: usize, mistake: Mistake) -> Parsed<T> {
        Err(NotationError::new(self.text, offset, mistake))
    }
}
