//! Numbers as people and spreadsheets write them.

/// Why text is not a whole number.
pub(crate) enum NotWhole {
    /// `1.000` is a thousand in Spain and one in Britain.
    Ambiguous,
    Other,
}

/// With a plain minus sign and decimal point, and no underscores.
fn plain(text: &str) -> String {
    text.trim().replace('−', "-").replace(',', ".").replace('_', "")
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a separator in this number could as well mark thousands as decimals.
fn is_grouped(plain: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    plain.trim_start_matches(['+', '-']).split_once('.').is_some_and(|(head, rest)| {
        (1..=3).contains(&head.len())
            && digits(head)
            && !head.starts_with('0')
            && rest.split('.').all(|group| group.len() == 3 && digits(group))
    })
}

/// Reads `12`, `+2`, `1_000`, `1 000`, `1e6` or `12.0`.
pub(crate) fn whole(text: &str) -> Result<i64, NotWhole> {
    const EXACT_UP_TO: f64 = (1_u64 << 53) as f64;
    let mut text = plain(text);
    // Spaces can only mark thousands, as in `1 000 000`.
    if !text.contains('.') && is_grouped(&text.replace(char::is_whitespace, ".")) {
        text.retain(|c| !c.is_whitespace());
    }
    text.parse().or_else(|_| match finite(&text) {
        _ if is_grouped(&text) => Err(NotWhole::Ambiguous),
        Some(number) if number.fract() == 0.0 && number.abs() < EXACT_UP_TO => Ok(number as i64),
        _ => Err(NotWhole::Other),
    })
}

/// Reads a number that may be a share: `0.75`, `0,75`, `75%`, `3/4` or `3 in 4`.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = plain(text);
    let number = if let Some(percent) = text.strip_suffix('%') {
        // Moving the point in the text, unlike dividing, makes 7.1% exactly 0.071.
        finite(&format!("{}e-2", percent.trim()))?
    } else if let Some((above, below)) =
        ["/", " in ", "-in-", " de ", " en "].iter().find_map(|of| text.split_once(of))
    {
        finite(above.trim())? / finite(below.trim())?
    } else {
        finite(&text)?
    };
    // Adding zero turns −0 into 0.
    number.is_finite().then_some(number + 0.0)
}

/// Reads a whole number such as `12`, `1_000` or `1e6`. `1.000` could mean two things, and is not one.
pub fn parse_whole(text: &str) -> Option<i64> {
    whole(text).ok()
}
