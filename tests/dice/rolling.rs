//! Rolling follows the notation, and every way to roll adds up to the distribution.

use crate::{assert_close, parsed, seeded, valid};
use doomdie::dice::Dice;
use proptest::prelude::*;
use std::collections::BTreeMap;

/// The chance of each total, from rolling every possible run of faces in the manner of an odometer.
pub fn brute_force(dice: &Dice) -> BTreeMap<i32, f64> {
    // Runs are counted by their odds, since adding a million small chances one by one would lose digits.
    let mut runs = BTreeMap::<(i32, u64), f64>::new();
    let mut run: Vec<(u32, u32)> = Vec::new();
    loop {
        let mut asked = 0;
        let total = dice.roll(&mut |sides| {
            if asked == run.len() {
                run.push((1, sides));
            }
            asked += 1;
            run[asked - 1].0
        });
        let odds: f64 = run.iter().map(|&(_, sides)| f64::from(sides)).product();
        *runs.entry((total, odds.to_bits())).or_default() += 1.0;
        while run.pop_if(|(face, sides)| face == sides).is_some() {}
        match run.last_mut() {
            Some((face, _)) => *face += 1,
            None => break,
        }
    }
    let mut totals = BTreeMap::new();
    for ((total, odds), count) in runs {
        *totals.entry(total).or_default() += count / f64::from_bits(odds);
    }
    totals
}

fn assert_matches_brute_force(dice: &Dice) {
    let (exact, expected) = (dice.distribution(), brute_force(dice));
    let totals: Vec<i32> = expected.keys().copied().collect();
    assert_eq!(exact.iter().map(|(total, _)| total).collect::<Vec<_>>(), totals, "{dice}");
    assert_eq!((exact.min(), exact.max()), (totals[0], totals[totals.len() - 1]), "{dice}");
    for (total, chance) in expected {
        assert_close(exact.chance_of(total), chance);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_one_term_matches_brute_force(
        dice in valid("-?[1-4]d[1-6](ro?(<=|>=)?[1-3])?(min2|max3)?(k[hl][1-3]|(<=|>=|=)[1-4])?")
    ) {
        assert_matches_brute_force(&dice);
    }

    #[test]
    fn any_sum_matches_brute_force(dice in valid("([+-]([12]d[1-4](r[12])?(k[hl]1|>=2)?|[0-9])){2,3}")) {
        assert_matches_brute_force(&dice);
    }

    #[test]
    fn exploding_dice_match_brute_force(
        dice in valid("[12]d([2-5]|F)(r[12])?(!!(=[12])?k[hl][12]|((<=|>=|=)[1-3](f1)?)?(!|x=[12]|xo|xo>=2)|!p[12]?)([+*-]d3)?")
    ) {
        assert_matches_brute_force(&dice);
    }
}

#[test]
fn larger_handfuls_match_brute_force() {
    for text in [
        "4d6kh3",
        "2d20kl1",
        "d%",
        "6d5kh4",
        "7d3kl5",
        "3d6!!kh2",
        "2d66kh1",
        "d66r<=24",
        "d66ro11",
        "d666",
        "4dF",
        "d4!+d12",
        "d20-d3-d7",
    ] {
        assert_matches_brute_force(&parsed(text));
    }
}

#[test]
fn given_faces_make_the_total_that_the_notation_promises() {
    let cases: [(&str, &[u32], i32); 17] = [
        ("3", &[], 3),
        ("d4-6", &[1], -5),
        ("d8-d4+1", &[2, 4], -1),
        ("4d6kh3", &[3, 1, 6, 4], 13),
        ("2d20kl1", &[17, 4], 4),
        ("d6!", &[6, 6, 2], 14),
        ("2d6!!kh1", &[6, 1, 5], 7),
        ("d66", &[3, 5], 35),
        ("3dF", &[1, 3, 3], 1),
        ("d6x>=5", &[5, 6, 4], 15),
        ("d6!p", &[6, 6, 1], 11),
        ("max(d8,d6)*2", &[3, 5], 10),
        ("d6ro1", &[1, 1], 1),
        ("2d6ro<=2", &[2, 5, 3], 8),
        ("4d10>=6", &[5, 6, 10, 1], 2),
        ("3d6<=2", &[1, 2, 3], 2),
        ("2d10>=8!", &[10, 9, 7], 2),
    ];
    for (text, faces, total) in cases {
        let mut faces = faces.iter();
        assert_eq!(parsed(text).roll(&mut |_| *faces.next().unwrap()), total, "{text}");
        assert_eq!(faces.len(), 0, "{text}");
    }
}

#[test]
fn an_explosion_that_rerolls_once_is_cut_off_at_the_same_place_when_rolled() {
    // With its 1s rerolled once, a d2 explodes three times in four, and 0.75^97 is the first power under 1e-12.
    let dice = parsed("d2ro1!");
    assert_eq!(dice.roll(&mut |sides| sides), 2 * 97);
    assert_eq!(dice.distribution().max(), 2 * 97);
    assert_close(dice.distribution().chance_of(2 * 97), 0.75_f64.powi(97));
}

#[test]
fn dice_are_counted_and_their_highest_total_ignores_constants_and_explosions() {
    let cases = [
        ("5", 0, 0),
        ("2d6+3", 2, 12),
        ("d6!-1", 1, 6),
        ("4d6kh3", 4, 18),
        ("d8-d4", 2, 7),
        ("d6r6", 1, 5),
        ("8d10>=6!", 8, 8),
        ("2*(d6+1)", 1, 12),
        ("d8/2+1", 1, 4),
        ("max(d8!,d6!)", 2, 8),
        ("max(d6-3,0)", 1, 6),
        ("min(2d6,9)", 2, 9),
        ("(d20+5>=25)*d6", 2, 6),
        ("d66", 2, 66),
        ("4dF+2", 4, 4),
    ];
    for (text, count, highest) in cases {
        let dice = parsed(text);
        assert_eq!((dice.count(), dice.highest_of_dice()), (count, highest), "{text}");
    }
}

#[test]
fn only_an_expression_without_dice_is_a_constant() {
    assert_eq!(parsed("2-5").as_constant(), Some(-3));
    assert_eq!(parsed("d6+2").as_constant(), None);
}

#[test]
fn a_step_changes_the_first_die_or_else_the_constant() {
    let cases = [
        ("2d6+d4+1", Some("2d4+d4+1"), Some("2d8+d4+1")),
        ("d12!", Some("d10!"), Some("d20!")),
        ("d4", None, Some("d6")),
        ("d20", Some("d12"), None),
        ("d3", None, Some("d4")),
        ("d7", Some("d6"), Some("d8")),
        ("d%", None, None),
        ("4dF", None, None),
        ("2*max(d6!,d8)", Some("2*max(d4!,d8)"), Some("2*max(d8!,d8)")),
        ("3d6>=5", None, Some("3d8>=5")),
        ("0", Some("-1"), Some("1")),
        ("1000000", Some("999999"), None),
    ];
    for (text, down, up) in cases {
        let dice = parsed(text);
        assert_eq!((dice.stepped(false), dice.stepped(true)), (down.map(parsed), up.map(parsed)), "{text}");
    }
}
