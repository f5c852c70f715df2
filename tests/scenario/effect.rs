//! What was written takes effect, or is refused.

use crate::{DAY, assert_refused, assert_text_refused, at, doom, duel_text, load, parse, pool};
use doomdie::analysis::{Method, Options, run};
use doomdie::rules::{Key, SYSTEMS};
use doomdie::scenario::{Scenario, Side};

fn win(scenario: &Scenario) -> f64 {
    let options = Options { method: Method::Exact, ..Options::default() };
    run(scenario, false, &options).unwrap().measure("win").unwrap().estimate.value
}

#[test]
fn a_plus_is_refused_where_it_could_mean_an_increase() {
    for line in ["dex = '+1'", "dex = +1", "hp = '+5'", "like = 'bandit'\narmor = '+1'"] {
        assert_text_refused(&duel_text("pool", "", line, "armor = 2"), &["increase"]);
    }
    assert_text_refused(&duel_text("doom", "", "damage = '+2'", ""), &["increase"]);
    assert_refused(doom("", "armor = 2", "").set("heroes.knight.armor", "+1"), &["increase"]);
    let plain = doom("", "armor = '+1'\nbonus = '+2'", "");
    assert_eq!([at(&plain, "heroes.knight.armor"), at(&plain, "heroes.knight.bonus")], [1, 2]);
}

#[test]
fn an_unarmed_sheet_deals_its_own_damage_and_bonus() {
    let fists = |lines: &str| win(&doom("", &format!("weapon = 'unarmed'\n{lines}"), "level = 2"));
    assert_eq!(fists("damage = 'd12'\nbonus = 5"), fists("unarmed = 'd12+5'"));
    assert!(fists("damage = 'd12'") > fists("") + 0.05);
    let pugilist = |bonus| win(&pool("", &format!("weapon = 'unarmed'\nhp = 4\nbonus = {bonus}"), "hp = 8"));
    assert!(pugilist(5) > pugilist(0) + 0.01);
}

#[test]
fn whoever_is_disarmed_later_loses_the_damage_of_the_weapon() {
    let armed = "damage = 'd12'\nbonus = 5";
    let text = duel_text("doom", "", armed, "");
    let by_path = parse(&text).set("heroes.knight.weapon", "unarmed").unwrap();
    let by_like = doom("", &format!("like = 'a'\nweapon = 'unarmed'\n[heroes.a]\n{armed}"), "");
    let by_file =
        load(&[("a.toml", "include = 'b.toml'\nheroes.knight.weapon = 'unarmed'"), ("b.toml", &text)]);
    for scenario in [&by_path, &parse(&by_path.to_toml(None).unwrap()), &by_like, &by_file.unwrap()] {
        assert_eq!(at(scenario, "heroes.knight.damage"), "d4");
        assert_eq!(at(scenario, "heroes.knight.bonus"), 0);
    }
    let both = parse(&text).set_all([("heroes.knight.bonus", "2"), ("heroes.knight.weapon", "unarmed")]);
    assert_eq!(at(&both.unwrap(), "heroes.knight.bonus"), 2);
}

#[test]
fn a_count_that_a_day_contradicts_is_refused() {
    let with_count = |count: u8| DAY.replace("[foes.wolf]", &format!("count = {count}\n[foes.wolf]"));
    assert_text_refused(&with_count(5), &["test:6:9", "steps.1.fight.bandit"]);
    assert_eq!(parse(&with_count(2)).resolved(), parse(DAY).resolved());
    assert_refused(parse(DAY).set("foes.bandit.count", "1"), &["steps.1.fight.bandit"]);
    let day = "include = 'b.toml'\nsteps = [{ fight = { bandit = 2 } }]";
    let day = load(&[("a.toml", day), ("b.toml", &duel_text("doom", "", "", "count = 5"))]).unwrap();
    assert!(day.description().contains("2 × bandit"));
}

#[test]
fn a_change_must_reach_somebody_who_plays() {
    let day =
        parse(&DAY.replace("[foes.wolf]", "like = 'model'\nhp = 3\n[foes.wolf]\n[foes.model]\n[foes.bear]"));
    assert!(matches!(&day.warnings()[..], [only] if only.contains("no step fights `bear`")));
    assert_refused(day.check_reach(["foes.bear.level"]), &["`bear` is in no fight", "steps.N.fight.bear"]);
    assert_refused(day.check_reach(["foes.model.hp"]), &["`model` is in no fight"]);
    day.check_reach(["foes.bear.level", "steps.1.fight.bear"]).unwrap();
    day.check_reach(["foes.*.level", "foes.model.level", "range"]).unwrap();
    assert_refused(day.set("steps.1.range", "far").unwrap().check_reach(["range"]), &["steps.*.range"]);
    let variant = "variants.v.set = { 'foes.bear.hp' = 1 }";
    assert_text_refused(&duel_text("doom", variant, "", "[foes.bear]\ncount = 0"), &["variant", "no fight"]);
    assert_refused(day.check_reach(["heroes.*.raises"]), &["do not advance"]);
    assert_refused(day.check_reach(["encounters.hard"]), &["doomdie encounters"]);
    let reserve = doom("", "", "[foes.bear]\ncount = 0");
    assert_refused(reserve.check_reach(["foes.bear.hp"]), &["foes.bear.count"]);
    reserve.check_reach(["foes.bear.hp", "foes.bear.count"]).unwrap();
}

#[test]
fn a_later_file_changes_a_combatant_under_any_spelling_of_its_name() {
    let party = duel_text("doom", "", "str = 13", "");
    let one = load(&[("a.toml", "include = 'b.toml'\nheroes.Knight.armor = 1"), ("b.toml", &party)]).unwrap();
    assert_eq!(one.combatants(Side::Heroes), ["knight"]);
    assert_eq!([at(&one, "heroes.knight.str"), at(&one, "heroes.knight.armor")], [13, 1]);
    let rewritten = one.set("heroes.knight.armor", "2").unwrap().to_toml(None).unwrap();
    assert_eq!(rewritten.trim(), "include = 'b.toml'\nheroes.Knight.armor = 2");
    assert_text_refused(&duel_text("doom", "", "[heroes.Knight]", ""), &["`knight` and `Knight`"]);
}

#[test]
fn a_pools_die_may_be_written_as_a_die() {
    assert_eq!(pool("reglas.dado = 'd6'", "", "").resolved(), pool("rules.die = 6", "", "").resolved());
    assert_eq!(pool("", "", "").values("rules.die", "d6..d10").unwrap(), ["6", "8", "10"]);
}

#[test]
fn every_key_has_another_spelling_unless_spanish_has_the_same() {
    fn check(keys: &[Key]) {
        for key in keys {
            assert!(
                !key.spellings.is_empty()
                    || ["normal", "aura"].contains(&key.name)
                    || key.name.parse::<u32>().is_ok(),
                "`{}` has no Spanish spelling",
                key.name
            );
            check(key.children());
        }
    }
    for system in SYSTEMS {
        check(system.keys);
        if let Some(combat) = &system.combat {
            [combat.hero, combat.foe].iter().chain(combat.steps).for_each(|keys| check(keys));
        }
    }
}
