//! A results folder: one command's files, and whatever else the user keeps there.
//!
//! A hidden list gives the checksum of each file that doomdie saved. Whoever holds the lock on the list may change
//! the folder.

use super::{
    error::SaveError,
    kind::checksum,
    paths::real_path,
    released::ReleasedFolder,
    transaction::{self, Replacement, existing},
};
use same_file::Handle;
use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

const LIST: &str = ".doomdie-files";
const HEADER: &str =
    "# The files that doomdie saved here. It replaces or removes one only while it is unedited.\n";

pub(super) struct Folder {
    path: PathBuf,
    list: File,
    /// The list as it was found, and as it will be.
    old: String,
    new: String,
}

impl Folder {
    /// Makes the folder if need be, and waits for any other command that is saving in it.
    pub(super) fn lock(path: &Path) -> Result<Self, SaveError> {
        let failure = |cause| SaveError::Write(path.into(), cause);
        if path.is_file() {
            return Err(failure(io::Error::other(
                "it is a file, and results need a folder; choose another name",
            )));
        }
        let path = real_path(path);
        let file = path.join(LIST);
        let not_ours = || SaveError::NotOurs(file.clone(), "a list of results");
        if file.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(not_ours());
        }
        let (list, old) = fs::create_dir_all(&path).and_then(|()| read_locked(&file)).map_err(failure)?;
        if !old.is_empty() && old.lines().next() != HEADER.lines().next() {
            return Err(not_ours());
        }
        Ok(Self { path, list, old, new: HEADER.into() })
    }

    /// What it takes to save `results` and remove the earlier ones, apart from any that are `inputs`.
    pub(super) fn changes(
        &mut self,
        results: Vec<(String, Vec<u8>)>,
        inputs: &[PathBuf],
    ) -> Result<Vec<Replacement>, SaveError> {
        let listed: HashSet<_> = self.old.lines().collect();
        let released = ReleasedFolder::open(&self.path);
        let mut changes = Vec::new();
        for (name, bytes) in results {
            let path = real_path(&self.path.join(&name));
            if inputs.contains(&path) {
                return Err(SaveError::Input(self.path.join(name)));
            }
            let old = existing(&path)?;
            let is_ours = |old: &Vec<u8>| {
                *old == bytes
                    || listed.contains(&*entry(&name, old))
                    || released.as_ref().is_some_and(|folder| folder.may_replace(&name))
            };
            if !old.as_ref().is_none_or(is_ours) {
                return Err(SaveError::NotOurs(self.path.join(name), "a result"));
            }
            self.new += &(entry(&name, &bytes) + "\n");
            changes.push(Replacement { path, old, new: Some(bytes) });
        }

        let names: HashSet<_> = listed.iter().filter_map(|line| Some(line.split_once(' ')?.1)).collect();
        let files = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut files: Vec<_> =
            files.filter(|file| file.file_type().is_ok_and(|kind| kind.is_file())).collect();
        files.sort_by_key(fs::DirEntry::file_name);
        for file in files {
            let (path, name) = (file.path(), file.file_name().to_string_lossy().into_owned());
            let was_released = released.as_ref().is_some_and(|folder| folder.may_remove(&name));
            if changes.iter().any(|change| change.path == path) || !(was_released || names.contains(&*name)) {
                continue;
            }
            let old = existing(&path)?.filter(|old| was_released || listed.contains(&*entry(&name, old)));
            match old {
                Some(old) if inputs.contains(&path) => self.new += &(entry(&name, &old) + "\n"),
                Some(_) => changes.push(Replacement { path, old, new: None }),
                None => {}
            }
        }
        Ok(changes)
    }

    pub(super) fn apply(mut self, changes: &[Replacement]) -> Result<(), SaveError> {
        let failure = |cause| SaveError::Write(self.path.join(LIST), cause);
        // While the files change, the list has the old and the new, so a command that is killed disowns neither.
        let listed = self.list.write_all(self.new.as_bytes()).map_err(failure);
        if let Err(error) = listed.and_then(|()| transaction::apply(changes)) {
            _ = self.list.set_len(self.old.len() as u64);
            return Err(error);
        }
        let rewritten = self.list.rewind().and_then(|()| self.list.write_all(self.new.as_bytes()));
        rewritten.and_then(|()| self.list.set_len(self.new.len() as u64)).map_err(failure)
    }
}

/// A save that was refused leaves no empty list behind.
impl Drop for Folder {
    fn drop(&mut self) {
        if self.list.metadata().is_ok_and(|list| list.len() == 0) {
            _ = fs::remove_file(self.path.join(LIST));
        }
    }
}

fn entry(name: &str, bytes: &[u8]) -> String {
    format!("{:08x} {name}", checksum(bytes))
}

fn read_locked(path: &Path) -> io::Result<(File, String)> {
    loop {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some network shares have no locks, and saving there must still work.
        _ = file.lock();
        // The command that held the lock may have removed the list.
        let held = Handle::from_file(file.try_clone()?)?;
        match Handle::from_path(path) {
            Ok(found) if found == held => {
                let mut text = String::new();
                return file.read_to_string(&mut text).map(|_| (file, text));
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
}
