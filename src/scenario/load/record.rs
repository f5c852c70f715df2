//! The scenarios of a `run.json`, and how they were run.

use super::assemble::{Basis, assemble, check_format};
use crate::dice::from_first_format;
use crate::rules::common_keys::{NONE, SEED, TRIALS};
use crate::rules::{Key, Kind, SYSTEMS};
use crate::scenario::checked::scenario::{Recorded, Scenario};
use crate::scenario::error::{Mistake, Place, ScenarioError, Source, quote};
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::spelling::Spelt;
use crate::scenario::text::files::{Document, Files};
use crate::scenario::text::node::Node;
use crate::scenario::text::sections::{FORMAT, STEPS, SYSTEM};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

/// The version of `run.json`. The first did not keep what was written apart from what was derived.
pub(crate) const RECORD_FORMAT: u32 = 2;

pub(crate) fn scenarios(source: &Arc<Source>, path: &Path) -> Result<Vec<Scenario>, ScenarioError> {
    let place = Place::whole(source);
    let refuse =
        |cause: String| place.mistake(cause, "name a scenario in TOML, or the `run.json` of a saved run");
    let record: Value = serde_json::from_str(&source.text)
        .map_err(|error| refuse(format!("this is not valid JSON: {error}")))?;
    let runs = record["runs"].as_array().filter(|runs| !runs.is_empty());
    let runs = runs.ok_or_else(|| refuse("this records no `runs`".into()))?;
    let is_first_format = record[FORMAT.name].as_f64() != Some(RECORD_FORMAT.into());
    if is_first_format {
        check_format(&Node::from_json(&record[FORMAT.name], &place))?;
    }
    let scenario = |run: &Value| {
        let name = run["name"].as_str().ok_or_else(|| refuse("a run has no `name`".into()))?;
        let recorded =
            Recorded { exact: run.get(TRIALS.name) == Some(&Value::Null), detail: run["detail"] == true };
        let read = |table: &Value| {
            let fields = Node::from_json(table, &place).table("a run's `scenario`", "{ … }")?.to_vec();
            let mut files = Files::default();
            files.paths.push(path.to_owned());
            let basis = Basis::Record(recorded, other_version(&record, &place).filter(|_| !recorded.exact));
            assemble(name, &[Document { folder: None, fields }], place.clone(), basis, files)
        };
        let played =
            if is_first_format { read(&migrated(&run["scenario"])) } else { read(&run["scenario"]) }?;
        check_agreement(run, &played, &place)?;
        // What was played decides, should an edit or a new default have set the two apart.
        let written =
            run.get("written").map(read).transpose()?.filter(|it| it.resolved() == played.resolved());
        Ok(written.unwrap_or_else(|| played.with_derived_unwritten()))
    };
    runs.iter().map(scenario).collect()
}

/// A scenario of the first format, changed so that it plays as it did.
fn migrated(scenario: &Value) -> Value {
    let mut scenario = scenario.clone();
    let Some(system) = SYSTEMS.iter().find(|system| scenario[SYSTEM.name] == system.name) else {
        return scenario;
    };
    migrate(&mut scenario, system.keys);
    for side in Side::BOTH {
        let sheets = scenario.get_mut(side.name()).and_then(Value::as_object_mut);
        sheets
            .into_iter()
            .flat_map(|sheets| sheets.values_mut())
            .for_each(|sheet| migrate(sheet, side.keys(system)));
    }
    for step in scenario.get_mut(STEPS.name).and_then(Value::as_array_mut).into_iter().flatten() {
        Table::steps(system).for_each(|kind| migrate(step, kind.keys));
    }
    scenario
}

fn migrate(table: &mut Value, keys: &[Key]) {
    let Some(table) = table.as_object_mut() else { return };
    for key in keys {
        match (table.get_mut(key.name), key.kind, key.displaces) {
            (Some(inner), Kind::Table(keys), _) => migrate(inner, keys),
            (Some(Value::String(dice)), Kind::Dice, _) if !NONE.is(dice) => *dice = from_first_format(dice),
            // It held the damage of a weapon even for someone with none, and did not use it.
            (Some(value), _, Some((word, unused))) if value == word => {
                table.retain(|name, _| !unused.contains(&name.as_str()))
            }
            _ => {}
        }
    }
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
            return Err(place.mistake(cause, "make them the same"));
        }
    }
    Ok(())
}
