//! Files that a release wrote or took go on opening. Those in `stored/` are never rewritten.

use crate::{doomdie, doomdie_in, folder_with};

#[test]
fn a_scenario_its_roster_its_baseline_and_its_record_of_format_1_still_open() {
    let folder = "tests/cli/stored/format-1";
    let checked = doomdie(&format!("check {folder}/day.toml --baseline {folder}/baseline.txt")).done();
    assert_eq!(checked.err, "");
    let recorded = doomdie(&format!("run {folder}/run.json --format csv")).done();
    assert_eq!(recorded.out, doomdie(&format!("run {folder}/day.toml --exact --format csv")).done().out);
}

#[test]
fn a_record_of_format_1_follows_a_change_and_repeats_what_is_now_read_otherwise() {
    let folder = "tests/cli/stored/format-1";
    let win = |line: &str| {
        doomdie(&format!("run {folder}/{line} --exact --metric win --format csv")).done().rows()[0]["value"]
            .clone()
    };
    let change = "--set heroes.knight.con=4 --set foes.rat.level=4 --set rules.edition=source";
    assert_eq!(win(&format!("run.json {change}")), win(&format!("day.toml {change}")));
    // It holds an unarmed hero's unused d12 + 5, two spellings of one name, and a count that no step has.
    assert_eq!(win("unused-run.json"), win("unused-meant.toml"));
}

#[test]
fn a_record_takes_a_change_just_as_its_scenario_does() {
    let scenario =
        "system = 'doom'\nroster = 'r.csv'\nheroes.a.hp = 10\nfoes.rat.like = 'rat'\nfoes.twin.like = 'rat'";
    let folder = folder_with(&[("a.toml", scenario), ("r.csv", "name,level,damage\nrat,1,2")]);
    doomdie_in(folder.path(), "run a.toml --exact --out out").done();
    for change in ["foes.rat.level=2", "heroes.a.con=18", "rules.edition=srd"] {
        let run = |file| {
            doomdie_in(folder.path(), &format!("run {file} --exact --set {change} --format csv")).done().out
        };
        assert_eq!(run("out/run.json"), run("a.toml"), "{change}");
    }
}
