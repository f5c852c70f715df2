//! Dice as the first format of `run.json` recorded them.

/// Today's spelling of the roll that `text` meant in the first format, where `d66` had 66 sides, `!` added to
/// the die that exploded, and a comparison always counted the dice just before it.
pub(crate) fn from_first_format(text: &str) -> String {
    let respell = |part: &str| {
        let term = part.trim_end_matches(['+', '-']);
        let Some((count, rest)) = term.split_once('d') else { return part.to_owned() };
        let (sides, rules) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let sides = if matches!(sides, "66" | "666") { format!("{{1..{sides}}}") } else { sides.to_owned() };
        let rules = match rules.split_once('!') {
            Some((reroll, keep)) if keep.starts_with('k') => format!("{reroll}!!{keep}"),
            Some((reroll, success)) => format!("{reroll}{success}!"),
            None => rules.to_owned(),
        };
        let (new, sign) = (format!("{count}d{sides}{rules}"), &part[term.len()..]);
        if term.contains('=') && term != text { format!("({new}){sign}") } else { new + sign }
    };
    text.split_inclusive(['+', '-']).map(respell).collect()
}

#[cfg(test)]
mod tests {
    use super::from_first_format;
    use crate::dice::Dice;

    #[test]
    fn recorded_dice_keep_their_odds() {
        let cases = [
            ("2d6+1", 8.0),
            ("-3", -3.0),
            ("d66", 33.5),
            ("10-2d666", -657.0),
            ("d660", 330.5),
            ("d6!>=5", 0.4),
            ("3d6r1!=6+1", 1.75),
            ("d4+d20>=15+5", 7.8),
            ("-2d6r<=2>=5", -1.0),
            ("2d6!kh2", 8.4),
        ];
        for (recorded, mean) in cases {
            let dice: Dice = from_first_format(recorded).parse().unwrap();
            assert!((dice.distribution().mean() - mean).abs() < 1e-9, "{recorded} became {dice}");
        }
    }
}
