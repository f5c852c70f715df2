//! `doomdie run` as a whole process.

use crate::timing::{doomdie, show, typical_seconds};

pub fn measure() {
    for (name, target) in [("doom-duel", 0.007), ("doom-boss", 0.011)] {
        let line = format!("run scenarios/{name}.toml --exact");
        show(&line, typical_seconds(21, || doomdie(&line, 0)), target);
    }
    let out = tempfile::tempdir().unwrap();
    let duels = [
        "doom-duel",
        "doom-boss",
        "doom-brutal",
        "doom-poison",
        "doom-srd",
        "pool-duel",
        "pool-guard",
        "pool-mirror",
    ];
    for name in duels {
        let line = format!("run scenarios/{name}.toml --out");
        show(&line, typical_seconds(5, || doomdie(&format!("{line} {}", out.path().display()), 0)), 0.1);
    }
    for name in ["doom-party", "pool-party", "doom-day"] {
        let line = format!("run scenarios/{name}.toml --exact");
        show(&format!("{line}, refused"), typical_seconds(1, || doomdie(&line, 2)), 4.0);
    }
}
