//! Initiative, targets, morale and the end of a fight.

use super::*;

#[test]
fn early_heroes_then_foes_then_late_heroes_act() {
    fight("bea.count=1")
        .play(&[LATE, EARLY, PASS, 2, FAIL, PASS, 3])
        .gives("bea.damage_dealt", 2)
        .gives("ana.damage_dealt", 3);
}

#[test]
fn a_critical_initiative_changes_the_actions_of_round_one_only() {
    let eager = practice("ana.tactics.repeat=true max_rounds=2");
    eager.play(&[CRITICAL, FAIL, FAIL, HOLDS, FAIL, HOLDS, FAIL, FAIL, HOLDS]).gives("ana.attacks", 3 + 2);
    eager.play(&[FUMBLE, HOLDS, FAIL, FAIL, FAIL, HOLDS]).gives("ana.attacks", 1 + 2);
}

#[test]
fn surprise_sets_the_order_but_heroes_still_roll_for_actions() {
    fight("surprise=heroes orc.hp=1").play(&[LATE, PASS, 1]).gives("orc.attacks", 0);
    fight("surprise=foes ana.tactics.repeat=true")
        .play(&[CRITICAL, FAIL, PASS, 1, PASS, HOLDS, 1, PASS, HOLDS, 1])
        .gives("damage_taken", 4)
        .gives("damage_dealt", 3);
}

#[test]
fn heroes_who_surprise_act_in_file_order() {
    practice("surprise=heroes bea.count=1").play(&[LATE, EARLY, PASS, 2, FAIL]).gives("ana.damage_dealt", 2);
}

#[test]
fn targets_go_by_hit_points_now_and_then_by_file_order() {
    let hit =
        |tactics: &str, faces: &[u32]| practice(&format!("imp.count=1 ana.tactics.{tactics}")).play(faces);
    hit("target=weakest imp.hp=49", &[EARLY, PASS, 2]).gives("imp.damage_taken", 2);
    hit("target=weakest", &[EARLY, PASS, 2]).gives("orc.damage_taken", 2);
    hit("target=first imp.hp=1", &[EARLY, PASS, 2]).gives("orc.damage_taken", 2);
    hit("target=random", &[EARLY, 2, PASS, 2]).gives("imp.damage_taken", 2);
    hit("target=strongest max_rounds=2", &[EARLY, PASS, 2, PASS, 3])
        .gives("orc.damage_taken", 2)
        .gives("imp.damage_taken", 3);
}

#[test]
fn a_random_target_is_a_fair_one() {
    let solved = fight("bea.count=2 orc.tactics.target=random rules.doom_step_on=0").solve();
    solved.gives("ana.damage_taken", 4.0 * 0.55 / 3.0).gives("bea.2.damage_taken", 4.0 * 0.55 / 3.0);
}

#[test]
fn a_foe_flees_once_enough_of_its_side_is_out_and_counts_as_beaten() {
    fight("orc.hp=1 imp.count=1 imp.flee_at=0.5")
        .play(&[EARLY, PASS, 1])
        .gives("win", 1)
        .gives("imp.fled", 1)
        .gives("imp.killed", 0)
        .gives("damage_dealt", 1);
    practice("orc.hp=1 imp.count=2 imp.flee_at=0.5").play(&[EARLY, PASS, 1]).gives("imp.fled", 0);
}

#[test]
fn those_who_flee_count_towards_the_next_one_s_flight() {
    practice("orc.count=2 orc.hp=1 orc.flee_at=0.3 imp.count=1 imp.flee_at=0.6")
        .play(&[EARLY, PASS, 1])
        .gives("orc.2.fled", 1)
        .gives("imp.fled", 1);
}

#[test]
fn nobody_flees_before_anyone_is_out() {
    fight("orc.flee_at=0.000000000001").play(&[EARLY, FAIL, PASS]).gives("orc.fled", 0);
}

#[test]
fn neither_a_pin_nor_a_lost_weapon_keeps_a_foe_from_fleeing() {
    let shaken = "orc.hp=1 imp.count=1 imp.flee_at=0.5 bea.count=1 bea.tactics.effect";
    fight(&format!("{shaken}=pin")).play(&[EARLY, EARLY, PASS, 1, PASS, HOLDS, 1]).gives("imp.fled", 1);
    fight(&format!("{shaken}=disarm")).play(&[EARLY, EARLY, PASS, 1, PASS, HOLDS]).gives("imp.fled", 1);
}

#[test]
fn ongoing_damage_comes_before_morale() {
    fight("orc.hp=1 imp.count=1 imp.hp=4 imp.flee_at=0.5 bea.count=1 bea.tactics.effect=vicious")
        .play(&[EARLY, EARLY, PASS, 1, PASS, HOLDS, 1, 3])
        .gives("imp.killed", 1)
        .gives("imp.fled", 0);
}

#[test]
fn a_fight_ends_the_moment_one_side_is_out_and_counts_no_overkill() {
    fight("orc.hp=2 ana.tactics.repeat=true max_rounds=9")
        .play(&[EARLY, PASS, 6])
        .gives("rounds", 1)
        .gives("damage_dealt", 2)
        .says("the fight is won");
}

#[test]
fn a_fight_still_open_at_the_limit_is_a_draw() {
    practice("max_rounds=2").play(&[EARLY, FAIL, FAIL]).gives("draw", 1).gives("rounds", 2).says("a draw");
}

#[test]
fn a_duel_to_the_first_hit_is_a_geometric_series() {
    // Ana hits 0.45 of the time and is hit 0.55 of the time, and goes first 0.45 of the time.
    let first = 0.45 / (1.0 - 0.55 * 0.45);
    let solved = fight("ana.hp=1 orc.hp=1 max_rounds=100 rules.doom_step_on=0").solve();
    solved.gives("win", 0.45 * first + 0.55 * 0.45 * first).gives("rounds", 1.0 / (1.0 - 0.55 * 0.45));
}
