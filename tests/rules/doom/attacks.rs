//! Tests, damage and the Doom die.

use super::*;

#[test]
fn a_test_must_roll_strictly_under_the_attribute() {
    practice("").play(&[EARLY, 9, 4]).gives("damage_dealt", 4);
    practice("").play(&[EARLY, 10]).gives("damage_dealt", 0).says("10 is not under 10, a failure");
}

#[test]
fn one_attack_deals_what_arithmetic_says() {
    // Faces 2 to 9 hit for a d6, and a 1 for 6 more.
    practice("").solve().gives("ana.attacks", 1);
    let unshaken = practice("rules.doom_step_on=0").solve();
    unshaken.gives("damage_dealt", 0.4 * 3.5 + 0.05 * 9.5).gives("idle_attacks", 0.55);
}

#[test]
fn a_natural_one_always_hits_and_a_natural_twenty_never() {
    practice("ana.str=1").play(&[EARLY, CRITICAL, 2]).gives("damage_dealt", 8);
    practice("ana.str=20 rules.difficulty=-5").play(&[EARLY, FUMBLE, HOLDS]).gives("damage_dealt", 0);
}

#[test]
fn a_ranged_weapon_tests_dex_and_any_other_str() {
    practice("ana.dex=16 ana.weapon=ranged").play(&[EARLY, 15, 3]).gives("damage_dealt", 3);
    practice("ana.dex=16").play(&[EARLY, 15]).gives("damage_dealt", 0);
}

#[test]
fn a_critical_hit_adds_the_most_that_the_dice_show_and_constants_once() {
    practice("ana.damage=2d4+1 ana.bonus=2")
        .play(&[EARLY, CRITICAL, 1, 3])
        .gives("damage_dealt", 4 + 1 + 8 + 2)
        .says("for 15: 5 + 8 for the critical + 2 for the weapon.");
    practice("ana.damage=d6!").play(&[EARLY, CRITICAL, 6, 2]).gives("damage_dealt", 8 + 6);
}

#[test]
fn crit_on_widens_critical_hits_whatever_the_odds_and_nothing_else() {
    practice("ana.crit_on=3 ana.str=2").play(&[3, 3, 1]).gives("damage_dealt", 7).says("with 2 actions");
    practice("ana.crit_on=3").play(&[EARLY, 4, 1]).gives("damage_dealt", 1);
    practice("ana.crit_on=0 ana.str=1").play(&[EARLY, 1, 1]).gives("damage_dealt", 1);
}

#[test]
fn two_hands_roll_the_whole_damage_twice_and_keep_the_better() {
    practice("ana.weapon=two-handed ana.damage=2d4")
        .play(&[EARLY, PASS, 4, 1, 3, 3])
        .gives("damage_dealt", 6);
}

#[test]
fn fists_roll_their_own_die() {
    practice("ana.weapon=unarmed ana.unarmed=d8").play(&[EARLY, PASS, 7]).gives("damage_dealt", 7);
    let brawler = practice("ana.weapon=unarmed ana.damage=d12 ana.bonus=5");
    brawler.play(&[EARLY, PASS, 11]).gives("damage_dealt", 16);
}

#[test]
fn armour_comes_off_each_hit_and_heals_nobody() {
    practice("orc.armor=2").play(&[EARLY, PASS, 5]).gives("damage_dealt", 3).says("5 − 2 for armour");
    practice("orc.armor=2").play(&[EARLY, PASS, 1]).gives("damage_dealt", 0).gives("idle_attacks", 1);
}

#[test]
fn a_weaker_foe_gives_no_bonus_and_threat_spares_initiative() {
    practice("ana.level=5").play(&[EARLY, 10]).gives("damage_dealt", 0);
    practice("orc.level=9").play(&[9, FAIL]).says("acts before the foes");
}

#[test]
fn a_critical_is_judged_on_the_kept_die() {
    practice("ana.advantage=attack").play(&[EARLY, FUMBLE, PASS, 2]).gives("damage_dealt", 2);
    practice("ana.disadvantage=attack").play(&[EARLY, CRITICAL, PASS, 2]).gives("damage_dealt", 2);
}

#[test]
fn any_advantage_cancels_any_disadvantage() {
    let mixed = practice("ana.weapon=two-handed ana.advantage=damage ana.disadvantage=damage");
    mixed.play(&[EARLY, PASS, 2]).gives("damage_dealt", 2);
}

