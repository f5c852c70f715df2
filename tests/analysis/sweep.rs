//! Sweeps, against separate runs.

use crate::separately::{assert_same, example, names, sampling, seeded, solved, varied};
use doomdie::{
    analysis::{Method, Options, Sweep, SweepRequest, Trend, best_tactics, run, sweep},
    scenario::Scenario,
};

const EFFECT: &str = "heroes.sellsword.tactics.effect";
const DEFENCE: &str = "heroes.sellsword.tactics.defence";

fn swept(scenario: &Scenario, vary: &[&str], metrics: &[&str], options: &Options) -> Sweep {
    let request = SweepRequest { vary: varied(vary), metrics: names(metrics), ..Default::default() };
    sweep(scenario, &request, options).unwrap()
}

fn exactly() -> Options {
    Options::with(Method::Exact)
}

#[test]
fn every_point_is_what_a_separate_run_gives() {
    let cases = [
        ("doom-duel", ["foes.bandit.count=1..2", "heroes.*.damage=d4,2d4"], "heroes.sellsword.killed"),
        ("pool-duel", ["rules.ties=all", "foes.bandit.bonus=0..4:4"], "rounds.p90"),
        ("usage-d20", ["usage.die=d4,d8", "usage.step_on=1..2"], "uses"),
    ];
    for (name, vary, metric) in cases {
        let scenario = example(name);
        let found = swept(&scenario, &vary, &[metric], &exactly());
        let [outer, inner] = &found.grid.dimensions[..] else { panic!() };
        let mut points = found.points.iter();
        for first in &outer.values {
            for second in &inner.values {
                let expected = solved(&scenario, &[(&outer.path, first), (&inner.path, second)], metric);
                assert_same(points.next().unwrap().point.measurements[0].estimate.value, expected);
            }
        }
        assert_eq!(found.points.len(), 4);
    }
}

#[test]
fn a_day_is_sampled_to_a_hundredth_and_agrees_with_longer_runs() {
    let day = example("doom-day");
    let found = swept(&day, &["steps.1.fight.robber=2,5"], &["win", "steps.1.doomed"], &Options::default());
    for (judged, robbers) in found.points.iter().zip(["2", "5"]) {
        let changed = seeded(&day, 99).set("steps.1.fight.robber", robbers).unwrap();
        let longer = run(&changed, false, &sampling(40_000)).unwrap();
        for own in &judged.point.measurements {
            assert!(own.estimate.margin() < 0.0101 && own.trials < Some(10_000));
            assert!((own.estimate.value - longer.measure(&own.metric).unwrap().estimate.value).abs() < 0.025);
        }
    }
}

#[test]
fn trends_follow_the_size_of_the_values_and_not_their_order() {
    let trend = |vary, metric| swept(&example("doom-duel"), &[vary], &[metric], &exactly()).effects[0].trend;
    assert_eq!(trend("heroes.*.damage=d12,d4,2d4", "win"), Trend::Rising);
    assert_eq!(trend("foes.bandit.level=4,1,2", "win"), Trend::Falling);
    assert_eq!(trend("heroes.*.cha=3..5", "win"), Trend::Flat);
    // A weak foe falls at once, and a mighty one wins at once.
    assert_eq!(trend("foes.bandit.level=1,4,10", "rounds"), Trend::Uneven);
}

#[test]
fn noise_among_many_points_is_seldom_called_a_trend() {
    let duel = example("doom-duel");
    let has_trend = |first: &u64| {
        let seeds = format!("seed={first}..{}", first + 11);
        swept(&duel, &[&seeds], &["win"], &sampling(640)).effects[0].trend != Trend::Flat
    };
    // Without allowing for the 66 pairs, most of these would have one.
    assert!((0..40).map(|run| run * 100).filter(has_trend).count() <= 6);
}

