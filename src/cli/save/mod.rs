//! Every file that the program writes goes through [`Saving`].
//!
//! It replaces only what doomdie wrote as the same kind of output and nobody has edited since, and it changes all
//! the files or none.

mod error;
mod folder;
mod kind;
mod paths;
mod released;
mod transaction;

use super::{Failure, interruption::uninterrupted};
use error::SaveError;
use folder::Folder;
pub(super) use kind::FileKind;
pub(super) use paths::{absolute_path, real_path};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};
use transaction::{Replacement, existing};

/// The files that one command saves.
#[derive(Default)]
pub(super) struct Saving {
    files: Vec<(PathBuf, FileKind, String)>,
    /// Files that must stay, under any spelling or through any link.
    inputs: Vec<PathBuf>,
}

impl Saving {
    pub(super) fn file(mut self, path: &Path, kind: FileKind, text: String) -> Self {
        self.files.push((path.into(), kind, text));
        self
    }

    pub(super) fn keeping(mut self, inputs: impl IntoIterator<Item = PathBuf>) -> Self {
        self.inputs.extend(inputs);
        self
    }

    /// Each input, and its contents as the results should be repeated from: a baseline as it is about to be saved.
    pub(super) fn inputs(&self) -> impl Iterator<Item = (&Path, Vec<u8>)> {
        self.inputs.iter().filter_map(|input| {
            let mut baselines = self.files.iter().filter(|(_, kind, _)| *kind == FileKind::Baseline);
            let updated = baselines.find(|(path, ..)| real_path(path) == real_path(input));
            let bytes =
                updated.map(|(.., text)| text.clone().into_bytes()).or_else(|| std::fs::read(input).ok())?;
            Some((input.as_path(), bytes))
        })
    }

    /// Refuses now, ahead of long work, what [`Self::commit`] would refuse whatever the texts.
    pub(super) fn check(&self) -> Result<(), Failure> {
        Ok(self.changes().map(drop)?)
    }

    pub(super) fn commit(self) -> Result<(), Failure> {
        let changes = self.changes()?;
        Ok(uninterrupted(|| transaction::apply(&changes))?)
    }

    /// Also makes these named `results` the only ones in `folder`.
    pub(super) fn commit_with(self, folder: &Path, results: Vec<(String, Vec<u8>)>) -> Result<(), Failure> {
        let mut changes = self.changes()?;
        Ok(uninterrupted(|| {
            let mut folder = Folder::lock(folder)?;
            changes.extend(folder.changes(results, &self.real_inputs())?);
            refuse_repeats(&changes)?;
            folder.apply(&changes)
        })?)
    }

    fn real_inputs(&self) -> Vec<PathBuf> {
        self.inputs.iter().map(|input| real_path(input)).collect()
    }

    fn changes(&self) -> Result<Vec<Replacement>, SaveError> {
        let change = |(path, kind, text): &(PathBuf, FileKind, String)| {
            let real = real_path(path);
            if *kind == FileKind::New && path.symlink_metadata().is_ok() {
                return Err(SaveError::Exists(path.clone()));
            }
            if !matches!(kind, FileKind::Baseline | FileKind::EditedInput)
                && self.real_inputs().contains(&real)
            {
                return Err(SaveError::Input(path.clone()));
            }
            let old = existing(&real)?;
            if old.as_ref().is_some_and(|old| !kind.may_replace(old, text)) {
                return Err(SaveError::NotOurs(path.clone(), kind.name()));
            }
            Ok(Replacement { path: real, old, new: Some(kind.signed(text).into_bytes()) })
        };
        let changes = self.files.iter().map(change).collect::<Result<Vec<_>, _>>()?;
        refuse_repeats(&changes).map(|()| changes)
    }
}

fn refuse_repeats(changes: &[Replacement]) -> Result<(), SaveError> {
    let mut seen = HashSet::new();
    let twice = changes.iter().find(|change| !seen.insert(&change.path));
    twice.map_or(Ok(()), |change| Err(SaveError::Twice(change.path.clone())))
}
