//! Dice notation, exact distributions and the `dice` analysis.

mod analysis;
mod arithmetic;
mod distribution;
mod limits;
mod notation;
mod rolling;
mod spellings;

use doomdie::dice::Dice;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[track_caller]
fn parsed(text: &str) -> Dice {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Checks to twelve significant digits, however small the figures are.
#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-12 * expected.abs(), "{actual:e} is not {expected:e}");
}

#[track_caller]
fn assert_refused(text: &str, position: usize, words: &str) {
    let error = text.parse::<Dice>().expect_err(text);
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(error.position(), position, "{error}");
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Default::default() }
}

/// The valid expressions among those that match a pattern.
fn valid(pattern: &'static str) -> impl Strategy<Value = Dice> {
    pattern.prop_filter_map("not a valid expression", |text| text.parse().ok())
}
