//! Range and movement.

use super::*;

#[test]
fn melee_spends_a_whole_turn_on_each_band() {
    // Ana goes to band 1, the orc to 2, ana to 2, and only then is there a blow.
    fight("range=distant max_rounds=2").play(&[EARLY, FAIL]).gives("ana.attacks", 0).gives("damage_taken", 4);
}

#[test]
fn an_archer_stands_and_shoots_while_the_foe_closes() {
    fight("range=far ana.weapon=ranged max_rounds=3")
        .play(&[EARLY, PASS, 1, PASS, 1, PASS, 1, FAIL])
        .gives("ana.attacks", 3)
        .gives("orc.attacks", 1);
}

#[test]
fn a_ranged_foe_stands_and_shoots_while_the_hero_closes() {
    fight("range=far orc.weapon=ranged max_rounds=3")
        .play(&[EARLY, FAIL, FAIL, FAIL, FAIL])
        .gives("ana.attacks", 1)
        .gives("orc.attacks", 3);
}

#[test]
fn melee_picks_only_among_the_enemies_at_hand() {
    // Ana, the first and the weakest, stays behind with her bow.
    fight("range=nearby bea.count=1 ana.weapon=ranged ana.hp=5 orc.tactics.target=weakest")
        .play(&[EARLY, EARLY, FAIL, FAIL])
        .gives("bea.damage_taken", 4);
}

#[test]
fn a_hero_who_runs_out_of_foes_at_hand_ends_the_turn() {
    practice("range=nearby orc.hp=1 imp.count=1 imp.weapon=ranged ana.tactics.repeat=true")
        .play(&[LATE, PASS, 1])
        .never_says("ana closes");
}

#[test]
fn a_flurry_is_lost_with_nobody_in_reach() {
    practice("range=nearby orc.hp=1 imp.count=1 imp.weapon=ranged ana.tactics.effect=flurry")
        .play(&[LATE, PASS, HOLDS, 1])
        .gives("ana.attacks", 1);
}

#[test]
fn an_archer_who_sacrifices_the_bow_has_to_close() {
    practice("range=far orc.weapon=ranged ana.weapon=ranged ana.tactics.effect=sacrifice max_rounds=2")
        .play(&[EARLY, PASS, HOLDS, 1])
        .says("ana moves towards orc");
}

#[test]
fn a_hero_who_douses_has_no_whole_turn_left_to_move_in() {
    fight("range=far orc.weapon=ranged orc.ongoing=d6 ana.tactics.douse=true")
        .play(&[LATE, FAIL, 5])
        .says("ending the ongoing damage")
        .never_says("moves");
}

#[test]
fn when_moving_is_an_action_both_sides_may_close_and_attack() {
    let srd = "range=nearby rules.move_is_action=true";
    practice(srd).play(&[EARLY, PASS, 3]).gives("damage_dealt", 3).gives("doom.d6", 1);
    fight(&format!("{srd} orc.attacks=2")).play(&[LATE, FAIL, FAIL, FAIL]).gives("damage_taken", 8);
}

#[test]
fn a_second_move_is_a_repeated_action_and_a_foe_has_only_one() {
    let srd = "range=distant rules.move_is_action=true";
    fight(&format!("{srd} ana.tactics.repeat=true"))
        .play(&[EARLY, STEPS, FAIL])
        .gives("ana.doom_lost.repeats", 1)
        .gives("damage_taken", 4);
    fight(srd).play(&[EARLY]).gives("attacks", 0);
}

#[test]
fn a_pinned_foe_that_has_attacked_has_lost_no_turn() {
    fight(
        "range=nearby rules.move_is_action=true bea.count=1 bea.hp=4 orc.attacks=2 \
           ana.weapon=ranged ana.tactics.effect=pin",
    )
    .play(&[EARLY, EARLY, PASS, HOLDS, 1, FAIL, FAIL, 1])
    .gives("orc.attacks", 1)
    .gives("orc.turns_lost", 0);
}
