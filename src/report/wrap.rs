//! Breaking text into lines.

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