#[test]
fn standing_advantage_and_disadvantage_reach_each_kind_of_roll() {
    practice("ana.advantage=initiative").play(&[LATE, EARLY, FAIL]).says("acts before");
    practice("ana.disadvantage=initiative").play(&[LATE, EARLY, FAIL]).says("acts after");
    fight("ana.advantage=defence").play(&[EARLY, FAIL, FAIL, PASS]).gives("damage_taken", 0);
    fight("ana.disadvantage=defence").play(&[EARLY, FAIL, FAIL, PASS]).gives("damage_taken", 4);
    practice("ana.advantage=damage").play(&[EARLY, PASS, 2, 5]).gives("damage_dealt", 5);
    practice("ana.disadvantage=damage").play(&[EARLY, PASS, 2, 5]).gives("damage_dealt", 2);
    practice("ana.advantage=doom").play(&[EARLY, FUMBLE, STEPS, HOLDS]).gives("doom.d6", 1);
    practice("ana.disadvantage=doom").play(&[EARLY, FUMBLE, STEPS, HOLDS]).gives("doom.d4", 1);
}

#[test]
fn a_repeated_attack_rolls_doom_after_its_test_hit_or_miss() {
    let twice = practice("ana.tactics.repeat=true");
    twice.play(&[EARLY, PASS, 1, PASS, HOLDS, 2]).gives("damage_dealt", 3).gives("doom.d6", 1);
    twice.play(&[EARLY, FAIL, FAIL, STEPS]).gives("doom.d4", 1).gives("ana.doom_lost.repeats", 1);
}

#[test]
fn a_hero_risks_doom_only_while_the_die_is_large_enough() {
    practice("ana.tactics.repeat=true").play(&[EARLY, FUMBLE, STEPS]).gives("ana.attacks", 1);
    let reckless = practice("ana.tactics.repeat=true ana.tactics.min_doom=d4");
    reckless.play(&[EARLY, FUMBLE, STEPS, FAIL, STEPS]).gives("ana.attacks", 2).gives("doomed", 1);
}

#[test]
fn a_critical_failure_rolls_doom_first_and_may_leave_no_die_for_the_repeat() {
    practice("ana.tactics.repeat=true").play(&[EARLY, FAIL, FUMBLE, STEPS, STEPS]).gives("doomed", 1);
    practice("ana.doom=d4 ana.tactics.min_doom=d4 ana.tactics.repeat=true")
        .play(&[EARLY, FAIL, FUMBLE, STEPS])
        .gives("ana.doom_lost.critical_failures", 1)
        .gives("ana.doom_lost.repeats", 0);
}

#[test]
fn the_doomed_test_with_disadvantage_and_risk_nothing_more() {
    fight("ana.doom=d4 ana.tactics.min_doom=d4 ana.tactics.effect=brutal ana.tactics.call_doom=defence")
        .play(&[FUMBLE, STEPS, PASS, FUMBLE, PASS, PASS, 3])
        .gives("damage_taken", 4)
        .gives("damage_dealt", 3)
        .never_says("declaring");
}

#[test]
fn a_call_takes_its_face_off_the_test_and_always_costs_a_rank() {
    practice("ana.tactics.call_doom=attack")
        .play(&[EARLY, 6, 15, 2])
        .says("15 − 6 for the call = 9 is under 10")
        .gives("damage_dealt", 2)
        .gives("ana.doom_lost.calls", 1)
        .gives("doom.d4", 1);
}

#[test]
fn a_call_is_made_only_on_its_own_kind_of_test() {
    fight("ana.tactics.call_doom=initiative").play(&[6, 15, FAIL, PASS]).says("acts before");
    fight("ana.tactics.call_doom=defence").play(&[EARLY, FAIL, 6, 15]).gives("damage_taken", 0);
    let hazard = day("{ test = 'dex', damage = 3 }", "ana.tactics.call_doom=hazard");
    hazard.play(&[6, 15]).gives("damage_taken", 0).gives("doom.d4", 1);
}

#[test]
fn a_call_steps_the_die_down_after_the_d20_and_before_any_doom_roll() {
    // The last call rolls one d20, so it is not yet Doomed; and it leaves no die for the critical failure.
    let last = practice("ana.doom=d4 ana.tactics.min_doom=d4 ana.tactics.call_doom=attack");
    last.play(&[EARLY, 4, FUMBLE]).gives("doomed", 1);
    practice("ana.tactics.call_doom=attack").play(&[EARLY, 4, FUMBLE, HOLDS]).says("rolls the Doom d4");
}

#[test]
fn advantage_on_doom_keeps_the_higher_face_of_a_call() {
    let lucky = practice("ana.tactics.call_doom=attack ana.advantage=doom");
    lucky.play(&[EARLY, 1, 6, 15, 2]).gives("damage_dealt", 2);
}
