//! Writing traits and actions, and their mistakes.

use super::*;

const SPIDER: &str = "
[foes.bandit.actions.web]
uses = 1
inflicts = 'webbed'
[foes.bandit.actions.bite]
damage = 3
[traits.webbed]
cannot_act = true
";

fn spider() -> Scenario {
    doom("", "", SPIDER)
}

#[test]
fn a_refusal_of_a_key_that_was_left_out_points_at_its_action() {
    let ooze = "level = 3\nactions.split = { on = 'hurt', summons = 'peasant' }";
    crate::assert_text_refused(&crate::duel_text("doom", "", "", ooze), &["test:7:", "`split`"]);
}

#[test]
fn derived_defaults_follow_only_the_traits_that_always_hold() {
    let traits = "traits.tough.add.con = 3\ntraits.wild = { when = 'round = 1', add.con = 5 }";
    assert_eq!(at(&doom(traits, "with = ['tough', 'wild']", ""), "heroes.knight.hp"), 13);
}

#[test]
fn a_resolved_scenario_means_the_same_when_it_is_read_again() {
    let scenario = doom("traits.tough.add = { con = 3, hp = 1 }", "with = 'tough'", SPIDER);
    let record =
        serde_json::json!({ "format": 2, "runs": [{ "name": "test", "scenario": scenario.resolved() }] });
    let again = load(&[("run.json", &record.to_string())]).unwrap();
    assert_eq!(again.resolved(), scenario.resolved());
}

#[test]
fn every_value_has_a_path_and_is_written_back() {
    let changed = spider()
        .set_all([("enemigos.bandit.acciones.BITE.daño", "d6"), ("traits.webbed.add.dex", "-2")])
        .unwrap();
    assert_eq!(at(&changed, "foes.bandit.actions.bite.damage"), "d6");
    let paths: Vec<_> = changed.settings().into_iter().map(|setting| setting.path).collect();
    for path in ["foes.bandit.actions.web.uses", "traits.webbed.add.dex", "traits.webbed.cannot_act"] {
        assert!(paths.iter().any(|own| own == path), "{path}");
    }
    assert_eq!(parse(&changed.to_toml(None).unwrap()).resolved(), changed.resolved());
    assert_eq!(changed.find("foes.bandit.actions.bite.chance").unwrap()[0].text(), "1.0");
}

#[test]
fn a_star_changes_an_action_only_in_those_who_have_it() {
    let two = doom("", "", &format!("{SPIDER}[foes.wolf]")).set("foes.*.actions.bite.damage", "9").unwrap();
    assert!(two.resolved()["foes"]["wolf"].get("actions").is_none());
}

#[test]
fn spanish_says_the_same() {
    let spanish =
        "[foes.bandit.acciones.web]\nusos = 1\ninflige = 'Webbed'\n[foes.bandit.acciones.bite]\ndaño = 3
                   [rasgos.webbed]\nno_actúa = 'sí'";
    assert_eq!(doom("", "", spanish).resolved(), spider().resolved());
}

#[test]
fn traits_are_shared_by_include_and_named_in_a_roster() {
    let scenario = load(&[
        ("main.toml", "include = 'traits.toml'\nroster = 'r.csv'\nheroes.a = {}\nfoes.b.like = 'ogre'"),
        ("traits.toml", "system = 'doom'\ntraits.huge.add.level = 2\ntraits.'club +1'.add.damage = 1"),
        ("r.csv", "Name,Level,Traits,actions.stomp.damage\nogre,2,\"huge, club +1\",d8"),
    ])
    .unwrap();
    assert_eq!(at(&scenario, "foes.b.with"), &serde_json::json!(["huge", "club +1"]));
    assert_eq!(at(&scenario, "foes.b.hp"), 20);
    assert_eq!(at(&scenario, "foes.b.actions.stomp.damage"), "d8");
}

#[test]
fn a_roster_with_traits_in_prose_still_opens() {
    let files = [
        ("main.toml", "system = 'doom'\nroster = 'r.csv'\nheroes.a = {}\nfoes.b.like = 'ogre'"),
        ("r.csv", "Name,Level,Traits,Actions,Aura\nogre,2,smells bad,hits things,fear"),
    ];
    assert_eq!(at(&load(&files).unwrap(), "foes.b.level"), 2);
}

#[test]
fn a_summoned_creature_needs_no_table_and_comes_along_to_a_duel() {
    let scenario =
        doom("", "", "actions.call.summons = 'peasant'\nactions.more.summons = 'Imp'\n[foes.imp]\ncount = 0");
    let duel = scenario.duel("knight", doomdie::scenario::Opponent::Foe("bandit")).unwrap();
    for scenario in [scenario, duel] {
        assert_eq!([at(&scenario, "foes.peasant.count"), at(&scenario, "foes.imp.count")], [0, 0]);
    }
}

