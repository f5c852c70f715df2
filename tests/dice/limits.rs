//! Expressions at the limits work, and those past them are refused with the limit and the value.

use crate::{assert_close, assert_refused, parsed};

#[test]
fn expressions_at_the_limits_have_whole_distributions() {
    let longest = format!("10{}", "+1".repeat(99));
    for text in [
        "1000d100",
        "100d6!",
        "100d100kh50",
        "100d10000",
        "500d6-500d6",
        "1000d6kh3",
        "1000d10>=8!",
        "1000*d1000",
        "max(50d100,50d100)",
        "d100x>=51",
        "d10000x>=9990",
        "500d66",
        "d10000!",
        "-1000000",
        &longest,
    ] {
        assert_close(parsed(text).distribution().iter().map(|(_, chance)| chance).sum(), 1.0);
    }
}

#[test]
fn expressions_past_the_limits_are_refused() {
    assert_refused("1001d6", 1, "1001 dice and the limit is 1000");
    assert_refused("600d6-401d6", 7, "1001 dice and the limit is 1000");
    assert_refused("d10001", 2, "10001 sides and the limit is 10000");
    assert_refused("1000001", 1, "1000001 is over 1000000");
    assert_refused("99999999999999999999999d6", 1, "99999999999999999999999 is over 1000000");
    assert_refused("999999-d6", 8, "1000005 and the limit is 1000000");
    assert_refused("101d10000", 1, "1010000 and the limit is 1000000");
    assert_refused(&format!("1{}", "+1".repeat(100)), 201, "201 characters and the limit is 200");
    assert_refused("501d66", 1, "1002 dice");
    assert_refused("d6*1000000", 3, "6000000 and the limit is 1000000");
    assert_refused("1000000*1000000", 8, "1000000000000 and the limit");
    assert_refused("d{1..1000000:1000000}", 2, "sides and the limit is 10000");
    assert_refused("d10000ro1x>=2", 1, "explodes too often");
    for text in ["1000d1000", "1000d20!", "1000d100kh500", "25d10000!!kh24", "max(500d100,500d100)"] {
        assert_refused(text, 1, "steps and the limit is 1000000000");
    }
}

#[test]
fn an_expression_whose_canonical_form_would_be_too_long_is_refused() {
    assert_refused(&["d%"; 50].join("+"), 201, "249 characters");
}

#[test]
fn a_huge_text_gets_a_short_message() {
    let error = "9".repeat(1_000_000).parse::<doomdie::dice::Dice>().unwrap_err();
    assert!(error.to_string().len() < 200, "{error}");
}
