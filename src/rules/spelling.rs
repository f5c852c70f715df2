//! When two names are the same.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The letters that matter: no case, accents or outer spaces, and one sign for space, `-` and `_`.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let mut after_gap = false;
    let plain = text.trim().nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase);
    plain.map(|c| if c.is_whitespace() || c == '-' { '_' } else { c }).filter(move |&c| {
        let repeated = after_gap && c == '_';
        after_gap = c == '_';
        !repeated
    })
}

pub(crate) fn fold(text: &str) -> String {
    letters(text).collect()
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}
