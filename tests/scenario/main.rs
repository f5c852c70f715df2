//! Reading, checking and changing scenarios.

mod defaults;
mod effect;
mod library;
mod limits;
mod manual;
mod mistakes;
mod paths;
mod promises;
mod properties;
mod rosters;
mod sharing;
mod spellings;
mod traits;
mod writing;

use doomdie::scenario::{Scenario, ScenarioError};
use serde_json::Value;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A duel in a system, with further lines at the top and for each combatant.
fn duel_text(system: &str, top: &str, hero: &str, foe: &str) -> String {
    format!("system = '{system}'\n{top}\n[heroes.knight]\n{hero}\n[foes.bandit]\n{foe}\n")
}

fn parse(text: &str) -> Scenario {
    Scenario::parse(text, "test").unwrap_or_else(|error| panic!("{error}"))
}

fn doom(top: &str, hero: &str, foe: &str) -> Scenario {
    parse(&duel_text("doom", top, hero, foe))
}

fn pool(top: &str, hero: &str, foe: &str) -> Scenario {
    parse(&duel_text("pool", top, hero, foe))
}

/// The resolved value at a path whose names have no dots. Steps count from 0 here.
fn at<'a>(scenario: &'a Scenario, path: &str) -> &'a Value {
    let pointer = format!("/{}", path.replace('.', "/"));
    scenario.resolved().pointer(&pointer).unwrap_or_else(|| panic!("nothing at {path}"))
}

/// Asserts that there is exactly one mistake, whose cause and fix hold all these words.
#[track_caller]
fn assert_refused<T>(result: Result<T, ScenarioError>, words: &[&str]) {
    let error = result.err().unwrap_or_else(|| panic!("accepted, but expected {words:?}"));
    let [mistake] = error.mistakes() else { panic!("expected one mistake:\n{error}") };
    let message = format!("{}: {}; {}", mistake.place, mistake.cause, mistake.fix);
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}

#[track_caller]
fn assert_text_refused(text: &str, words: &[&str]) {
    assert_refused(Scenario::parse(text, "test"), words);
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder that holds these files.
fn folder<N: AsRef<Path>, T: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, T)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

/// Loads the first of these files.
fn load(files: &[(&str, &str)]) -> Result<Scenario, ScenarioError> {
    Scenario::load(folder(files.iter().copied()).path().join(files[0].0))
}

const DAY: &str = r#"
system = "doom"
range = "far"
[heroes.knight]
[foes.bandit]
[foes.wolf]
[[steps]]
fight = { bandit = 2 }
[[steps]]
test = "dex"
damage = "d6"
[[steps]]
rest = "short"
[[steps]]
fight = { wolf = 3, bandit = 1 }
range = "close"
"#;
