//! Reading a scenario's files, and following `include`.

use super::memory::MemoryFolder;
use super::node::{Field, Node, parse_toml};
use super::sections::INCLUDE;
use super::syntax::with_accented_keys_quoted;
use super::workbook;
use crate::scenario::error::{Mistake, Place, ScenarioError, Source, quote};
use crate::scenario::limits::{MAX_BYTES, MAX_FILES, MAX_INCLUDE_DEPTH};
use crate::scenario::spelling::Spelt;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One parsed file.
pub(crate) struct Document {
    /// The folder that its paths start from; none if it is not a file and may name none.
    pub(crate) folder: Option<PathBuf>,
    pub(crate) fields: Vec<Field>,
}

impl Document {
    /// The files that a value such as `include` names.
    pub(crate) fn paths(
        &self,
        what: &str,
        node: &Node,
        mistakes: &mut ScenarioError,
    ) -> Vec<(PathBuf, Place)> {
        let path = |item: &Node| {
            let folder = self.folder.as_ref().ok_or_else(|| {
                let cause = format!("`{what}` needs a scenario that is saved in a file");
                item.place.mistake(cause, "save it, or write the keys in place")
            })?;
            Ok((folder.join(item.text(&format!("each file of `{what}`"))?), item.place.clone()))
        };
        node.items().iter().take(MAX_FILES + 1).filter_map(|item| mistakes.keep(path(item))).collect()
    }
}

/// The files read for one scenario, which share one allowance.
#[derive(Clone, Default)]
pub(crate) struct Files {
    pub(crate) paths: Vec<PathBuf>,
    /// Where they are, if not on disk.
    memory: Option<MemoryFolder>,
    reads: usize,
    bytes: u64,
}

impl Files {
    /// Reads these files, and never the disk.
    pub(crate) fn in_memory(folder: &MemoryFolder) -> Self {
        Self { memory: Some(folder.clone()), ..Self::default() }
    }

    /// Reads a scenario or a fragment, which was named at `named_at`.
    pub(crate) fn read_toml(&mut self, path: &Path, named_at: &Place) -> Result<Arc<Source>, Mistake> {
        if has_extension(path, &["csv", "tsv"]) || has_extension(path, workbook::EXTENSIONS) {
            let cause = format!("`{}` is a roster, not a scenario", path.display());
            return Err(named_at.mistake(cause, "name it in a scenario, as in `roster = \"bestiary.csv\"`"));
        }
        self.read(path, named_at).map(with_accented_keys_quoted)
    }

    /// Reads a roster: the one sheet of a CSV file, or those of a workbook.
    pub(crate) fn read_sheets(&mut self, path: &Path, named_at: &Place) -> Result<Vec<Arc<Source>>, Mistake> {
        let refuse = |reason: &dyn std::fmt::Display| {
            let cause = format!("cannot read `{}` as a workbook: {reason}", path.display());
            named_at.mistake(cause, "save it as .xlsx, .ods or CSV, with no password")
        };
        if has_extension(path, &["numbers"]) {
            return Err(refuse(&"only Numbers reads its format"));
        } else if !has_extension(path, workbook::EXTENSIONS) {
            return Ok(vec![self.read(path, named_at)?]);
        }
        let sheets = workbook::sheets(&self.read_bytes(path, named_at)?).map_err(|error| refuse(&error))?;
        if sheets.is_empty() {
            return Err(refuse(&"it is empty"));
        }
        let source = |(sheet, text): (String, String)| {
            let name = format!("{} ({sheet})", path.display());
            self.spend(text.len() as u64, &name, named_at).map(|()| Arc::new(Source { name, text }))
        };
        sheets.into_iter().map(source).collect()
    }

    /// Reads a text file in whatever encoding it has.
    pub(crate) fn read(&mut self, path: &Path, named_at: &Place) -> Result<Arc<Source>, Mistake> {
        let bytes = self.read_bytes(path, named_at)?;
        Ok(Arc::new(Source { name: path.display().to_string(), text: decoded(&bytes) }))
    }

