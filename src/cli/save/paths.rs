//! One name for each file.

use doomdie::report::printable;
use std::{
    fs,
    path::{Component, Path, PathBuf},
};

/// The path with links and `..` resolved, as far as it exists. Writing where a link leads keeps the link.
pub(in crate::cli) fn real_path(path: &Path) -> PathBuf {
    resolved(path, |path| fs::canonicalize(&path).unwrap_or(path))
}

/// The path with `..` resolved, and links left as they are.
pub(in crate::cli) fn absolute_path(path: &Path) -> PathBuf {
    resolved(path, |path| path)
}

fn resolved(path: &Path, follow: fn(PathBuf) -> PathBuf) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            Component::Normal(name) => resolved = follow(resolved.join(name)),
            _ => resolved.push(part),
        }
    }
    resolved
}

pub(super) fn shown(path: &Path) -> String {
    let here = real_path(Path::new("."));
    printable(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}
