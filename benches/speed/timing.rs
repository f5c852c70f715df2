//! What the sections share.

use doomdie::scenario::Scenario;
use std::{
    hint::black_box,
    process::{Command, Stdio},
    time::Instant,
};

/// One of the files in `scenarios/`.
pub fn example(name: &str) -> Scenario {
    Scenario::load(format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    black_box(work());
    started.elapsed().as_secs_f64()
}

/// The median of some repeats.
pub fn typical_seconds<T>(repeats: usize, mut work: impl FnMut() -> T) -> f64 {
    median((0..repeats).map(|_| seconds(&mut work)).collect())
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The program with these arguments, to be run from the root of the repository.
pub fn program(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doomdie"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(shlex::split(line).unwrap());
    command
}

/// Runs the program, and insists on an exit status.
pub fn doomdie(line: &str, status: i32) {
    let ran = program(line).stdout(Stdio::null()).output().unwrap();
    assert_eq!(ran.status.code(), Some(status), "{line}: {}", String::from_utf8_lossy(&ran.stderr));
}

/// Prints a time beside the most that it should be.
pub fn show(what: &str, seconds: f64, target: f64) {
    println!(
        "{what:<64} {:>9.1} ms   target {:>6.0} ms  {}",
        seconds * 1e3,
        target * 1e3,
        verdict(seconds <= target)
    );
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
