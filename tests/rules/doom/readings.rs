//! Readings, and the house rules of a fight.

use super::*;

const LAST_RANK: &str = "ana.doom=d4 ana.tactics.min_doom=d4";

#[test]
fn doom_before_test_lets_the_depleting_roll_spoil_that_test() {
    let brutal = format!("{LAST_RANK} ana.tactics.effect=brutal");
    practice(&brutal).play(&[EARLY, PASS, STEPS, 3]).gives("damage_dealt", 5);
    let before = practice(&format!("{brutal} rules.doom_before_test=true"));
    before.play(&[EARLY, STEPS, PASS, FAIL]).gives("damage_dealt", 0);
    before.play(&[EARLY, STEPS, PASS, PASS, 3]).gives("damage_dealt", 5);
}

#[test]
fn with_doom_before_test_a_call_is_judged_after_the_doom_roll() {
    practice("ana.tactics.effect=pin ana.tactics.call_doom=attack rules.doom_before_test=true")
        .play(&[EARLY, STEPS, FAIL])
        .gives("ana.doom_lost.calls", 0);
}

#[test]
fn doomed_damage_needs_the_hero_doomed_when_the_test_is_rolled() {
    let reading = format!("{LAST_RANK} rules.doomed_damage=true");
    practice(LAST_RANK).play(&[FUMBLE, STEPS, PASS, PASS, 6]).gives("damage_dealt", 6);
    practice(&reading).play(&[FUMBLE, STEPS, PASS, PASS, 6, 1]).gives("damage_dealt", 1);
    practice(&format!("{reading} ana.tactics.effect=pin"))
        .play(&[EARLY, PASS, STEPS, 6])
        .gives("damage_dealt", 6);
}

#[test]
fn shields_break_on_a_critically_failed_parry_and_never_on_a_dodge() {
    let shield = "ana.shield=true orc.attacks=2";
    fight(shield).play(&[EARLY, FAIL, FUMBLE, FUMBLE, HOLDS, FAIL, PASS]).gives("damage_taken", 4);
    let brittle = format!("{shield} rules.shields_break=true");
    fight(&brittle).play(&[EARLY, FAIL, FUMBLE, FUMBLE, HOLDS, FAIL]).gives("damage_taken", 8);
    fight(&format!("{brittle} ana.tactics.defence=dodge"))
        .play(&[EARLY, FAIL, FUMBLE, HOLDS, PASS])
        .never_says("shield breaks");
}

#[test]
fn the_srd_edition_turns_every_reading_on_unless_one_is_given() {
    let srd = format!("{LAST_RANK} ana.tactics.effect=pin range=nearby rules.edition=srd");
    practice(&srd).play(&[EARLY, STEPS, PASS, PASS, 6, 1]).gives("damage_dealt", 1);
    practice(&format!("{srd} rules.doomed_damage=false"))
        .play(&[EARLY, STEPS, PASS, PASS, 6])
        .gives("damage_dealt", 6);
    fight("ana.shield=true rules.edition=srd")
        .play(&[EARLY, FAIL, FUMBLE, FUMBLE, HOLDS])
        .says("shield breaks");
}

#[test]
fn the_doom_die_and_ongoing_damage_each_step_down_on_their_own_number() {
    practice("rules.doom_step_on=3").play(&[EARLY, FUMBLE, 3]).gives("doom.d4", 1);
    practice("rules.doom_step_on=1").play(&[EARLY, FUMBLE, 2]).gives("doom.d6", 1);
    fight("orc.ongoing=d4 rules.ongoing_step_on=3").play(&[LATE, FAIL, 3, FAIL]).says("and it ends");
    fight("orc.ongoing=d4 rules.doom_step_on=3").play(&[LATE, FAIL, 3, FAIL]).never_says("and it ends");
}

#[test]
fn difficulty_is_added_to_every_test() {
    fight("rules.difficulty=2")
        .play(&[8, 8, 8])
        .says("acts after")
        .gives("damage_taken", 4)
        .gives("damage_dealt", 0);
    day("{ test = 'int', damage = 3 }", "rules.difficulty=2").play(&[8]).gives("damage_taken", 3);
}

#[test]
fn the_numbers_of_actions_are_house_rules() {
    let eager = |rule: &str| practice(&format!("ana.tactics.repeat=true rules.{rule}"));
    eager("actions=1").play(&[EARLY, FAIL]).gives("attacks", 1);
    eager("actions=3").play(&[EARLY, FAIL, FAIL, HOLDS, FAIL, HOLDS]).gives("attacks", 3);
    eager("critical_actions=1").play(&[CRITICAL, FAIL]).gives("attacks", 1);
    eager("fumble_actions=0").play(&[FUMBLE, HOLDS]).gives("ana.turns_lost", 1);
}

#[test]
fn threat_per_level_scales_threat_on_attack_and_defence() {
    fight("orc.level=3 rules.threat_per_level=2")
        .play(&[EARLY, 6, 6])
        .gives("damage_dealt", 0)
        .gives("damage_taken", 4);
    fight("orc.level=3 rules.threat_per_level=0").play(&[EARLY, 9, 1, 9]).gives("damage_taken", 0);
}

#[test]
fn min_damage_gets_through_any_armour_on_every_kind_of_hit() {
    let least = "rules.min_damage=2 orc.armor=9 ana.armor=9";
    fight(least).play(&[EARLY, PASS, 1, FAIL]).gives("damage_dealt", 2).gives("damage_taken", 2);
    practice(&format!("{least} ana.gift.damage=1")).play(&[EARLY, HOLDS]).gives("damage_dealt", 2);
    practice(&format!("{least} ana.tactics.effect=sweep"))
        .play(&[EARLY, PASS, HOLDS, 1])
        .gives("damage_dealt", 2);
}

#[test]
fn the_numbers_of_effects_are_house_rules() {
    practice("ana.tactics.effect=vicious rules.vicious_die=d8")
        .play(&[EARLY, PASS, HOLDS, 1, 8])
        .gives("damage_dealt", 9);
    let sacrifice =
        practice("ana.tactics.effect=sacrifice rules.sacrifice_times=4 rules.sacrifice_critical_times=5");
    sacrifice.play(&[EARLY, PASS, HOLDS, 2]).gives("damage_dealt", 8);
    sacrifice.play(&[EARLY, CRITICAL, HOLDS, 2]).gives("damage_dealt", 40);
}
