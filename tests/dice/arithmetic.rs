//! Random expressions against an evaluator that shares no code with the library.

use crate::rolling::brute_force;
use crate::{parsed, seeded};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// An expression, and its total for each of the equally likely ways in which its dice can fall.
#[derive(Clone, Debug)]
struct Case {
    text: String,
    totals: Vec<i32>,
    dice: u32,
}

fn leaf() -> impl Strategy<Value = Case> {
    let case = |text: &str, totals: &[i32], dice| Case { text: text.into(), totals: totals.into(), dice };
    let dice = vec![
        case("d2", &[1, 2], 1),
        case("1D4", &[1, 2, 3, 4], 1),
        case("d3[fire]", &[1, 2, 3], 1),
        case("dF", &[-1, 0, 1], 1),
        case("d{5,-2,0:2}", &[5, -2, 0, 0], 1),
        case("2d2", &[2, 3, 3, 4], 2),
        case("2d2kh", &[1, 2, 2, 2], 2),
        case("2d2-H", &[1, 1, 1, 2], 2),
        case("d4r1r3", &[2, 4], 1),
        case("d3min2", &[2, 2, 3], 1),
        case("d2xo", &[1, 1, 3, 4], 1),
        case("(2d2>=2)", &[0, 1, 1, 2], 2),
        case("(d3>=3f1)", &[-1, 0, 1], 1),
    ];
    prop_oneof![3 => prop::sample::select(dice), 1 => (-4..9).prop_map(move |n: i32| case(&n.to_string(), &[n], 0))]
}

type Operation = (&'static str, fn(f64, f64) -> f64);

const OPERATIONS: [Operation; 16] = [
    ("(A)+(B)", |a, b| a + b),
    ("(A) - (B)", |a, b| a - b),
    ("-(A)--(B)", |a, b| b - a),
    ("(A)*(B)", |a, b| a * b),
    ("1+(A)×-(B)", |a, b| 1.0 - a * b),
    ("(A)/(B)", |a, b| (a / b).floor()),
    ("ceil((A)/(B))", |a, b| (a / b).ceil()),
    ("round((A)÷(B))", |a, b| (a / b + 0.5).floor()),
    ("max(A,B)", f64::max),
    ("min(A, B, 3)", |a, b| a.min(b).min(3.0)),
    ("abs((A)-(B))", |a, b| (a - b).abs()),
    ("(A)>=(B)", |a, b| f64::from(a >= b)),
    ("(A)+1<=(B)", |a, b| f64::from(a + 1.0 <= b)),
    ("(A)>(B)", |a, b| f64::from(a > b)),
    ("(A)<(B)*2", |a, b| f64::from(a < b * 2.0)),
    ("(A)=(B)", |a, b| f64::from(a == b)),
];

fn expression() -> impl Strategy<Value = Case> {
    leaf().prop_recursive(3, 6, 2, |inner| {
        (inner.clone(), inner, 0..OPERATIONS.len()).prop_filter_map("not allowed", |(a, b, index)| {
            let (pattern, apply) = OPERATIONS[index];
            let spans_zero = b.totals.iter().min() <= Some(&0) && b.totals.iter().max() >= Some(&0);
            // The bounds of these are not exact, so they may seem to reach zero.
            let may_span_zero = spans_zero || b.text.contains("abs") || b.text.contains(")=");
            let has_division = |text: &str| text.contains(['/', '÷']);
            let rounds_twice = !pattern.starts_with('(') && (has_division(&a.text) || has_division(&b.text));
            if has_division(pattern) && (may_span_zero || rounds_twice)
                || a.totals.len() * b.totals.len() > 5000
            {
                return None;
            }
            let pairs = a
                .totals
                .iter()
                .flat_map(|&a| b.totals.iter().map(move |&b| apply(a.into(), b.into()) as i32));
            let text = pattern.replace('A', &a.text).replace('B', &b.text);
            Some(Case { text, totals: pairs.collect(), dice: a.dice + b.dice })
        })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn odds_rolls_and_the_canonical_form_agree_with_every_way_the_dice_can_fall(case in expression()) {
        let mut expected = BTreeMap::<i32, f64>::new();
        for &total in &case.totals {
            *expected.entry(total).or_default() += 1.0 / case.totals.len() as f64;
        }
        let dice = parsed(&case.text);
        let again = parsed(&dice.to_string());
        prop_assert_eq!((&again, again.in_words()), (&dice, dice.in_words()));
        for found in [dice.distribution().iter().collect(), again.distribution().iter().collect(), brute_force(&dice)] {
            prop_assert!(found.keys().eq(expected.keys()), "{dice}: {found:?}");
            prop_assert!(found.iter().all(|(total, chance)| (chance - expected[total]).abs() < 1e-12), "{dice}");
        }
        let ends = (*case.totals.iter().min().unwrap(), *case.totals.iter().max().unwrap());
        prop_assert_eq!((dice.distribution().min(), dice.distribution().max()), ends);
        prop_assert!(dice.totals().contains(&ends.0) && dice.totals().contains(&ends.1));
        prop_assert_eq!(dice.count(), case.dice);
    }
}
