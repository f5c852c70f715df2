//! `run.json`: enough to repeat some runs.

use super::Run;
use crate::{engine::Engine, scenario::RECORD_FORMAT};
use serde::Serialize;
use serde_json::Value;

/// What `run.json` holds. [`Scenario::load_all`](crate::scenario::Scenario::load_all) reads its scenarios.
#[derive(Debug, Serialize)]
pub struct Record {
    format: u32,
    version: String,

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
    /// What was played, with every default filled in.
    scenario: Value,
    /// The same without them, so that they can follow a change.
    written: Value,
}

impl Record {
    /// Records these runs.
    pub fn of(runs: &[Run]) -> Self {
        let record = |run: &Run| {
            let (trials, mut scenario) = (run.tally.trials(), run.scenario.resolved().clone());
            scenario["trials"] = trials.unwrap_or(run.scenario.trials()).into();
            let mut written = run.scenario.as_written();
            written["trials"] = scenario["trials"].clone();
            let (name, seed) = (run.scenario.name().to_owned(), run.scenario.seed());
            RecordedRun { name, seed, trials, engine: run.engine, detail: run.detail, scenario, written }
        };
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Self { format: RECORD_FORMAT, version, runs: runs.iter().map(record).collect() }
    }
}