    fn read_bytes(&mut self, path: &Path, named_at: &Place) -> Result<Vec<u8>, Mistake> {
        let name = path.display().to_string();
        self.reads += 1;
        if self.reads > MAX_FILES {
            let cause = format!("the scenario reads more files than the limit of {MAX_FILES}");
            return Err(named_at.mistake(cause, "merge some of them"));
        }
        if !self.paths.iter().any(|known| known == path) {
            self.paths.push(path.to_owned());
        }
        if let Some(folder) = &self.memory {
            let missing = || {
                named_at.mistake(format!("{} is not open", quote(&name)), "add that file, or check the name")
            };
            let bytes = folder.find(path).ok_or_else(missing)?.1.bytes().to_vec();
            return self.spend(bytes.len() as u64, &name, named_at).map(|()| bytes);
        }
        let mut bytes = Vec::new();
        let allowance = (MAX_BYTES + 1).saturating_sub(self.bytes);
        File::open(path).and_then(|file| file.take(allowance).read_to_end(&mut bytes)).map_err(|error| {
            let fix = match error.kind() {
                io::ErrorKind::NotFound if named_at.file().is_some() => {
                    "check the name; it is relative to the file that gives it"
                }
                io::ErrorKind::NotFound => "check the name and the folder",
                _ if path.is_dir() => "name a file in that folder",
                _ => "name a file that you may read",
            };
            named_at.mistake(format!("cannot read `{name}`: {error}"), fix)
        })?;
        // A file that was cut short is named with its whole size.
        let size = path.metadata().map_or(0, |file| file.len()).max(bytes.len() as u64);
        self.spend(size, &name, named_at)?;
        Ok(bytes)
    }

    pub(crate) fn identity(&self, path: &Path) -> PathBuf {
        let Some(folder) = &self.memory else { return identity(path) };
        folder.find(path).map_or_else(|| path.to_owned(), |(name, _)| name.into())
    }

    pub(crate) fn are_past_a_limit(&self) -> bool {
        self.reads > MAX_FILES || self.bytes > MAX_BYTES
    }

    pub(crate) fn spend(&mut self, bytes: u64, name: &str, place: &Place) -> Result<(), Mistake> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            let cause = format!(
                "`{name}` takes the scenario to {} bytes, and the limit is {MAX_BYTES} ({} MiB)",
                self.bytes,
                MAX_BYTES >> 20
            );
            return Err(place.mistake(cause, "check that it is the right file"));
        }
        Ok(())
    }

    /// The file and all that it includes, in the order in which they are merged.
    pub(crate) fn documents(
        &mut self,
        source: &Arc<Source>,
        path: Option<&Path>,
    ) -> Result<Vec<Document>, ScenarioError> {
        let (mut documents, mut mistakes) = (Vec::new(), ScenarioError::default());
        self.gather(source, path, &mut Vec::new(), &mut documents, &mut mistakes);
        mistakes.or(documents)
    }

    fn gather(
        &mut self,
        source: &Arc<Source>,
        path: Option<&Path>,
        open: &mut Vec<PathBuf>,
        documents: &mut Vec<Document>,
        mistakes: &mut ScenarioError,
    ) {
        let fields = match parse_toml(source) {
            Ok(fields) => fields,
            Err(error) => return mistakes.absorb(error),
        };
        let document = Document { folder: path.and_then(Path::parent).map(Path::to_owned), fields };
        open.push(path.map(|path| self.identity(path)).unwrap_or_default());
        let include = document.fields.iter().find(|field| INCLUDE.is(&field.name));
        for (path, place) in
            include.map(|field| document.paths(INCLUDE.name, &field.node, mistakes)).unwrap_or_default()
        {
            if self.are_past_a_limit() {
                break;
            } else if open.contains(&self.identity(&path)) {
                let cause = format!(
                    "the includes form a cycle: {} ends up including itself",
                    quote(&path.to_string_lossy())
                );
                mistakes.add(&place, cause, "move what the files share into one that includes neither");
            } else if open.len() > MAX_INCLUDE_DEPTH {
                let cause = format!("includes are nested deeper than the limit of {MAX_INCLUDE_DEPTH}");
                mistakes.add(&place, cause, "list the files in one `include`");
            } else if let Some(source) = mistakes.keep(self.read_toml(&path, &place)) {
                self.gather(&source, Some(&path), open, documents, mistakes);
            }
        }
        open.pop();
        documents.push(document);
    }
}

/// Text in whatever encoding it has.
pub(crate) fn decoded(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short file says little, so the guess leans to the encoding of English and Spanish Windows.
    detector.guess(Some(b"es"), Utf8Detection::Allow).decode(bytes).0.into_owned()
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

pub(crate) fn names_a_script(name: &str) -> bool {
    has_extension(Path::new(name), &["rhai"])
}

/// One name for a file, however it is reached.
pub(crate) fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
