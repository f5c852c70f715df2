//! A place in the text, and the smallest things that can be read there. Spaces before them are skipped.

use crate::dice::error::{Cause, NotationError};
use crate::dice::faces::Relation;
use crate::dice::limits::MAX_TOTAL;
use std::ops::Range;

pub(super) type Parsed<T> = Result<T, NotationError>;

pub(super) struct Cursor<'a> {
    text: &'a str,
    chars: Vec<char>,
    /// How many characters have been read.
    pub at: usize,
}

/// Undoes capitals and the substitutions that word processors make.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        '×' | '·' | '⋅' | '∗' => '*',
        '÷' => '/',
        _ if c.is_whitespace() => ' ',
        _ => c.to_ascii_lowercase(),
    }
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, chars: text.chars().map(plain).collect(), at: 0 }
    }

    /// The place of the next character that is not a space.
    pub fn next_place(&self) -> usize {
        self.at + self.chars[self.at..].iter().take_while(|&&c| c == ' ').count()
    }

    pub fn rest(&self) -> &[char] {
        &self.chars[self.next_place()..]
    }

    pub fn follows_space(&self) -> bool {
        self.next_place() > self.at
    }

    pub fn len(&self) -> usize {
        self.chars.len()
    }

    /// Part of the text as it was written, fit for a message.
    pub fn written(&self, places: Range<usize>) -> String {
        let chars = self.text.chars().take(places.end).skip(places.start);
        crate::text::printable(&String::from_iter(chars))
    }

    /// The letters that come next.
    pub fn word(&self) -> String {
        self.rest().iter().take_while(|c| c.is_alphabetic()).collect()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let length = token.chars().count();
        let found = self.rest().iter().copied().take(length).eq(token.chars());
        if found {
            self.at = self.next_place() + length;
        }
        found
    }

    pub fn eat_any<const N: usize>(&mut self, tokens: [&'static str; N]) -> Option<&'static str> {
        tokens.into_iter().find(|token| self.eat(token))
    }

    /// Reads one of `words`, unless it only starts a longer word, as `k` starts `kick`.
    /// Modifiers may run together, as in `4d6khr1`.
    pub fn eat_word<const N: usize>(&mut self, words: [&'static str; N]) -> Option<&'static str> {
        let next = self.word();
        let runs_on = |word: &str| {
            let rest = next.strip_prefix(word);
            rest.is_some_and(|rest| ["", "r", "ro", "rr", "k", "kh", "kl", "dh", "dl"].contains(&rest))
        };
        words.into_iter().find(|word| runs_on(word) && self.eat(word))
    }

    /// Whether a die comes next, without its count.
    pub fn is_at_die(&self) -> bool {
        matches!(&*self.word(), "d" | "df" | "dfr" | "dfro" | "dfrr" | "dfx" | "dfxo")
            || matches!(self.rest(), ['d', 'f', 'k' | 'd' | 'm', ..])
    }

    pub fn number(&mut self) -> Parsed<Option<i32>> {
        let start = self.next_place();
        let digits: String = self.rest().iter().take_while(|c| c.is_ascii_digit()).collect();
        match digits.parse() {
            _ if digits.is_empty() => Ok(None),
            Ok(number @ ..=MAX_TOTAL) => {
                self.at = start + digits.len();
                Ok(Some(number))
            }
            _ => self.fail(start, Cause::NumberTooLarge(digits)),
        }
    }

    pub fn signed_number(&mut self) -> Parsed<Option<i32>> {
        let sign = if self.eat_any(["+", "-"]) == Some("-") { -1 } else { 1 };
        Ok(self.number()?.map(|number| sign * number))
    }

    pub fn relation(&mut self) -> Option<Relation> {
        Some(match self.eat_any([">=", "=>", "≥", "<=", "=<", "≤", "==", "=", ">", "<"])? {
            ">=" | "=>" | "≥" => Relation::AtLeast,
            "<=" | "=<" | "≤" => Relation::AtMost,
            ">" => Relation::Over,
            "<" => Relation::Under,
            _ => Relation::Equal,
        })
    }

    pub fn fail<T>(&self, place: usize, cause: Cause) -> Parsed<T> {
        self.locate(place, Err(cause))
    }

    pub fn locate<T>(&self, place: usize, result: Result<T, Cause>) -> Parsed<T> {
        result.map_err(|cause| NotationError::new(self.text, place, cause))
    }
}
