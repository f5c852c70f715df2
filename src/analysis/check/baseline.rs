//! The baseline file: each scenario's figures and inputs, one to a line, sorted.
//!
//! It is TOML in which every line has its whole key, so that a line of a diff names its scenario.

use super::{
    estimator::Estimated,
    subject::{Subject, figure_name},
};
use crate::{
    analysis::AnalysisError,
    engine::Estimate,
    rules::{
        common_keys::{SEED, TITLE, TRIALS},
        script::SCRIPT,
    },
    scenario::Scenario,
};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    fmt, fs, io,
    path::{Path, PathBuf},
};
use toml_edit::Key;

const FORMAT: i64 = 1;
const HEADER: &str = "# A doomdie baseline, written by `doomdie check --baseline FILE --update`.";

/// The figures that scenarios had. It displays as the text of its file.
#[derive(Clone, Debug)]
pub struct Baseline {
    file: PathBuf,
    /// The file's folder, from which the scenarios' paths start. None if it is held in memory.
    folder: Option<PathBuf>,
    pub(super) is_updating: bool,
    pub(super) entries: BTreeMap<String, BaselineEntry>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaselineEntry {
    pub(super) figures: BTreeMap<String, RecordedFigure>,
    pub(super) inputs: RecordedInputs,
    pub(super) title: String,
}

/// Each value that bears on the figures, by its path.
pub(super) type RecordedInputs = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "a figure must be a number, or have a `value`, a `low` and a `high`")]
pub(super) enum RecordedFigure {
    Exact(f64),
    Sampled { value: f64, low: f64, high: f64 },
}

impl Baseline {
    /// Reads a baseline to compare with.
    pub fn load(file: impl AsRef<Path>) -> Result<Self, AnalysisError> {
        Self::read(file.as_ref(), false)
    }

    /// Reads a baseline, if there is one yet, for a check that will record it anew and accept any drift.
    pub fn load_to_update(file: impl AsRef<Path>) -> Result<Self, AnalysisError> {
        Self::read(file.as_ref(), true)
    }

    /// The scenario files that it records.
    #[doc(hidden)]
    pub fn scenario_files(&self) -> impl Iterator<Item = PathBuf> {
        self.entries.keys().map(|key| self.file.with_file_name(key))
    }

    /// Where it is kept.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether a text opens as a baseline's does.
    pub(crate) fn is_start_of(text: &str) -> bool {
        text.starts_with("# A doomdie baseline")
    }

    fn read(file: &Path, is_updating: bool) -> Result<Self, AnalysisError> {
        let text = match fs::metadata(file) {
            Ok(found) if found.is_file() => fs::read_to_string(file),
            Ok(_) => Err(io::Error::other("it is not a file")),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            Err(_) if is_updating => Ok(String::new()),
            Err(_) => return Err(unusable(file, "there is no such file", "record it first")),
        };
        let text = text.map_err(|error| unusable(file, error, "name another file"))?;
        Ok(Self { folder: Some(true_folder(file)), ..Self::in_memory(file, &text, is_updating)? })
    }

    /// A baseline with no folder. It knows scenarios by the names of their files, and takes none of them to be gone.
    pub(crate) fn in_memory(file: &Path, text: &str, is_updating: bool) -> Result<Self, AnalysisError> {
        let entries = if is_updating && text.is_empty() { Ok(BTreeMap::new()) } else { parse(text) };
        let fix = "check the name, or delete the file and record it again";
        let entries = entries.map_err(|cause| unusable(file, cause, fix))?;
        Ok(Self { file: file.to_owned(), folder: None, is_updating, entries })
    }

