//! Whole replays, kept so that any change to the rules or their words shows in review.

use doomdie::scenario::Scenario;
use std::{fmt::Write, path::Path};

#[test]
fn replays_read_as_recorded() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let replays = [
        ("tests/rules/replays/doom-tricks.toml", 1),
        ("tests/rules/replays/pool-tricks.toml", 1),
        ("scenarios/usage-doom-day.toml", 1),
    ];
    for (file, seed) in replays {
        let scenario = Scenario::load(root.join(file)).unwrap();
        let mut told = String::new();
        for scene in scenario.game().unwrap().replay(seed).unwrap().scenes {
            writeln!(told, "{}", scene.heading).unwrap();
            scene.lines.iter().for_each(|line| writeln!(told, "  {}", line.words).unwrap());
        }
        let path = root.join(format!("tests/rules/replays/{}.txt", scenario.name()));
        if std::env::var_os("UPDATE_REPLAYS").is_some() {
            std::fs::write(&path, &told).unwrap();
        }
        let recorded = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        assert!(told == recorded, "{file} now reads as below; record it with UPDATE_REPLAYS=1\n{told}");
    }
}
