//! Generated scenarios through the library: what a trial costs, and whether the best engine was chosen.

use crate::{
    generator::generate,
    timing::{seconds, verdict},
};
use doomdie::engine::{Engine, Game, Progress, Sampler, Sampling};

const SCENARIOS: u64 = 96;
const TRIALS: [u64; 4] = [100, 1_000, 10_000, 1_000_000];
/// Longer runs are shortened to about this.
const LONGEST: f64 = 0.5;
const SHOWN: usize = 5;

/// The best of three for a short run, where noise matters most. None if the engine cannot play the game.
fn time(game: &Game, trials: u64, engine: Option<Engine>) -> Option<(f64, Engine)> {
    let (progress, sampling) =
        (Progress::default(), Sampling { seed: 1, expected_trials: trials, detail: false, engine });
    let mut used = None;
    let mut once = || {
        seconds(|| {
            used = Sampler::new(game, sampling, &progress)
                .and_then(|sampler| sampler.play(0..trials).map(|_| sampler.engine()))
                .ok()
        })
    };
    let first = once();
    let best = if first < 0.1 { first.min(once()).min(once()) } else { first };
    used.map(|engine| (best, engine))
}

/// The mean number of attacks in a trial, which stands for its actions.
fn attacks(game: &Game) -> f64 {
    let (progress, sampling) =
        (Progress::default(), Sampling { seed: 1, expected_trials: 64, detail: true, engine: None });
    let tally = Sampler::new(game, sampling, &progress).unwrap().play(0..64).unwrap();
    game.metric("attacks").unwrap().value(&tally).unwrap()
}

pub fn measure() {
    let (mut choices, mut costs) = (Vec::new(), Vec::new());
    for generated in (0..SCENARIOS).map(generate) {
        let game = generated.scenario().game().unwrap();
        let (mut each, mut rounds_may_win) = (0.0, true);
        for trials in TRIALS.into_iter().rev() {
            if each == 0.0 {
                each = time(&game, 10_000, None).unwrap().0 / 10_000.0;
            }
            let trials = trials.min((LONGEST / each) as u64).max(1);
            let (chosen, engine) = time(&game, trials, None).unwrap();
            let mut rivals = vec![time(&game, trials, Some(Engine::ActionTables))];
            if rounds_may_win {
                rivals.push(time(&game, trials, Some(Engine::RoundTables)));
                // Tables that don't repay a long run won't repay a shorter one.
                rounds_may_win = rivals[1].is_some_and(|(rounds, _)| rounds < chosen * 2.0);
            }
            if trials <= TRIALS[1] {
                rivals.push(time(&game, trials, Some(Engine::DieByDie)));
            }
            let (best, rival) = rivals.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            let what = format!(
                "{}, {trials} trials: {engine:?} {:.1} ms, {rival:?} {:.1} ms",
                generated.summary,
                chosen * 1e3,
                best * 1e3
            );
            choices.push((chosen / (2.0 * best + 0.005), what));
            if costs.len() * TRIALS.len() < choices.len() {
                costs.push((
                    chosen * 1e9 / trials as f64 / attacks(&game).max(1.0),
                    generated.summary.clone(),
                ));
            }
        }
    }
    let over = choices.iter().filter(|(share, _)| *share > 1.0).count();
    println!(
        "{over} of {} runs took more than twice the best engine's time plus 5 ms: {}",
        choices.len(),
        verdict(over == 0)
    );
    show_worst("share of that allowance", choices);
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    println!("the median scenario takes {:.1} ns for each attack", costs[costs.len() / 2].0);
    show_worst("ns for each attack", costs);
}

pub fn show_worst(unit: &str, mut cases: Vec<(f64, String)>) {
    cases.sort_by(|a, b| b.0.total_cmp(&a.0));
    cases.iter().take(SHOWN).for_each(|(figure, what)| println!("  {figure:>8.2} {unit}  {what}"));
}
