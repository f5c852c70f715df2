//! One name for each file.

use doomdie::report::printable;
use std::{
    fs,
    path::{Component, Path, PathBuf},
};

/// The path with links and `..` resolved, as far as it exists. Writing where a link leads keeps the link.
pub(in crate::cli) fn real_path(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(name) => {
                real = fs::canonicalize(real.join(name)).unwrap_or_else(|_| real.join(name))
            }
            _ => real.push(part),
        }
    }
    real
}

pub(super) fn shown(path: &Path) -> String {
    let here = real_path(Path::new("."));
    printable(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}
