//! Making users' text safe to show.

/// Whether a character could steer a terminal, reorder the text around it, or make XML unreadable.
pub(crate) fn is_unprintable(character: char) -> bool {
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
