//! Ranges and targets as people write them, put into the notation of the command line.

use crate::scenario::{items, parse_number};

const BOUNDS: [(&str, &str); 8] = [
    ("at least", ">="),
    ("at most", "<="),
    ("over", ">"),
    ("under", "<"),
    ("al menos", ">="),
    ("como mucho", "<="),
    ("más de", ">"),
    ("menos de", "<"),
];

/// `1-6, 8 to 10` as `1..6,8..10`.
pub(super) fn list(text: &str) -> String {
    items(text).filter(|item| !item.is_empty()).map(range).collect::<Vec<_>>().join(",")
}

/// `70-80%` as `=70..80%`, and `at least 3` as `>=3`.
pub(super) fn relation(text: &str) -> String {
    let text = text.trim().to_lowercase();
    let bound =
        BOUNDS.iter().find_map(|(words, sign)| Some(format!("{sign}{}", text.strip_prefix(words)?.trim())));
    let has_sign = text.starts_with(['=', '<', '>', '≤', '≥']);
    bound.unwrap_or_else(|| if has_sign { text.clone() } else { format!("={}", range(&text)) })
}

fn range(text: &str) -> String {
    let is_number = |text: &str| parse_number(text.trim()).is_some();
    let is_end = |text: &str| is_number(text) || text.trim().strip_prefix('d').is_some_and(is_number);
    let in_words = [" to ", " a ", "–"].into_iter().filter_map(|word| text.split_once(word));
    // Between anything but two numbers a dash takes away, as in `d6-1`.
    let dashed = text.match_indices('-').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let mut ends = in_words
        .filter(|(low, high)| is_end(low) && is_end(high))
        .chain(dashed.filter(|(low, high)| is_number(low) && is_number(high)));
    ends.next().map_or_else(|| text.to_owned(), |(low, high)| format!("{}..{}", low.trim(), high.trim()))
}
