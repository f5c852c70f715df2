//! Files that are held in memory, as the page's are.

use super::{
    files::{decoded, has_extension},
    workbook,
};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Files by their paths from the scenario's folder, with `/` between the parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MemoryFolder(pub(crate) IndexMap<String, Contents>);

/// What one file holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Contents {
    Text(String),
    /// A workbook.
    Bytes(Vec<u8>),
}

impl Contents {
    /// A file as it was saved, in any encoding.
    pub(crate) fn new(name: &str, bytes: Vec<u8>) -> Self {
        let is_workbook = has_extension(name.as_ref(), workbook::EXTENSIONS);
        if is_workbook { Self::Bytes(bytes) } else { Self::Text(decoded(&bytes)) }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl MemoryFolder {
    /// The name and contents of the file at this path. A browser does not tell which folder a file came from, so the
    /// last part alone will do, in any case of letters as on Windows.
    pub(crate) fn find(&self, path: &Path) -> Option<(&String, &Contents)> {
        let path = normalised(path);
        let last = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        self.0.get_key_value(&path).or_else(|| self.0.iter().find(|(name, _)| name.to_lowercase() == last))
    }
}

/// A path with either slash as `/`, less each `.` and each folder that it leaves again.
pub(crate) fn normalised(path: &Path) -> String {
    let (path, mut parts) = (path.to_string_lossy(), Vec::new());
    for part in path.split(['/', '\\']) {
        match part {
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            "." => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
