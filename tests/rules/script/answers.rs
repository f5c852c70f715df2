//! Figures that were worked out elsewhere.

use super::*;
use doomdie::scenario::Scenario;

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

/// The chance to win `risk-battle` is also the answer to MATLAB Cody's problem 1260.
#[test]
fn the_reference_scripts_give_the_reference_figures() {
    let rows: Vec<_> = include_str!("reference/expected.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 4);
    for row in rows {
        let [name, metric, value, tolerance] = row.split(',').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        // The shipped script has more to it, which its defaults leave idle.
        let folders = if name == "d20-duel" {
            &["tests/rules/script/reference", "scenarios"][..]
        } else {
            &["tests/rules/script/reference"]
        };
        for folder in folders {
            let scenario =
                Scenario::load(format!("{}/{folder}/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
            assert_near(
                Table(scenario).solve().value(metric),
                value.parse().unwrap(),
                tolerance.parse().unwrap(),
            );
        }
    }
}

#[test]
fn opposed_rolls_with_ties_rerolled_and_first_to_three() {
    let script = acting("if wins(2) { foe.hurt(1); } else { me.hurt(1); }")
        + "fn wins(edge) { let gap = d(20) - d(20) - edge; if gap == 0 { start_over(); } gap > 0 }";
    // Of the 382 pairs that are no tie, 153 favour the weaker side.
    let p: f64 = 153.0 / 382.0;
    let solved = duel(&script, "ana.hp=3 orc.hp=3").solve();
    solved.gives("win", p * p * p * (1.0 + 3.0 * (1.0 - p) + 6.0 * (1.0 - p) * (1.0 - p)));
    assert_near(solved.value("win"), 0.318345, 5e-7);
}

#[test]
fn three_attacks_deal_twenty_damage() {
    let script = acting("for attack in 0..3 { foe.hurt(blow()); }")
        + "fn blow() { let total = d(20) + 4; if total < 16 { return 0; } roll(\"2d6+2\") / if total == 16 { 2 } else { 1 } }";
    assert_near(duel(&script, "orc.hp=20 max_rounds=1").solve().value("win"), 0.1699735, 5e-8);
}

#[test]
fn a_dragon_is_worn_down_before_a_one_is_rolled() {
    let script =
        acting("let face = d(20); switch face { 1 => me.knock_out(), 20 => (), _ => foe.hurt(face) }");
    assert_near(duel(&script, "orc.hp=250").solve().value("win"), 0.269880, 5e-7);
}
