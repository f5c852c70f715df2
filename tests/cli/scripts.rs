//! A script, through the commands that read and write files.

use super::*;
use std::fs;

const SCRIPT: &str = include_str!("../../scenarios/d20.rhai");
const FIGHT: &str = include_str!("../../scenarios/d20-duel.toml");

fn folder() -> tempfile::TempDir {
    folder_with(&[("game/d20.rhai", SCRIPT), ("game/duel.toml", FIGHT)])
}

#[test]
fn new_writes_the_script_beside_its_example() {
    let folder = folder_with(&[]);
    doomdie_in(folder.path(), "new d20-duel mine/").done();
    assert_eq!(fs::read_to_string(folder.path().join("mine/d20.rhai")).unwrap(), SCRIPT);
}

#[test]
fn a_record_holds_the_script_and_needs_no_file() {
    let folder = folder();
    let run = |line: &str| doomdie_in(folder.path(), line).done().out;
    let changed = run("run game/duel.toml --trials 5000 --set heroes.fighter.ac=19");
    let first = run("run game/duel.toml --trials 5000 --out out");
    fs::remove_dir_all(folder.path().join("game")).unwrap();
    assert_eq!(run("run out/run.json"), first);
    assert_eq!(run("run out/run.json --set heroes.fighter.ac=19"), changed);
}

#[test]
fn a_baseline_notices_a_new_rule_but_not_new_line_endings() {
    let folder = folder();
    let (check, script) =
        ("check game/duel.toml --baseline baseline.txt", folder.path().join("game/d20.rhai"));
    doomdie_in(folder.path(), &format!("{check} --update")).done();
    let recorded = fs::read(folder.path().join("baseline.txt")).unwrap();
    fs::write(&script, format!("\u{feff}{}", SCRIPT.replace('\n', "\r\n"))).unwrap();
    doomdie_in(folder.path(), &format!("{check} --update")).done();
    assert_eq!(fs::read(folder.path().join("baseline.txt")).unwrap(), recorded);
    fs::write(&script, SCRIPT.replace("face > 1 ", "face > 12 ")).unwrap();
    let ran = doomdie_in(folder.path(), check);
    assert!(ran.status == 1 && ran.out.contains("script: checksum"), "{}", ran.out);
}

#[test]
fn a_tuned_scenario_in_another_folder_still_finds_its_script() {
    let folder = folder();
    let tune = "tune game/duel.toml --vary foes.orc.hp=1..30 --target win=0.43 --write tuned/duel.toml";
    doomdie_in(folder.path(), tune).done();
    doomdie_in(folder.path(), "run tuned/duel.toml --exact").done();
}

#[test]
fn a_roster_has_the_scripts_keys_as_its_columns() {
    let scenario = FIGHT.replace("[heroes.fighter]", "roster = 'foes.csv'\n[heroes.fighter]");
    let scenario = format!("{}[foes.orc]\nlike = 'brute'", scenario.split("[foes.orc]").next().unwrap());
    let roster = "name,HP,AC,To hit,Damage,Bonus\nbrute,15,13,5,1d12,3\n";
    let folder = folder_with(&[("d20.rhai", SCRIPT), ("duel.toml", &scenario), ("foes.csv", roster)]);
    assert!(doomdie_in(folder.path(), "run duel.toml --exact").done().out.contains("42.51%"));
}

#[test]
fn the_schema_of_a_scenario_has_its_scripts_keys() {
    let schema: serde_json::Value =
        serde_json::from_str(&doomdie("schema --for scenarios/d20-duel.toml").done().out).unwrap();
    let ac = &schema["anyOf"][0]["properties"]["foes"]["additionalProperties"]["properties"]["ac"];
    assert_eq!([&ac["maximum"], &ac["default"]], [30, 12]);
    assert_eq!(ac["description"], "armour class");
}

#[test]
fn the_threads_change_no_byte() {
    let run = |threads| {
        doomdie(&format!("run scenarios/d20-day.toml --trials 20000 --detail --threads {threads}")).done().out
    };
    assert_eq!(run(1), run(3));
}

#[test]
fn a_missing_or_mistaken_script_is_refused_before_any_figure() {
    let folder = folder();
    let script = folder.path().join("game/d20.rhai");
    fs::write(&script, SCRIPT.replace("me.count(\"criticals\")", "me.count(\"critical\")")).unwrap();
    doomdie_in(folder.path(), "run game/duel.toml").refused("after: d(20) gave 20");
    fs::remove_file(script).unwrap();
    doomdie_in(folder.path(), "run game/duel.toml").refused("cannot read `game/d20.rhai`");
}
