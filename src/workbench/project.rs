//! The files that a designer is working on.

use super::Refusal;
use crate::analysis::check::Baseline;
use crate::scenario::{
    Contents, Example, Files, Foes, MemoryFolder, Scenario, ScenarioError, files_named_by, has_extension,
    limits::MAX_BYTES, normalised,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// A scenario's text, with the files that it names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// The name of the scenario's own file.
    pub(super) main: String,
    pub(super) files: MemoryFolder,
}

impl Project {
    /// Reads a scenario and each file that it names, as far as its mistakes allow.
    ///
    /// # Errors
    /// If the scenario's own file cannot be read.
    pub fn read(path: &Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(path);
        let read = |path: &Path| {
            let (name, mut bytes) = (normalised(path.strip_prefix(folder).unwrap_or(path)), Vec::new());
            File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
            Ok::<_, io::Error>((name.clone(), Contents::new(&name, bytes)))
        };
        let (main, contents) = read(path)?;
        let named = Scenario::load(path)
            .map_or_else(|_| files_named_by(path, &Files::default()), |loaded| loaded.files().to_vec());
        let others = named.iter().filter(|other| *other != path).filter_map(|other| read(other).ok());
        let files = [(main.clone(), contents)].into_iter().chain(others).collect();
        let project = Self::new(main, files);
        Ok(project.without_record().unwrap_or(project))
    }

    fn new(main: String, files: IndexMap<String, Contents>) -> Self {
        Self { main, files: MemoryFolder(files) }
    }

    pub(super) fn scenario(&self) -> Result<Scenario, ScenarioError> {
        Scenario::load_from(&self.files, &self.main, Foes::Written)
    }

    /// The same, or heroes alone with the first row of their roster standing in as a foe.
    pub(super) fn scenario_for_roster(&self) -> Result<Scenario, ScenarioError> {
        Scenario::load_from(&self.files, &self.main, Foes::OrRoster)
    }

    /// The same, with a built-in creature standing in.
    pub(super) fn party(&self) -> Result<Scenario, ScenarioError> {
        Scenario::load_from(&self.files, &self.main, Foes::OrAnyone)
    }

    /// Whichever of the three loads.
    pub(super) fn any_scenario(&self) -> Result<Scenario, ScenarioError> {
        self.scenario()
            .or_else(|error| self.scenario_for_roster().or_else(|_| self.party()).map_err(|_| error))
    }

    pub(super) fn text(&self) -> &str {
        match self.files.0.get(&self.main) {
            Some(Contents::Text(text)) => text,
            _ => "",
        }
    }

    /// The name and the text of the baseline among the files, if there is one.
    pub(super) fn baseline(&self) -> Option<(&str, &str)> {
        self.files.0.iter().find_map(|(name, file)| match file {
            Contents::Text(text) if Baseline::is_start_of(text) => Some((&**name, &**text)),
            _ => None,
        })
    }

    pub(super) fn with_text(&self, text: String) -> Self {
        let mut files = self.files.0.clone();
        files.insert(self.main.clone(), Contents::Text(text));
        Self::new(self.main.clone(), files)
    }

    /// A `run.json` cannot be edited, so it is written out as a scenario.
    fn without_record(&self) -> Result<Self, ScenarioError> {
        if !has_extension(self.main.as_ref(), &["json"]) {
            return Ok(self.clone());
        }
        let (scenario, mut files) = (self.scenario()?, self.files.0.clone());
        let main = format!("{}.toml", scenario.name());
        files.shift_remove(&self.main);
        files.shift_insert(0, main.clone(), Contents::Text(scenario.to_toml(None)?));
        Ok(Self::new(main, files))
    }
}

/// The files that a designer has picked, as they were saved.
#[derive(Deserialize)]
pub(super) struct Picked {
    files: IndexMap<String, Vec<u8>>,
}

/// The files as text, and which of them is the scenario, if any is.
pub(super) fn import(Picked { files }: Picked) -> Result<Value, Refusal> {
    let files: IndexMap<_, _> =
        files.into_iter().map(|(name, bytes)| (name.clone(), Contents::new(&name, bytes))).collect();
    let names = files.keys().filter(|name| has_extension(name.as_ref(), &["toml", "json"]));
    let projects: Vec<_> = names.map(|name| Project::new(name.clone(), files.clone())).collect();
    // One that includes another reads more files than that one does.
    let reads = |project: &&Project| project.any_scenario().map_or(0, |scenario| scenario.files().len());
    Ok(match projects.iter().rev().max_by_key(reads) {
        Some(project) => json!(project.without_record()?),
        None => json!({ "main": null, "files": files }),
    })
}

pub(super) fn examples() -> Value {
    let describe = |example: Example, is_starter| {
        let main = format!("{}.toml", example.name);
        let files = [(main.clone(), example.text)].into_iter().chain(example.companions);
        let files = files.map(|(name, text)| (name, Contents::Text(text.into()))).collect();
        json!({ "name": example.name, "summary": example.summary, "isStarter": is_starter, "project": Project::new(main, files) })
    };
    let starters = Example::starters().map(|example| describe(example, true));
    starters.chain(Example::built_in().map(|example| describe(example, false))).collect()
}
