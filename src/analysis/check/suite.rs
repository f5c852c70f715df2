//! Finds and loads the scenarios to check.

use crate::scenario::{
    Files, Foes, Place, Scenario, editable, files_named_by, has_extension, identity, without_fragments,
};
use rayon::prelude::*;
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};
use toml_edit::Item;
use walkdir::{DirEntry, WalkDir};

/// The scenarios of one check.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// Each file, and each path that led to none.
    pub cases: Vec<SuiteFile>,
    /// The files that are only parts of others, or only offer a roster.
    pub(super) fragments: Vec<PathBuf>,
}

/// One file to check.
#[derive(Clone, Debug)]
pub struct SuiteFile {
    /// The file, as the user would name it.
    pub file: PathBuf,
    /// Its scenario, or what is wrong with it, as a message.
    pub scenario: Result<Scenario, String>,
}

impl Suite {
    /// Loads these files, and the `.toml` files in and below these folders, less hidden ones, fragments that
    /// others include, files that only offer a roster, and the `baseline`. Whatever cannot be loaded becomes a case
    /// with an error.
    pub fn load(paths: &[impl AsRef<Path>], baseline: Option<&Path>) -> Self {
        let baseline = baseline.map(identity);
        let (mut files, mut problems, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let problems_before = problems.len();
            let mut found = search(path, &mut problems);
            found.retain(|file| Some(identity(file)) != baseline);
            if found.is_empty() && problems_before == problems.len() {
                problems.push(SuiteFile::problem(
                    path,
                    "no scenario found; name a .toml file, or a folder with some",
                ));
            }
            files.extend(found.into_iter().filter(|file| seen.insert(identity(file))));
        }
        let mut suite = Self::read(files, &Files::default());
        suite.cases.append(&mut problems);
        suite
    }

    /// Loads these files from the disk or from memory.
    pub(crate) fn read(files: Vec<PathBuf>, origin: &Files) -> Self {
        let load = |file: PathBuf| SuiteFile {
            scenario: Scenario::load_one(origin.clone(), &file, Foes::Written)
                .map_err(|error| error.to_string()),
            file,
        };
        let loaded: Vec<_> = files.into_par_iter().map(load).collect();
        let parts = fragments_among(&loaded, origin);
        let is_part = |case: &SuiteFile| {
            case.scenario.is_err() && (parts.contains(&case.file) || only_offers_a_roster(&case.file, origin))
        };
        let (fragments, cases): (Vec<_>, Vec<_>) = loaded.into_iter().partition(is_part);
        Self { cases, fragments: fragments.into_iter().map(|case| case.file).collect() }
    }

    /// Every file that the scenarios are made of, whether or not they could be loaded.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        let of_case = |case: &SuiteFile| {
            case.scenario.as_ref().map_or_else(
                |_| files_named_by(&case.file, &Files::default()),
                |loaded| loaded.files().to_vec(),
            )
        };
        self.cases.iter().flat_map(of_case).chain(self.fragments.iter().cloned()).collect()
    }
}

/// Scenarios that are already loaded.
impl FromIterator<Scenario> for Suite {
    fn from_iter<I: IntoIterator<Item = Scenario>>(scenarios: I) -> Self {
        let case = |scenario: Scenario| SuiteFile {
            file: scenario.files().first().cloned().unwrap_or_else(|| scenario.name().into()),
            scenario: Ok(scenario),
        };
        Self { cases: scenarios.into_iter().map(case).collect(), fragments: Vec::new() }
    }
}

impl SuiteFile {
    fn problem(path: &Path, message: &str) -> Self {
        Self { file: path.to_owned(), scenario: Err(format!("{}: {message}", path.display())) }
    }
}

/// Only a file that did not load can be a fragment, so as a rule nothing is read again.
fn fragments_among(cases: &[SuiteFile], origin: &Files) -> HashSet<PathBuf> {
    if cases.iter().all(|case| case.scenario.is_ok()) {
        return HashSet::new();
    }
    let may_matter =
        |case: &&SuiteFile| !case.scenario.as_ref().is_ok_and(|loaded| loaded.files().len() == 1);
    let files: Vec<_> = cases.iter().filter(may_matter).map(|case| case.file.clone()).collect();
    let whole: HashSet<_> = without_fragments(files.clone(), origin).into_iter().collect();
    files.into_iter().filter(|file| !whole.contains(file)).collect()
}

/// Whether a file that is no scenario promises nothing, and is heroes for a roster's duels, or a roster's name alone.
fn only_offers_a_roster(file: &Path, origin: &Files) -> bool {
    if let Ok(duels) = Scenario::load_one(origin.clone(), file, Foes::OrRoster) {
        return duels.expectations().is_empty() && duels.variants().is_empty();
    }
    let named: Vec<_> = files_named_by(file, origin).into_iter().filter(|named| named != file).collect();
    let has_no_table = || {
        let source = origin.clone().read(file, &Place::default()).ok();
        let top = source.and_then(|source| editable(&source.text).ok());
        let is_table = |item: &Item| item.is_table_like() || item.get(0).is_some_and(Item::is_table_like);
        top.is_some_and(|top| !top.iter().any(|(_, item)| is_table(item)))
    };
    !named.is_empty() && !named.iter().any(|named| has_extension(named, &["toml"])) && has_no_table()
}

fn search(path: &Path, problems: &mut Vec<SuiteFile>) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_toml = |path: &Path| has_extension(path, &["toml"]);
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_toml(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            Err(error) => {
                // A loop of links leads to nothing new, and a dead link matters only if it names a scenario.
                let place = error.path().unwrap_or(path);
                let matters = place == path || !is_hidden(place) && (place.is_dir() || is_toml(place));
                if let Some(cause) = error.io_error().filter(|_| matters) {
                    problems.push(SuiteFile::problem(place, &format!("cannot read it: {cause}")));
                }
            }
        }
    }
    files
}
