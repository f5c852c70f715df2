//! Setting, listing and varying values by their paths.

use crate::{DAY, assert_refused, at, doom, parse, pool};
use doomdie::scenario::{Owner, Scenario, Side};
use serde_json::json;

#[test]
fn a_derived_default_follows_a_change_and_a_written_value_stays() {
    let scenario = doom("", "", "hp = 12").set("foes.bandit.level", "5").unwrap();
    assert_eq!(at(&scenario, "foes.bandit.hp"), 12);
    assert_eq!(at(&scenario, "foes.bandit.damage"), "8");
    assert_eq!(
        scenario.cautions("foes.*.level"),
        ["foes.bandit.hp is written down as 12, so it does not follow level."]
    );
    assert!(scenario.cautions("heroes.knight.level")[0].contains("does not raise attributes"));
    assert!(scenario.cautions("heroes.knight.con").is_empty());
    assert!(
        doom("", "", "like = 'dragon'").cautions("foes.bandit.level")[0]
            .contains("damage is written down as 14")
    );
}

#[test]
fn a_star_moves_everyone_on_a_side() {
    let scenario = doom("", "[heroes.archer]", "").set("heroes.*.level", "3").unwrap();
    let levels: Vec<_> = ["heroes.knight", "heroes.archer", "foes.bandit"]
        .map(|who| at(&scenario, who)["level"].clone())
        .into();
    assert_eq!(levels, [3, 3, 1]);
}

#[test]
fn names_may_have_dots_spaces_and_accents() {
    let scenario =
        parse("system = 'doom'\n[heroes.'Sr. Ñu']\n[heroes.'a.tactics']\n[heroes.a]\n[foes.'v1.5']");
    for path in ["heroes.Sr. Ñu.str", "heroes.\"Sr. Ñu\".str", "HEROES.sr. nu.fuerza"] {
        assert_eq!(scenario.find(path).unwrap()[0].path, "heroes.Sr. Ñu.str");
    }
    let owner = |path| scenario.find(path).unwrap().remove(0).owner;
    assert_eq!(owner("heroes.a.tactics.effect"), Owner::Combatant(Side::Heroes, "a".into()));
    assert_eq!(owner("heroes.a.tactics.str"), Owner::Combatant(Side::Heroes, "a.tactics".into()));
    assert_eq!(scenario.set("foes.v1.5.hp", "9").unwrap().resolved()["foes"]["v1.5"]["hp"], 9);
}

#[test]
fn a_path_that_names_nothing_is_refused() {
    let scenario = doom("", "", "");
    let cases = [
        ("heroes.knigt.str", "did you mean `knight`"),
        ("heroes.knight.strr", "did you mean `str`"),
        ("heroes.knight.effect", "tactics.effect"),
        ("heroes.knight.tactics.efect", "did you mean `effect`"),
        ("heroes.knight.tactics", "is a table"),
        ("heroes.knight.str.x", "no keys inside"),
        ("heroes.knight", "NAME.KEY"),
        ("heroes.level", "heroes.*.KEY"),
        ("heros.knight.str", "did you mean `heroes`"),
        ("rules.die", "the `pool` system"),
        ("steps.1.rest", "no steps"),
        ("system", "cannot be changed"),
        ("", "not a key"),
    ];
    for (path, advice) in cases {
        assert_refused(scenario.set(path, "1"), &[advice]);
        assert_refused(scenario.find(path), &[advice]);
    }
}

#[test]
fn steps_have_paths_that_count_from_one() {
    let day = parse(DAY);
    let set = |path, value| day.set(path, value).unwrap();
    assert_eq!(at(&set("steps.1.fight.wolf", "4"), "steps.0.fight"), &json!({ "bandit": 2, "wolf": 4 }));
    assert_eq!(at(&set("steps.*.fight.wolf", "4"), "steps.0.fight"), &json!({ "bandit": 2 }));
    assert_eq!(at(&set("steps.4.fight.*", "2"), "steps.3.fight"), &json!({ "wolf": 2, "bandit": 2 }));
    assert_eq!(at(&set("steps.*.rest", "long"), "steps.2.rest"), "long");
    assert_refused(day.set("steps.0.rest", "long"), &["1 to 4"]);
    assert_refused(day.set("steps.1.rest", "long"), &["`rest` is not a key of a `fight` step"]);
}

#[test]
fn a_gift_can_be_given_and_taken_away() {
    let gifted = doom("", "", "").set("heroes.knight.gift", "{ damage = '2d6', heal = 3 }").unwrap();
    let gift = |path| at(&gifted.set(path, "none").unwrap(), "heroes.knight.gift").clone();
    assert_eq!(gift("heroes.knight.gift.damage"), json!({ "heal": "3" }));
    assert_eq!(gift("heroes.knight.gift"), json!({}));
}

#[test]
fn several_changes_are_checked_only_together() {
    let scenario = pool("", "", "");
    assert!(scenario.set("rules.ladder.normal", "9").is_err());
    let both = scenario.set_all([("rules.ladder.normal", "9"), ("rules.ladder.hard", "9")]).unwrap();
    assert_eq!(at(&both, "rules.ladder.normal"), 9);
    assert_eq!(scenario.set_all([("seed", "x"), ("sed", "1")]).unwrap_err().mistakes().len(), 2);
}

