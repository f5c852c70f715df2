//! The shipped scripts as whole processes.

use crate::timing::{doomdie, show, typical_seconds};

/// Each duel, and two keys to sweep.
const DUELS: [(&str, [&str; 2]); 4] = [
    ("d20-duel", ["heroes.*.ac=6..25", "foes.*.hp=1..20"]),
    ("attrition-duel", ["heroes.*.guard=0..19", "foes.*.hp=1..20"]),
    ("exploding-duel", ["heroes.*.parry=1..20", "foes.*.toughness=1..20"]),
    ("push-duel", ["heroes.*.hp=1..20", "foes.*.hp=1..20"]),
];

pub fn measure() {
    for (name, [first, second]) in DUELS {
        let line = format!("run scenarios/{name}.toml");
        show(&line, typical_seconds(5, || doomdie(&line, 0)), 0.15);
        let line = format!("sweep scenarios/{name}.toml --vary {first} --vary {second}");
        show(&format!("20 × 20 sweep of {name}"), typical_seconds(3, || doomdie(&line, 0)), 2.0);
    }
}
