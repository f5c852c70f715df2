//! Changing several files so that a failure leaves them all as they were.

use super::error::SaveError;
use rayon::prelude::*;
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::Duration,
};
use tempfile::TempPath;

/// Temporary files are named so, with random letters between the two parts.
const TEMPORARY: (&str, &str) = (".doomdie-", ".tmp");
/// No save takes this long, so a temporary file of this age was left by one that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// One file's contents before and after. `None` is no file.
pub(super) struct Replacement {
    pub(super) path: PathBuf,
    pub(super) old: Option<Vec<u8>>,
    pub(super) new: Option<Vec<u8>>,
}

/// The contents of the file in this place, if there is one.
pub(super) fn existing(path: &Path) -> Result<Option<Vec<u8>>, SaveError> {
    match path.symlink_metadata() {
        Err(_) => Ok(None),
        Ok(found) if found.is_file() => {
            fs::read(path).map(Some).map_err(|cause| SaveError::InUse(path.into(), cause))
        }
        Ok(_) => {
            let cause = io::Error::other(
                "it is a folder, a device or a broken link, not a file; choose another name",
            );
            Err(SaveError::Write(path.into(), cause))
        }
    }
}

pub(super) fn apply(changes: &[Replacement]) -> Result<(), SaveError> {
    let in_use = |change: &Replacement, cause| SaveError::InUse(change.path.clone(), cause);
    // Opening a file to write shows, without changing it, whether it is protected or another program holds it.
    for change in changes.iter().filter(|change| change.old.is_some()) {
        File::options().write(true).open(&change.path).map_err(|cause| in_use(change, cause))?;
    }
    let mut folders: Vec<_> = changes.iter().filter_map(|change| change.path.parent()).collect();
    folders.dedup();
    folders.into_iter().for_each(remove_abandoned);
    // Side by side, since each waits for the disk.
    let staged: Vec<_> = changes
        .par_iter()
        .map(|change| {
            stage(&change.path, &change.new).map_err(|cause| SaveError::Write(change.path.clone(), cause))
        })
        .collect();
    let staged = staged.into_iter().collect::<Result<Vec<_>, _>>()?;
    for (done, (staged, change)) in staged.into_iter().zip(changes).enumerate() {
        if let Err(cause) = put(staged, &change.path, change.old.is_some()) {
            for Replacement { path, old, .. } in &changes[..done] {
                stage(path, old)
                    .and_then(|old| put(old, path, true))
                    .map_err(|cause| SaveError::Write(path.clone(), cause))?;
            }
            return Err(in_use(change, cause));
        }
    }
    Ok(())
}

fn put(staged: Option<TempPath>, path: &Path, replaces: bool) -> io::Result<()> {
    match staged {
        None => fs::remove_file(path),
        Some(staged) if replaces || !path.exists() => Ok(staged.persist(path)?),
        Some(_) => Err(io::Error::other("another program has just made it")),
    }
}

/// Writes any bytes to a temporary file beside `target`, with the permissions that `target` should have.
fn stage(target: &Path, bytes: &Option<Vec<u8>>) -> io::Result<Option<TempPath>> {
    let Some((bytes, folder)) = bytes.as_ref().zip(target.parent()) else { return Ok(None) };
    fs::create_dir_all(folder)?;
    // Opened like any other file, it gets the usual permissions rather than a temporary file's private ones.
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY.0)
        .suffix(TEMPORARY.1)
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    // Otherwise a power cut could leave the new name on an empty file, and some disks say only now that they are full.
    match file.as_file().sync_data() {
        Err(error) if !is_unsupported(&error) => Err(error),
        _ => Ok(Some(file.into_temp_path())),
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    // The standard library has no kind for ENOTTY, the ENOTSUP of macOS, or their likes on Windows.
    let codes: &[i32] = if cfg!(target_os = "macos") {
        &[25, 45]
    } else if cfg!(unix) {
        &[25]
    } else {
        &[1, 50]
    };
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Tidying is no reason to fail a save, so whatever cannot be removed stays.
fn remove_abandoned(folder: &Path) {
    let is_temporary = |name: &str| name.starts_with(TEMPORARY.0) && name.ends_with(TEMPORARY.1);
    let age = |entry: &fs::DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_temporary(&entry.file_name().to_string_lossy())
            && age(&entry).is_some_and(|age| age > ABANDONED_AFTER)
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_at_the_last_file_undoes_the_others() {
        let folder = tempfile::tempdir().unwrap();
        let change = |name: &str, old: Option<&str>, new: Option<&str>| {
            let path = folder.path().join(name);
            old.inspect(|old| fs::write(&path, old).unwrap());
            Replacement { path, old: old.map(Into::into), new: new.map(Into::into) }
        };
        let changes = [
            change("replaced", Some("old"), Some("new")),
            change("removed", Some("old"), None),
            change("added", None, Some("new")),
            change("late", None, Some("new")),
        ];
        fs::write(&changes[3].path, "theirs").unwrap();
        assert!(apply(&changes).unwrap_err().to_string().contains("Nothing was changed; close that file"));
        let found = changes.map(|change| fs::read_to_string(change.path).unwrap_or_default());
        assert_eq!(found, ["old", "old", "", "theirs"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
