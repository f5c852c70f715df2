//! Turns of phrase that the systems' replays share.

/// Such as "1 action" or "2 actions".
pub(super) fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", signed(count), if count == 1 { one } else { many })
}

pub(super) fn hit_points(count: i32) -> String {
    counted(count, "hit point", "hit points")
}

/// A number with a true minus sign.
pub(super) fn signed(number: impl Into<i64>) -> String {
    number.into().to_string().replace('-', "−")
}

/// What is added to a number and why, such as " + 2 for threat − 1 for armour". Zeros are left out.
pub(super) fn terms(terms: &[(i32, &str)]) -> String {
    let term = |&(points, why): &(i32, &str)| {
        format!(" {} {} {why}", if points < 0 { '−' } else { '+' }, points.abs())
    };
    terms.iter().filter(|term| term.0 != 0).map(term).collect()
}

/// The name of a variant, as a scenario file writes it.
pub(super) fn lower_case(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}
