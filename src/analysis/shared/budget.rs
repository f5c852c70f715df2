//! How long [`Method::Auto`](super::Method::Auto) may try to solve a game before it samples.
//!
//! Times are nominal seconds, which the engine counts in work done, so the same games are solved on any machine.

/// Nobody notices so long a wait, however many points share it.
const UNNOTICED: f64 = 0.2;
/// What a duel takes to solve, with room to spare.
const DUEL: f64 = 0.004;
/// What one trial takes: solving may always cost as much as sampling would.
const TRIAL: f64 = 30e-9;
/// Enough to tell a cheap game from a dear one.
pub(crate) const PROBE: f64 = 0.05;
/// What a game that outlasts the probe is taken to need.
pub(crate) const PAST_PROBE: f64 = 0.5;
/// A game's near variants take about as long to solve as it does, and get this many times what sufficed for it.
pub(crate) const VARIANT_FACTOR: f64 = 2.0;
/// For a check that many trials have left undecided.
pub(crate) const CLOSE_CHECK: f64 = 1.0;

/// For one of so many points.
pub(crate) fn for_point(points: usize, trials: u64) -> f64 {
    (UNNOTICED / points.max(1) as f64).max(DUEL).max(TRIAL * trials as f64)
}

/// For a game that has outlasted its first allowance, if its fights prove so long that sampling will take far longer.
pub(crate) fn second_try(first: f64, sampling: f64) -> Option<f64> {
    Some(sampling / 2.0).filter(|&second| second > 2.0 * first)
}

/// For one of so many small changes, whose exact differences are worth a second or two in all.
pub(crate) fn for_small_change(changes: usize) -> f64 {
    (1.6 / changes as f64).min(PROBE)
}

/// For a check's first look. Two against two can nearly always be solved; trying as long on a party would mostly be
/// waste.
pub(crate) fn for_check(combatants: u64) -> f64 {
    if combatants <= 4 { 0.25 } else { 0.08 }
}

/// For showing that figures which never came up in so many seconds of trials are impossible. The least is enough
/// for a plain party, and the most for one with many traits.
pub(crate) fn for_ruling_out(sampling: f64) -> f64 {
    (sampling / 20.0).clamp(0.01, UNNOTICED)
}
