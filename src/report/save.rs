//! Writing files so that a failure leaves the earlier ones whole.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use rayon::prelude::*;
use tempfile::TempPath;

use super::{CsvDialect, Report, printable};
use crate::scenario::identity;

/// Temporary files are named so, with random letters between the two parts.
const TEMPORARY: (&str, &str) = (".doomdie-", ".tmp");
/// No save takes this long, so a temporary file of this age was left by one that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Why files were not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Saving would have replaced this input.
    #[error("{} is an input and would be overwritten; choose another place for the results", shown(.0))]
    WouldOverwriteInput(PathBuf),
    /// A file that had to be new is already there.
    #[error("{} already exists, so nothing was written; choose another name or folder", shown(.0))]
    AlreadyExists(PathBuf),
    /// The system refused.
    #[error("cannot write {}: {cause}", shown(path))]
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
        if folder.is_file() {
            return Err(failure_at(folder)(io::Error::other(
                "it is a file, and results need a folder; choose another name",
            )));
        }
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

/// Writes new files, and any folders they need. If one of them is already there, it writes none.
pub fn create_files(files: &[(PathBuf, &[u8])]) -> Result<(), SaveError> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(SaveError::AlreadyExists(path.clone()));
    }
    for (path, _) in files {
        fs::create_dir_all(folder_of(path)).map_err(failure_at(path))?;
    }
    for (temporary, (path, _)) in stage_all(files)?.into_iter().zip(files) {
        temporary.persist_noclobber(path).map_err(|error| failure_at(path)(error.error))?;
    }
    Ok(())
}

/// The names of the charts in `folder` that are not among the files just `saved`, in order. They may be of
/// other results or the user's own, so a save never deletes them.
pub fn other_charts(folder: &Path, saved: &[PathBuf]) -> Vec<String> {
    let names = entries(folder).filter(|entry| !saved.contains(&entry.path())).map(|entry| name_of(&entry));
    let mut charts: Vec<_> = names.filter(|name| name.ends_with(".svg") || name.ends_with(".png")).collect();
    charts.sort();
    charts
}

fn replace_all(files: &[(PathBuf, &[u8])], inputs: &[PathBuf]) -> Result<(), SaveError> {
    let inputs: Vec<_> = inputs.iter().map(|input| identity(input)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| inputs.contains(&identity(path))) {
        return Err(SaveError::WouldOverwriteInput(path.clone()));
    }
    // Writing where a link leads keeps the link.
    let files: Vec<_> = files.iter().map(|(path, bytes)| (identity(path), *bytes)).collect();
    for (temporary, (path, _)) in stage_all(&files)?.into_iter().zip(&files) {
        temporary.persist(path).map_err(|error| failure_at(path)(error.error))?;
    }
    Ok(())
}

/// Stages the files side by side, since each waits for the disk. The first failure in order is the one reported.
fn stage_all(files: &[(PathBuf, &[u8])]) -> Result<Vec<TempPath>, SaveError> {
    if let Some((path, _)) = files.first() {
        remove_abandoned(folder_of(path));
    }
    let staged: Vec<_> =
        files.par_iter().map(|(path, bytes)| stage(path, bytes).map_err(failure_at(path))).collect();
    staged.into_iter().collect()
}

/// Tidying is no reason to fail a save, so whatever cannot be removed stays.
fn remove_abandoned(folder: &Path) {
    let is_temporary = |name: String| name.starts_with(TEMPORARY.0) && name.ends_with(TEMPORARY.1);
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in entries(folder) {
        if is_temporary(name_of(&entry)) && age(&entry).is_some_and(|age| age > ABANDONED_AFTER) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes the bytes to a temporary file beside `target`, with the permissions that `target` should have.
fn stage(target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let existing = fs::metadata(target).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is a folder or a device, not a file; choose another name"));
    }
    // Opened like any other file, it gets the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY.0)
        .suffix(TEMPORARY.1)
        .make_in(folder_of(target), |path| fs::File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    io::Write::write_all(file.as_file_mut(), bytes)?;
    // Otherwise a power cut could leave the new name on an empty file, and some disks say only now that they are full.
    file.as_file().sync_data()?;
    Ok(file.into_temp_path())
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn name_of(entry: &fs::DirEntry) -> String {
    entry.file_name().to_string_lossy().into_owned()
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).to_string()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn failure_at(path: &Path) -> impl Fn(io::Error) -> SaveError {
    |cause| SaveError::Write { path: path.into(), cause }
}
