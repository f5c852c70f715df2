//! The resolved scenario: its shape, its defaults, and how it is put into words.

use crate::{DAY, assert_refused, assert_text_refused, at, doom, duel_text, folder, in_project, parse, pool};
use doomdie::rules::SYSTEMS;
use doomdie::scenario::Scenario;
use serde_json::json;

#[test]
fn bare_doom_sheets_have_the_rulebook_defaults() {
    let scenario = doom("", "", "");
    let hero = json!({
        "count": 1, "level": 1, "str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10, "hp": 10,
        "doom": "d6", "weapon": "one-handed", "damage": "d6", "bonus": 0, "unarmed": "d4", "armor": 0,
        "shield": false, "crit_on": 1, "advantage": [], "disadvantage": [], "gift": {},
        "tactics": { "target": "weakest", "repeat": true, "effect": "none", "call_doom": "never",
                     "douse": false, "min_doom": "d6", "defence": "best" },
    });
    let foe = json!({
        "count": 1, "level": 1, "hp": 5, "damage": "4", "attacks": 1, "armor": 0, "weapon": "melee",
        "unarmed": "d4", "ongoing": "none", "flee_at": "never", "tactics": { "target": "random" },
    });
    assert_eq!(at(&scenario, "heroes.knight"), &hero);
    assert_eq!(at(&scenario, "foes.bandit"), &foe);
    assert_eq!((scenario.title(), scenario.trials(), scenario.seed()), ("test", 1_000_000, 1));
    let keys: Vec<_> = scenario.resolved().as_object().unwrap().keys().cloned().collect();
    assert_eq!(
        keys.join(" "),
        "format title system trials seed max_rounds surprise range rules heroes foes steps"
    );
}

#[test]
fn a_bare_pool_hero_has_the_rulebook_defaults() {
    let hero = json!({
        "count": 1, "str": 10, "dex": 10, "agi": 10, "spd": 10, "con": 10, "aim": 50, "self_control": 50,
        "aim_penalty": 0, "hp": 20, "weapon": "melee", "bonus": 0, "armor": 0,
        "tactics": { "target": "weakest", "attack": "strike", "defence": "dodge", "guard": "never" },
    });
    assert_eq!(at(&pool("", "", ""), "heroes.knight"), &hero);
    assert_eq!(at(&pool("rules.base_hp = 4", "con = 7", ""), "heroes.knight.hp"), 11);
    assert_text_refused(&duel_text("pool", "rules.base_hp = 0", "con = 0", ""), &["knight.hp", "comes to 0"]);
}

#[test]
fn hit_points_damage_and_doom_follow_level() {
    for (level, hp, die) in [(1, 12, "d6"), (9, 20, "d6"), (10, 20, "d8")] {
        let scenario = doom("", &format!("con = 12\nlevel = {level}"), "level = 7");
        assert_eq!(at(&scenario, "heroes.knight.hp"), hp);
        assert_eq!(at(&scenario, "heroes.knight.doom"), die);
        assert_eq!(at(&scenario, "foes.bandit.hp"), 35);
        assert_eq!(at(&scenario, "foes.bandit.damage"), "10");
    }
}

#[test]
fn a_reading_given_by_itself_wins_over_the_edition() {
    let scenario = doom("rules = { shields_break = false, edition = 'srd', actions = 1 }", "", "");
    assert_eq!(at(&scenario, "rules.doom_before_test"), true);
    assert_eq!(at(&scenario, "rules.shields_break"), false);
    assert_eq!(at(&scenario, "rules.critical_actions"), 2);
    assert_eq!(at(&scenario, "rules.fumble_actions"), 1);
    assert_eq!(
        scenario.chosen_rules(),
        ["rules.edition = srd", "rules.shields_break = false", "rules.actions = 1"]
    );
}

#[test]
fn the_ladder_keeps_its_odds_on_other_dice() {
    let ladder = |die: i64| -> Vec<i64> {
        let scenario = pool(&format!("rules.die = {die}"), "", "");
        at(&scenario, "rules.ladder")
            .as_object()
            .unwrap()
            .values()
            .map(|rung| rung.as_i64().unwrap())
            .collect()
    };
    assert_eq!(ladder(10), [2, 4, 6, 8, 10]);
    assert_eq!(ladder(6), [2, 3, 4, 5, 6]);
    assert_eq!(ladder(20), [3, 7, 11, 15, 19]);
    for die in 2..=100 {
        assert!(ladder(die).iter().all(|rung| (2..=die).contains(rung)), "d{die}");
    }
}

#[test]
fn rules_that_contradict_each_other_are_refused() {
    let refuse = |top, words| assert_text_refused(&duel_text("pool", top, "", ""), words);
    refuse("rules = { die = 6, ladder.hard = 8 }", &["test:2:34", "hard", "rules.die"]);
    refuse("rules.ladder.easy = 7", &["easy", "normal"]);
    refuse("rules.wounds.grave = 8", &["grave", "open"]);
    assert_text_refused("system = 'usage'\nusage.die = 'd7'", &["d7", "chain"]);
    assert_text_refused("system = 'usage'\nusage = { die = 'd6', step_on = 0 }", &["for ever"]);
    assert_text_refused("system = 'usage'", &["usage.die", "missing"]);
}

#[test]
fn a_usage_scenario_has_nothing_of_a_fight() {
    let expected = json!({
        "format": 1, "title": "test", "system": "usage", "trials": 1_000_000, "seed": 1,
        "usage": { "die": "d7", "chain": ["d7", "d3"], "step_on": 2, "uses": ["roll"] },
    });
    assert_eq!(
        parse("system = 'usage'\nusage = { die = 'Ud7', chain = ['1d7', 'D3'] }").resolved(),
        &expected
    );
}

