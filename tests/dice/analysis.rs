//! The `dice` analysis.

use crate::assert_close;
use doomdie::analysis::{Cut, DiceError, MAX_ROLLS, RollKind, dice};

#[test]
fn two_dice_against_three_match_the_figures_of_dyce() {
    let chances = dice(&["2d6", "3d6"]).unwrap().pairs[0].chances;
    assert_close(chances.over, 197.0 / 1296.0);
    assert_close(chances.equal, 90.0 / 1296.0);
    assert_close(chances.under, 1009.0 / 1296.0);
}

#[test]
fn every_pair_is_compared_once_in_the_order_given() {
    let odds = dice(&["1D4", "9", " uD6 "]).unwrap();
    let rolls: Vec<_> = odds.rolls.iter().map(|roll| (roll.name.as_str(), roll.kind)).collect();
    assert_eq!(rolls, [("d4", RollKind::Total), ("9", RollKind::Total), ("Ud6", RollKind::Uses)]);
    let pairs: Vec<_> = odds.pairs.iter().map(|pair| (pair.first, pair.second)).collect();
    assert_eq!(pairs, [(0, 1), (0, 2), (1, 2)]);
    let chances = odds.pairs[0].chances;
    assert_eq!((chances.over, chances.equal, chances.under), (0.0, 0.0, 1.0));
}

#[test]
fn mean_uses_match_the_black_sword_hack() {
    for (name, mean) in
        [("Ud4", 2.0), ("Ud6", 5.0), ("Ud8", 9.0), ("Ud10", 14.0), ("Ud12", 20.0), ("Ud20", 30.0)]
    {
        assert_close(dice(&[name]).unwrap().rolls[0].distribution.mean(), mean);
    }
}

#[test]
fn the_uses_of_a_d4_halve_until_the_stated_cut() {
    let roll = &dice(&["Ud4"]).unwrap().rolls[0];
    let [Cut::Uses { uses, chance }] = roll.cuts[..] else { panic!("{:?}", roll.cuts) };
    assert!(chance <= 1e-15);
    assert_close(chance, 0.5_f64.powi(uses));
    assert_eq!((roll.distribution.min(), roll.distribution.max()), (1, uses));
    for at_least in 1..=uses {
        assert_close(roll.distribution.at_least(at_least), 0.5_f64.powi(at_least - 1));
    }
}

#[test]
fn exploding_dice_say_where_they_are_cut_off() {
    // 6^-16 = 3.5e-13 is the first power under 1e-12, and either of two dice may reach it.
    let odds = dice(&["2d6!+d8", "2d6"]).unwrap();
    let notes: Vec<String> = odds.rolls[0].cuts.iter().map(Cut::to_string).collect();
    assert_eq!(
        notes,
        [
            "In 2d6!, a die stops exploding after 16 rolls, at 96. The chance that one would have gone on is 7.1e-13."
        ]
    );
    assert_eq!(odds.rolls[0].distribution.max(), 2 * 96 + 8);
    assert_eq!(odds.rolls[1].cuts, []);
}

#[test]
fn a_usage_die_off_the_chain_or_in_a_sum_is_refused() {
    for text in ["Ud7", "Ud8+1", "U", "Udepleted"] {
        let message = dice(&["d6", text]).unwrap_err().to_string();
        assert!(message.contains(text) && message.contains("Ud4, Ud6"), "{message}");
    }
}

#[test]
fn too_many_expressions_are_refused() {
    assert_eq!(dice(&["d6"; MAX_ROLLS]).unwrap().rolls.len(), MAX_ROLLS);
    assert_eq!(dice(&["d6"; MAX_ROLLS + 1]), Err(DiceError::TooMany(MAX_ROLLS + 1)));
}
