//! Small pieces of English.

use crate::report::grouped;

/// With a capital first letter.
pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `a, b and c`
pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    crate::scenario::series(items, "and")
}

/// `1 test` or `1,200 tests`
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}
