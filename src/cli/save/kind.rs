//! The kinds of file that an option names, and how each is known again.
//!
//! A file is signed with a comment that holds a checksum of the rest of it, so an edit shows.

const SIGNATURE: &str = "Saved by doomdie, which replaces it only while it is unedited";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum FileKind {
    /// A file for the user to edit, which replaces nothing.
    New,
    /// A scenario that was read, with some values changed.
    EditedInput,
    /// A changed copy of a scenario. The file in its place may be known to differ only in the values that were tuned.
    Tuned {
        is_earlier_answer: bool,
    },
    Baseline,
    Markdown,
    Junit,
    Schema,
}

impl FileKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::New | Self::EditedInput => "a scenario",
            Self::Tuned { .. } => "a tuned scenario",
            Self::Baseline => "a baseline",
            Self::Markdown => "a Markdown report",
            Self::Junit => "a JUnit report",
            Self::Schema => "a schema",
        }
    }

    /// The text as it is saved.
    pub(super) fn signed(self, text: &str) -> String {
        let mut text = unsigned(text);
        // Baselines are merged line by line, which would break a checksum.
        let (open, close, is_last) = match self {
            Self::New | Self::EditedInput | Self::Baseline => return text,
            Self::Tuned { .. } => ("# ", "", true),
            Self::Markdown => ("<!-- ", " -->", true),
            Self::Junit => ("<!-- ", " -->", false),
            Self::Schema => ("  \"$comment\": \"", "\",", false),
        };
        let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        if !text.ends_with('\n') {
            text += end;
        }
        let line =
            format!("{open}{SIGNATURE}: {} {:08x}{close}{end}", self.name(), checksum(text.as_bytes()));
        let at = if is_last { text.len() } else { text.find('\n').map_or(0, |end| end + 1) };
        text.insert_str(at, &line);
        text
    }

    pub(super) fn may_replace(self, old: &[u8], new: &str) -> bool {
        let old = String::from_utf8_lossy(old).replace('\r', "");
        let old = old.trim_start_matches('\u{feff}');
        if old.is_empty() || self == Self::EditedInput || old == new {
            return true;
        }
        if old.contains(SIGNATURE) {
            return self.signed(old) == old;
        }
        // Otherwise only its form can tell, as for the files of the first release.
        match self {
            Self::New | Self::EditedInput => false,
            Self::Tuned { is_earlier_answer } => is_earlier_answer,
            Self::Baseline => old.starts_with("# A doomdie baseline") && !old.contains("\n#"),
            Self::Markdown => {
                // Its verdicts are followed by notes on the method, and then by lists under these headings.
                let is_ours =
                    |heading: &str| heading.starts_with("Assumptions\n") || heading.starts_with("To repeat");
                let after =
                    old.strip_prefix("# Balance check\n").and_then(|rest| rest.split_once("\n## Verdicts\n"));
                after.is_some_and(|(_, rest)| rest.split("\n## ").skip(1).all(is_ours))
            }
            Self::Junit => {
                old.lines().nth(1).is_some_and(|line| line.starts_with("<testsuites name=\"doomdie check\""))
                    && !old.contains("<!--")
            }
            Self::Schema => old.lines().nth(2) == Some("  \"title\": \"doomdie scenario\","),
        }
    }
}

fn unsigned(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| !line.contains(SIGNATURE)).collect()
}

/// Git may change a file's line ends, which is no edit.
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    hasher.finalize()
}
