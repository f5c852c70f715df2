//! The program, used as a designer would use it.

mod abilities;
mod baseline;
mod check;
mod compare;
mod dice;
mod left_out;
mod manual;
mod new;
mod points;
mod reach;
mod readings;
mod repeat;
mod replay;
mod run;
mod safety;
mod saving;
mod scripts;
mod stored;
mod sweep;
mod tables;
mod tooling;
mod tune;
mod weights;

use std::{collections::HashMap, path::Path, process::Command};

/// What a run of the program left behind.
struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// Runs a command line, less the program's name, from the root of the repository.
fn doomdie(line: &str) -> Ran {
    doomdie_in(Path::new(env!("CARGO_MANIFEST_DIR")), line)
}

fn doomdie_in(folder: &Path, line: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doomdie"));
    let output = command.current_dir(folder).args(shlex::split(line).unwrap()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// A temporary folder with these files, as (path, text).
fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

const DUEL: &str = include_str!("../../scenarios/doom-duel.toml");

impl Ran {
    #[track_caller]
    fn done(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.err);
        self
    }

    /// Asserts that it was refused as bad input, with a message that has these words.
    #[track_caller]
    fn refused(&self, words: &str) {
        assert_eq!((self.status, self.out.as_str()), (2, ""), "{}", self.err);
        assert!(self.err.contains(words), "{}", self.err);
    }

    /// Standard output read as CSV, each row by its headings.
    fn rows(&self) -> Vec<HashMap<String, String>> {
        csv::Reader::from_reader(self.out.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// A column of the first CSV row for this metric.
    #[track_caller]
    fn number(&self, metric: &str, column: &str) -> f64 {
        self.rows().iter().find(|row| row["metric"] == metric).unwrap()[column].parse().unwrap()
    }
}
