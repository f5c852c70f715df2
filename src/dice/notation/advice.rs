//! What to say about text that is not notation, or that could mean more than one roll.

use super::{Parsed, Parser};
use crate::dice::error::Cause;
use std::ops::Range;

/// The starts of words that name a rule rather than a label, with the notation for such a rule.
const RULES: [(&[&str], &str); 5] = [
    (&["adv", "dis", "ventaja", "desventaja"], "kh1 keeps the higher of two dice and kl1 the lower"),
    (
        &["keep", "drop", "high", "low", "best", "worst"],
        "kh and kl keep the highest or lowest dice, and dh and dl drop them",
    ),
    (&["explo"], "! makes dice explode"),
    (&["reroll"], "r rerolls a face until it changes, and ro rerolls it once"),
    (&["plus", "minus", "times", "más", "menos"], "+ adds, - subtracts and * multiplies"),
];

impl Parser<'_> {
    /// The whole text with some parts replaced.
    pub(super) fn edited<const N: usize>(&self, mut edits: [(Range<usize>, &str); N]) -> String {
        edits.sort_by_key(|(places, _)| (places.start, places.end));
        let (mut text, mut at) = (String::new(), 0);
        for (places, replacement) in edits {
            text += &(self.input.written(at..places.start) + replacement);
            at = places.end;
        }
        (text + &self.input.written(at..self.input.len())).trim().to_owned()
    }

    /// Refuses the text, and offers each of its possible meanings as a whole text and what that does.
    pub(super) fn ambiguous<T>(
        &self,
        place: usize,
        cause: &'static str,
        meanings: impl IntoIterator<Item = (String, &'static str)>,
    ) -> Parsed<T> {
        let is_possible = |text: &str| match (Parser { is_suggestion: true, ..Parser::new(text) }).whole() {
            Ok(_) => true,
            Err(error) => matches!(error.cause, Cause::Ambiguous { .. } | Cause::Word(_)),
        };
        let offers = meanings.into_iter().filter(|(text, _)| !self.is_suggestion && is_possible(text));
        let offers: Vec<_> = offers.map(|(text, effect)| format!("{text} {effect}")).collect();
        let advice =
            if offers.is_empty() { String::new() } else { format!("; write {}", offers.join(", or ")) };
        self.input.fail(place, Cause::Ambiguous { cause, advice })
    }

    /// Guesses what was meant by the text that comes next.
    pub(super) fn unexpected<T>(&self) -> Parsed<T> {
        let (place, word) = (self.input.next_place(), self.input.word());
        let rule = RULES.iter().find(|(starts, _)| starts.iter().any(|start| word.starts_with(start)));
        let before = self.input.written(0..place);
        let cause = match (self.input.rest(), rule) {
            ([')' | ']' | '}', ..], _) if !before.contains(['(', '[', '{']) => Cause::Unopened,
            ([] | ['*' | '/' | ')', ..], _) => Cause::MissingTerm,
            (['u', 'd', '0'..='9', ..], _) => Cause::UsageDie,
            (['.' | ',', '0'..='9', ..], _) => Cause::Fraction,
            _ if self.input.is_at_die() && before.ends_with(')') => Cause::ComputedCount,
            _ if self.input.is_at_die() => Cause::MissingSign,
            (['0'..='9' | '(' | '[', ..], _) => Cause::MissingSign,
            (['x', ..], _) if word == "x" || word == "xd" => Cause::TimesAfterNumber,
            (_, Some((_, notation))) => Cause::RuleInWords(word, notation),
            _ if word.chars().count() > 2 => {
                Cause::Word(self.input.written(place..place + word.chars().count()))
            }
            ([other, ..], _) => Cause::Unexpected(*other),
        };
        self.input.fail(place, cause)
    }
}
