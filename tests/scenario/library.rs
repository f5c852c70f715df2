//! The built-in creatures and traits, and their copies.

use crate::{assert_refused, assert_text_refused, doom, duel_text, load, parse};
use doomdie::rules::SYSTEMS;
use doomdie::scenario::{BuiltIn, Library, Scenario};

fn chapter(name: &str) -> Vec<&'static BuiltIn> {
    Library::of(Library::system_named("doom").unwrap()).all().filter(|item| item.chapter == name).collect()
}

#[test]
fn the_srd_is_there_and_most_of_it_is_whole() {
    for (name, all, whole) in [("creatures", 46, 40), ("backgrounds", 26, 15), ("gifts", 15, 10)] {
        let entries = chapter(name);
        assert_eq!(entries.len(), all);
        assert!(entries.iter().filter(|item| item.text("left_out").is_none()).count() >= whole);
    }
}

#[test]
fn the_names_of_the_first_release_still_work() {
    let names = "peasant, campesino, mercenary archer, arquero mercenario, hired blade, espada de alquiler, \
        giant spider, araña gigante, giant scorpion, escorpión gigante, giant bear, oso gigante, mercenary captain, \
        capitán mercenario, giant wolf, lobo gigante, blade golem, gólem de cuchillas, necromancer, nigromante, dragon, dragón";
    let levels = [1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 10].into_iter().flat_map(|level| [level; 2]);
    for (name, level) in names.split(", ").zip(levels) {
        assert_eq!(doom("", "", &format!("like = '{name}'")).resolved()["foes"]["bandit"]["level"], level);
    }
}

#[test]
fn a_pasted_creature_is_the_same_as_one_that_is_like_it() {
    for system in SYSTEMS {
        let with = |foes: &str| parse(&format!("system = '{}'\n[heroes.knight]\n{foes}", system.name));
        for BuiltIn { name, .. } in Library::of(system).creatures.all() {
            let (pasted, like) = (
                with(&Library::excerpt(system, &[name]).unwrap()),
                with(&format!("[foes.{name:?}]\nlike = {name:?}")),
            );
            assert_eq!(pasted.resolved(), like.resolved(), "{name}");
            assert_eq!(pasted.unheld_traits([]), Vec::<String>::new());
        }
    }
}

#[test]
fn every_trait_suits_somebody_and_its_copy_is_the_same() {
    for system in SYSTEMS {
        for BuiltIn { name, .. } in Library::of(system).traits.all() {
            let copy = Library::excerpt(system, &[format!("traits.{name}")]).unwrap();
            let (with, gives) = (format!("with = [{name:?}]"), format!("actions.give.inflicts = {name:?}"));
            let beside_runes = format!("with = ['brutal runic weapon', {name:?}]");
            let holders = [(&*with, ""), ("", &*with), (&*gives, ""), ("", &*gives), (&*beside_runes, "")];
            let mut texts = holders.into_iter().map(|(hero, foe)| duel_text(system.name, "", hero, foe));
            let text = texts.find(|text| Scenario::parse(text, "test").is_ok()).expect(name);
            assert_eq!(parse(&format!("{text}{copy}")).resolved(), parse(&text).resolved(), "{name}");
        }
    }
}

#[test]
fn a_trait_under_the_spanish_name_of_a_built_in_one_replaces_it() {
    let own = doom("traits.paralizado.add.armor = 1", "", "like = 'giant spider'");
    let traits = &own.resolved()["traits"];
    assert!(traits["paralysed"].is_null() && own.unheld_traits([]).is_empty());
    assert!(own.assumptions().join(" ").contains("paralizado replaces the built-in one"));
    let both = doom(
        "traits.paralizado.add.armor = 1\ntraits.paralysed.cannot_act = true",
        "",
        "like = 'giant spider'",
    );
    assert!(both.resolved()["traits"]["paralizado"]["also"].is_null());
}

#[test]
fn a_name_that_two_share_means_the_creature() {
    let excerpt = |name| Library::excerpt(Library::system_named("doom").unwrap(), &[name]);
    assert!(excerpt("Chamán").unwrap().starts_with("[foes.shaman]"));
    assert!(excerpt("traits.shaman").unwrap().starts_with("[traits.shaman]"));
    assert_refused(excerpt("giant spidr"), &["did you mean `giant spider`"]);
}

#[test]
fn a_result_names_what_is_left_out() {
    let assumptions = doom("", "with = ['surgeon']", "like = 'archimandrite'").assumptions().join(" ");
    assert!(
        assumptions.contains("Left out of bandit: meat shields")
            && assumptions.contains("Left out of surgeon")
    );
}

#[test]
fn a_weapon_s_key_that_no_action_reads_is_refused() {
    let bite = "actions.bite.damage = 3";
    for (hero, foe, path) in [
        ("", format!("{bite}\ndamage = 9"), "foes.bandit.damage"),
        ("", format!("{bite}\nongoing = 'd4'"), "foes.bandit.ongoing"),
        ("actions.bite.damage = 3\nbonus = 1", String::new(), "heroes.knight.bonus"),
    ] {
        assert_text_refused(&duel_text("doom", "", hero, &foe), &[path, "has no effect", "`bite`"]);
    }
    assert_refused(doom("", "", bite).set("foes.bandit.damage", "9"), &["has no effect"]);
    for limit in ["uses = 2", "chance = 0.5", "when = 'round = 1'"] {
        doom("", "", &format!("{bite}\nactions.bite.{limit}\ndamage = 9"));
    }
    doom("", "", &format!("{bite}\nactions.bite.reach = 'close'\nweapon = 'ranged'\ndamage = 9"));
}

#[test]
fn every_creature_takes_a_damage_and_an_ongoing_die_of_the_designer_s() {
    for creature in chapter("creatures") {
        doom("", "", &format!("like = {:?}\ndamage = 77\nongoing = 'd12'", creature.name));
    }
}

#[test]
fn a_trait_that_nobody_can_come_to_have_is_mentioned() {
    let scenario =
        doom("traits.axe.bonus = 1\ntraits.dazed.cannot_act = true", "", "actions.hit.inflicts = 'dazed'");
    assert!(
        matches!(&scenario.unheld_traits([])[..], [only] if only.contains("test:2:") && only.contains("`axe`"))
    );
    assert!(scenario.unheld_traits(["heroes.knight.with"]).is_empty());
    let main = duel_text("doom", "include = 'arms.toml'\nroster = 'foes.csv'\ntraits.big.armor = 1", "", "");
    let shared = load(&[
        ("main.toml", &main),
        ("arms.toml", "traits.axe.bonus = 1"),
        ("foes.csv", "name,with\nogre,big"),
    ]);
    assert!(shared.unwrap().unheld_traits([]).is_empty());
}

#[test]
fn a_change_that_a_built_in_trait_would_undo_is_refused() {
    let boar =
        |change| duel_text("doom", "", "", &format!("like = 'giant boar'\nactions.relentless.{change}"));
    assert_text_refused(&boar("chance = 0.5"), &["test:7:", "the built-in trait `relentless` replaces it"]);
    parse(&boar("uses = 1"));
}
