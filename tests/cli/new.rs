use super::*;
use doomdie::{rules::SYSTEMS, scenario::Scenario};
use std::fs;

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn listed_names() -> Vec<String> {
    let listing = doomdie("new").done().out;
    let entries = listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    entries.map(String::from).collect()
}

#[test]
fn all_that_is_listed_can_be_written_in_an_empty_folder_and_run() {
    let names = listed_names();
    let some_examples = ["doom-bestiary", "pool-day", "usage-d20"];
    for expected in SYSTEMS.iter().map(|system| system.name).chain(some_examples) {
        assert!(names.iter().any(|name| name == expected), "{expected} is not in {names:?}");
    }
    for name in names {
        let folder = folder_with(&[]);
        let written = doomdie_in(folder.path(), &format!("new {name}")).done();
        assert!(written.err.ends_with(&format!("doomdie run {name}.toml\n")), "{}", written.err);
        let ran = doomdie_in(folder.path(), &format!("run {name}.toml --trials 100 --format csv")).done();
        assert_eq!(ran.rows()[0]["scenario"], name);
    }
}

#[test]
fn a_starter_is_of_its_system_and_each_of_its_suggestions_can_be_switched_on() {
    let is_suggestion = |line: &str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    for system in SYSTEMS {
        let starter = doomdie(&format!("new {} -", system.name)).done().out;
        let lines = starter
            .lines()
            .map(|line| line.strip_prefix("# ").filter(|rest| is_suggestion(rest)).unwrap_or(line));
        let [plain, full] = [starter.clone(), lines.collect::<Vec<_>>().join("\n")]
            .map(|text| Scenario::parse(&text, "starter").unwrap_or_else(|error| panic!("{error}")));
        assert_eq!(plain.system().name, system.name);
        assert_ne!(plain.resolved(), full.resolved());
        assert!(plain.warnings().is_empty() && full.warnings().is_empty());
    }
}

#[test]
fn a_file_is_never_overwritten() {
    let folder = folder_with(&[("duel.toml", "mine"), ("doom.toml", "mine")]);
    doomdie_in(folder.path(), "new doom duel.toml").refused("duel.toml already exists");
    doomdie_in(folder.path(), "new doom").refused("doom.toml already exists");
    assert_eq!([read(folder.path(), "duel.toml"), read(folder.path(), "doom.toml")], ["mine", "mine"]);
}

#[test]
fn a_roster_goes_beside_its_scenario_and_is_shared_only_while_it_is_unchanged() {
    let folder = folder_with(&[]);
    doomdie_in(folder.path(), "new doom-bestiary game/").done();
    assert_eq!(read(folder.path(), "game/bestiary.csv"), include_str!("../../scenarios/bestiary.csv"));
    doomdie_in(folder.path(), "run game/doom-bestiary.toml --trials 100").done();
    doomdie_in(folder.path(), "new doom-bestiary game/second.toml").done();

    fs::write(folder.path().join("game/bestiary.csv"), "mine").unwrap();
    doomdie_in(folder.path(), "new doom-bestiary game/third.toml").refused("bestiary.csv already exists");
    assert_eq!(read(folder.path(), "game/bestiary.csv"), "mine");
    assert!(!folder.path().join("game/third.toml").exists());
}

#[test]
fn an_unknown_name_gets_a_suggestion() {
    doomdie("new dom").refused("did you mean `doom`");
    doomdie("new my-fight.toml").refused("name one first: `doom`");
}
