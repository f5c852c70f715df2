//! Traits and actions. The scripts are those of each system, with an action's own dice where it rolls them.

mod actions;
mod conditions;
mod heroes;
mod library;
mod pool;
mod traits;
mod triggers;

use crate::{Table, doom::*, in_full};
use doomdie::scenario::Scenario;

/// Each line is `path = value`. Those about traits and steps go into the file, and the others are set by path.
fn written(cast: &str, lines: &str) -> Table {
    let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
    let (in_file, changes): (Vec<_>, Vec<_>) =
        lines.partition(|line| line.starts_with("traits.") || line.starts_with("steps ="));
    let scenario = Scenario::parse(&format!("{cast}\n{}", in_file.join("\n")), "test");
    let changes = changes.iter().map(|line| line.split_once(" = ").unwrap());
    let changed =
        scenario.and_then(|scenario| scenario.set_all(changes.map(|(path, value)| (in_full(path), value))));
    Table(changed.unwrap_or_else(|error| panic!("{error}")))
}

/// One round of ana, who has 20 hit points, against an orc who has 50 and deals 4.
fn doom(lines: &str) -> Table {
    written(CAST, lines)
}

/// The same, where ana never acts.
fn victim(lines: &str) -> Table {
    doom(&format!("heroes.*.cannot_act = true\n{lines}"))
}

/// The same, where the foes never do.
fn striker(lines: &str) -> Table {
    doom(&format!("foes.*.attacks = 0\n{lines}"))
}
