//! Making users' text safe to show, and breaking it into lines.

/// Whether a character could steer a terminal, reorder the text around it, or make XML unreadable.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text on one line: breaks and tabs become spaces, and control and direction characters become `�`.
pub fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        _ if !is_unprintable(character) => character,
        _ if character.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(shown).collect()
}

/// The text made [`printable`] and safe inside an HTML or XML element, or a quoted attribute.
pub fn escape_html(text: &str) -> String {
    const ENTITIES: [(char, &str); 5] =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    ENTITIES.iter().fold(printable(text), |text, &(character, entity)| text.replace(character, entity))
}

/// Breaks text into lines no wider than `room`, given the width of each character. There is always a line.
///
/// Lines break at spaces or, failing that, after the punctuation in a path, or else anywhere.
pub(super) fn wrap(text: &str, room: f64, width: impl Fn(char) -> f64) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text;
    loop {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(index, character)| {
            used += width(character);
            index > 0 && used > room
        });
        let Some((end, next)) = overflow else { break };
        let fits = &rest[..end];
        let after = |marks: &[char]| fits.rfind(marks).map(|at| at + 1).filter(|&cut| cut > 1);
        let at_space = if next == ' ' { Some(end) } else { after(&[' ']) };
        let cut = at_space.or_else(|| after(&['.', '/', '='])).or_else(|| after(&['_', '-'])).unwrap_or(end);
        lines.push(rest[..cut].trim_end());
        rest = rest[cut..].trim_start();
    }
    if lines.is_empty() || !rest.is_empty() {
        lines.push(rest);
    }
    lines
}
