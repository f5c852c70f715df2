//! A sampled figure is an exact 0 where the rules make it impossible, and nowhere else.

use super::{random::Size, *};
use doomdie::analysis::{
    Method, Options,
    check::{Criteria, Verdict, check},
    measure_points, run_with_metrics,
};

fn sampling(trials: u64) -> Options {
    Options { trials: Some(trials), ..Options::with(Method::Sample) }
}

/// Those of the metrics that a few trials give as an exact 0.
fn ruled_out<'a>(text: &str, metrics: &[&'a str]) -> Vec<&'a str> {
    let run =
        run_with_metrics(&Scenario::parse(text, "test").unwrap(), metrics, false, &sampling(2)).unwrap();
    metrics.iter().copied().filter(|metric| run.measure(metric).unwrap().estimate.high == 0.0).collect()
}

const HARM: [&str; 4] = ["damage_taken", "down", "killed", "loss"];

#[test]
fn no_harm_comes_to_a_party_that_no_foe_can_hurt() {
    let fight = |system: &str, foe: &str| {
        let party = "heroes = { a = { count = 3, armor = 99 }, b = { armor = 99 } }";
        format!("system = '{system}'\n{party}\nfoes.c = {{ count = 5, {foe} }}")
    };
    assert_eq!(ruled_out(&fight("pool", "str = 6"), &HARM), HARM);
    assert_eq!(ruled_out(&fight("doom", "damage = 0"), &HARM), HARM);
    // In `doom` a critical failure ignores armour, and so does ongoing damage.
    assert_eq!(ruled_out(&fight("doom", "damage = 1"), &HARM), [""; 0]);
    assert_eq!(ruled_out(&fight("doom", "damage = 0, ongoing = 'd4'"), &HARM), [""; 0]);
}

#[test]
fn heroes_who_cannot_hurt_cannot_win_unless_the_foes_flee() {
    let fight = |foe: &str| format!("system = 'doom'\nheroes.a.count = 4\nfoes.b = {{ count = 2, {foe} }}");
    // A critical hit of a d6 comes to 12.
    assert_eq!(ruled_out(&fight("armor = 12"), &["win", "damage_dealt"]), ["win", "damage_dealt"]);
    assert_eq!(ruled_out(&fight("armor = 11"), &["win", "damage_dealt"]), [""; 0]);
    let coward = fight("armor = 12, actions.run = { when = 'round = 40', flees = true }");
    assert_eq!(ruled_out(&coward, &["win", "damage_dealt"]), ["damage_dealt"]);
    assert_eq!(ruled_out(&(fight("armor = 12") + "\nfoes.rat.hp = 1"), &["win", "damage_dealt"]), ["win"]);
}

#[test]
fn a_day_is_judged_step_by_step_and_hero_by_hero() {
    let day = "system = 'pool'\nheroes.k = { hp = 1000, dex = 20 }\nfoes.b = {}
               steps = [{ test = 'dex', damage = 0 }, { test = 'dex', damage = 1 }, { test = 'dex', damage = 1000 }]";
    let metrics = ["steps.1.damage_taken", "steps.2.damage_taken", "steps.2.loss", "loss"];
    assert_eq!(ruled_out(day, &metrics), ["steps.1.damage_taken", "steps.2.loss"]);
    let pair =
        "system = 'doom'\nheroes.a = { immune = ['mundane'], doom = 'd6' }\nheroes.b = {}\nfoes.c.hp = 1";
    let metrics = ["heroes.a.damage_taken", "heroes.b.damage_taken", "loss", "doom.d8", "doom.depleted"];
    assert_eq!(ruled_out(pair, &metrics), ["heroes.a.damage_taken", "loss", "doom.d8"]);
}

#[test]
fn a_count_is_ruled_out_if_nothing_adds_to_it() {
    let text = "system = 'doom'\nheroes.a.tactics.call_doom = 'never'\n[foes.b.actions]
                roar = { when = 'round = 90', doom_roll = true }\nbite = { when = 'round = 80', damage = 1 }";
    let never = ["heroes.a.doom_lost.calls", "foes.b.actions.roar.damage_dealt"];
    let rare = ["heroes.a.doom_lost.forced", "foes.b.actions.roar.times", "foes.b.actions.bite.damage_dealt"];
    assert_eq!(ruled_out(text, &[&never[..], &rare].concat()), never);
}

#[test]
fn check_and_the_points_of_an_analysis_know_it_too() {
    let text =
        "system = 'doom'\nheroes.a.count = 6\nfoes.b = { count = 9, damage = 0 }\nexpect.killed.max = 0";
    let scenario = Scenario::parse(text, "test").unwrap();
    let points = measure_points(1, |_| Ok(scenario.clone()), &["killed"], &sampling(100)).unwrap();
    assert_eq!(points[0].measurements[0].estimate.high, 0.0);
    let options = Options::with(Method::Sample);
    let checked = check(&[scenario].into_iter().collect(), None, &Criteria::default(), &options).unwrap();
    let result = &checked.files[0].results[0];
    assert_eq!((result.verdict, result.trials, result.estimate.high), (Verdict::Pass, None, 0.0));
}

/// One trial leaves nearly every figure unseen, and whatever is then ruled out must never come up.
#[test]
fn nothing_is_ruled_out_that_the_solver_or_many_trials_find() {
    let small = random::scenarios(Size::Small, 40).chain(abilities::scenarios(Size::Small, 40));
    let mut ruled_out = 0;
    for scenario in
        small.chain(random::scenarios(Size::Large, 10)).chain(abilities::scenarios(Size::Large, 10))
    {
        let Ok(game) = scenario.game() else { continue };
        let metrics: Vec<_> = game.metrics(true).into_iter().filter(|metric| metric.max > 0.0).collect();
        let names: Vec<_> = metrics.iter().map(|metric| &metric.name).collect();
        let run = run_with_metrics(&scenario, &names, true, &sampling(1)).unwrap();
        let solving = Solving { effort: Effort::Within(0.05), detail: true, distributions: false };
        let truth = game.solve(solving, &Progress::default());
        let truth = truth.or_else(|_| sample(&game, Sampling { detail: true, ..trials(5_000) })).unwrap();
        for metric in metrics.iter().filter(|metric| run.measure(&metric.name).unwrap().estimate.high == 0.0)
        {
            let found = metric.value(&truth).unwrap();
            assert!(
                found.abs() < 1e-12,
                "{} is {found} in\n{}",
                metric.name,
                scenario.to_toml(None).unwrap()
            );
            ruled_out += 1;
        }
    }
    assert!(ruled_out > 500, "{ruled_out}");
}
