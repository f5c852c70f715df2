//! `run.json`: enough to repeat some runs.

use super::Run;
use crate::{dice::NOTATION_VERSION, engine::Engine, scenario::FORMAT_VERSION};
use serde::Serialize;
use serde_json::Value;

/// What `run.json` holds. [`Scenario::load_all`](crate::scenario::Scenario::load_all) reads its scenarios.
#[derive(Debug, Serialize)]
pub struct Record {
    format: u32,
    version: String,
    dice_notation: u32,
    runs: Vec<RecordedRun>,
}

#[derive(Debug, Serialize)]
struct RecordedRun {
    name: String,
    seed: u64,
    /// None for an exact solution, as is the engine.
    trials: Option<u64>,
    engine: Option<Engine>,
    detail: bool,
    scenario: Value,
}

impl Record {
    /// Records these runs.
    pub fn of(runs: &[Run]) -> Self {
        let record = |run: &Run| {
            let (trials, mut scenario) = (run.tally.trials(), run.scenario.resolved().clone());
            scenario["trials"] = trials.unwrap_or(run.scenario.trials()).into();
            let (name, seed) = (run.scenario.name().to_owned(), run.scenario.seed());
            RecordedRun { name, seed, trials, engine: run.engine, detail: run.detail, scenario }
        };
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self {
            format: FORMAT_VERSION as u32,
            version,
            dice_notation: NOTATION_VERSION,
            runs: runs.iter().map(record).collect(),
        }
    }
}
