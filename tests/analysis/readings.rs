//! The `readings` analysis.

use crate::separately::{assert_same, exactly, example, sampling, scenario, solved};
use doomdie::analysis::{Finding, Readings, UnclearRule, readings};

fn of<'a>(found: &'a Readings, path: &str) -> &'a UnclearRule {
    found.rules.iter().find(|rule| rule.path == path).unwrap()
}

fn others(rule: &UnclearRule) -> Vec<&str> {
    let mut names: Vec<_> = rule.others.iter().map(|other| other.name.as_str()).collect();
    names.sort_unstable();
    names
}

#[test]
fn every_reading_agrees_with_a_separate_run_and_the_largest_comes_first() {
    for (name, metric, count) in [("doom-srd", "win", 6), ("pool-ambush", "rounds", 9)] {
        let fight = example(name);
        let (found, base) =
            (readings(&fight, Some(metric), &exactly()).unwrap(), solved(&fight, &[], metric));
        assert_eq!(found.rules.iter().map(|rule| rule.others.len()).sum::<usize>(), count);
        let sizes = found.rules.iter().map(|rule| {
            let changes = rule.others.iter().map(|other| {
                let set: Vec<_> = other.changes.iter().map(|(path, value)| (&**path, &**value)).collect();
                let change = solved(&fight, &set, metric) - base;
                assert_same(other.shift.difference.value, change);
                change.abs()
            });
            changes.fold(0.0, f64::max)
        });
        assert!(sizes.collect::<Vec<_>>().is_sorted_by(|a, b| a >= b));
    }
}

#[test]
fn the_lead_goes_to_a_single_rule_and_never_to_a_whole_edition() {
    let found = readings(&example("doom-srd"), None, &exactly()).unwrap();
    assert!(found.rules[0].path == "rules.edition" && found.rules[0].is_bundle);
    assert_eq!(found.leaders, [1]);
}

#[test]
fn pool_is_read_with_other_dice() {
    let duel = example("pool-duel");
    let found = readings(&duel, None, &exactly()).unwrap();
    let dice = of(&found, "rules.die");
    assert_eq!((dice.now.as_str(), others(dice)), ("d10 on 6+", vec!["d10 on 8+", "d6 on 4+", "d6 on 5+"]));
    assert_eq!(others(of(&found, "rules.two_actions")), ["first-round", "never"]);
    let hard_d6 = dice.others.iter().find(|other| other.name == "d6 on 5+").unwrap();
    let expected = solved(&duel, &[("rules.die", "6"), ("rules.ladder.normal", "5")], "win");
    assert_same(hard_d6.shift.result.estimate.value, expected);
}

#[test]
fn a_scenario_with_dice_of_its_own_is_offered_the_usual_ones() {
    let own = example("pool-duel").set_all([("rules.die", "6"), ("rules.ladder.extreme", "5")]).unwrap();
    let found = readings(&own, None, &sampling(100)).unwrap();
    assert_eq!(others(of(&found, "rules.die")), ["d10 on 6+", "d10 on 8+", "d6 on 5+"]);
}

#[test]
fn noise_is_neither_a_finding_nor_a_proof() {
    // With no parry and no guard, a d6 on 4+ is a d10 on 6+: an even chance for each die.
    let fight = scenario("system = 'pool'\nheroes.left.count = 2\nfoes.right.count = 2");
    let findings = (1..=10).map(|seed| {
        let found = readings(&fight.set("seed", &seed.to_string()).unwrap(), None, &sampling(2_000)).unwrap();
        assert_eq!(of(&found, "rules.dodge_ranged").others[0].shift.finding, Finding::Identical);
        of(&found, "rules.die").others.iter().find(|other| other.name == "d6 on 4+").unwrap().shift.finding
    });
    let findings: Vec<_> = findings.collect();
    assert!(findings.iter().filter(|&&finding| finding != Finding::Clear).count() >= 9, "{findings:?}");
    assert!(!findings.contains(&Finding::Nothing));
}
