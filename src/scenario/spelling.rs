//! Matching what users write to the names that we know.

use super::error::{quote, series};
use super::limits::MAX_NAME;
pub(crate) use crate::rules::spelling::{fold, same};
use crate::rules::{Key, Word};

pub(crate) fn unquoted(name: &str) -> &str {
    ['"', '\''].iter().find_map(|&mark| name.strip_prefix(mark)?.strip_suffix(mark)).unwrap_or(name)
}

/// Something with a canonical name and other spellings.
pub(crate) trait Spelt {
    fn name(&self) -> &'static str;
    fn others(&self) -> &'static [&'static str];

    fn spellings(&self) -> impl Iterator<Item = &'static str> + Clone {
        std::iter::once(self.name()).chain(self.others().iter().copied())
    }

    fn is(&self, text: &str) -> bool {
        self.spellings().any(|spelling| same(spelling, text))
    }
}

impl Spelt for Key {
    fn name(&self) -> &'static str {
        self.name
    }

    fn others(&self) -> &'static [&'static str] {
        self.spellings
    }
}

impl Spelt for Word {
    fn name(&self) -> &'static str {
        self.name
    }

    fn others(&self) -> &'static [&'static str] {
        self.spellings
    }
}

pub(crate) fn find<'a, T: Spelt>(known: &'a [T], text: &str) -> Option<&'a T> {
    known.iter().find(|item| item.name() == text).or_else(|| known.iter().find(|item| item.is(text)))
}

/// The position of the name that is `text` exactly, or else of the only one that is so but for case and accents.
pub(crate) fn position<'a>(names: impl Iterator<Item = &'a String> + Clone, text: &str) -> Option<usize> {
    names.clone().position(|name| name == text).or_else(|| {
        let mut alike = names.enumerate().filter(|(_, name)| same(name, text));
        alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index)
    })
}

/// The candidate that `text` is most likely a slip for: one edit away, or one in every four letters.
pub(crate) fn nearest<'a>(candidates: impl IntoIterator<Item = &'a str>, text: &str) -> Option<&'a str> {
    if text.len() > 4 * MAX_NAME {
        return None;
    }
    let text = fold(text);
    let allowed = (text.chars().count() / 4).clamp(1, 3);
    let scored = candidates.into_iter().filter_map(|candidate| {
        let folded = fold(candidate);
        let comparable = folded.chars().count().abs_diff(text.chars().count()) <= allowed;
        comparable.then(|| (strsim::osa_distance(&folded, &text), candidate))
    });
    scored.filter(|&(edits, _)| edits <= allowed).min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

pub(crate) fn did_you_mean(name: &str) -> String {
    format!("did you mean {}?", quote(name))
}

/// A fix for an unknown name: the nearest of these, or else the list.
pub(crate) fn suggest_name<'a>(names: impl Iterator<Item = &'a str> + Clone, text: &str) -> String {
    nearest(names.clone(), text)
        .map_or_else(|| format!("use {}", series(names.map(quote), "or")), did_you_mean)
}

/// The same, where each has several spellings.
pub(crate) fn suggest<'a, T: Spelt + 'a>(known: impl Iterator<Item = &'a T> + Clone, text: &str) -> String {
    // Of two that are equally near, the canonical name is the likelier.
    let others = known.clone().flat_map(|item| item.others().iter().copied());
    let (spellings, start) = (known.clone().map(|item| item.name()).chain(others), fold(text));
    let cut_short =
        || spellings.clone().find(|spelling| start.len() >= 4 && fold(spelling).starts_with(&start));
    nearest(spellings.clone(), text)
        .or_else(cut_short)
        .map_or_else(|| suggest_name(known.map(|item| item.name()), text), did_you_mean)
}
