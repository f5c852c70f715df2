//! A foe's attacks, and ongoing damage.

use super::*;

#[test]
fn a_failed_defence_takes_damage_less_armour_unless_it_is_critical() {
    fight("ana.armor=3").play(&[EARLY, FAIL, FAIL]).gives("damage_taken", 1);
    fight("ana.armor=9").play(&[EARLY, FAIL, FAIL]).gives("damage_taken", 0);
    fight("ana.armor=3").play(&[EARLY, FAIL, FUMBLE, HOLDS]).gives("damage_taken", 4).says("no help");
}

#[test]
fn a_foe_rolls_its_damage_for_each_of_its_attacks() {
    fight("orc.attacks=3 orc.damage=d8")
        .play(&[EARLY, FAIL, FAIL, 8, PASS, FAIL, 1])
        .gives("damage_taken", 9);
}

#[test]
fn a_foe_picks_a_target_afresh_for_each_attack() {
    fight("bea.count=1 ana.hp=4 orc.attacks=2")
        .play(&[LATE, LATE, FAIL, FAIL, FAIL, 1])
        .gives("ana.fell", 1)
        .gives("bea.damage_taken", 4);
}

#[test]
fn the_best_defence_is_the_likelier_and_a_parry_on_a_tie() {
    fight("").play(&[EARLY, FAIL, PASS]).says("ana parries");
    fight("ana.dex=11").play(&[EARLY, FAIL, PASS]).says("ana dodges");
    // A shield passes 1 − 0.55² = 0.6975 of parries, which is between 13 and 14 faces of a dodge.
    fight("ana.shield=true ana.dex=14").play(&[EARLY, FAIL, FAIL, PASS]).says("ana parries");
    fight("ana.shield=true ana.dex=15").play(&[EARLY, FAIL, PASS]).says("ana dodges");
}

#[test]
fn a_chosen_defence_is_kept_however_poor() {
    fight("ana.dex=18 ana.tactics.defence=parry").play(&[EARLY, FAIL, FAIL]).gives("damage_taken", 4);
    fight("ana.str=18 ana.tactics.defence=dodge").play(&[EARLY, 19, FAIL]).gives("damage_taken", 4);
}

#[test]
fn a_parry_needs_a_weapon_or_a_shield_and_an_arrow_needs_the_shield() {
    for bare in ["ana.weapon=unarmed", "orc.weapon=ranged"] {
        let parrying = format!("{bare} ana.tactics.defence=parry");
        fight(&parrying).play(&[EARLY, FAIL, PASS]).says("ana dodges");
        fight(&format!("{parrying} ana.shield=true")).play(&[EARLY, FAIL, FAIL, PASS]).says("ana parries");
    }
    fight("ana.weapon=ranged").play(&[EARLY, FAIL, PASS]).says("ana parries");
}

#[test]
fn a_shielded_defence_fails_as_often_as_arithmetic_says() {
    // Threat 2 leaves faces 1 to 7. Both dice must miss them, and on two 20s armour is no help.
    let solved = fight("ana.shield=true ana.armor=1 orc.level=3 rules.doom_step_on=0").solve();
    solved.gives("damage_taken", 3.0 * 0.65 * 0.65 + 0.05 * 0.05);
}

#[test]
fn ongoing_damage_opens_each_turn_ignores_armour_and_wears_off() {
    fight("orc.ongoing=d6 ana.armor=9 max_rounds=4")
        .play(&[LATE, FAIL, 5, FAIL, PASS, 2, FAIL, PASS, 1, FAIL, PASS, FAIL])
        .gives("damage_taken", 5 + 2 + 1)
        .says("takes 2 ongoing damage, and it eases to a d4")
        .says("takes 1 ongoing damage, and it ends");
}

#[test]
fn ongoing_dice_do_not_stack_and_the_larger_stays() {
    for dice in ["orc.ongoing=d8 imp.ongoing=d4", "orc.ongoing=d4 imp.ongoing=d8"] {
        fight(&format!("imp.count=1 {dice}")).play(&[LATE, FAIL, FAIL, 8, FAIL]).gives("damage_taken", 16);
    }
}

#[test]
fn a_hero_felled_by_ongoing_damage_does_not_act() {
    fight("orc.ongoing=d6 ana.hp=7").play(&[LATE, FAIL, 3]).gives("loss", 1).gives("ana.attacks", 0);
}

#[test]
fn dousing_takes_the_first_action_after_that_turn_s_damage() {
    fight("orc.ongoing=d6 ana.tactics.douse=true max_rounds=2")
        .play(&[LATE, FAIL, 5, PASS, 1, PASS, FAIL])
        .gives("damage_taken", 4 + 5)
        .gives("damage_dealt", 1)
        .gives("doom.d6", 1);
}

#[test]
fn nobody_douses_what_has_just_ended_by_itself() {
    fight("orc.ongoing=d4 ana.tactics.douse=true")
        .play(&[LATE, FAIL, 2, FAIL])
        .never_says("spends an action");
}
