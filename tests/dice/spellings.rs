//! What users of other dice rollers, and of rulebooks, type.

use crate::parsed;
use doomdie::dice::Dice;

#[test]
fn each_spelling_has_its_usual_mean() {
    let drop_lowest = 15869.0 / 1296.0;
    // An exploding die's mean is its plain mean over its chance of stopping.
    let cases: &[(&[&str], f64)] = &[
        (&["1d6 + -1", "d6-+1", "/r d6-1 # ouch"], 2.5),
        (&["1d20--6"], 16.5),
        (&["1d20+5>=15", "d20+5>14", "(d20+5) ≥ 15", "d20>=10", "15<=d20+5", "d20>=(15-5)"], 0.55),
        (&["(2d10)>=10"], 0.64),
        (&["d20+d4>=15"], 34.0 / 80.0),
        (&["2d20kh1>=11"], 0.75),
        (&["d20>=d20", "d20>=1d20"], 0.525),
        (&["d20>=25"], 0.0),
        (&["d6!!>=8"], 5.0 / 36.0),
        (&["d66"], 38.5),
        (&["d666"], 388.5),
        (&["d{1..66}"], 33.5),
        (&["4d6d1", "4d6-L", "4d6pl1", "4d6 kh3", "output [highest 3 of 4d6]", "4d6[str]dl"], drop_lowest),
        (&["2d6!!", "2d6x", "2d6e6", "2d6!6", "2d6!!kh2"], 8.4),
        (&["3d6!5", "3d6x=5", "3d6e5", "3d6!!=5"], 12.6),
        (&["3d6x>=4", "3d6x>3", "3d6e>3", "3d6!!>=4"], 21.0),
        (&["3d6>=4!", "3d6!6>=4"], 1.8),
        (&["3d6>=4x>=5", "3d6>=4!>=5"], 2.25),
        (&["d6!p"], 4.0),
        (&["d6xo"], 3.5 + 3.5 / 6.0),
        (&["dFx=-1"], 0.0),
        (&["d6r", "d6rr<2"], 4.0),
        (&["d6r1r2"], 4.5),
        (&["3d6min2", "3d6mi2"], 11.0),
        (&["10d10>=6f1"], 4.0),
        (&["d6>=5+d8>=5"], 1.0 / 3.0 + 0.5),
        (&["8d10>=6+1"], 5.0),
        (&["2*(d6+1)", "(d6+1)×2", "(d6+1)x2", "[[d6+1]]*2"], 9.0),
        (&["3d6x10", "3d6 x 10", "3d6 x 5 * 2"], 105.0),
        (&["d8/2", "floor(d8/2)", "d8÷2"], 2.0),
        (&["ceil(d8/2)", "round(d8/2)"], 2.5),
        (&["-d8/2"], -2.0),
        (&["2+3*d4-8/4"], 7.5),
        (&["max(d6-3,0)"], 1.0),
        (&["{d6,d6}kh1", "MAX (d6; d6)"], 161.0 / 36.0),
        (&["4dF"], 0.0),
        (&["d{0,0,1,1,2}", "d{0:2,1:2,2}"], 0.8),
        (&["2d6[fire]", "d6 [daño frío] + d6[acid]", "7 (2d6)", "2d6 (7)", "7 (2d6) [bite]"], 7.0),
        (&["d4 (2)"], 2.5),
    ];
    for &(spellings, mean) in cases {
        for text in spellings {
            let dice = parsed(text);
            assert!((dice.distribution().mean() - mean).abs() < 1e-9, "{text} is {}", dice.in_words());
            assert_eq!(parsed(&dice.to_string()).distribution(), dice.distribution(), "{text}");
        }
    }
}

#[test]
fn a_wild_die_matches_the_product_of_two_chances_of_falling_short() {
    let best = parsed("max(d8!,d6!)");
    for (target, short) in [(4, 3.0 / 8.0 * 3.0 / 6.0), (8, 7.0 / 8.0 * 31.0 / 36.0)] {
        assert!((best.distribution().at_least(target) - (1.0 - short)).abs() < 1e-12);
    }
}

#[test]
fn where_rollers_disagree_each_meaning_is_offered_and_nothing_else() {
    let cases: &[(&str, &[&str])] = &[
        ("3d6!>=4", &["3d6x>=4", "3d6>=4!", "(3d6!)>=4"]),
        ("2d8!=7+1", &["2d8x=7+1", "2d8=7!+1", "(2d8!)=7+1"]),
        ("d6!>=8", &["(d6!)>=8"]),
        ("8d10>6", &["8d10>=6", "8d10>=7"]),
        ("2d6ro<3+4", &["2d6ro<=3+4", "2d6ro<=2+4"]),
        ("2d6>=7", &["(2d6)>=7"]),
        ("4d6kh3>=4", &["(4d6kh3)>=4"]),
        ("5+d20>=15", &["(5+d20)>=15", "5+(d20>=15)"]),
        ("d20>=10+5", &["(d20)>=10+5", "(d20>=10)+5"]),
        ("3d6x5", &["3d6*5", "3d6x=5"]),
        ("6d10cs>7", &["6d10>=8", "6d10"]),
        ("4d6!kh3", &["4d6!!kh3"]),
        ("4d6kh3x>=5", &["4d6!!>=5kh3"]),
        ("4d6kh3r1", &["4d6r1kh3"]),
        ("d8!ro1+2", &["d8ro1!+2"]),
    ];
    for &(text, expected) in cases {
        let message = text.parse::<Dice>().expect_err(text).to_string();
        let offers = message.split_once("; write ").expect(&message).1.split(", or ");
        let offers: Vec<_> = offers.map(|offer| offer.split_once(' ').unwrap().0).collect();
        assert_eq!(offers, expected, "{message}");
        offers.into_iter().for_each(|offer| _ = parsed(offer));
    }
}

#[test]
fn a_word_is_never_dropped_or_taken_for_a_modifier() {
    let cases = [
        ("2d6 bite", "\"bite\" is not dice"),
        ("2d6 kick", "\"kick\" is not dice"),
        ("d8 Radiant", "[Radiant]"),
        ("7 (2d6) piercing", "\"piercing\" is not dice"),
        ("d6 (fuego)", "\"fuego\" is not dice"),
        ("2 daggers", "\"daggers\" is not dice"),
        ("d20 advantage", "kh1 keeps the higher"),
        ("4d6 drop lowest", "dh and dl drop"),
        ("d4 (3d6)", "a sign is missing"),
        ("d8 (2)", "(2) is not understood"),
        ("d6[+1]", "a sign is missing"),
    ];
    for (text, words) in cases {
        let message = text.parse::<Dice>().expect_err(text).to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_roll_is_put_into_words() {
    let cases = [
        ("2d6+1", "the sum of two 6-sided dice, plus 1"),
        ("4d6d1", "the sum of the highest 3 of four 6-sided dice"),
        ("d20+5>=15", "1 if [one 20-sided die, plus 5] comes to 15 or more, and 0 if not"),
        ("12d10>=6", "the number of rolls of 6 or more on 12 10-sided dice"),
        ("10-d8/2", "10, minus [one 8-sided die divided by 2, rounded down]"),
        ("d6ro1", "one 6-sided die (a roll of 1 is rerolled once)"),
        ("d66", "one die of tens and units (two 6-sided dice, 11 to 66)"),
    ];
    for (text, words) in cases {
        assert_eq!(parsed(text).in_words(), words);
    }
}