#[test]
fn every_setting_can_be_set_to_its_own_text_and_to_each_of_its_choices() {
    let usage = parse("system = 'usage'\nusage.die = 'd8'");
    for scenario in [parse(DAY), pool("", "", ""), usage] {
        for setting in scenario.settings() {
            let same = scenario.set(&setting.path, &setting.text()).unwrap();
            assert_eq!(same.resolved(), scenario.resolved(), "{}", setting.path);
            assert!(same.find(&setting.path).unwrap()[0].written);
            let spelt = |word: &doomdie::rules::Word| {
                word.spellings.iter().map(|&other| (other, word.name)).collect::<Vec<_>>()
            };
            let mut choices: Vec<_> =
                setting.key.choices().unwrap_or_default().into_iter().map(|name| (name, name)).collect();
            if let doomdie::rules::Kind::Word(words) = setting.key.kind {
                choices.extend(words.iter().flat_map(spelt));
            }
            for (text, name) in choices {
                assert_eq!(
                    scenario.set(&setting.path, text).unwrap().find(&setting.path).unwrap()[0].text(),
                    name
                );
            }
        }
    }
}

#[test]
fn every_spelling_of_a_key_names_that_key() {
    for scenario in [parse(DAY), pool("", "", "")] {
        for setting in scenario.settings() {
            let Some(above) = setting.path.strip_suffix(setting.key.name) else { continue };
            for spelling in setting.key.spellings {
                assert_eq!(scenario.find(&format!("{above}{spelling}")).unwrap()[0].path, setting.path);
            }
        }
    }
}

#[test]
fn settings_say_what_was_written() {
    let written: Vec<_> = doom("seed = 3", "str = 10", "like = 'hero statue'").settings();
    let paths: Vec<_> =
        written.iter().filter(|setting| setting.written).map(|setting| &setting.path).collect();
    assert_eq!(
        paths,
        ["seed", "heroes.knight.str", "foes.bandit.level", "foes.bandit.damage", "foes.bandit.resists"]
    );
}

#[test]
fn a_setting_steps_to_its_neighbours_within_its_range() {
    let scenario = doom("", "str = 20\ndamage = '2d6+1'\ndoom = 'd4'", "");
    let steps = |key| {
        let setting = scenario.find(&format!("heroes.knight.{key}")).unwrap().remove(0);
        [false, true].map(|up| setting.stepped(up).unwrap_or_default())
    };
    assert_eq!(steps("str"), ["19", ""]);
    assert_eq!(steps("damage"), ["2d4+1", "2d8+1"]);
    assert_eq!(steps("doom"), ["", "d6"]);
    assert_eq!(steps("shield"), ["", "true"]);
}

#[test]
fn lists_of_values_expand_to_canonical_text() {
    let scenario = doom("", "", "");
    let cases = [
        ("heroes.knight.bonus", "1..6", "1 2 3 4 5 6"),
        ("heroes.knight.bonus", "0..20:5", "0 5 10 15 20"),
        ("heroes.knight.bonus", "-2..-1, 7, 0..5:4", "-2 -1 7 0 4"),
        ("heroes.knight.damage", "d4,1D6,d6,2d4", "d4 d6 2d4"),
        ("heroes.knight.doom", "d6..d12", "d6 d8 d10 d12"),
        ("heroes.knight.shield", "*", "false true"),
        ("heroes.knight.tactics.defence", "all", "best parry dodge"),
        ("heroes.knight.advantage", "none,attack,[attack,damage]", "none attack attack+damage"),
        ("foes.bandit.flee_at", "never,0.1..0.3:0.1", "never 0.1 0.2 0.3"),
        ("foes.bandit.damage", "3..5", "3 4 5"),
        ("foes.bandit.like", "peasant,giant bear", "peasant giant bear"),
    ];
    for (path, list, expected) in cases {
        assert_eq!(scenario.values(path, list).unwrap().join(" "), expected);
    }
}

#[test]
fn a_bad_list_of_values_is_refused() {
    let scenario = doom("", "", "");
    let cases = [
        ("6..1", "backwards"),
        ("1..6:0", "step"),
        ("1..", "two numbers"),
        ("1,,2", "empty"),
        ("", "empty"),
        ("*", "range"),
        ("-1..3", "`-1`"),
        ("0..1000000", "1000001 values"),
        ("-9223372036854775808..9223372036854775807", "limit"),
    ];
    for (list, advice) in cases {
        assert_refused(scenario.values("seed", list), &[advice]);
    }
    assert_eq!(scenario.values("seed", "1..1000000").unwrap().len(), 1_000_000);
}

#[test]
fn a_scenario_can_be_shared_between_threads() {
    let scenario: Scenario = doom("", "", "");
    let seed =
        std::thread::scope(|scope| scope.spawn(|| scenario.set("seed", "7").unwrap()).join().unwrap().seed());
    assert_eq!((seed, scenario.seed()), (7, 1));
}
