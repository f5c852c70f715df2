//! From files to a scenario.

use super::draft::Draft;
use super::entries::spelt_twice;
use super::error::{Mistake, Place, ScenarioError, Source, quote, series};
use super::expect::Promises;
use super::files::{Document, Files, has_extension, identity};
use super::layout::{EXPECT, FORMAT, FORMAT_VERSION, ROSTER, STEPS, SYSTEM, Side, Table, VARIANTS, sections};
use super::node::{Field, Node};
use super::number::parse_whole;
use super::recorded::{self, Recorded};
use super::roster::Roster;
use super::spelling::{Spelt, did_you_mean, find, nearest, same, suggest_name};
use super::syntax::with_accented_keys_quoted;
use super::{Origin, Scenario};
use crate::rules::{SYSTEMS, System};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Scenario {
    /// Reads a scenario file, with its includes and rosters. A `run.json` of one run will do as well.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::load_one(path.as_ref(), Foes::Written)
    }

    /// The same for duels against the rows of its roster. The file then needs no foes: if it has none, the first
    /// row is its foe.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load_for_roster(path: impl AsRef<Path>) -> Result<Self, ScenarioError> {
        Self::load_one(path.as_ref(), Foes::OrRoster)
    }

    fn load_one(path: &Path, foes: Foes) -> Result<Self, ScenarioError> {
        <[Self; 1]>::try_from(Self::read(path, foes)?).map(|[only]| only).map_err(|all| {
            let cause = format!("`{}` holds {} runs, and only one will do here", path.display(), all.len());
            Place::default().mistake(cause, "name the scenario's own file").into()
        })
    }

    /// Reads a scenario file, or every scenario of a `run.json`.
    ///
    /// # Errors
    /// Every mistake in the files.
    pub fn load_all(path: impl AsRef<Path>) -> Result<Vec<Self>, ScenarioError> {
        Self::read(path.as_ref(), Foes::Written)
    }

    fn read(path: &Path, foes: Foes) -> Result<Vec<Self>, ScenarioError> {
        let mut files = Files::default();
        if has_extension(path, &["json"]) {
            return recorded::scenarios(&files.read(path, &Place::default())?, path);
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
        assemble(name, &documents, Place::whole(&source), Basis::Text(source, Foes::Written), files)
    }
}

/// These files, less the fragments: those that another of them includes and that are no scenario alone.
pub fn without_fragments(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let survey = |path: &PathBuf| {
        let mut files = Files::default();
        let source = files.read_toml(path, &Place::default()).ok();
        let documents = source.and_then(|source| files.documents(&source, Some(path)).ok());
        (documents.is_none_or(|documents| stands_alone(&documents)), files.paths)
    };
    let surveys: Vec<_> = paths.iter().map(survey).collect();
    let included: HashSet<_> =
        surveys.iter().flat_map(|(_, read)| read.iter().skip(1)).map(|path| identity(path)).collect();
    let kept = paths
        .into_iter()
        .zip(surveys)
        .filter(|(path, (alone, _))| *alone || !included.contains(&identity(path)));
    kept.map(|(path, _)| path).collect()
}

/// A file with the includes and rosters that it names, as far as those can be made out despite its mistakes.
pub(crate) fn files_named_by(path: &Path) -> Vec<PathBuf> {
    let mut files = Files::default();
    let source = files.read_toml(path, &Place::default()).ok();
    for document in source.and_then(|source| files.documents(&source, Some(path)).ok()).unwrap_or_default() {
        for roster in document.fields.iter().filter(|field| ROSTER.is(&field.name)) {
            let named = document.paths(ROSTER.name, &roster.node, &mut ScenarioError::default());
            files.paths.extend(named.into_iter().map(|(path, _)| path));
        }
    }
    files.paths.push(path.to_owned());
    files.paths
}

/// Whether the files name a system and have all that it needs, whatever their other mistakes.
fn stands_alone(documents: &[Document]) -> bool {
    let has = |is: &dyn Fn(&str) -> bool| all_fields(documents).any(|field| is(&field.name));
    system_of(documents, &Place::default()).is_ok_and(|system| match system.combat {
        Some(_) => Side::BOTH.iter().all(|side| has(&|name| side.word().is(name))),
        None => {
            system.keys.iter().filter(|key| !key.children().is_empty()).all(|key| has(&|name| key.is(name)))
        }
    })
}

fn all_fields(documents: &[Document]) -> impl DoubleEndedIterator<Item = &Field> {
    documents.iter().flat_map(|document| &document.fields)
}

pub(super) fn check_format(node: &Node) -> Result<(), Mistake> {
    match node.text("`format`")? {
        version if parse_whole(version) == Some(FORMAT_VERSION) => Ok(()),
        version => Err(node.place.mistake(
            format!(
                "the file's `format` is {}, and this version of doomdie reads {FORMAT_VERSION}",
                quote(version)
            ),
            format!("update doomdie, or write `format = {FORMAT_VERSION}`"),
        )),
    }
}

