//! Writing files so that a failure leaves the earlier ones whole.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use tempfile::TempPath;

use super::{CsvDialect, Report};

/// Why files were not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Saving would have replaced this input.
    #[error("{} is an input and would be overwritten; choose another place for the results", .0.display())]
    WouldOverwriteInput(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

/// What to save besides the usual files, and what to leave alone.
#[derive(Debug, Clone, Default)]
pub struct SaveOptions {
    /// The form of the CSV files.
    pub dialect: CsvDialect,
    /// Whether each chart also gets a PNG file.
    pub png: bool,
    /// Further files as (name, text), such as `run.json`. The names are used as they are.
    pub extra_files: Vec<(String, String)>,
    /// Files that must not be replaced, under any spelling or through any link.
    pub inputs: Vec<PathBuf>,
}

impl Report {
    /// Saves the data tables, the charts and `report.html` in `folder`, which is made if need be, and lists
    /// the files. Nothing is replaced until every file has been written in full beside its place.
    pub fn save(&self, folder: &Path, options: &SaveOptions) -> Result<Vec<PathBuf>, SaveError> {
        let files = self.files(options);
        fs::create_dir_all(folder).map_err(failure_at(folder))?;
        let files: Vec<_> = files.iter().map(|(name, bytes)| (folder.join(name), bytes.as_slice())).collect();
        replace_all(&files, &options.inputs)?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    fn files(&self, options: &SaveOptions) -> Vec<(String, Vec<u8>)> {
        // Excel takes a file for UTF-8 only if it opens with a byte-order mark, which trips up scripts.
        let mark = if options.dialect == CsvDialect::Semicolon { "\u{feff}" } else { "" };
        let mut files = Vec::new();
        for (name, table) in self.named_data() {
            files.push((
                format!("{name}.csv"),
                (mark.to_owned() + &table.to_csv(options.dialect)).into_bytes(),
            ));
        }
        let charts = self.named_charts();
        files.extend(charts.iter().map(|(name, chart)| (format!("{name}.svg"), chart.to_svg().into_bytes())));
        if options.png {
            files.par_extend(charts.par_iter().map(|(name, chart)| (format!("{name}.png"), chart.to_png())));
        }
        files
            .extend(options.extra_files.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes())));
        files.push(("report.html".into(), self.to_html().into_bytes()));
        files
    }
}

/// Writes one file, and any folder it needs, all at once or not at all. It refuses to replace one of `inputs`.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>, inputs: &[PathBuf]) -> Result<(), SaveError> {
    fs::create_dir_all(folder_of(path)).map_err(failure_at(path))?;
    replace_all(&[(path.into(), contents.as_ref())], inputs)
}

fn replace_all(files: &[(PathBuf, &[u8])], inputs: &[PathBuf]) -> Result<(), SaveError> {
    let inputs: Vec<_> = inputs.iter().map(|input| resolved(input)).collect();
    let mut staged = Vec::new();
    for (path, bytes) in files {
        // Writing where a link leads keeps the link.
        let target = resolved(path);
        if inputs.contains(&target) {
            return Err(SaveError::WouldOverwriteInput(path.clone()));
        }
        staged.push((stage(&target, bytes).map_err(failure_at(path))?, target));
    }
    for (temporary, target) in staged {
        temporary.persist(&target).map_err(|error| failure_at(&target)(error.error))?;
    }
    Ok(())
}

/// Writes the bytes to a temporary file beside `target`, with the permissions that `target` should have.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let existing = fs::metadata(target).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is a folder or a device, not a file; choose another name"));
    }
    // Opened like any other file, it gets the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new()
        .prefix(".doomdie-")
        .make_in(folder_of(target), |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    io::Write::write_all(file.as_file_mut(), bytes)?;
    Ok(file.into_temp_path())
}

/// The one true spelling of a path that exists; any other path as it is.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn failure_at(path: &Path) -> impl Fn(io::Error) -> SaveError {
    |cause| SaveError::Write { path: path.into(), cause }
}
