//! The scenario on disk, and the last version of it that had no mistake.

use super::lock;
use crate::cli::{Failure, inputs::Inputs};
use doomdie::scenario::{Scenario, ScenarioError};
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    slice,
    sync::Mutex,
    thread,
    time::Duration,
};

/// An editor may empty a file before it fills it, and that is no mistake to report.
const TIME_TO_SAVE: Duration = Duration::from_millis(50);

pub(in crate::cli) struct Source {
    file: PathBuf,
    inputs: Inputs,
    /// `--trials`, which its control should show.
    trials: Option<String>,
    last_good: Mutex<Scenario>,
}

impl Source {
    pub(in crate::cli) fn open(file: PathBuf, inputs: Inputs, trials: Option<u64>) -> Result<Self, Failure> {
        let (last_good, trials) = (Mutex::new(inputs.load(&file)?), trials.map(|trials| trials.to_string()));
        let source = Self { file, inputs, trials, last_good };
        source.reload()?;
        Ok(source)
    }

    /// The last good scenario, with the command line's changes.
    pub(super) fn scenario(&self) -> Scenario {
        lock(&self.last_good).clone()
    }

    /// Reads the files again. That is cheap, and unlike watching them it misses no way of saving, and no file
    /// that is newly named or still missing.
    pub(super) fn reload(&self) -> Result<(), ScenarioError> {
        let load = || {
            let saved = Scenario::load(&self.file)?;
            saved.set_all(self.changes(&saved))
        };
        let scenario = load().or_else(|_| {
            thread::sleep(TIME_TO_SAVE);
            load()
        })?;
        *lock(&self.last_good) = scenario;
        Ok(())
    }

    /// What `--set`, `--seed` and `--trials` change.
    pub(super) fn changes(&self, scenario: &Scenario) -> Vec<(&str, &str)> {
        let mut changes = self.inputs.changes_to(scenario, slice::from_ref(scenario));
        changes.extend(self.trials.as_deref().map(|trials| ("trials", trials)));
        changes
    }

    /// The file as the user named it.
    pub(super) fn name(&self) -> String {
        self.file.to_string_lossy().into_owned()
    }
}

/// A word that changes whenever anything that the page shows of a scenario does.
pub(super) fn revision(scenario: &Scenario) -> String {
    let mut hasher = DefaultHasher::new();
    scenario.warnings().hash(&mut hasher);
    for setting in scenario.settings() {
        (setting.text(), setting.path, setting.written).hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}
