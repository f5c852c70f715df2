//! Intervals and seeds do what they claim.

use super::*;
use doomdie::{
    analysis::{Method, Options, measure_points},
    engine::Metric,
};

const SEEDS: u64 = 2_000;

/// Four standard errors either side of 95%, or above it for a figure that moves in whole steps.
fn assert_covers(covered: usize, what: &str, may_be_more: bool) {
    let share = covered as f64 / SEEDS as f64;
    assert!(share > 0.93 && (may_be_more || share < 0.97), "{what} is covered {share} of the time");
}

#[test]
fn intervals_cover_the_exact_value_nineteen_times_in_twenty() {
    let cases: [(_, &[_], _); 3] = [
        ("doom-duel", &["win", "doomed", "rounds", "damage_taken", "rounds.p90"], Engine::ActionTables),
        ("doom-duel", &["win", "rounds"], Engine::RoundTables),
        ("usage-d20", &["uses", "uses.p50"], Engine::RoundTables),
    ];
    for (name, metrics, engine) in cases {
        // An interval allows for a fight that lasts to the limit, so a distant one would cover more often.
        let game = example(name).set("max_rounds", "20").unwrap_or_else(|_| example(name)).game().unwrap();
        let exact = solve(&game, false).unwrap();
        let play = |seed| sample(&game, Sampling { seed, engine: Some(engine), ..trials(2_000) }).unwrap();
        let tallies: Vec<_> = (0..SEEDS).map(play).collect();
        for metric in game.metrics_named(metrics).unwrap() {
            let truth = metric.value(&exact).unwrap();
            let covers = |tally: &&Tally| {
                metric.estimate(tally).is_some_and(|found| (found.low..=found.high).contains(&truth))
            };
            assert_covers(
                tallies.iter().filter(covers).count(),
                &metric.name,
                Metric::share(&metric).is_some(),
            );
        }
    }
}

/// One trial in 2^`dice` loses all of 1,000 hit points.
fn rare_blow(dice: u32, damage: u32, seed: u64) -> Scenario {
    let text = format!(
        "system = 'pool'\nseed = {seed}\nheroes.k = {{ hp = 1000, dex = {dice} }}\nfoes.b = {{}}\n\
         steps = [{{ test = 'dex', damage = {damage} }}]"
    );
    Scenario::parse(&text, "rare").unwrap()
}

#[test]
fn a_mean_and_a_difference_cover_a_large_value_that_seldom_or_never_comes_up() {
    const TRIES: usize = 300;
    let options = Options { trials: Some(4_096), ..Options::with(Method::Sample) };
    let metrics = ["damage_taken", "heroes.k.damage_taken", "hp_left"];
    for dice in [8, 10, 11, 12, 20] {
        let lost = 1000.0 / f64::from(1 << dice);
        let mut covered = [0; 4];
        for seed in 0..TRIES as u64 {
            let variant = |at: usize| Ok(rare_blow(dice, [1000, 1][at], seed));
            let points = measure_points(2, variant, &metrics, &options).unwrap();
            let (hard, soft) = (&points[0].measurements, &points[1].measurements);
            let found =
                [hard[0].estimate, hard[1].estimate, hard[2].estimate, hard[0].minus(&soft[0]).estimate()];
            for (at, truth) in [lost, lost, 1000.0 - lost, lost * 0.999].into_iter().enumerate() {
                covered[at] += usize::from((found[at].low..=found[at].high).contains(&truth));
            }
        }
        // Three standard errors below 95%.
        assert!(covered.iter().all(|&count| count * 100 >= TRIES * 91), "{dice}: {covered:?}");
    }
}

#[test]
fn a_paired_difference_is_covered_as_often_and_is_narrower_than_its_parts() {
    let duel = example("doom-duel");
    let difference = |seed: u64, options: &Options| {
        let variant = |bonus: usize| {
            duel.set_all([("seed", seed.to_string()), ("heroes.sellsword.bonus", bonus.to_string())])
        };
        let points = measure_points(2, variant, &["win"], options).unwrap();
        let [plain, armed] = [0, 1].map(|point| &points[point].measurements[0]);
        (armed.minus(plain).estimate(), armed.estimate.margin().hypot(plain.estimate.margin()))
    };
    let truth = difference(0, &Options::with(Method::Exact)).0.value;
    let options = Options { trials: Some(1_024), ..Options::with(Method::Sample) };
    let found: Vec<_> = (0..SEEDS).map(|seed| difference(seed, &options)).collect();
    assert_covers(
        found.iter().filter(|(found, _)| (found.low..=found.high).contains(&truth)).count(),
        "the difference",
        false,
    );
    let narrowing = found.iter().map(|(paired, apart)| paired.margin() / apart).sum::<f64>() / SEEDS as f64;
    assert!(narrowing < 0.9, "{narrowing}");
}

#[test]
fn a_cancelled_stalemate_stops_at_once() {
    let text = "system = 'doom'\nmax_rounds = 10000\nheroes.a = { count = 100, damage = 0 }\nfoes.b = { \
                count = 100, damage = 0 }";
    let (game, progress) = (Scenario::parse(text, "stalemate").unwrap().game().unwrap(), Progress::default());
    let sampler = Sampler::new(&game, trials(1_000), &progress).unwrap();
    // Each trial has at least two million actions, and the estimate has to allow for them all.
    assert!(sampler.seconds_per_trial() > 2e6 * 1e-9);
    progress.cancel();
    assert_eq!(sampler.play(0..1_000), Err(EngineError::Cancelled));
}
