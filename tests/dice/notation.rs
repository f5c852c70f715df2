//! Reading and writing dice expressions.

use crate::{assert_refused, parsed, seeded, valid};
use doomdie::dice::Dice;
use proptest::prelude::*;
use std::hash::{BuildHasher, RandomState};

#[test]
fn every_spelling_has_one_canonical_form() {
    let cases: [(&str, &[&str]); 16] = [
        ("d6", &["D6", "1d6", " 1 D 6 ", "+d6", "d6+0"]),
        ("2d6+1", &["2d6 + 1", "1+2d6", "3+2d6-2", "2d6\u{a0}+\u{202f}1"]),
        ("d4-6", &["d4 \u{2212} 6", "d4\u{2013}6", "-6+d4"]),
        ("10-d6", &["-d6+10"]),
        ("-d6-1", &["-1-d6"]),
        ("0", &["1-1", "-0"]),
        ("d100", &["d%", "1D%"]),
        ("4d6kh3", &["4d6k3", "4D6KH3", "4d6dl1", "4d6dl"]),
        ("2d20kl1", &["2d20kl", "2d20dh1"]),
        ("4d6r1!!kh3", &["4d6r!!6d1", "4d6rr=1!!k3"]),
        ("d6-d4+5", &["(d6+1)-(d4-2*2)"]),
        ("d20+5>=15", &["(5+d20)>=15"]),
        ("4dF", &["4d{1,0,-1}"]),
        ("d{0:5,1..5}", &["d{5,4,3,2,1,0,0,0,0,0}"]),
        ("2d6ro<=2", &["2d6 ro ≤ 2"]),
        ("8d10>=6", &["8d10 ≥ 6"]),
    ];
    let hasher = RandomState::new();
    for (canonical, spellings) in cases {
        for dice in spellings.iter().map(|spelling| parsed(spelling)) {
            assert_eq!(dice.to_string(), canonical);
            assert_eq!(dice, parsed(canonical));
            assert_eq!(hasher.hash_one(dice), hasher.hash_one(parsed(canonical)));
        }
    }
    assert_ne!(parsed("d6r1"), parsed("d6ro1"));
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let cases = [
        ("", 1, "a number or a die is missing"),
        ("d6 + ", 6, "a number or a die is missing"),
        ("d6+*1", 4, "a number or a die is missing"),
        ("(d6+1", 6, "not closed"),
        ("d6)", 3, "not opened"),
        ("(d4)d6", 5, "number of dice"),
        ("d6/(d4-1)", 3, "can be 0"),
        ("ceil(d6/2+d6/2)", 1, "single division"),
        ("max(2d6)", 1, "two rolls or more"),
        ("d{1,,2}", 5, "faces are whole numbers"),
        ("2d", 3, "number of sides is missing"),
        ("d6 1", 4, "a sign is missing"),
        ("d6d4", 3, "a sign is missing"),
        ("d6\u{a0}\u{2212}ñ", 5, "'ñ' has no meaning"),
        ("d6+1,5", 5, "whole numbers"),
        ("Ud8", 1, "usage die"),
        ("0d6", 1, "no dice"),
        ("d0", 2, "at least one side"),
        ("d6r0", 4, "no face 0"),
        ("d6r<=", 6, "face is missing"),
        ("d6!!!", 5, "already have a rule for exploding"),
        ("d6ro1r2", 6, "already have a rule for rerolling"),
        ("2d6kh3", 4, "keeps 3 dice out of 2"),
        ("2d6kh0", 4, "keeps none"),
        ("2d6dl5", 4, "keeps none"),
        ("1+4d6>=4kh3", 3, "not both"),
        ("d1!", 1, "for ever"),
        ("d6r<=5!", 1, "for ever"),
        ("d6r6!", 1, "cannot explode"),
        ("d6r<=6", 3, "every face"),
        ("d1r1", 3, "every face"),
    ];
    for (text, position, words) in cases {
        assert_refused(text, position, words);
    }
}

#[test]
fn a_message_holds_no_control_characters() {
    let message = "d6\n\u{1b}[2J".parse::<Dice>().unwrap_err().to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[test]
fn dice_are_saved_as_text_and_loaded_from_text_or_an_integer() {
    let loaded: Vec<Dice> = serde_json::from_str(r#"["2D6 + 1", 3, -2]"#).unwrap();
    assert_eq!(serde_json::to_string(&loaded).unwrap(), r#"["2d6+1","3","-2"]"#);
    for (json, words) in [("1.5", "or a whole number"), ("\"2d\"", "sides"), ("4294967297", "limit")] {
        let message = serde_json::from_str::<Dice>(json).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

fn assert_parses_back_or_points_into(text: &str) {
    match text.parse::<Dice>() {
        Ok(dice) => assert_eq!(parsed(&dice.to_string()).in_words(), dice.in_words(), "{text}"),
        Err(error) => assert!((1..=text.chars().count() + 1).contains(&error.position()), "{error}"),
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_read_or_refused(text in "(?s).{0,12}") {
        assert_parses_back_or_points_into(&text);
    }

    #[test]
    fn any_jumble_of_notation_is_read_or_refused(
        text in "[0-9]{0,4}d[0-9]{1,4}([-+*/xefpdD%!k=<>≥−u.,(){}\\[\\] ]|k[hl]|d[hlF6]|ro?|cs|min|[<>]=|[1-6]|[0-9]{1,2}|[0-9]{1,11}){0,6}"
    ) {
        assert_parses_back_or_points_into(&text);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_canonical_form_parses_back_to_the_same_dice(
        dice in valid(r"([-+*/]?(\([1-9]d([4-9]|66|F)(r[or]?(<=|>=|=)?[1-2])?(min1|(!!(>=3)?)?[kd][hl][12]?|((<=|>=|=)[1-4](f1)?)?(!|x<=1|xo|!p)?)\)|[0-9]{1,2})){1,2}(>=3)?")
    ) {
        let again = parsed(&dice.to_string());
        prop_assert_eq!((again.in_words(), again), (dice.in_words(), dice));
    }
}
