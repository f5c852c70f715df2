//! The scenario that `serve` was started with, as it is on disk now.

use doomdie::workbench::Project;
use serde_json::{Value, json};
use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{self, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

/// An editor may empty a file before it fills it.
const TIME_TO_SAVE: Duration = Duration::from_millis(50);

pub(in crate::cli) struct Disk {
    file: PathBuf,
    /// The paths and values of `--set`, `--seed` and `--trials`.
    changes: Vec<(String, String)>,
    started: SystemTime,
}

impl Disk {
    pub(in crate::cli) fn new(file: PathBuf, changes: Vec<(String, String)>) -> Self {
        Self { file, changes, started: SystemTime::now() }
    }

    /// The files, unless they are the revision that the page knows. Reading them again is cheap, and unlike watching
    /// them it misses no way of saving, and no file that is newly named or still missing.
    pub(super) fn read(&self, known: &str) -> Value {
        let mut project = Project::read(&self.file).ok();
        if self.revision(project.as_ref()) == known {
            return Value::Null;
        } else if !known.is_empty() {
            thread::sleep(TIME_TO_SAVE);
            project = Project::read(&self.file).ok();
        }
        json!({
            "revision": self.revision(project.as_ref()),
            "path": path::absolute(&self.file).unwrap_or_default().to_string_lossy(),
            "project": project,
            "changes": self.changes,
            "start": hash(self.started),
        })
    }

    fn revision(&self, project: Option<&Project>) -> String {
        hash((self.started, json!(project).to_string()))
    }
}

fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
