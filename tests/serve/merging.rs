//! A save on disk, while the page has changes of its own.

use super::*;

/// The merged text, and whether the disk overruled the page.
fn merged(saved: &str, edits: Value, disk: &str) -> (String, bool) {
    let request =
        json!({ "saved": project(saved), "project": project(&edited(saved, edits)), "disk": project(disk) });
    let answer = answer("merge", request);
    (text(&answer["files"]["scenario.toml"]), !list(&answer["overruled"]).is_empty())
}

#[test]
fn only_a_written_value_replaces_a_change() {
    let hp = json!([set("foes.bandit.hp", "7")]);
    let higher = DUEL.replace("level = 2", "level = 4 # a captain");
    assert_eq!(merged(DUEL, hp.clone(), &higher), (format!("{higher}hp = 7\n"), false));
    let written = DUEL.replace("level = 2", "hp = 20\nlevel = 2");
    assert_eq!(merged(DUEL, hp, &written), (written, true));
}

#[test]
fn a_change_stays_with_its_step() {
    let edits = json!([set("steps.3.fight.spider", "4"), set("steps.1.range", "far")]);
    let (first, third) = ("[[steps]] # grave", "surprise = \"foes\"");
    let earlier = DAY.replace(first, &format!("[[steps]]\nfight = {{ spider = 2 }}\n\n{first}"));
    for disk in [earlier.clone(), earlier.replace(third, "surprise = \"heroes\"")] {
        let expected = edited(&disk, json!([set("steps.4.fight.spider", "4"), set("steps.2.range", "far")]));
        assert_eq!(merged(DAY, edits.clone(), &disk), (expected, false));
    }
}

#[test]
fn what_the_page_added_and_removed_is_kept_beside_a_conflict() {
    let edits = json!([
        set("heroes.witch.dex", "9"),
        { "edit": "remove", "path": "heroes.poacher" },
        { "edit": "add", "to": "foes", "name": "rat" },
        { "edit": "addStep", "kind": "fight" },
        { "edit": "removeStep", "step": 2 },
    ]);
    let disk = DAY.replace("dex = 12", "dex = 15").replace("guardian = 1", "guardian = 2");
    let (text, is_overruled) = merged(DAY, edits.clone(), &disk);
    let expected = edited(&edited(&disk, edits), json!([set("heroes.witch.dex", "15")]));
    assert_eq!((resolved(&text), is_overruled), (resolved(&expected), true));
}

#[test]
fn a_file_that_only_one_side_changed_is_that_sides() {
    let with_roster = |scenario: &str, roster: &str| json!({ "main": "a.toml", "files": { "a.toml": scenario, "b.csv": roster } });
    let request = json!({ "saved": with_roster("1", "1"), "project": with_roster("2", "1"), "disk": with_roster("1", "3") });
    assert_eq!(
        answer("merge", request),
        json!({ "files": { "a.toml": "2", "b.csv": "3" }, "overruled": [] })
    );
}
