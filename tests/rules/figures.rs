//! Each combatant's own figures, and the pace of play.

use crate::doom::*;

#[test]
fn damage_is_credited_to_who_dealt_and_who_took_it_with_no_overkill() {
    fight("bea.count=1 orc.hp=7")
        .play(&[EARLY, LATE, PASS, 3, FAIL, PASS, 6])
        .gives("ana.damage_dealt", 3)
        .gives("bea.damage_dealt", 4)
        .gives("orc.damage_taken", 7)
        .gives("orc.damage_dealt", 4)
        .gives("ana.damage_taken", 4)
        .gives("orc.killed", 1)
        .gives("one_blow_falls", 0);
}

#[test]
fn a_sheet_s_figure_is_the_mean_of_its_copies() {
    practice("orc.count=2 orc.hp=3")
        .play(&[EARLY, PASS, 6])
        .gives("orc.1.killed", 1)
        .gives("orc.2.killed", 0)
        .gives("orc.killed", 0.5)
        .gives("orc.damage_taken", 1.5)
        .gives("one_blow_falls", 1);
}

#[test]
fn ongoing_damage_is_taken_but_has_no_dealer() {
    fight("orc.ongoing=d6")
        .play(&[LATE, FAIL, 5, FAIL])
        .gives("ana.damage_taken", 9)
        .gives("orc.damage_dealt", 4);
}

#[test]
fn a_hero_who_falls_need_not_die() {
    fight("ana.hp=4 bea.count=1 orc.hp=1")
        .play(&[LATE, LATE, FAIL, PASS, 1, 2])
        .gives("ana.fell", 1)
        .gives("ana.killed", 0)
        .gives("bea.fell", 0);
}

#[test]
fn each_lost_rank_of_doom_has_one_cause() {
    fight("ana.doom=d20 ana.tactics.effect=pin ana.tactics.repeat=true ana.tactics.call_doom=defence")
        .play(&[EARLY, PASS, STEPS, 1, FAIL, STEPS, 1, FUMBLE, STEPS])
        .gives("ana.doom_lost.effects", 1)
        .gives("ana.doom_lost.repeats", 1)
        .gives("ana.doom_lost.calls", 1)
        .gives("ana.doom_lost.critical_failures", 1)
        .gives("ana.doom_lost.gifts", 0)
        .gives("doom.d6", 1);
}

#[test]
fn dice_rolled_leaves_out_explosions_and_random_choices() {
    // One for initiative, two for the attack and one for damage.
    practice("ana.advantage=attack ana.damage=d6! imp.count=1 ana.tactics.target=random")
        .play(&[EARLY, 2, PASS, PASS, 6, 1])
        .gives("dice_rolled", 4);
}
