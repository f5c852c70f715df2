//! The Helpless table, hazards and rests.

use super::*;

/// Fells a hero who fails it.
const PIT: &str = "{ test = 'con', damage = 99 }";
const STR_THEN_DEX: &str = "{ test = 'str', damage = 1 }, { test = 'dex', damage = 1 }";
const SHORT: &str = "{ rest = 'short' }";
const LONG: &str = "{ rest = 'long' }";

/// Ana falls in a pit and bea does not; `faces` go on from ana's roll on the Helpless table.
fn after_a_fall(steps: &str, changes: &str, faces: &[u32]) -> crate::Outcome {
    day(&format!("{PIT}, {steps}"), &format!("bea.count=1 {changes}")).play(&[&[FAIL, PASS], faces].concat())
}

#[test]
fn a_helpless_survivor_gets_up_with_a_d4_and_a_scar_or_lost_item_changes_nothing() {
    for roll in [1, 2] {
        after_a_fall(STR_THEN_DEX, "", &[roll, 3, 9, PASS, 9, PASS])
            .gives("ana.hp_left", 3)
            .gives("killed", 0);
    }
}

#[test]
fn a_three_hinders_dex_tests_and_a_four_all_tests() {
    after_a_fall(STR_THEN_DEX, "", &[3, 4, PASS, PASS, PASS, FAIL, PASS]).gives("ana.hp_left", 3);
    after_a_fall(STR_THEN_DEX, "", &[4, 4, PASS, FAIL, PASS, PASS, FAIL, PASS]).gives("ana.hp_left", 2);
}

#[test]
fn a_long_rest_ends_a_hindrance_and_a_short_one_does_not() {
    after_a_fall(&format!("{LONG}, {STR_THEN_DEX}"), "", &[4, 1, PASS, PASS, PASS, PASS])
        .gives("hp_left", 40);
    after_a_fall(&format!("{SHORT}, {STR_THEN_DEX}"), "", &[3, 1, PASS, PASS, PASS, FAIL, PASS])
        .gives("ana.hp_left", 1 + 5 - 1);
}

#[test]
fn a_five_costs_a_point_of_str_or_dex_for_good() {
    let steps = format!("{LONG}, {STR_THEN_DEX}");
    for (coin, lost) in [(1, "str"), (2, "dex")] {
        after_a_fall(&steps, "", &[5, coin, 1, 9, PASS, 9, PASS])
            .says(&format!("ana tests {lost}: 9 is not under 9"))
            .gives("ana.hp_left", 19);
    }
}

#[test]
fn a_six_kills_and_the_rest_go_on() {
    after_a_fall(&format!("{LONG}, {STR_THEN_DEX}"), "", &[6, PASS, PASS])
        .gives("win", 1)
        .gives("ana.killed", 1)
        .gives("down", 1)
        .gives("hp_left", 20);
}

#[test]
fn one_in_six_of_the_helpless_die_unless_nobody_is_left_to_help() {
    let (both, one) = (0.55 * 0.55, 2.0 * 0.55 * 0.45);
    day(PIT, "bea.count=1").solve().gives("loss", both).gives("killed", both + one / 6.0);
    let spared = day(PIT, "bea.count=1 rules.defeat=spared").solve();
    spared.gives("loss", both).gives("killed", both * 11.0 / 36.0 + one / 6.0);
}

#[test]
fn the_helpless_table_s_numbers_are_house_rules() {
    after_a_fall(SHORT, "rules.helpless_dies_on=4", &[4]).gives("killed", 1);
    after_a_fall(SHORT, "rules.helpless_dies_on=7 rules.helpless_hp=8", &[6]).gives("ana.hp_left", 8 + 5);
    after_a_fall(SHORT, "rules.helpless_hp=0", &[1]).gives("ana.hp_left", 1 + 5);
}

#[test]
fn a_hazard_ignores_armour_and_rolls_damage_for_each_who_fails() {
    day("{ test = 'dex', damage = 'd6' }", "bea.count=2 heroes.*.armor=3")
        .play(&[FAIL, PASS, FUMBLE, STEPS, 2, 5])
        .gives("ana.damage_taken", 2)
        .gives("bea.1.damage_taken", 0)
        .gives("bea.2.damage_taken", 5)
        .gives("doom.d4", 1);
}