#[test]
fn a_result_names_what_is_left_out_of_those_who_take_part() {
    let scenario = doom("", "", "left_out = 'its flight'\n[foes.imp]\ncount = 0\nleft_out = 'its wit'");
    assert_eq!(scenario.assumptions(), ["Left out of bandit: its flight."]);
}

#[test]
fn a_mistake_gets_its_line_and_a_likely_fix() {
    let action =
        |keys: &str| duel_text("doom", "traits.webbed = {}", "", &format!("[foes.bandit.actions.a]\n{keys}"));
    for (keys, words) in [
        ("damage = 1\nwhen = 'target.webed'", &[":8:", "did you mean `webbed`"][..]),
        ("damage = 1\nwhen = 'hp < 5 && round = 1'", &[":8:", "write `and`"]),
        ("damage = 1\nwhen = 'hp < 5 and hp > 9'", &[":8:", "can never be true"]),
        ("inflicts = 'webed'", &[":7:", "did you mean `webbed`"]),
        ("damag = 1", &[":7:", "an action", "did you mean `damage`"]),
        ("damage = 'd6 + levle'", &[":7:", "did you mean `level`"]),
        ("damage = '2 * weapon'", &[":7:", "put `weapon` first"]),
        ("uses = 1", &[":7:", "does nothing"]),
        ("", &[":6:", "is empty"]),
        ("damage = 1\nlasts = 2", &[":8:", "add `inflicts`"]),
        ("damage = 1\ncost = 'doom'", &[":8:", "no Doom"]),
        ("damage = 1\n[foes.bandit.actions.b]\ndamage = 2", &[":9:", "can never be taken", "random"]),
        ("summons = 'bandit'", &["summons too"]),
        ("summons = 'peasent'", &[":7:", "did you mean `peasant`"]),
        ("summons = 'peasant'\nnumber = 100\nuses = 3", &["the limit is 200"]),
    ] {
        assert_text_refused(&action(keys), words);
    }
    let with = |keys: &str| duel_text("doom", &format!("[traits.t]\n{keys}"), "", "with = 't'");
    for (keys, words) in [
        ("count = 2", &[":3:", "not a key of a trait"][..]),
        ("when = 'round = 1'\nhp = 5", &[":4:", "always holds"]),
        ("str = 5", &[":3:", "a foe has no `str`"]),
        ("tactics.effect = 'brutal'", &[":3:", "a foe has no `effect`"]),
        ("weapon = 'two-handed'", &[":3:", "a foe has no `weapon` of"]),
        ("until = 'str'", &[":3:", "inflict it"]),
        ("resists = 'blaed'", &[":3:", "did you mean `blade`"]),
        ("when = 'round = 1'\nactions.a.uses = 1", &[":4:", "does nothing"]),
    ] {
        assert_text_refused(&with(keys), words);
    }
    assert_refused(spider().set("foes.bandit.actions.bitte.damage", "1"), &["did you mean `bite`"]);
    assert_refused(spider().set("traits.webed.armor", "1"), &["did you mean `webbed`"]);
}

#[test]
fn a_change_that_no_fight_would_read_is_refused() {
    let scenario = doom("traits.axe.damage = 'd8'\ntraits.bow.weapon = 'ranged'", "with = 'axe'", "");
    assert_refused(scenario.check_reach(["heroes.knight.damage"]), &["change `traits.axe.damage`"]);
    assert_refused(scenario.check_reach(["traits.bow.bonus"]), &["nobody"]);
    assert!(scenario.check_reach(["traits.bow.bonus", "heroes.knight.with", "traits.axe.bonus"]).is_ok());
}

#[test]
fn a_named_step_keeps_its_paths_and_promises_when_another_is_inserted() {
    let day = |first: &str| {
        format!(
            "system = 'doom'\nheroes.a = {{}}\nfoes.b = {{}}\nsteps = [{first}{{ name = 'lair', fight.b = 1 }}]"
        )
    };
    for first in ["", "{ rest = 'short' }, "] {
        let scenario = parse(&format!("{}\nexpect.steps.lair.win.min = 0.1", day(first)));
        assert_eq!(scenario.find("steps.lair.fight.b").unwrap()[0].path, "steps.lair.fight.b");
        assert!(scenario.game().unwrap().metric("steps.lair.killed").is_ok());
    }
    assert_text_refused(&day("{ name = 'Lair', rest = 'short' }, "), &["also called"]);
    assert_text_refused(&day("{ name = '2', rest = 'short' }, "), &["cannot be a number"]);
}
