//! File names made from users' text.

use std::collections::HashSet;

use super::{Chart, Report, Table};

/// Well under the 255 bytes that file systems allow, even at four bytes a character.
const LONGEST_STEM: usize = 56;

impl Report {
    /// Each data table with its file name, less the extension.
    pub(super) fn named_data(&self) -> impl Iterator<Item = (String, &Table)> {
        self.stems().into_iter().zip(self.data.iter().map(|(_, table)| table))
    }

    /// Each chart with its file name, less the extension.
    pub(super) fn named_charts(&self) -> Vec<(String, &Chart)> {
        self.stems().into_iter().skip(self.data.len()).zip(self.charts()).collect()
    }

    /// Tables and charts share one list, since both are saved as CSV.
    fn stems(&self) -> Vec<String> {
        let tables = self.data.iter().map(|(name, _)| name.as_str());
        unique_stems(tables.chain(self.charts().map(|chart| chart.name.as_str())))
    }
}

/// A safe stem for each name, no two alike even on a file system that ignores case.
fn unique_stems<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = |name| {
        let stem = safe_stem(name);
        let mut candidate = stem.clone();
        let mut copy = 1;
        while !taken.insert(candidate.to_uppercase()) {
            copy += 1;
            candidate = format!("{stem}-{copy}");
        }
        candidate
    };
    names.map(unique).collect()
}

fn safe_stem(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut stem: Vec<char> = words.collect::<Vec<_>>().join("-").chars().collect();
    if stem.len() > LONGEST_STEM {
        // The middle goes, since the start names the scenario and the end names the chart.
        stem.drain(LONGEST_STEM / 2..stem.len() - LONGEST_STEM / 2);
    }
    let stem = String::from_iter(stem);
    // Windows keeps these names for devices, whatever the extension.
    let is_device =
        matches!(stem.trim_end_matches(char::is_numeric), "con" | "prn" | "aux" | "nul" | "com" | "lpt");
    if stem.is_empty() || is_device { stem + "_" } else { stem }
}
