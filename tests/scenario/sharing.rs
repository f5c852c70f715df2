//! `include`, `like`, and duels taken out of a scenario.

use crate::{
    DAY, assert_refused, assert_text_refused, at, doom, duel_text, folder, in_project, load, parse, pool,
};
use doomdie::analysis::check::Suite;
use doomdie::scenario::{Opponent, Scenario, Side};
use serde_json::json;

#[test]
fn includes_merge_first_and_later_keys_win() {
    let scenario = load(&[
        (
            "fights/a.toml",
            "heroes.knight.armour = 3\nheroes.page = {}\nfoes.rat = {}\ninclude = \
                           ['../party.toml', '../rules.toml']",
        ),
        (
            "party.toml",
            "system = 'doom'\nseed = 2\n[heroes.knight]\nstr = 13\narmor = 1\ntactics.repeat = false",
        ),
        ("rules.toml", "seed = 3\nheroes.knight.tactics.effect = 'pin'"),
    ])
    .unwrap();
    let knight = at(&scenario, "heroes.knight");
    assert_eq!([&knight["str"], &knight["armor"]], [13, 3]);
    assert_eq!([&knight["tactics"]["repeat"], &knight["tactics"]["effect"]], [&json!(false), &json!("pin")]);
    assert_eq!((scenario.name(), scenario.seed(), scenario.files().len()), ("a", 3, 3));
    assert_eq!(scenario.combatants(Side::Heroes), ["knight", "page"]);
    // The files are gone by now, so this reads none of them.
    assert_eq!(at(&scenario.set("seed", "4").unwrap(), "heroes.knight.str"), 13);
}

#[test]
fn a_mistake_in_an_included_file_is_placed_there() {
    let main = duel_text("doom", "include = 'b.toml'", "", "");
    let refuse = |other, words| assert_refused(load(&[("a.toml", &main), ("b.toml", other)]), words);
    refuse("\nheroes.knight.str = 0", &["b.toml:2:21"]);
    refuse("include = './a.toml'", &["b.toml:1:11", "cycle"]);
    refuse("include = 'c.toml'", &["b.toml:1:11", "cannot read"]);
    refuse("system = 'pool'", &["one system"]);
    assert_text_refused(&main, &["saved in a file"]);
}

#[test]
fn only_a_file_that_is_included_and_incomplete_is_a_fragment() {
    let files = [
        ("party.toml", "system = 'doom'\n[heroes.a]"),
        ("rules.toml", "rules.actions = 1"),
        ("base.toml", "include = ['party.toml', 'rules.toml']\n[foes.b]\nlevel = 0"),
        ("harder.toml", "include = 'base.toml'\nfoes.b.level = 3"),
        ("stray.toml", "sytem = 'doom'"),
    ];
    let folder = folder(files);
    let paths = files.map(|(name, _)| folder.path().join(name));
    assert_eq!(Vec::from_iter(Suite::load(&paths, None).cases.into_iter().map(|case| case.file)), paths[2..]);
}

#[test]
fn like_copies_what_is_written_except_the_count() {
    let foes = "count = 3\nlike = 'Hired Blade'\narmor = 1\n[foes.chief]\nlike = 'bandit'\nlevel = 5";
    let scenario = doom("", "", foes).set("foes.bandit.armor", "2").unwrap();
    let chief = at(&scenario, "foes.chief");
    assert_eq!([&chief["count"], &chief["hp"], &chief["armor"]], [1, 25, 2]);
    assert_eq!(chief["damage"], "6");
    assert_eq!(at(&scenario.set("foes.bandit.like", "dragon").unwrap(), "foes.chief.ongoing"), "d4");
    assert_eq!(at(&scenario.set("foes.bandit.like", "none").unwrap(), "foes.chief.damage"), "8");
}

#[test]
fn a_foe_named_after_a_creature_may_be_like_it() {
    assert_eq!(at(&doom("", "", "[foes.dragon]\nlike = 'dragon'"), "foes.dragon.level"), 10);
}

#[test]
fn like_crosses_sides_only_where_the_keys_fit() {
    let mirror = pool("", "agi = 14", "like = 'knight'");
    assert_eq!(at(&mirror, "foes.bandit.agi"), 14);
    assert_text_refused(
        &duel_text("doom", "", "str = 14", "like = 'knight'"),
        &["`str`", "not a key of a foe"],
    );
    assert_text_refused(&duel_text("doom", "", "like = 'bandit'", "level = 11"), &["test:4:8", "1 to 10"]);
}

#[test]
fn a_circle_of_likes_is_refused() {
    let error =
        Scenario::parse(&duel_text("pool", "", "like = 'bandit'", "like = 'knight'"), "test").unwrap_err();
    assert!(error.to_string().contains("knight → bandit → knight"), "{error}");
    assert_text_refused(&duel_text("doom", "", "", "like = 'bandit'"), &["no other combatant"]);
}

#[test]
fn a_duel_keeps_its_numbers_under_the_same_rules() {
    let day = parse(DAY).set_all([
        ("heroes.knight.count", "2"),
        ("foes.wolf.level", "3"),
        ("foes.bandit.like", "wolf"),
    ]);
    let duel = day.unwrap().duel("knight", Opponent::Foe("bandit")).unwrap();
    assert_eq!(
        duel.resolved(),
        doom("title = 'knight against bandit'\nrange = 'far'", "count = 2", "level = 3").resolved()
    );
}

#[test]
fn a_hero_can_duel_any_row_of_the_roster() {
    let scenario = Scenario::load(in_project("scenarios/doom-bestiary.toml")).unwrap();
    assert_eq!(scenario.roster()[..3], ["goblin", "goblin slinger", "wolf"]);
    let duel = scenario.duel("scout", Opponent::Row("Ogre")).unwrap();
    assert_eq!(at(&duel, "foes.ogre.damage"), "2d6");
    assert_eq!(
        parse(&duel.to_toml(None).unwrap()).set("title", duel.title()).unwrap().resolved(),
        duel.resolved()
    );
    assert_refused(scenario.duel("scout", Opponent::Row("oger")), &["did you mean `ogre`"]);
}

#[test]
fn a_level_over_a_like_that_pins_its_damage_gets_a_warning() {
    let blade = |more: &str| {
        let text =
            format!("system = 'doom'\nheroes.a.str = 9\n[foes.b]\nlike = 'hired blade'\nlevel = 8\n{more}");
        Scenario::parse(&text, "blade").unwrap()
    };
    let warnings = blade("").warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("blade:5:") && only.contains("foes.b.damage as 6")),
        "{warnings:?}"
    );
    assert_eq!(blade("damage = 11").warnings(), Vec::<String>::new());
    assert_eq!(
        blade("").cautions("foes.b.like"),
        ["foes.b.level is written down as 8, so it does not follow like."]
    );
}
