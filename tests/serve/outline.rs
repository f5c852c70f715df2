//! The controls that a scenario gets, and how its changes are marked.

use super::*;

fn outline(saved: &str, now: &str) -> Value {
    answer("outline", json!({ "project": project(now), "saved": project(saved) }))
}

fn controls(outline: &Value) -> impl Iterator<Item = &Value> {
    list(&outline["groups"]).iter().flat_map(|group| list(&group["controls"]))
}

#[track_caller]
pub(super) fn control<'a>(outline: &'a Value, path: &str) -> &'a Value {
    controls(outline)
        .find(|control| control["path"] == path)
        .unwrap_or_else(|| panic!("{path} has no control"))
}

#[test]
fn every_example_has_one_control_for_each_value_and_offers_nothing_illegal() {
    for example in list(&answer("examples", json!({}))) {
        let project = &example["project"];
        let outline = answer("outline", json!({ "project": project, "saved": project }));
        let files = project["files"].as_object().unwrap();
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text(contents)).unwrap();
        }
        let scenario = Scenario::load(folder.path().join(text(&project["main"]))).unwrap();
        assert_eq!(controls(&outline).count(), scenario.settings().len());
        for setting in scenario.settings() {
            let (path, control) = (&setting.path, control(&outline, &setting.path));
            let options = list(&control["options"]);
            assert!(control["value"] == setting.text() && control["isChanged"] == false, "{control}");
            if control["widget"] == "slider" || control["widget"] == "menu" {
                assert!(options.contains(&control["value"]), "{control}");
            }
            for option in options {
                assert_eq!(scenario.values(path, &text(option)).unwrap(), [text(option)], "{path}");
            }
        }
    }
}

#[test]
fn the_combatants_come_first_each_with_its_actions() {
    let outline =
        outline(DUEL, &format!("{DUEL}[traits.odd]\n[heroes.sellsword.actions.kick]\ndamage = 1\n"));
    let titles: Vec<_> = list(&outline["groups"]).iter().map(|group| text(&group["title"])).collect();
    assert_eq!(
        titles,
        [
            "sellsword",
            "kick",
            "bandit",
            "odd",
            "The scenario",
            "Unclear rules",
            "House rules",
            "Title and trials"
        ]
    );
    assert_eq!(control(&outline, "heroes.sellsword.str")["isFolded"], false);
    assert_eq!(control(&outline, "heroes.sellsword.cha")["isFolded"], true);
}

#[test]
fn a_slider_reaches_past_an_unusual_value_and_holds_any_that_is_typed() {
    let saved = format!("{DUEL}hp = 1000");
    let edits = json!([set("heroes.sellsword.hp", "77"), set("heroes.sellsword.damage", "2d6+1")]);
    let outline = outline(&saved, &edited(&saved, edits));
    let stops = |path| list(&control(&outline, path)["options"]);
    assert!(stops("foes.bandit.hp").contains(&json!("1000")) && stops("foes.bandit.hp").len() < 250);
    assert_eq!(stops("foes.bandit.hp").last().unwrap(), "1500");
    assert_eq!(stops("heroes.sellsword.hp").last().unwrap(), "77");
    assert!(stops("heroes.sellsword.damage").contains(&json!("2d8+1")));
}

#[test]
fn a_change_is_told_from_a_value_that_follows_it() {
    let marks = |edits: Value, path| {
        let outline = outline(DUEL, &edited(DUEL, edits));
        json!(["value", "isChanged", "was", "reset"].map(|field| &control(&outline, path)[field]))
    };
    let level = set("foes.bandit.level", "4");
    assert_eq!(marks(json!([level]), "foes.bandit.level"), json!(["4", true, "2", "2"]));
    assert_eq!(marks(json!([level]), "foes.bandit.hp"), json!(["20", false, "10", null]));
    assert_eq!(
        marks(json!([set("foes.bandit.hp", "10")]), "foes.bandit.hp"),
        json!(["10", true, null, null])
    );
}

#[test]
fn a_step_that_has_moved_has_not_changed() {
    let edits = json!([{ "edit": "moveStep", "step": 5, "to": 1 }, set("steps.4.fight.spider", "3")]);
    let outline = outline(DAY, &edited(DAY, edits));
    let changed: Vec<_> = controls(&outline).filter(|control| control["isChanged"] == true).collect();
    assert!(matches!(changed[..], [only] if only["path"] == "steps.4.fight.spider" && only["reset"] == "2"));
}

#[test]
fn a_party_with_no_foes_shows_only_what_is_its_own() {
    let party = "system = 'doom'\nheroes.a.with = ['raider']";
    let outline = outline(party, party);
    let named = list(&outline["groups"]).iter().filter(|group| group["path"] != "");
    assert_eq!(named.map(|group| text(&group["path"])).collect::<Vec<_>>(), ["heroes.a", "traits.raider"]);
}

#[test]
fn a_mistake_comes_with_its_line() {
    let broken = project("system = 'doom'\n[heroes.a]\nstr = 99\n[foes.b]\nlevle = 1");
    let reply = reply("outline", &json!({ "project": broken, "saved": broken }));
    let places: Vec<_> =
        list(&reply["refusal"]).iter().map(|reason| json!([reason["file"], reason["line"]])).collect();
    assert_eq!(places, [json!(["scenario.toml", 3]), json!(["scenario.toml", 5])]);
}

#[test]
fn the_catalogue_offers_what_can_be_added() {
    let catalogue = |path: &str| answer("catalogue", json!({ "project": project(DAY), "path": path }));
    let names = |entries: &Value, field: &str| {
        list(entries).iter().map(|entry| text(&entry[field])).collect::<Vec<_>>()
    };
    assert!(names(&catalogue("")["foes"], "name").contains(&"giant bear".into()));
    assert_eq!(names(&catalogue("steps.5")["keys"], "label"), ["robber", "lookout", "spider", "name"]);
    let of_witch = names(&catalogue("heroes.witch")["keys"], "path");
    assert!(
        of_witch.contains(&"heroes.witch.resists".into()) && !of_witch.contains(&"heroes.witch.dex".into())
    );
}
