//! Sampling and solving, against independent answers and against each other.

mod abilities;
mod agreement;
mod best;
mod endings;
mod faces;
mod impossible;
mod intervals;
mod random;
mod reference;
mod scripts;
mod shortcuts;

use doomdie::{
    engine::{Effort, Engine, EngineError, Game, Progress, Sampler, Sampling, Solving, Tally},
    scenario::Scenario,
};

const ENGINES: [Engine; 3] = [Engine::DieByDie, Engine::ActionTables, Engine::RoundTables];

fn example(name: &str) -> Scenario {
    Scenario::load(format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn solve(game: &Game, detail: bool) -> Result<Tally, EngineError> {
    game.solve(Solving { effort: Effort::Full, detail, distributions: true }, &Progress::default())
}

fn sample(game: &Game, sampling: Sampling) -> Result<Tally, EngineError> {
    Sampler::new(game, sampling, &Progress::default())?.play(0..sampling.expected_trials)
}

fn trials(expected_trials: u64) -> Sampling {
    Sampling { seed: 1, expected_trials, detail: false, engine: None }
}