#[test]
fn steps_take_their_scene_from_the_top_unless_they_set_it() {
    let expected = json!([
        { "fight": { "bandit": 2 }, "surprise": "none", "range": "far" },
        { "test": "dex", "group": false, "damage": "d6" },
        { "rest": "short", "safe": true },
        { "fight": { "wolf": 3, "bandit": 1 }, "surprise": "none", "range": "close" },
    ]);
    assert_eq!(at(&parse(DAY), "steps").to_string(), expected.to_string());
    let rests =
        parse("system = 'pool'\nheroes.a = {}\nsteps = [{ rest = 3 }, { rest = 'full', first_aid = false }]");
    assert_eq!(
        at(&rests, "steps"),
        &json!([{ "rest": 3, "first_aid": true }, { "rest": "full", "first_aid": false }])
    );
}

#[test]
fn combatants_keep_their_file_order() {
    let scenario = parse("system = 'doom'\n[heroes.zed]\n[foes.b]\n[heroes.abe]\n[heroes.mo]");
    let names: Vec<_> = at(&scenario, "heroes").as_object().unwrap().keys().collect();
    assert_eq!(names, ["zed", "abe", "mo"]);
}

#[test]
fn the_description_says_who_fights_whom_and_how() {
    let scenario = doom("surprise = 'foes'", "tactics = { effect = 'brutal', repeat = false }", "count = 2");
    assert_eq!(
        scenario.description(),
        "knight against 2 × bandit, with surprise for the foes. Tactics for knight: target the weakest, \
         attack only once, declare the brutal effect, risk Doom at d6 or more and take the better defence. \
         For bandit: target at random."
    );
    assert_eq!(
        pool("", "", "").description(),
        "knight against bandit. Tactics for knight and bandit: target the weakest, strike and dodge."
    );
    assert_eq!(
        parse("system = 'usage'\nusage = { die = 'd6', chain = ['d6', 'd4'] }").description(),
        "This is a usage die, used until it is depleted. It starts at d6, follows the chain d6 → d4, \
         steps down on 2 or less and is rolled at each use."
    );
    let day = parse(DAY).description();
    assert!(day.contains("3 × bandit") && day.contains("over a day: fight, test, rest, fight."), "{day}");
}

#[test]
fn pool_names_its_dice_until_the_scenario_chooses_them() {
    assert!(pool("", "", "").assumptions()[0].contains("d10 for each point, succeeding on 6+"));
    assert!(pool("rules.die = 6", "", "").assumptions()[0].contains("d6 for each point, succeeding on 4+"));
    assert!(pool("rules = { die = 6, ladder.normal = 5 }", "", "").assumptions().is_empty());
    assert!(doom("", "", "").assumptions().is_empty());
}

#[test]
fn every_built_in_creature_loads_under_both_its_names_and_is_credited() {
    for (system, combat) in SYSTEMS.iter().filter_map(|system| Some((system, system.combat.as_ref()?))) {
        for creature in doomdie::scenario::Library::of(system).creatures.all() {
            let like = |name: &str| parse(&duel_text(system.name, "", "", &format!("like = {name:?}")));
            assert_eq!(like(&creature.name).resolved(), like(&creature.also[0]).resolved());
            assert!(like(&creature.name).assumptions().contains(&combat.library_note.to_owned()));
        }
    }
}

#[test]
fn a_recorded_run_loads_as_the_scenarios_that_it_ran() {
    let files = ["doom-bestiary", "doom-poison", "pool-party", "usage-doom-day"];
    let mut all =
        files.map(|name| Scenario::load(in_project(&format!("scenarios/{name}.toml"))).unwrap()).to_vec();
    all.push(parse(DAY));
    let runs: Vec<_> = all
        .iter()
        .map(|it| json!({ "name": it.name(), "scenario": it.resolved(), "method": "exact" }))
        .collect();
    let record = |format| json!({ "format": format, "version": "0.1.0", "runs": runs }).to_string();
    let folder = folder([("run.json", record(1)), ("later.json", record(3))]);
    let loaded = Scenario::load_all(folder.path().join("run.json")).unwrap();
    assert_eq!(loaded.len(), all.len());
    for (loaded, original) in loaded.iter().zip(&all) {
        assert_eq!((loaded.name(), loaded.resolved()), (original.name(), original.resolved()));
        assert_eq!(parse(&loaded.to_toml(None).unwrap()).resolved(), original.resolved());
    }
    assert_refused(Scenario::load(folder.path().join("run.json")), &["5 runs"]);
    assert_refused(Scenario::load_all(folder.path().join("later.json")), &["format", "update"]);
}

#[test]
fn a_record_is_repeated_only_as_it_stands() {
    let scenario = doom("seed = 5", "", "");
    let load = |version: &str, seed: u64| {
        let run = json!({ "name": "duel", "seed": seed, "trials": 1e6, "scenario": scenario.resolved() });
        let record = json!({ "format": 1.0, "version": version, "runs": [run] }).to_string();
        Scenario::load(folder([("run.json", record)]).path().join("run.json"))
    };
    assert!(load(env!("CARGO_PKG_VERSION"), 5).unwrap().warnings().is_empty());
    assert!(load("0.0.1", 5).unwrap().warnings()[0].contains("version `0.0.1`"));
    assert_refused(load("0.0.1", 6), &["`seed` 6", "has 5"]);
}
