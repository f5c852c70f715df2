//! The scenarios of a `run.json`, and how they were run.

use super::assemble::{Basis, assemble, check_format};
use crate::dice::respell_first_format;
use crate::rules::common_keys::{SEED, TRIALS};
use crate::scenario::checked::scenario::{Recorded, Scenario};
use crate::scenario::error::{Mistake, Place, ScenarioError, Source, quote};
use crate::scenario::text::files::{Document, Files};
use crate::scenario::text::node::Node;
use crate::scenario::text::sections::FORMAT;
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

pub(crate) fn scenarios(source: &Arc<Source>, path: &Path) -> Result<Vec<Scenario>, ScenarioError> {
    let place = Place::whole(source);
    let refuse = |cause: String| {
        place.mistake(cause, "name a scenario in TOML, or a `run.json` that `run --out` wrote")
    };
    let mut record: Value = serde_json::from_str(&source.text)
        .map_err(|error| refuse(format!("this is not valid JSON: {error}")))?;
    if record["dice_notation"].is_null() {
        respell_first_format(&mut record);
    }
    let runs = record["runs"].as_array().filter(|runs| !runs.is_empty());
    let runs = runs.ok_or_else(|| refuse("this records no `runs`".into()))?;
    check_format(&Node::from_json(&record[FORMAT.name], &place))?;
    let scenario = |run: &Value| {
        let name = run["name"].as_str().ok_or_else(|| refuse("a run has no `name`".into()))?;
        let fields = Node::from_json(&run["scenario"], &place).table("a run's `scenario`", "{ … }")?.to_vec();
        let mut files = Files::default();
        files.paths.push(path.to_owned());
        let recorded =
            Recorded { exact: run.get(TRIALS.name) == Some(&Value::Null), detail: run["detail"] == true };
        let basis = Basis::Record(recorded, other_version(&record, &place).filter(|_| !recorded.exact));
        let scenario = assemble(name, &[Document { folder: None, fields }], place.clone(), basis, files)?;
        check_agreement(run, &scenario, &place)?;
        Ok(scenario)
    };
    runs.iter().map(scenario).collect()
}

fn other_version(record: &Value, place: &Place) -> Option<Mistake> {
    const OURS: &str = env!("CARGO_PKG_VERSION");
    let version = record["version"].as_str().filter(|version| *version != OURS)?;
    let cause = format!("this was recorded by version {} of doomdie, and this is {OURS}", quote(version));
    Some(place.mistake(cause, "the same seed may give other trials"))
}

/// The seed and trials are recorded twice, and an edit to only one of the two must not go unnoticed.
fn check_agreement(run: &Value, scenario: &Scenario, place: &Place) -> Result<(), Mistake> {
    for (key, used) in [(SEED.name, scenario.seed()), (TRIALS.name, scenario.trials())] {
        if let Some(stated) = run[key].as_f64().filter(|&stated| stated != used as f64) {
            let name = quote(scenario.name());
            let cause = format!("the run {name} has `{key}` {stated}, but its scenario has {used}");
            return Err(place.mistake(cause, format!("make them the same, or use --{key}")));
        }
    }
    Ok(())
}
