//! Which of several files are scenarios, and which are only parts of others.

use super::assemble::all_fields;
use super::system::system_of;
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::table::Side;
use crate::scenario::spelling::Spelt;
use crate::scenario::text::files::{Document, Files, names_a_script};
use crate::scenario::text::node::Field;
use crate::scenario::text::sections::{ROSTER, SYSTEM};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// These files, less the fragments: those that another of them includes and that are no scenario alone.
pub(crate) fn without_fragments(paths: Vec<PathBuf>, origin: &Files) -> Vec<PathBuf> {
    let survey = |path: &PathBuf| {
        let mut files = origin.clone();
        let source = files.read_toml(path, &Place::default()).ok();
        let documents = source.and_then(|source| files.documents(&source, Some(path)).ok());
        (documents.is_none_or(|documents| stands_alone(&documents, origin)), files.paths)
    };
    let surveys: Vec<_> = paths.iter().map(survey).collect();
    let included: HashSet<_> =
        surveys.iter().flat_map(|(_, read)| read.iter().skip(1)).map(|path| origin.identity(path)).collect();
    let kept = paths
        .into_iter()
        .zip(surveys)
        .filter(|(path, (alone, _))| *alone || !included.contains(&origin.identity(path)));
    kept.map(|(path, _)| path).collect()
}

/// A file with the includes, script and rosters that it names, as far as those can be made out despite its mistakes.
pub(crate) fn files_named_by(path: &Path, origin: &Files) -> Vec<PathBuf> {
    let mut files = origin.clone();
    let source = files.read_toml(path, &Place::default()).ok();
    let documents = source.and_then(|source| files.documents(&source, Some(path)).ok()).unwrap_or_default();
    _ = system_of(&documents, &Place::default(), &mut files);
    for document in documents {
        for roster in document.fields.iter().filter(|field| ROSTER.is(&field.name)) {
            let named = document.paths(ROSTER.name, &roster.node, &mut ScenarioError::default());
            files.paths.extend(named.into_iter().map(|(path, _)| path));
        }
    }
    files.paths.push(path.to_owned());
    files.paths
}

/// Whether the files name a system and have all that it needs, whatever their other mistakes.
fn stands_alone(documents: &[Document], origin: &Files) -> bool {
    let has = |is: &dyn Fn(&str) -> bool| all_fields(documents).any(|field| is(&field.name));
    let has_both_sides = Side::BOTH.iter().all(|side| has(&|name| side.word().is(name)));
    let system = system_of(documents, &Place::default(), &mut origin.clone());
    // A script with a mistake is still a system.
    let is_script = |field: &Field| SYSTEM.is(&field.name) && field.node.text("").is_ok_and(names_a_script);
    system.map_or(has_both_sides && all_fields(documents).any(is_script), |(system, _)| match system.combat {
        Some(_) => has_both_sides,
        None => {
            system.keys.iter().filter(|key| !key.children().is_empty()).all(|key| has(&|name| key.is(name)))
        }
    })
}
