//! `doomdie check` on a folder, as a whole process.

use crate::timing::{doomdie, example, show, typical_seconds};
use std::fs;

const DUELS: [&str; 5] = ["doom-duel", "doom-poison", "doom-srd", "pool-duel", "pool-guard"];
const PARTIES: [&str; 2] = ["doom-party", "pool-party"];

pub fn measure() {
    folder("100 duels", &DUELS, 100, &[], 1.0);
    folder("20 party fights", &PARTIES, 20, &[], 2.0);
    // These look small enough to solve, and are not.
    folder("20 party fights with focused foes", &PARTIES, 20, &[("foes.*.tactics.target", "weakest")], 2.0);
}

fn folder(what: &str, examples: &[&str], files: usize, changes: &[(&str, &str)], target: f64) {
    let folder = tempfile::tempdir().unwrap();
    for (index, name) in examples.iter().cycle().take(files).enumerate() {
        let changed = example(name).set_all(changes.iter().copied()).unwrap();
        let text = changed.set("seed", &index.to_string()).unwrap().to_toml(None).unwrap();
        let mut fight: toml::Table = text.parse().unwrap();
        fight.retain(|key, _| key != "expect" && key != "variants");
        let promises = "[expect]\nwin.min = 0.1\ndraw.max = 0.2\nrounds.max = 9\nrounds.p90.max = 15\n";
        fs::write(folder.path().join(format!("{index}.toml")), format!("{fight}{promises}")).unwrap();
    }
    let line = format!("check {}", folder.path().display());
    show(&format!("check {what}"), typical_seconds(3, || doomdie(&line, 0)), target);
    let line = format!("{line} --baseline {}", folder.path().join("baseline.txt").display());
    doomdie(&format!("{line} --update"), 0);
    show(&format!("check {what}, with a baseline"), typical_seconds(3, || doomdie(&line, 0)), target);
}
