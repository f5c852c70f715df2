//! `[expect]` and `[variants]`.

use crate::{assert_refused, assert_text_refused, at, doom, duel_text};
use doomdie::scenario::Expectation;

fn summary(expectation: &Expectation) -> (&str, bool, Option<f64>, Option<f64>) {
    let [min, max] =
        [&expectation.min, &expectation.max].map(|bound| bound.as_ref().map(|bound| bound.value));
    (&expectation.metric, expectation.change, min, max)
}

#[test]
fn expectations_are_read_with_their_places() {
    let top = "[expect]\nwin = { min = '7.1%', max = 0.8 }\nrounds = { max = 5, p90.max = 7 \
               }\n'foes.bandit.fled'.min = 0";
    let scenario = doom(top, "", "");
    let all = scenario.expectations();
    let expected = [
        ("win", false, Some(0.071), Some(0.8)),
        ("rounds", false, None, Some(5.0)),
        ("rounds.p90", false, None, Some(7.0)),
        ("foes.bandit.fled", false, Some(0.0), None),
    ];
    assert_eq!(all.iter().map(summary).collect::<Vec<_>>(), expected);
    assert!(all[0].min.as_ref().unwrap().percent && !all[0].max.as_ref().unwrap().percent);
    assert!(all[1].place.mistake("cause", "fix").to_string().starts_with("test:4:1: cause"));
}

#[test]
fn a_variant_is_the_scenario_with_its_changes() {
    let top = "[variants.shield]\nset = { 'heroes.*.shield' = true, foes.bandit.level = 3 }\n\
               expect = { win_change = { min = '-5%' }, win.max = 0.9 }";
    let scenario = doom(top, "", "").set("seed", "9").unwrap();
    let bounds: Vec<_> = scenario.variants()[0].expectations.iter().map(summary).collect();
    assert_eq!(bounds, [("win", true, Some(-0.05), None), ("win", false, None, Some(0.9))]);
    let variant = scenario.variant("shield").unwrap();
    assert_eq!(variant.resolved(), doom("seed = 9", "shield = true", "level = 3").resolved());
    assert_eq!((variant.name(), at(&scenario, "foes.bandit.level").as_i64()), ("test:shield", Some(1)));
    assert_refused(scenario.variant("sheild"), &["did you mean `shield`"]);
}

#[test]
fn mistakes_in_expectations_and_variants_are_found_on_loading() {
    let cases = [
        ("expect.win = 0.75", "`min`"),
        ("expect.win = {}", "`min`"),
        ("expect.win = { mn = 0.75 }", "not a bound"),
        ("expect.win = { min = 'most' }", "a number"),
        ("expect.win = { min = inf }", "a number"),
        ("expect.win = { min = 0.8, max = 0.7 }", "above"),
        ("expect.win_change = { min = 0 }", "needs a variant"),
        ("variants.a.set = { 'heroes.knight.sheild' = true }", "did you mean `shield`"),
        ("variants.a.set = { 'heroes.knight.str' = 40 }", "variant `a`"),
        ("variants.a.set = { 'heroes.knight.count' = 0 }", "variant `a`"),
        ("variants.a.set = { 'heroes.knight.armor' = 1, heroes.knight.armour = 2 }", "twice"),
        ("variants.a = { 'heroes.knight.str' = 12 }", "inside `set"),
    ];
    for (top, advice) in cases {
        assert_text_refused(&duel_text("doom", top, "", ""), &["test:2:", advice]);
    }
}

#[test]
fn a_variant_that_varies_stands_for_one_variant_for_each_combination() {
    let top = "[variants.kit]\nset = { 'heroes.*.shield' = true }\nexpect.win_change.max = 0.2\n\
               vary = { 'heroes.*.armor' = '1..2', 'heroes.*.damage' = ['d4', 'd8'] }";
    let scenario = doom(top, "", "");
    let names: Vec<_> = scenario.variants().iter().map(|variant| variant.name.as_str()).collect();
    assert_eq!(names, ["kit=1/d4", "kit=1/d8", "kit=2/d4", "kit=2/d8"]);
    assert_eq!(summary(&scenario.variants()[3].expectations[0]), ("win", true, None, Some(0.2)));
    let written = doom("", "shield = true\narmor = 2\ndamage = 'd4'", "");
    assert_eq!(scenario.variant("kit=2/d4").unwrap().resolved(), written.resolved());
}

#[test]
fn a_list_to_vary_over_is_checked_in_its_place() {
    for (variant, words) in [
        ("vary = { 'heroes.*.tactics.effect' = 'brutl' }", "did you mean `brutal`"),
        ("vary = { 'heroes.*.hp' = '1..101' }", "limit of 100"),
        ("vary = { 'heroes.*.hp' = [] }", "empty"),
    ] {
        assert_text_refused(
            &duel_text("doom", &format!("[variants.v]\n{variant}"), "", ""),
            &["test:3:", words],
        );
    }
}
