//! The controls that the page is told to show.

use super::*;
use doomdie::scenario::Scenario;

fn all(answer: &Value) -> impl Iterator<Item = &Value> {
    answer["groups"].as_array().unwrap().iter().flat_map(|group| group["controls"].as_array().unwrap())
}

pub fn control<'a>(answer: &'a Value, path: &str) -> &'a Value {
    all(answer).find(|control| control["path"] == path).unwrap()
}

#[test]
fn every_value_has_one_control_that_offers_its_value_and_nothing_illegal() {
    let examples =
        [include_str!("../../scenarios/doom-day.toml"), include_str!("../../scenarios/pool-day.toml"), TORCH];
    for example in examples {
        let (scenario, file) =
            (Scenario::parse(example, "scenario").unwrap(), &serve(example).status("")["file"]);
        assert_eq!(all(file).count(), scenario.settings().len());
        for setting in scenario.settings() {
            let (path, control) = (&setting.path, control(file, &setting.path));
            let options = control["options"].as_array().unwrap();
            assert_eq!(control["value"], setting.text());
            if control["widget"] == "slider" || control["widget"] == "menu" {
                assert!(options.len() > 1 && options.contains(&control["value"]), "{control}");
            }
            for option in options {
                assert_eq!(scenario.values(path, &text(option)).unwrap(), [text(option)], "{path}");
            }
        }
    }
}

#[test]
fn the_combatants_come_first_each_in_a_group() {
    let file = &serve(DUEL).status("")["file"];
    let titles: Vec<_> =
        file["groups"].as_array().unwrap().iter().map(|group| text(&group["title"])).collect();
    assert_eq!(
        titles,
        ["sellsword", "bandit", "The scenario", "Unclear rules", "House rules", "Title and trials"]
    );
    assert_eq!(control(file, "heroes.sellsword.str")["folded"], false);
    assert_eq!(control(file, "heroes.sellsword.cha")["folded"], true);
}

#[test]
fn a_slider_reaches_past_an_unusual_value_and_holds_any_that_is_typed() {
    let served = serve(&format!("{DUEL}hp = 1000"));
    let changes = json!({ "heroes.sellsword.hp": "77", "heroes.sellsword.damage": "2d6+1" });
    let answer = served.call("run", json!({ "haste": "glance" }), changes).answer();
    let stops = |path| control(&answer, path)["options"].as_array().unwrap();
    assert!(stops("foes.bandit.hp").contains(&json!("1000")) && stops("foes.bandit.hp").len() < 250);
    assert_eq!(stops("foes.bandit.hp").last().unwrap(), "1500");
    assert_eq!(stops("heroes.sellsword.hp").last().unwrap(), "77");
    assert!(stops("heroes.sellsword.damage").contains(&json!("2d8+1")));
}

#[test]
fn a_derived_value_follows_and_a_pinned_one_is_warned_of() {
    let served = serve(DUEL);
    let answer = served.run(json!({ "foes.bandit.level": "3" })).answer();
    let hp = control(&answer, "foes.bandit.hp");
    assert_eq!([&hp["saved"], &hp["value"]], ["10", "15"]);
    let answer = served.run(json!({ "foes.bandit.level": "3", "foes.bandit.hp": "12" })).answer();
    assert!(text(&answer["html"]).contains("foes.bandit.hp is written down as 12"));
}

#[test]
fn a_change_back_to_the_files_value_is_dropped_unless_it_still_matters() {
    let served = serve(DUEL);
    let tidied = |changes| served.run(changes).answer()["changes"].take();
    assert_eq!(
        tidied(json!({ "foes.bandit.hp": "10", "heroes.sellsword.damage": "1D8" })),
        json!({ "heroes.sellsword.damage": "d8" })
    );
    let held_back = json!({ "foes.bandit.hp": "10", "foes.bandit.level": "3" });
    assert_eq!(tidied(held_back.clone()), held_back);
}