    /// What the baseline calls a scenario's file, wherever the check is run from.
    pub(super) fn key_of(&self, file: &Path) -> String {
        let Some(folder) = &self.folder else {
            let namesakes: Vec<_> =
                self.entries.keys().filter(|key| Path::new(key).ends_with(file)).collect();
            return if let [only] = namesakes[..] {
                only.clone()
            } else {
                file.to_string_lossy().into_owned()
            };
        };
        let file = true_folder(file).join(file.file_name().unwrap_or_default());
        let relative = pathdiff::diff_paths(&file, folder).unwrap_or(file);
        relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    pub(super) fn still_has_file(&self, key: &str) -> bool {
        self.folder.as_ref().is_none_or(|folder| folder.join(key).is_file())
    }
}

fn unusable(file: &Path, cause: impl fmt::Display, fix: &str) -> AnalysisError {
    AnalysisError::request(format!("cannot use `{}` as a baseline: {cause}", file.display()), fix)
}

/// The folder of a file, with links and `..` resolved as far as it exists.
fn true_folder(file: &Path) -> PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = file.parent().unwrap_or(&file);
    let resolve = |known: &Path| Some(known.canonicalize().ok()?.join(folder.strip_prefix(known).ok()?));
    folder.ancestors().find_map(resolve).unwrap_or_else(|| folder.to_owned())
}

fn parse(text: &str) -> Result<BTreeMap<String, BaselineEntry>, String> {
    let mut table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    match table.remove("format").and_then(|format| format.as_integer()) {
        Some(FORMAT) => {}
        Some(other) => {
            return Err(format!("its format is {other}, and this version of doomdie reads {FORMAT}"));
        }
        None => return Err("it has no `format` line".into()),
    }
    let entry = |(key, value): (String, toml::Value)| {
        let entry: BaselineEntry =
            value.try_into().map_err(|error| format!("`{key}`: {}", error.message()))?;
        let is_sound = |Estimate { value, low, high }| value.is_finite() && (low..=high).contains(&value);
        match entry.figures.iter().find(|(_, figure)| !is_sound(figure.estimate())) {
            Some((name, _)) => Err(format!("`{key}`: `{name}` is not a number within its own interval")),
            None => Ok((key, entry)),
        }
    };
    table.into_iter().map(entry).collect()
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}\nformat = {FORMAT}")?;
        let quoted = |text: &str| toml::Value::from(text).to_string();
        for (key, BaselineEntry { figures, inputs, title }) in &self.entries {
            let figures =
                figures.iter().map(|(name, figure)| format!("figures.{} = {figure}", Key::new(name)));
            let inputs =
                inputs.iter().map(|(path, value)| format!("inputs.{} = {}", Key::new(path), quoted(value)));
            let mut lines: Vec<_> =
                figures.chain(inputs).chain([format!("title = {}", quoted(title))]).collect();
            lines.sort();
            writeln!(f)?;
            lines.iter().try_for_each(|line| writeln!(f, "{}.{line}", Key::new(key)))?;
        }
        Ok(())
    }
}

impl BaselineEntry {
    /// How far writing a figure with six decimals can move it.
    pub(super) const ROUNDING: f64 = 5e-7;

    /// The inputs of a scenario, and for each variant those that differ from them.
    pub(super) fn inputs_of(subjects: &[Subject]) -> RecordedInputs {
        let all = |scenario: &Scenario| {
            let settings = scenario.settings().into_iter();
            let bearing =
                settings.filter(|setting| ![TITLE.name, TRIALS.name, SEED.name].contains(&&*setting.path));
            let script = scenario.resolved()[SCRIPT.name].as_str();
            let script = script.map(|text| {
                (format!("checksum {:08x}", crc32fast::hash(text.as_bytes())), SCRIPT.name.into())
            });
            bearing.map(|setting| (setting.text(), setting.path)).chain(script)
        };
        let mut inputs = RecordedInputs::new();
        for Subject { variant, scenario, .. } in subjects {
            for (value, path) in all(scenario) {
                if inputs.get(&path) != Some(&value) {
                    inputs.insert(figure_name(variant.as_deref(), &path), value);
                }
            }
        }
        inputs
    }
}

impl RecordedFigure {
    pub(super) fn of(estimated: &Estimated) -> Self {
        let Estimate { value, low, high } = estimated.estimate;
        if estimated.trials.is_some() { Self::Sampled { value, low, high } } else { Self::Exact(value) }
    }

    pub(super) fn estimate(self) -> Estimate {
        match self {
            Self::Exact(value) => Estimate::exact(value),
            Self::Sampled { value, low, high } => Estimate { value, low, high },
        }
    }
}

impl fmt::Display for RecordedFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(value) => write!(f, "{value:.6}"),
            Self::Sampled { value, low, high } => {
                write!(f, "{{ value = {value:.6}, low = {low:.6}, high = {high:.6} }}")
            }
        }
    }
}
