//! A script's text, and where things are in it.

use super::mistake::{Location, ScriptMistake};
use crate::text::printable;
use rhai::Position;

pub(super) struct Source<'a>(pub(super) &'a str);

impl<'a> Source<'a> {
    /// Each run of letters, digits and `_` outside the comments that start with `//`, with its offset.
    fn words(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let text = self.0;
        let code = text.lines().filter_map(|line| line.split("//").next());
        let words =
            code.flat_map(|code| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        words
            .filter(|word| !word.is_empty())
            .map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
    }

    pub(super) fn mentions(&self, word: &str) -> usize {
        self.words().filter(|&(_, own)| own == word).count()
    }

    /// It errs on the side of yes.
    pub(super) fn may_call(&self, function: &str) -> bool {
        self.0.split(function).skip(1).any(|after| after.trim_start().starts_with(['(', '/']))
    }

    /// The first text that is compared with `.name` and stands nowhere else, so that it cannot be an option.
    pub(super) fn stray_option(&self, name: &str) -> Option<(Location, &'a str)> {
        self.words().filter(|&(_, word)| word == name).find_map(|(offset, _)| {
            let (before, after) = (&self.0[..offset], self.0[offset + name.len()..].trim_start());
            let compared = after.strip_prefix("==").or(after.strip_prefix("!="))?.trim_start();
            let text = compared.strip_prefix('"')?.split('"').next()?;
            let is_read = before.ends_with('.') && before.rfind("/*") <= before.rfind("*/");
            (is_read && self.0.matches(&format!("\"{text}\"")).count() == 1)
                .then_some((Location::Offset(offset), text))
        })
    }

    /// Where a name is declared after a keyword such as `fn`, or where it has this key.
    pub(super) fn find(&self, keyword: &str, name: &str, key: Option<&str>) -> Location {
        let words: Vec<_> = self.words().collect();
        let start = words.windows(2).position(|pair| pair[0].1 == keyword && pair[1].1 == name);
        let after = start.map_or(&[][..], |start| &words[start + 1..]);
        let is_key = |&&(offset, word): &&(usize, &str)| {
            Some(word) == key && self.0[offset + word.len()..].trim_start_matches([' ', '"']).starts_with(':')
        };
        after
            .iter()
            .find(is_key)
            .or(after.first())
            .map_or(Location::Whole, |&(offset, _)| Location::Offset(offset))
    }

    pub(super) fn offset(&self, location: Location) -> Option<usize> {
        match location {
            Location::Whole => None,
            Location::Offset(offset) => Some(offset),
            Location::Position(position) => {
                let start: usize =
                    self.0.split_inclusive('\n').take(position.line()? - 1).map(str::len).sum();
                let before = self.0[start..].chars().take(position.position().unwrap_or(1) - 1);
                Some(start + before.take_while(|&letter| letter != '\n').map(char::len_utf8).sum::<usize>())
            }
        }
    }

    pub(super) fn line(&self, position: Position) -> &'a str {
        position.line().and_then(|line| self.0.lines().nth(line - 1)).unwrap_or_default()
    }

    /// A mistake that shows in play, laid out as those of a scenario file are.
    pub(super) fn report(&self, name: &str, mistake: &ScriptMistake, rolls: &[String]) -> String {
        const SHOWN: usize = 12;
        const MAX_EXCERPT: usize = 100;
        let mut lines = vec![format!("{name}: {}", mistake.cause)];
        if let Some(offset) = self.offset(mistake.location) {
            let start = self.0[..offset].rfind('\n').map_or(0, |end| end + 1);
            let (line, column) =
                (self.0[..start].lines().count() + 1, self.0[start..offset].chars().count() + 1);
            let excerpt = self.0[start..].lines().next().unwrap_or_default().trim().chars().take(MAX_EXCERPT);
            lines = vec![
                format!("{name}:{line}:{column}: {}", mistake.cause),
                format!("    | {}", String::from_iter(excerpt)),
            ];
        }
        match rolls.split_at(rolls.len().min(SHOWN)) {
            ([], _) => {}
            (shown, []) => lines.push(format!("    after: {}", shown.join(", "))),
            (shown, more) => lines.push(format!("    after: {} and {} more", shown.join(", "), more.len())),
        }
        lines.push(format!("    fix: {}", mistake.fix));
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }
}
