//! TOML as designers type it: what is forgiven, and advice for what is not.

use crate::scenario::error::{Place, ScenarioError, Source};
use std::ops::Range;
use std::sync::Arc;
use toml::de::{DeTable, Error};
use unicode_normalization::char::is_combining_mark;

/// Each error costs memory, so only a file of a plausible size is searched for all of them.
const SEARCHED_UP_TO: usize = 100_000;

/// The errors in a text of a plausible size, in order.
fn all_errors(text: &str) -> Option<Vec<Error>> {
    let mut errors = (text.len() < SEARCHED_UP_TO).then(|| DeTable::parse_recoverable(text).1)?;
    errors.sort_by_key(start);
    Some(errors)
}

fn start(error: &Error) -> Option<usize> {
    error.span().map(|span| span.start)
}

/// TOML wants quotes around a key with accents, as in `daño = 3` or `[foes.araña]`. This adds them.
pub(crate) fn with_accented_keys_quoted(source: Arc<Source>) -> Arc<Source> {
    let text = &source.text;
    if text.is_ascii() {
        return source;
    }
    let (mut quoted, mut copied) = (String::new(), 0);
    for error in all_errors(text).iter().flatten().filter(|error| error.message().contains("unquoted key")) {
        if let Some(key) = start(error).filter(|&at| at >= copied).and_then(|at| word_around(text, at)) {
            quoted += &format!("{}\"{}\"", &text[copied..key.start], &text[key.clone()]);
            copied = key.end;
        }
    }
    Arc::new(Source { name: source.name.clone(), text: quoted + &text[copied..] })
}

/// The run of letters, digits, `-` and `_` that the byte `at` is in.
fn word_around(text: &str, at: usize) -> Option<Range<usize>> {
    let in_word = |c: char| c.is_alphanumeric() || is_combining_mark(c) || c == '-' || c == '_';
    let (before, after) = text.split_at_checked(at)?;
    let word = before.trim_end_matches(in_word).len()..text.len() - after.trim_start_matches(in_word).len();
    (word.end > at).then_some(word)
}

/// One mistake for each broken line of a file, given the `first` error in it.
pub(crate) fn mistakes(source: &Arc<Source>, first: Error) -> ScenarioError {
    let (file, text) = (Place::whole(source), &source.text);
    let mut errors = all_errors(text).filter(|errors| !errors.is_empty()).unwrap_or_else(|| vec![first]);
    errors.dedup_by(|later, earlier| {
        let between = start(earlier).zip(start(later)).and_then(|(from, to)| text.get(from..to));
        between.is_some_and(|text| !text.contains('\n'))
    });
    let mistake = |error: &Error| {
        let place = start(error).map_or_else(|| file.clone(), |offset| file.at(offset));
        let fix = advice(error.message(), &place.excerpt().unwrap_or_default());
        place.mistake(format!("this is not valid TOML: {}", error.message()), fix)
    };
    errors.iter().map(mistake).collect()
}

fn advice(message: &str, line: &str) -> &'static str {
    if message.contains("duplicate") {
        "keep only one of the two"
    } else if message.contains("carriage return") {
        "save the file with Windows (CRLF) or Unix (LF) line ends"
    } else if line.starts_with("```") {
        "remove this line, which came with text pasted from a page"
    } else if line.contains('\u{a0}') {
        "retype the spaces on this line: one is a no-break space, as pasted from a web page"
    } else if line.contains(['“', '”', '‘', '’', '«']) {
        "retype the curly quotes as straight ones: \"d6\""
    } else if line.contains('\\') {
        "write a file's path with / in place of \\"
    } else {
        "write `key = value`, with quotes around words, dice, percentages and names with spaces, as in \
         `damage = \"d6\"`"
    }
}
