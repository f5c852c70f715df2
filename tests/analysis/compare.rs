//! The `compare` analysis.

use crate::separately::{assert_same, exactly, example, sampling, scenario, solved};
use doomdie::{
    analysis::{CompareRequest, Compared, Entrant, Finding, Options, SideBySide, Vary, compare, run},
    scenario::Scenario,
};

fn feel(scenario: &Scenario, options: &Options) -> Compared {
    let request = CompareRequest { feel: true, ..CompareRequest::default() };
    compare(&[scenario.clone().into()], &request, options).unwrap().sides.remove(0)
}

fn value(side: &Compared, metric: &str) -> f64 {
    let worth = side.feel.iter().flat_map(|feel| &feel.worths).find(|worth| worth.name == metric);
    worth.map_or_else(|| side.figures[metric].estimate.value, |worth| worth.shift.difference.value)
}

fn matched(entrants: &[Entrant], target: &str, options: &Options) -> SideBySide {
    let request = CompareRequest { targets: vec![target.parse().unwrap()], ..CompareRequest::default() };
    compare(entrants, &request, options).unwrap()
}

fn varying(name: &str, path: &str, values: &str) -> Entrant {
    Entrant { vary: vec![Vary::new(path, values)], ..example(name).into() }
}

#[test]
fn a_variant_is_set_against_its_own_file_and_a_file_against_the_first() {
    let second = scenario(
        "system = 'doom'\nheroes.knight.str = 12\nfoes.orc.level = 2
         variants.shield.set = { 'heroes.knight.shield' = true }
         variants.clever.set = { 'heroes.knight.int' = 18 }",
    );
    let entrants = [example("pool-duel").into(), second.clone().into()];
    let found = compare(&entrants, &CompareRequest::default(), &exactly()).unwrap();
    let layout: Vec<_> = found.sides.iter().map(|side| (side.scenario.name(), side.against)).collect();
    assert_eq!(
        layout,
        [("pool-duel", None), ("fight", Some(0)), ("fight:shield", Some(1)), ("fight:clever", Some(1))]
    );
    for metric in ["win", "rounds", "doomed"] {
        let change =
            solved(&second, &[("heroes.knight.shield", "true")], metric) - solved(&second, &[], metric);
        assert_same(found.sides[2].shifts[metric].difference.value, change);
    }
    assert!(
        !found.sides[1].shifts.contains_key("doomed") && found.sides[0].figures.contains_key("unconscious")
    );
    assert_eq!(found.sides[3].shifts["win"].finding, Finding::Nothing);
}

#[test]
fn one_fight_on_two_seeds_shows_no_clear_difference() {
    let party = example("doom-party");
    let request = CompareRequest { feel: true, ..CompareRequest::default() };
    let noisy = (0..10).filter(|pair| {
        let entrants = [0, 1].map(|one| party.set("seed", &(2 * pair + one).to_string()).unwrap().into());
        let found = compare(&entrants, &request, &sampling(1_000)).unwrap();
        let findings = || found.sides[1].shifts.values().map(|shift| shift.finding);
        assert!(!findings().any(|finding| finding >= Finding::Identical));
        findings().any(|finding| finding == Finding::Clear)
    });
    assert!(noisy.count() <= 2);
}

#[test]
fn the_feel_of_each_system_agrees_with_separate_runs() {
    let duels = [("doom-duel", "heroes.sellsword.bonus", "1"), ("pool-duel", "heroes.traveller.bonus", "3")];
    for (name, bonus, more) in duels {
        let duel = example(name).set("foes.bandit.hp", "6").unwrap();
        let (side, win) = (feel(&duel, &exactly()), |changes| solved(&duel, changes, "win"));
        let plain = |metric| solved(&duel, &[], metric);
        for metric in ["rounds", "rounds.p10", "rounds.p90", "dice_rolled", "attacks", "turns_lost", "killed"]
        {
            assert_same(value(&side, metric), plain(metric));
        }
        assert_same(value(&side, "idle_share"), plain("idle_attacks") / plain("attacks"));
        assert_same(value(&side, "one_blow_finish"), plain("one_blow_falls"));
        assert_same(value(&side, "lethality"), solved(&duel, &[("rules.defeat", "spared")], "killed"));
        let first = win(&[("surprise", "heroes")]) - win(&[("surprise", "foes")]);
        assert_same(value(&side, "worth_acting_first"), first);
        assert_same(
            value(&side, "worth_weapon_damage"),
            solved(&duel, &[(bonus, more)], "win") - plain("win"),
        );
        assert_same(value(&side, "worth_outnumbered"), win(&[("foes.bandit.count", "2")]) - plain("win"));
        let lengths = run(&duel, false, &exactly()).unwrap().distribution("rounds").unwrap();
        let mean = plain("rounds");
        let variance: f64 =
            lengths.iter().map(|&(rounds, chance)| (f64::from(rounds) - mean).powi(2) * chance).sum();
        assert_same(value(&side, "rounds_sd"), variance.sqrt());
    }
}

