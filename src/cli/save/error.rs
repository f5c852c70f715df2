//! Why files were not saved.

use super::paths::shown;
use std::{io, path::PathBuf};

#[derive(Debug, thiserror::Error)]
pub(super) enum SaveError {
    #[error("{} is an input and would be overwritten; choose another place for the results", shown(.0))]
    Input(PathBuf),
    #[error("{} already exists, so nothing was written; choose another name or folder", shown(.0))]
    Exists(PathBuf),
    #[error(
        "{} would be overwritten, but it is not {} that doomdie saved, or it has been edited since. \
         Nothing was written; choose another name or folder, or move that file away",
        shown(.0), .1
    )]
    NotOurs(PathBuf, &'static str),
    #[error("two outputs name the same file, {}; give each its own", shown(.0))]
    Twice(PathBuf),
    #[error(
        "cannot replace {}: {}. Nothing was changed; close that file if another program has it open, \
         and check that it is not read-only",
        shown(.0), .1
    )]
    InUse(PathBuf, io::Error),
    #[error("cannot write {}: {}", shown(.0), .1)]
    Write(PathBuf, io::Error),
}