fn system_of(documents: &[Document], file: &Place) -> Result<&'static System, Mistake> {
    let names = SYSTEMS.iter().map(|system| system.name);
    let mut chosen: Option<&System> = None;
    for field in all_fields(documents).filter(|field| SYSTEM.is(&field.name)) {
        let (name, place) = (field.node.text("`system`")?, &field.node.place);
        let system = SYSTEMS.iter().find(|system| same(system.name, name)).ok_or_else(|| {
            place.mistake(
                format!("there is no system called {}", quote(name)),
                suggest_name(names.clone(), name),
            )
        })?;
        if let Some(earlier) = chosen.replace(system).filter(|earlier| earlier.name != system.name) {
            let cause = format!("the system is `{}` here, but was already `{}`", system.name, earlier.name);
            return Err(place.mistake(cause, "a scenario and all that it includes must use one system"));
        }
    }
    chosen.ok_or_else(|| {
        let cause = "the file does not say which `system` it uses";
        match all_fields(documents).find(|field| nearest([SYSTEM.name], &field.name).is_some()) {
            Some(slip) => slip.place.mistake(cause, did_you_mean(SYSTEM.name)),
            None => {
                let lines = series(names.map(|name| format!("`system = \"{name}\"`")), "or");
                file.mistake(cause, format!("add {lines} at the top, above the first [table]"))
            }
        }
    })
}

/// Where a scenario's foes may come from.
#[derive(Clone, Copy)]
pub(super) enum Foes {
    Written,
    OrRoster,
}

/// What a scenario's main file is.
pub(super) enum Basis {
    Text(Arc<Source>, Foes),
    /// A `run.json`, with any warning about it.
    Record(Recorded, Option<Mistake>),
}

/// Merges the documents in order, and checks the whole.
pub(super) fn assemble(
    name: &str,
    documents: &[Document],
    place: Place,
    basis: Basis,
    mut files: Files,
) -> Result<Scenario, ScenarioError> {
    all_fields(documents)
        .filter(|field| FORMAT.is(&field.name))
        .try_for_each(|field| check_format(&field.node))?;
    let system = system_of(documents, &place)?;
    let mut draft = Draft::new(system, place);
    let (mut roster, mut promises, mut mistakes) =
        (Roster::default(), Promises::default(), ScenarioError::default());
    let mut steps = None;
    for document in documents {
        for (section, node) in read_top(&mut draft, &document.fields, &mut mistakes) {
            if let Some(side) = Side::named(section) {
                draft.read_side(side, node, &mut mistakes);
            } else if section == STEPS.name {
                steps = Some(node);
            } else if section == EXPECT.name {
                promises.read_expect(node, &mut mistakes);
            } else if section == VARIANTS.name {
                promises.read_variants(node, &mut mistakes);
            } else if section == ROSTER.name {
                for (path, place) in document.paths(ROSTER.name, node, &mut mistakes) {
                    let read = files
                        .read(&path, &place)
                        .and_then(|source| roster.read(system, &source, &mut mistakes));
                    roster.is_partial |= mistakes.keep(read).is_none();
                    if files.are_past_a_limit() {
                        break;
                    }
                }
            }
        }
    }
    let mut warnings = std::mem::take(&mut roster.warnings);
    draft.roster = Arc::new(roster);
    if matches!(basis, Basis::Text(_, Foes::OrRoster)) && steps.is_none() {
        draft.lend_a_foe(&mut mistakes);
    }
    if let Some(node) = steps {
        draft.read_steps(node, &mut mistakes);
    }
    let resolved = draft.resolve(name, &mut mistakes);
    promises.spread(&draft, &mut mistakes);
    promises.check(&draft, &mut mistakes);
    warnings.extend(draft.idle_parts());
    warnings.extend(draft.near_namesakes());
    warnings.extend(draft.pinned_by_like());
    let (text, recorded) = match basis {
        Basis::Text(source, _) => (Some(source), None),
        Basis::Record(recorded, warning) => {
            warnings.extend(warning);
            (None, Some(recorded))
        }
    };
    let origin = Arc::new(Origin { text, recorded, files: files.paths, warnings });
    let scenario = Scenario { name: name.to_owned(), draft, resolved, origin, promises: Arc::new(promises) };
    // Only a sound scenario has a game to ask for its metrics.
    if mistakes.mistakes().is_empty() {
        scenario.check_expectations(&mut mistakes);
    }
    mistakes.or(scenario)
}

/// Reads one file's top-level values, and gives back its sections under their canonical names.
fn read_top<'a>(
    draft: &mut Draft,
    fields: &'a [Field],
    mistakes: &mut ScenarioError,
) -> Vec<(&'static str, &'a Node)> {
    let mut found: Vec<(&str, &Field)> = Vec::new();
    let mut values = Vec::new();
    for field in fields {
        match find(sections(draft.system), &field.name) {
            None => values.push(field),
            Some(section) => match found.iter().find(|(name, _)| *name == section.name) {
                Some((_, first)) => mistakes.push(spelt_twice(&first.name, field)),
                None => found.push((section.name, field)),
            },
        }
    }
    draft.top.read(Table::top(draft.system), "", values, mistakes);
    found.into_iter().map(|(name, field)| (name, &field.node)).collect()
}
