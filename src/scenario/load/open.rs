//! From files to a scenario.

use super::assemble::{Basis, Foes, assemble};
use super::record;
use crate::scenario::checked::scenario::Scenario;
use crate::scenario::error::{Place, ScenarioError, Source};
use crate::scenario::text::files::{Files, has_extension};
use crate::scenario::text::memory::MemoryFolder;
use crate::scenario::text::syntax::with_accented_keys_quoted;
use std::path::Path;
use std::sync::Arc;

impl Scenario {
    /// Reads a scenario file, with its includes and rosters. A `run.json` of one run will do as well.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::load_one(Files::default(), path.as_ref(), Foes::Written)?.with_checked_expectations()
    }

    /// The same for duels against the rows of its roster. The file then needs no foes: if it has none, the first
    /// row is its foe.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load_for_roster(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::load_one(Files::default(), path.as_ref(), Foes::OrRoster)?.with_checked_expectations()
    }

    /// The same for a party that is to meet creatures from elsewhere. If the file has no foes, it is given one that
    /// is built in.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load_party(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::load_one(Files::default(), path.as_ref(), Foes::OrAnyone)?.with_checked_expectations()
    }

    /// Reads one of the files of a folder in memory, with those that it names.
    pub(crate) fn load_from(folder: &MemoryFolder, name: &str, foes: Foes) -> Result<Self, ScenarioError> {
        Self::load_one(Files::in_memory(folder), name.as_ref(), foes)?.with_checked_expectations()
    }

    /// Leaves it to the caller to hold the expectations against the game.
    pub(crate) fn load_one(files: Files, path: &Path, foes: Foes) -> Result<Self, ScenarioError> {
        <[Self; 1]>::try_from(Self::read(files, path, foes)?).map(|[only]| only).map_err(|all| {
            let cause = format!("`{}` holds {} runs, and only one will do here", path.display(), all.len());
            Place::default().mistake(cause, "name the scenario's own file").into()
        })
    }

    /// Reads a scenario file, or every scenario of a `run.json`.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load_all(path: impl AsRef<Path>) -> Result<Vec<Self>, ScenarioError> {
        Self::read(Files::default(), path.as_ref(), Foes::Written)?
            .into_iter()
            .map(Self::with_checked_expectations)
            .collect()
    }

    fn read(mut files: Files, path: &Path, foes: Foes) -> Result<Vec<Self>, ScenarioError> {
        if has_extension(path, &["json"]) {
            return record::scenarios(&files.read(path, &Place::default())?, path);
        }
        let source = files.read_toml(path, &Place::default())?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let documents = files.documents(&source, Some(path))?;
        Ok(vec![assemble(&name, &documents, Place::whole(&source), Basis::Text(source, foes), files)?])
    }

    /// Reads a scenario from text. It touches no file, so `include` and `roster` are refused.
    ///
    /// # Errors
    /// Every mistake in the text.
    pub fn parse(text: &str, name: &str) -> Result<Self, ScenarioError> {
        let mut files = Files::default();
        files.spend(text.len() as u64, name, &Place::default())?;
        let source =
            with_accented_keys_quoted(Arc::new(Source { name: name.to_owned(), text: text.to_owned() }));
        let documents = files.documents(&source, None)?;
        assemble(name, &documents, Place::whole(&source), Basis::Text(source, Foes::Written), files)?
            .with_checked_expectations()
    }
}