/// Each shot hits half the time and kills.
const SHOOT_OUT: &str = "system = 'pool'\nrules = { two_actions = 'never', surprise = 'easier' }
    heroes.left = { weapon = 'ranged', aim = 50, bonus = 30 }\nfoes.right.like = 'left'";

#[test]
fn the_feel_of_a_shoot_out_is_as_arithmetic_says() {
    let side = feel(&scenario(SHOOT_OUT), &exactly());
    // A round passes with chance 1/4, and whoever shoots first wins 2/3.
    let expected = [
        ("rounds", 4.0 / 3.0),
        ("rounds_sd", 2.0 / 3.0),
        ("attacks", 2.0),
        ("idle_share", 0.5),
        ("one_blow_finish", 1.0),
        ("lethality", 0.5),
        ("worth_acting_first", 1.0 / 3.0),
        ("worth_weapon_damage", 0.0),
    ];
    expected.into_iter().for_each(|(metric, expected)| assert_same(value(&side, metric), expected));
}

#[test]
fn a_one_blow_finish_is_a_chance_however_many_fall() {
    let three = scenario(SHOOT_OUT).set("foes.right.count", "2").unwrap();
    assert!(solved(&three, &[], "one_blow_falls") > 1.2);
    assert_same(value(&feel(&three, &Options::default()), "one_blow_finish"), 1.0);
    assert!(!feel(&three, &exactly()).figures.contains_key("one_blow_finish"));
}

#[test]
fn over_a_day_every_fight_is_changed() {
    let day = scenario(
        "system = 'doom'\nheroes.knight = { hp = 6, tactics.repeat = false }\nfoes.rat = { hp = 2, damage = 2 }
         steps = [{ fight = { rat = 1 }, surprise = 'foes' }, { rest = 'short' }, { fight = { rat = 1 } }]",
    );
    let side = feel(&day, &exactly());
    let both = |key: &str, value| {
        solved(&day, &[(&format!("steps.1.{key}"), value), (&format!("steps.3.{key}"), value)], "win")
    };
    assert_same(value(&side, "worth_acting_first"), both("surprise", "heroes") - both("surprise", "foes"));
    assert_same(value(&side, "worth_outnumbered"), both("fight.rat", "2") - solved(&day, &[], "win"));
}

#[test]
fn sampled_ratios_and_spreads_have_honest_intervals() {
    let duel = example("doom-duel");
    let exact = feel(&duel, &exactly());
    let sampled: Vec<_> =
        (0..60).map(|seed| feel(&duel.set("seed", &seed.to_string()).unwrap(), &sampling(2_000))).collect();
    for metric in ["rounds_sd", "idle_share", "one_blow_finish"] {
        let errors = sampled.iter().map(|side| {
            let found = side.figures[metric].estimate;
            (found.value - value(&exact, metric)).abs() / found.margin()
        });
        let within = |share| errors.clone().filter(|&error| error <= share).count();
        // 95% should lie within the interval, and about 38% within a quarter of it.
        assert!(within(1.0) >= 50 && within(0.25) <= 38, "{metric}: {} and {}", within(1.0), within(0.25));
    }
}

#[test]
fn each_system_is_matched_as_brute_force_would() {
    let knobs = [("doom-duel", "foes.bandit.hp"), ("pool-duel", "foes.bandit.str")];
    let found = matched(&knobs.map(|(name, path)| varying(name, path, "8..14")), "win=0.7", &exactly());
    assert!(found.is_matched());
    for (side, (name, path)) in found.sides.iter().zip(knobs) {
        let wins = (8..=14).map(|at| (at, solved(&example(name), &[(path, &at.to_string())], "win")));
        let (best, win) = wins.min_by(|a, b| (a.1 - 0.7).abs().total_cmp(&(b.1 - 0.7).abs())).unwrap();
        assert_eq!(side.chosen.values, format!("{path} = {best}"));
        assert_same(value(side, "win"), win);
    }
}

#[test]
fn a_target_out_of_reach_gives_the_nearest() {
    let entrants = [varying("doom-duel", "foes.bandit.hp", "8..12"), example("pool-duel").into()];
    let found = matched(&entrants, "win=0.1", &exactly());
    assert!(!found.is_matched());
    assert_eq!(found.sides[0].chosen.values, "foes.bandit.hp = 12");
    assert_eq!(found.sides[1].chosen.is_met, None);
}

#[test]
fn each_is_measured_under_its_best_tactics_and_on_fresh_trials() {
    let (duel, path) = (example("doom-duel"), "heroes.sellsword.tactics.effect");
    let entrant = [Entrant { best_over: vec![Vary::new(path, "none,brutal,pin")], ..duel.clone().into() }];
    let best = ["none", "brutal", "pin"].map(|effect| solved(&duel, &[(path, effect)], "win")).into_iter();
    let found = compare(&entrant, &CompareRequest::default(), &exactly()).unwrap();
    assert_same(value(&found.sides[0], "win"), best.fold(0.0, f64::max));
    let found = compare(&entrant, &CompareRequest::default(), &sampling(500)).unwrap();
    assert_ne!(found.sides[0].scenario.seed(), duel.seed());
}
