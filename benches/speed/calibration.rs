//! How often `check` is wrong or undecided, near its bounds and on them. It prints a table of the manual.

use crate::simulation::{Rates, simulate, simulate_rare};
use doomdie::report::grouped;

const PLACES: [(&str, f64); 5] = [
    ("inside by one slack", -1.0),
    ("on the bound", 0.0),
    ("outside by half the slack", 0.5),
    ("outside by 1.01 slacks", 1.01),
    ("outside by three slacks", 3.0),
];

pub fn measure() {
    println!(
        "| Bound | The truth is | Checks | Passes | Fails | Undecided | Checks with a wrong verdict | Most trials |"
    );
    println!("|---|---|---:|---:|---:|---:|---:|---:|");
    rows("1e-2", 1_000, |past, seeds| simulate_rare(100, past, seeds));
    rows("1e-3", 100, |past, seeds| simulate_rare(10, past, seeds));
    rows("1e-4", 20, |past, seeds| simulate_rare(1, past, seeds));
    rows("everyday", 100, |past, seeds| simulate(past, 0.01, seeds));
}

fn rows(bound: &str, seeds: u64, simulate: impl Fn(f64, u64) -> Rates) {
    for (place, past) in PLACES {
        let Rates { passed, failed, undecided, wrong_checks, most_trials } = simulate(past, seeds);
        let counts = [passed, failed, undecided, wrong_checks].map(|count| grouped(count as u64));
        let (seeds, counts, most_trials) = (grouped(seeds), counts.join(" | "), grouped(most_trials));
        println!("| {bound} | {place} | {seeds} | {counts} | {most_trials} |");
    }
}
