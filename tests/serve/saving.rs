//! Saving the scenario, or a file that it names, while it is served.

use super::*;
use std::fs;

/// The revision that the server has, once it has seen that `known` is out of date.
#[track_caller]
fn newer_than(served: &Served, known: &str) -> String {
    let status = served.status(known);
    assert_eq!(status["error"], Value::Null);
    text(&status["file"]["revision"])
}

#[test]
fn a_saved_file_is_a_new_revision_and_an_untouched_one_is_not() {
    let served = serve(TORCH);
    let first = newer_than(&served, "");
    assert_eq!(served.status(&first)["file"], Value::Null);
    served.save("scenario.toml", &TORCH.replace("d8", "d6"));
    let second = newer_than(&served, &first);
    assert_eq!(served.run(json!({})).lead(), "5.00");

    served.save("draft", &TORCH.replace("d8", "d4"));
    fs::rename(served.folder.path().join("draft"), served.folder.path().join("scenario.toml")).unwrap();
    newer_than(&served, &second);
    assert_eq!(served.run(json!({})).lead(), "2.00");
}

#[test]
fn included_files_and_rosters_are_followed_too() {
    let files = [
        (
            "main.toml",
            "system = 'doom'\ninclude = 'party.toml'\nroster = 'foes.csv'\nfoes.orc.like = 'brute'",
        ),
        ("party.toml", "heroes.knight.con = 12"),
        ("foes.csv", "name,hp\nbrute,7"),
    ];
    let served = Served::new(&files, &[]);
    let hit_points = || {
        let answer = served.run(json!({})).answer();
        ["heroes.knight.hp", "foes.orc.hp"].map(|path| text(&controls::control(&answer, path)["value"]))
    };
    let first = newer_than(&served, "");
    assert_eq!(hit_points(), ["12", "7"]);
    served.save("party.toml", "heroes.knight.con = 15");
    let second = newer_than(&served, &first);
    assert_eq!(hit_points(), ["15", "7"]);
    served.save("foes.csv", "name,hp\nbrute,9");
    newer_than(&served, &second);
    assert_eq!(hit_points(), ["15", "9"]);
}

#[test]
fn a_mistake_is_reported_while_the_last_good_version_goes_on_answering() {
    let served = serve(TORCH);
    let good = newer_than(&served, "");
    served.save("scenario.toml", &TORCH.replace("die =", "dei ="));
    let status = served.status(&good);
    assert!(text(&status["error"]).contains("scenario.toml:5:1"), "{status}");
    assert_eq!(status["file"], Value::Null);
    assert_eq!(served.run(json!({})).lead(), "9.00");
    assert_eq!(served.run(json!({ "usage.die": "d20" })).lead(), "30.00");

    served.save("scenario.toml", TORCH);
    assert_eq!(served.status(&good)["error"], Value::Null);
}

#[test]
fn a_missing_file_is_a_mistake_until_it_is_made() {
    let served = serve(TORCH);
    let first = newer_than(&served, "");
    served.save("scenario.toml", "system = 'usage'\ninclude = 'die.toml'");
    assert!(text(&served.status(&first)["error"]).contains("cannot read `die.toml`"));
    served.save("die.toml", "usage.die = 'd12'");
    newer_than(&served, &first);
    assert_eq!(served.run(json!({})).lead(), "20.00");
}

#[test]
fn the_command_lines_changes_outlast_a_save() {
    let served = Served::new(&[("torch.toml", TORCH)], &["--set", "usage.step_on=1"]);
    assert_eq!(served.run(json!({})).lead(), "18.00");
    served.save("torch.toml", &TORCH.replace("d8", "d6"));
    served.status("");
    assert_eq!(served.run(json!({})).lead(), "10.00");
}
