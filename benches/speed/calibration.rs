//! How often `check` is wrong or undecided, near its bounds and on them. It prints the table of its manual.

use crate::simulation::{Rates, simulate};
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
        "| Slack | The truth is | Checks | Passes | Fails | Undecided | Checks with a wrong verdict | Most trials |"
    );
    println!("|---|---|---:|---:|---:|---:|---:|---:|");
    for (slack, seeds) in [(0.01, 1_000), (0.001, 20)] {
        for (place, past) in PLACES {
            let Rates { passed, failed, undecided, wrong_checks, most_trials } = simulate(past, slack, seeds);
            let counts = [passed, failed, undecided, wrong_checks].map(|count| grouped(count as u64));
            let (seeds, counts, most_trials) = (grouped(seeds), counts.join(" | "), grouped(most_trials));
            println!("| {slack} | {place} | {seeds} | {counts} | {most_trials} |");
        }
    }
}