#[test]
fn each_attribute_can_be_tested() {
    for name in ["str", "dex", "con", "int", "wis", "cha"] {
        let hazard = day(&format!("{{ test = '{name}', damage = 1 }}"), &format!("ana.{name}=16"));
        hazard.solve().gives("damage_taken", 0.25);
    }
}

#[test]
fn a_group_test_passes_when_at_least_half_do() {
    let group = |changes| day("{ test = 'dex', group = true, damage = 3 }", changes);
    group("bea.count=1").play(&[FAIL, PASS]).gives("damage_taken", 0).says("with the help of the others");
    group("bea.count=2").play(&[FAIL, FAIL, PASS]).gives("damage_taken", 6);
    group("bea.count=1 rules.group_passes_at=1").play(&[FAIL, PASS]).gives("damage_taken", 3);
    let (none, one) = (0.55_f64.powi(3), 3.0 * 0.45 * 0.55 * 0.55);
    group("bea.count=2").solve().gives("damage_taken", 9.0 * none + 6.0 * one);
}

#[test]
fn the_dead_do_not_count_in_a_group_test() {
    day(&format!("{PIT}, {{ test = 'dex', group = true, damage = 3 }}"), "bea.count=2")
        .play(&[FAIL, PASS, PASS, 6, FAIL, PASS])
        .gives("bea.damage_taken", 0);
}

/// Ana loses 18 of 20 hit points and a rank of Doom before these steps.
fn battered(steps: &str, changes: &str) -> crate::Outcome {
    day(&format!("{{ test = 'dex', damage = 18 }}, {steps}"), changes).play(&[FUMBLE, STEPS])
}

#[test]
fn a_short_rest_restores_half_of_con_once_a_day_and_no_doom() {
    battered(&format!("{SHORT}, {SHORT}"), "ana.con=13")
        .gives("steps.2.hp_left", 2 + 6)
        .gives("steps.3.hp_left", 2 + 6)
        .gives("doom.d4", 1);
}

#[test]
fn a_long_rest_restores_everything_but_only_somewhere_safe() {
    battered(LONG, "ana.doom=d10").gives("hp_left", 20).gives("doom.d10", 1).gives("damage_taken", 18);
    battered(&format!("{{ rest = 'long', safe = false }}, {SHORT}"), "")
        .gives("hp_left", 7)
        .gives("doom.d4", 1);
}

#[test]
fn a_long_rest_starts_a_new_day_with_a_new_short_rest() {
    day(&format!("{SHORT}, {LONG}, {{ test = 'dex', damage = 9 }}, {SHORT}"), "")
        .play(&[FAIL])
        .gives("hp_left", 16);
}

#[test]
fn what_each_rest_restores_is_a_house_rule() {
    let twice = format!("{SHORT}, {SHORT}");
    battered(&twice, "rules.short_rests=2 rules.short_rest_hp=0.3").gives("hp_left", 2 + 3 + 3);
    battered(&twice, "rules.short_rests=0").gives("hp_left", 2);
    battered(SHORT, "rules.short_rest_doom=2").gives("doom.d6", 1);
    battered(LONG, "rules.long_rest_hp=0.5 rules.long_rest_doom=0").gives("hp_left", 12).gives("doom.d4", 1);
}

#[test]
fn a_broken_weapon_waits_for_a_long_rest() {
    let two_fights = |rest| {
        let steps = format!("{{ fight.orc = 1 }}, {rest}, {{ fight.orc = 1 }}");
        day(&steps, "orc.hp=1 ana.tactics.effect=sacrifice")
    };
    two_fights(SHORT).play(&[EARLY, PASS, HOLDS, 1, EARLY, PASS, 1]).gives("win", 1);
    two_fights(LONG).play(&[EARLY, PASS, HOLDS, 1, EARLY, PASS, HOLDS, 1]).gives("win", 1);
}

#[test]
fn a_broken_shield_waits_for_a_long_rest() {
    let two_fights = |rest| {
        let steps = format!("{{ fight.orc = 1 }}, {rest}, {{ fight.orc = 1 }}");
        day(&steps, "orc.hp=1 ana.shield=true rules.shields_break=true")
    };
    let first = [LATE, FUMBLE, FUMBLE, HOLDS, PASS, 1];
    two_fights(SHORT).play(&[&first[..], &[LATE, FAIL, PASS, 1]].concat()).gives("damage_taken", 8);
    two_fights(LONG).play(&[&first[..], &[LATE, FAIL, PASS, PASS, 1]].concat()).gives("damage_taken", 4);
}
