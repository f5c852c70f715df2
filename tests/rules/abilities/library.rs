//! The built-in creatures and traits, against the SRD's figures.

use super::*;

/// Ana, who never acts and has 10 in everything, meets one creature of her own level for a round.
fn meets(creature: &str, lines: &str) -> Table {
    let cast = format!(
        "system = 'doom'\nmax_rounds = 1\nrules.threat_per_level = 0\nrules.doom_step_on = 0
         heroes.ana = {{ hp = 100, cannot_act = true }}\nfoes.orc.like = '{creature}'"
    );
    written(&cast, lines)
}

/// The chance that a test against 10 fails.
const FAILS: f64 = 11.0 / 20.0;

#[test]
fn a_shield_is_no_help_against_what_can_only_be_dodged() {
    for (creature, action, damage) in
        [("giant scorpion", "sting", 5.0), ("giant spider", "venomous bite", 3.0)]
    {
        meets(creature, "ana.shield = true\nana.str = 18")
            .solve()
            .gives(&format!("orc.actions.{action}.damage_dealt"), 0.5 * FAILS * damage);
    }
    meets("giant crocodile", "ana.shield = true").solve().gives("damage_taken", FAILS * FAILS * 8.0);
}

#[test]
fn a_creature_picks_evenly_among_the_actions_that_would_do_something() {
    // It is unhurt, so it does not regenerate.
    meets("house golem", "").solve().gives("damage_taken", FAILS * (10.0 + 8.0) / 2.0);
    // The tendrils deal nothing, and the others ignore armour.
    meets("shadow knight", "ana.armor = 3").solve().gives("damage_taken", FAILS * (10.0 + 5.0) / 3.0);
}

#[test]
fn a_sheet_s_own_damage_and_ongoing_die_replace_the_creature_s() {
    let table = meets("giant spider", "orc.damage = 9\norc.ongoing = d8\norc.actions.web.uses = 0");
    table.play(&[LATE, FAIL, 8]).gives("damage_taken", 17);
}

#[test]
fn snake_blood_stops_the_poison_and_not_the_bite() {
    meets("giant spider", "ana.with = snake blood").play(&[LATE, 1, FAIL]).gives("damage_taken", 3);
}

#[test]
fn acid_eats_armour_or_else_flesh() {
    meets("aberration", "").play(&[EARLY, HOLDS, 1, FAIL]).gives("damage_taken", 10);
    meets("aberration", "ana.armor = 1")
        .play(&[EARLY, HOLDS, 1, FAIL])
        .gives("damage_taken", 0)
        .says("loses a point");
}

#[test]
fn a_hug_does_harm_each_turn_until_a_test_is_passed() {
    let table = meets("giant bear", "max_rounds = 2");
    table.play(&[LATE, 2, FAIL, FAIL, PASS, PASS]).gives("damage_taken", 14).says("ana is rid of hugged");
}

#[test]
fn a_hug_does_no_more_harm_once_the_bear_is_dead() {
    let table = doom(
        "orc.like = giant bear\norc.hp = 1\nimp.count = 1\nimp.attacks = 0\nbea.count = 1\nrules.threat_per_level = 0\nmax_rounds = 2\nana.cannot_act = true\nsurprise = none",
    );
    // Ana is early and Bea late, so the bear hugs Ana and dies before her next turn.
    table.play(&[EARLY, LATE, 2, FAIL, PASS, 1, FAIL]).gives("damage_taken", 0).says("ana is rid of hugged");
}

#[test]
fn help_comes_in_as_many_turns_as_the_die_shows() {
    let table = meets("chief", "max_rounds = 3\norc.actions.crush.uses = 0\norc.actions.fury.uses = 0");
    // The call, a 2 for the wait, the chief's blow; then one vulture, and both attack.
    table.play(&[EARLY, 2, PASS, 1, PASS, PASS]).says("vulture 1 joins the fight");
}

#[test]
fn a_captain_s_mercenaries_hurt_even_when_parried() {
    meets("hired blade", "orc.actions.warband.uses = 0\norc.with = led by a captain")
        .play(&[EARLY, PASS])
        .gives("damage_taken", 1);
}

#[test]
fn a_berserker_adds_a_d6_whose_one_ends_the_rage() {
    // With 11 in str, 9 faces hit and one more is critical. The second turn has the d6 unless a hit showed a 1.
    let (hit, plain) = (0.5, 0.5 * 3.5 + 0.05 * 6.0);
    let table = striker("ana.with = berserker\nmax_rounds = 2\nrules.doom_step_on = 0");
    table.solve().gives("damage_dealt", 2.0 * plain + hit * 3.5 * (2.0 - hit / 6.0));
}

#[test]
fn a_vicious_hero_deals_a_d8_armed_and_a_d6_unarmed() {
    for (weapon, highest) in [("one-handed", 8), ("unarmed", 6)] {
        striker(&format!("ana.with = vicious\nana.weapon = {weapon}"))
            .play(&[EARLY, CRITICAL, 1])
            .gives("damage_dealt", 1 + highest);
    }
}

#[test]
fn duels_agree_with_a_separate_simulation_of_the_stat_blocks() {
    // Each figure is of 150,000 fights, so its standard error is at most 0.0013.
    for (creature, level, win) in [
        ("giant spider", 3, 0.4780),
        ("giant scorpion", 4, 0.3070),
        ("giant bear", 4, 0.4563),
        ("giant boar", 5, 0.2835),
        ("blade golem", 5, 0.2674),
    ] {
        let hero = format!("heroes.ana = {{ level = {level}, str = 14, dex = 12, con = 13, armor = 1 }}");
        let duel = written(&format!("system = 'doom'\n{hero}\nfoes.orc.like = '{creature}'"), "");
        assert!((duel.solve().value("win") - win).abs() < 0.004, "{creature}");
    }
}

#[test]
fn claws_are_no_weapon_to_ruin() {
    let table = striker("ana.with = demon of ruin\norc.weapon = natural");
    table.play(&[EARLY, FAIL]).says("ana leaves demon of ruin unused");
}

#[test]
fn the_relentless_get_up_one_time_in_three() {
    let table = striker("orc.with = relentless\norc.hp = 1");
    table.play(&[EARLY, PASS, 1, 3]).gives("win", 0);
    table.play(&[EARLY, PASS, 1, 2]).gives("win", 1).says("its chance did not come up");
}
