use doomdie::report::{Figure, grouped};
use proptest::prelude::*;

#[test]
fn a_narrower_interval_earns_more_digits() {
    let shown = |reach: f64| Figure::chance(0.732_461).within(0.732_461 - reach, 0.732_461 + reach).in_full();
    assert_eq!(shown(0.01), "73% (72–75%)");
    assert_eq!(shown(0.001), "73.2% (73.1–73.4%)");
    assert_eq!(shown(0.000_03), "73.246% (73.243–73.250%)");
    assert_eq!(Figure::number(3.2149).within(3.19, 3.24).in_full(), "3.21 (3.19–3.24)");
}

#[test]
fn an_exact_figure_has_two_decimals_and_no_interval() {
    assert_eq!(Figure::chance(1.0 / 3.0).in_full(), "33.33%");
    assert_eq!(Figure::number(3.5).within(3.5, 3.5).in_full(), "3.50");
}

#[test]
fn only_the_impossible_shows_as_0_and_only_the_certain_as_100() {
    let shown = |chance| Figure::chance(chance).to_string();
    assert_eq!([0.0, 2e-5, 1e-200].map(shown), ["0%", "0.002%", "<0.0001%"]);
    assert_eq!([1.0, 1.0 - 2e-5, 1.0 - 1e-10].map(shown), ["100%", "99.998%", ">99.9999%"]);
    assert_eq!(Figure::chance(0.001).within(0.0, 0.05).to_string(), "<1%");
    assert_eq!(Figure::chance(0.999).within(0.95, 1.0).to_string(), ">99%");
}

#[test]
fn rounding_error_in_a_sum_of_chances_is_not_shown() {
    assert_eq!(Figure::chance([0.1; 10].iter().sum()).to_string(), "100%");
}

#[test]
fn an_event_never_or_always_seen_keeps_an_interval_with_some_width() {
    assert_eq!(Figure::chance(0.0).within(0.0, 3.8e-9).in_full(), "0% (0–0.000001%)");
    assert_eq!(Figure::chance(1.0).within(1.0 - 3.8e-6, 1.0).in_full(), "100% (99.9996–100%)");
}

#[test]
fn a_difference_is_signed_unless_it_rounds_to_nothing() {
    assert_eq!(Figure::points(0.052).within(0.048, 0.056).in_full(), "+5.2 points (+4.8 to +5.6)");
    assert_eq!(Figure::points(-0.001).within(-0.011, 0.009).in_full(), "0 points (-2 to +1)");
    assert_eq!(Figure::points(0.01).within(0.0, 0.02).to_string(), "+1 point");
    assert_eq!(Figure::change(-0.25).to_string(), "-0.25");
    assert_eq!(Figure::points(-0.052).magnitude(), "5.20 points");
}

#[test]
fn a_figure_that_is_not_a_number_says_so() {
    assert_eq!(Figure::points(f64::NAN).within(f64::NEG_INFINITY, f64::INFINITY).in_full(), "n/a");
}

#[test]
fn thousands_are_grouped() {
    assert_eq!([0, 999, -1000, 12_345_678].map(grouped), ["0", "999", "-1,000", "12,345,678"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_interval_shown_holds_the_true_one(low in 0.0..50.0f64, power in -5.0..1.0f64) {
        let high = low + 10f64.powf(power);
        let shown = Figure::number(low).within(low, high).interval().unwrap();
        let (from, to) = shown.split_once('–').unwrap();
        let (from, to): (f64, f64) = (from.parse().unwrap(), to.parse().unwrap());
        prop_assert!(from <= low && high <= to && to - from <= 3.0 * (high - low), "{shown}");
    }
}
