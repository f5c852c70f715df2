//! The library beside the hand-written loops. Its time covers reading the file, building tables and every metric.

use crate::{
    baseline,
    timing::{example, median, seconds, verdict},
};
use doomdie::{
    analysis::{Method, Options, run},
    scenario::Scenario,
};
use std::{
    fs,
    sync::atomic::{AtomicU32, Ordering},
};

/// The least ratio that is promised, and the goal.
const TARGETS: [(&str, f64, f64); 7] = [
    ("doom-duel", 10.0, 20.0),
    ("pool-duel", 12.0, 20.0),
    ("usage-d20", 4.0, 8.0),
    ("doom-party", 3.0, 7.0),
    ("pool-party", 6.0, 15.0),
    ("d20-duel", 10.0, 10.0),
    ("d20-party", 3.0, 3.0),
];

const REPEATS: usize = 3;

/// Plays a scenario, and gives its mean length.
type Contender = fn(&str, u64) -> f64;

const CONTENDERS: [Contender; 2] = [|name, trials| baseline::play(name, trials).1, product];

/// A scenario whose script, if it has one, differs from any so far, so that nothing that was learnt of it is reused.
fn unseen(name: &str) -> Scenario {
    static READ: AtomicU32 = AtomicU32::new(0);
    if !name.starts_with("d20") {
        return example(name);
    }
    let read =
        |file: &str| fs::read_to_string(format!("{}/scenarios/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let (script, number) = (read("d20.rhai"), READ.fetch_add(1, Ordering::Relaxed));
    Scenario::parse(&format!("script = '''{script}// {number}'''\n{}", read(&format!("{name}.toml"))), name)
        .unwrap()
}

fn product(name: &str, trials: u64) -> f64 {
    let options = Options { trials: Some(trials), ..Options::with(Method::Sample) };
    let figures = run(&unseen(name), false, &options).unwrap().measurements();
    figures
        .iter()
        .find(|(metric, _)| metric.name == "rounds" || metric.name == "uses")
        .unwrap()
        .1
        .estimate
        .value
}

pub fn measure() {
    println!(
        "{:<12} {:>12} {:>12} {:>7}  {:<16} {:<16} gain from all threads: baseline, doomdie",
        "", "baseline/s", "doomdie/s", "ratio", "at least", "goal"
    );
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (name, least, goal) in TARGETS {
        let trials = CONTENDERS.map(|contender| trials_for_a_second(contender, name));
        let rates = || -> [f64; 2] {
            let mut lengths = [0.0; 2];
            let rates = [0, 1].map(|side| {
                trials[side] as f64 / seconds(|| lengths[side] = CONTENDERS[side](name, trials[side]))
            });
            assert!(
                (lengths[0] / lengths[1] - 1.0).abs() < 0.005,
                "{name}: they play different games, {lengths:?}"
            );
            rates
        };
        let together: Vec<_> = (0..REPEATS).map(|_| rates()).collect();
        let [theirs, ours] = [0, 1].map(|side| median(together.iter().map(|rates| rates[side]).collect()));
        let [theirs_alone, ours_alone] = alone.install(rates);
        let ratio = ours / theirs;
        let against = |target: f64| format!("{target}x {}", verdict(ratio >= target));
        println!(
            "{name:<12} {:>11.2}M {:>11.2}M {ratio:>6.1}x  {:<16} {:<16} {:.2}x, {:.2}x",
            theirs / 1e6,
            ours / 1e6,
            against(least),
            against(goal),
            theirs / theirs_alone,
            ours / ours_alone,
        );
    }
}

fn trials_for_a_second(contender: Contender, name: &str) -> u64 {
    let mut trials = 100_000;
    loop {
        match seconds(|| contender(name, trials)) {
            took if took > 0.15 => return (trials as f64 / took) as u64,
            _ => trials *= 3,
        }
    }
}
