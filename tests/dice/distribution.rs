//! Distributions against arithmetic and published figures.

use crate::{assert_close, parsed};
use doomdie::dice::Distribution;

fn of(text: &str) -> Distribution {
    parsed(text).distribution().clone()
}

#[test]
fn successes_on_six_dice_match_the_figures_of_elemental_d6() {
    for distribution in [of("6d6>=5"), Distribution::binomial(6, 1.0 / 3.0)] {
        let per_mille = [1, 2, 3, 4].map(|successes| (distribution.at_least(successes) * 1000.0).round());
        assert_eq!(per_mille, [912.0, 649.0, 320.0, 100.0]);
    }
}

#[test]
fn means_match_arithmetic() {
    let cases = [
        ("2d6+1", 8.0),
        ("d4-6", -3.5),
        ("4d6kh3", 15869.0 / 1296.0),
        ("2d20kl1", 7.175),
        ("d6!", 4.2),
        ("d6r1", 4.0),
        ("d6r3", 18.0 / 5.0),
        ("d6r>=5", 2.5),
        ("2d6ro<=2", 25.0 / 3.0),
        ("8d10>=6", 4.0),
        ("9d10>=8!", 3.0),
        ("d%", 50.5),
        ("100d100", 5050.0),
    ];
    for (text, mean) in cases {
        assert!((of(text).mean() - mean).abs() < 1e-11 * mean.abs(), "{text}");
    }
}

#[test]
fn the_higher_and_lower_halves_of_twenty_dice_make_up_the_whole() {
    assert_close(of("20d20kh10").mean() + of("20d20kl10").mean(), 210.0);
}

#[test]
fn the_spread_of_a_sum_matches_arithmetic_whatever_the_constant() {
    assert_close(of("100d100").std_dev(), (100.0 * 9999.0 / 12.0_f64).sqrt());
    assert_close(of("d6+999000").std_dev(), (35.0 / 12.0_f64).sqrt());
    assert_eq!(of("7").std_dev(), 0.0);
}

#[test]
fn the_far_tails_keep_their_significant_digits() {
    assert_close(of("100d100").chance_of(100), 1e-200);
    assert_close(of("100d100").at_least(9999), 101e-200);
    assert_close(of("20d20kh10").chance_of(10), 0.05_f64.powi(20));
    assert_close(of("100d10>=10").at_least(100), 1e-100);
    assert_close(Distribution::binomial(100, 0.1).chance_of(99), 90e-99);
    assert_close(of("50d10").lower_of_two().chance_of(500), 1e-100);
    assert_close(of("50d10").higher_of_two().chance_of(50), 1e-100);
    assert_close(of("50d10").against(&of("499")).over, 1e-50);
}

#[test]
fn totals_too_rare_for_a_float_still_bound_the_range() {
    let sum = of("1000d6");
    assert_eq!((sum.min(), sum.max(), sum.percentile(0.0), sum.percentile(1.0)), (1000, 6000, 1000, 6000));
    assert!(sum.iter().all(|(_, chance)| chance > 0.0));
    assert_close(sum.iter().map(|(_, chance)| chance).sum(), 1.0);
    assert_close(sum.higher_of_two().mean() + sum.lower_of_two().mean(), 7000.0);
    assert_close(Distribution::binomial(5000, 0.3).mean(), 1500.0);
}

#[test]
fn rolling_twice_gives_the_familiar_odds_of_advantage() {
    let d20 = Distribution::die(20);
    for face in 1..=20 {
        assert_close(d20.higher_of_two().chance_of(face), f64::from(2 * face - 1) / 400.0);
        assert_close(d20.lower_of_two().chance_of(face), f64::from(41 - 2 * face) / 400.0);
    }
}

#[test]
fn a_percentile_that_falls_exactly_on_a_value_is_that_value() {
    let percentile_die = Distribution::die(100);
    for face in 1..=100 {
        assert_eq!(percentile_die.percentile(f64::from(face) / 100.0), face);
    }
    assert_eq!(of("2d6").percentile(0.5), 7);
}

#[test]
fn values_outside_the_range_are_impossible_or_certain() {
    let die = of("d6-3");
    assert_eq!([i32::MIN, -3, 4, i32::MAX].map(|value| die.chance_of(value)), [0.0; 4]);
    assert_eq!([i32::MIN, -2, 4, i32::MAX].map(|value| die.at_least(value)), [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn rolls_with_one_result_are_constants() {
    assert_eq!(Distribution::binomial(5, 0.0), Distribution::constant(0));
    assert_eq!(Distribution::binomial(5, 1.0), Distribution::constant(5));
    assert_eq!(Distribution::binomial(0, 0.5), Distribution::constant(0));
    assert_eq!(Distribution::die(0), Distribution::constant(0));
    assert_eq!(
        Distribution::constant(i32::MAX).higher_of_two().iter().collect::<Vec<_>>(),
        [(i32::MAX, 1.0)]
    );
}

#[test]
fn the_lowest_and_highest_totals_are_known_without_the_distribution() {
    let cases =
        [("7", 7..=7), ("4d6kh3+1", 4..=19), ("10-2d4", 2..=8), ("8d10>=6", 0..=8), ("2d6r1-d4", 0..=11)];
    for (text, totals) in cases {
        assert_eq!(crate::parsed(text).totals(), totals, "{text}");
    }
    assert_eq!(*crate::parsed("3d6!").totals().end(), of("3d6!").max());
}