#[test]
fn tactics_are_ranked_and_a_useless_one_is_named() {
    // With str 13 against dex 11 a parry is always better, and `best` is then just a parry.
    let vary = [&format!("{DEFENCE}=dodge,parry,best"), "foes.bandit.level=1..3"];
    let found = swept(&example("doom-duel"), &vary, &["killed"], &exactly());
    let ranking = &found.effects[0].ranking;
    let verdicts: Vec<_> = ranking.iter().map(|own| (own.option, own.is_behind, own.is_never_best)).collect();
    assert_eq!(verdicts, [(1, false, false), (2, false, false), (0, true, true)]);
    assert!(!ranking[0].is_always_best && found.effects[1].ranking.is_empty());

    let vary = [&format!("{DEFENCE}=dodge,parry"), "foes.bandit.level=1..3"];
    assert!(swept(&example("doom-duel"), &vary, &[], &exactly()).effects[0].ranking[0].is_always_best);
}

#[test]
fn a_tactic_that_is_best_somewhere_is_not_called_useless() {
    let vary = [&format!("{DEFENCE}=dodge,parry"), "heroes.sellsword.dex=3,14"];
    let found = swept(&example("doom-duel"), &vary, &[], &exactly());
    assert!(found.effects[0].ranking.iter().all(|own| !own.is_never_best && !own.is_always_best));
}

#[test]
fn a_foes_tactics_are_ranked_for_the_foe() {
    let duel = example("pool-duel");
    let path = "foes.bandit.tactics.defence";
    let found = swept(&duel, &[&format!("{path}=none,dodge,parry")], &[], &exactly());
    let values = &found.grid.dimensions[0].values;
    let wins: Vec<_> = found.effects[0]
        .ranking
        .iter()
        .map(|own| solved(&duel, &[(path, &values[own.option])], "win"))
        .collect();
    assert!(wins.len() == 3 && wins.is_sorted_by(|a, b| a < b));
}

#[test]
fn each_point_takes_the_tactic_that_wins_most_whatever_is_shown() {
    let duel = example("doom-duel").set("heroes.sellsword.tactics.min_doom", "d6").unwrap();
    let request = SweepRequest {
        vary: varied(&["heroes.sellsword.doom=d4,d12"]),
        best_over: varied(&[&format!("{EFFECT}=none,brutal,disarm")]),
        metrics: names(&["doomed"]),
    };
    let found = sweep(&duel, &request, &exactly()).unwrap();
    for (judged, die) in found.points.iter().zip(["d4", "d12"]) {
        let under =
            |effect, metric| solved(&duel, &[("heroes.sellsword.doom", die), (EFFECT, effect)], metric);
        let wins = ["none", "brutal", "disarm"].map(|effect| (effect, under(effect, "win")));
        let best = wins.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
        assert_eq!(found.tactics.changes(judged.tactics), [(EFFECT, best)]);
        assert_same(judged.point.measurements[0].estimate.value, under(best, "doomed"));
    }
    // With a d4 the hero risks no Doom, so no effect is ever declared.
    assert_eq!([found.points[0].is_tied, found.points[1].is_tied], [true, false]);
}

#[test]
fn the_foes_reply_to_the_heroes_tactics_as_best_they_can() {
    let duel = example("pool-duel");
    let (own, other) = ("heroes.traveller.tactics.defence", "foes.bandit.tactics.defence");
    let lists = varied(&[&format!("{other}=all"), &format!("{own}=all")]);
    let best = best_tactics(&duel, &lists, &["win"], &exactly()).unwrap();
    let options = ["dodge", "parry", "none"];
    let worst = |mine| {
        options
            .map(|reply| solved(&duel, &[(own, mine), (other, reply)], "win"))
            .into_iter()
            .fold(1.0, f64::min)
    };
    let expected = options.map(worst).into_iter().fold(0.0, f64::max);
    assert_same(best.judged.point.measurements[0].estimate.value, expected);
    assert_same(solved(&best.scenario, &[], "win"), expected);
}

#[test]
fn a_sampled_best_is_measured_on_trials_that_did_not_choose_it() {
    let (duel, options) = (example("doom-duel"), sampling(200));
    let effects = varied(&[&format!("{EFFECT}=all")]);
    for seed in [0, 10, 20] {
        let best = best_tactics(&seeded(&duel, seed), &effects, &["rounds"], &options).unwrap();
        let on_seed = |seed: u64| swept(&best.scenario, &[&format!("seed={seed}")], &["rounds"], &options);
        assert_eq!(best.judged.point, on_seed(seed + 1).points[0].point);
        assert_ne!(best.judged.point, on_seed(seed).points[0].point);
    }
}
