//! Gifts that harm and heal.

use super::*;

#[test]
fn a_harmful_gift_needs_no_test_reaches_anywhere_and_has_no_bonus() {
    fight("ana.gift.damage=2d6 ana.bonus=5 orc.armor=1 range=distant")
        .play(&[EARLY, HOLDS, 3, 4])
        .gives("damage_dealt", 6);
}

#[test]
fn a_repeated_gift_rolls_doom_with_disadvantage() {
    let twice = practice("ana.gift.damage=3 ana.tactics.repeat=true");
    twice.play(&[EARLY, HOLDS, HOLDS, STEPS]).gives("damage_dealt", 6).gives("ana.doom_lost.gifts", 1);
}

#[test]
fn a_hero_who_grows_unwilling_falls_back_on_a_weapon_which_is_no_repeat() {
    practice("ana.gift.damage=3").play(&[EARLY, STEPS, PASS, 5]).gives("damage_dealt", 8);
}

#[test]
fn a_gift_works_even_as_it_depletes_the_die() {
    practice("ana.gift.damage=3 ana.doom=d4 ana.tactics.min_doom=d4")
        .play(&[EARLY, STEPS, PASS, FAIL])
        .gives("damage_dealt", 3)
        .gives("doomed", 1);
}

#[test]
fn standing_advantage_on_damage_reaches_a_gift_but_two_hands_do_not() {
    practice("ana.gift.damage=d6 ana.advantage=damage").play(&[EARLY, HOLDS, 1, 5]).gives("damage_dealt", 5);
    practice("ana.gift.damage=d6 ana.weapon=two-handed").play(&[EARLY, HOLDS, 1]).gives("damage_dealt", 1);
}

#[test]
fn healing_comes_before_attacking_at_half_hit_points_and_not_above() {
    fight("ana.gift.heal=d6 orc.damage=10")
        .play(&[LATE, FAIL, HOLDS, 6, FAIL])
        .gives("hp_left", 16)
        .gives("damage_taken", 10);
    fight("ana.gift.heal=d6 orc.damage=9").play(&[LATE, FAIL, FAIL]).gives("hp_left", 11);
}

#[test]
fn healing_never_passes_the_maximum() {
    fight("ana.gift.heal=99 orc.damage=10").play(&[LATE, FAIL, HOLDS, FAIL]).gives("hp_left", 20);
}

#[test]
fn a_healer_who_will_not_repeat_ends_the_turn_while_someone_still_needs_healing() {
    fight("ana.gift.heal=1 orc.damage=15").play(&[LATE, FAIL, HOLDS]).gives("ana.attacks", 0);
}

#[test]
fn healing_goes_to_the_weakest_of_those_at_half() {
    // Ana is left 10 of 20. Bea is left 2 of 12, or 11 of 21.
    let pair = "bea.count=1 ana.gift.heal=9 orc.damage=10 orc.attacks=2 orc.tactics.target=random";
    fight(&format!("{pair} bea.hp=12"))
        .play(&[LATE, LATE, 1, FAIL, 2, FAIL, HOLDS, FAIL])
        .gives("ana.hp_left", 10)
        .gives("bea.hp_left", 11);
    fight(&format!("{pair} ana.hp=30 bea.hp=4 orc.attacks=1 orc.damage=15"))
        .play(&[LATE, LATE, 1, FAIL, HOLDS, FAIL, FAIL])
        .gives("ana.hp_left", 24);
}

#[test]
fn the_fallen_are_not_healed() {
    fight("bea.count=1 bea.gift.heal=9 ana.hp=4").play(&[LATE, LATE, FAIL, FAIL, 1]).gives("ana.hp_left", 0);
}

#[test]
fn heal_at_moves_the_threshold_but_never_to_the_unhurt() {
    fight("ana.gift.heal=9 rules.heal_at=0.8").play(&[LATE, FAIL, HOLDS, FAIL]).gives("hp_left", 20);
    fight("ana.gift.heal=9 rules.heal_at=1").play(&[LATE, PASS, FAIL]).never_says("uses healing gift");
}
