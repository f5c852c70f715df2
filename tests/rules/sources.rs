//! Every worked example in the two rulebooks.

use crate::{
    Table,
    doom::{self, EARLY},
    pool::{self, Die, Hits},
};

#[test]
fn an_animist_of_level_three_adds_two_to_the_roll_of_a_hero_of_level_one() {
    let animist = doom::practice("orc.level=3");
    animist.play(&[EARLY, 7, 1]).says("7 + 2 for threat = 9 is under 10").gives("damage_dealt", 1);
    animist.play(&[EARLY, 8]).says("8 + 2 for threat = 10 is not under 10").gives("damage_dealt", 0);
}

#[test]
fn the_mercenary_s_debt_is_paid_after_a_three_and_two_twos() {
    Table::new("system = 'usage'\nusage.die = 'd6'", "")
        .play(&[3, 2, 2])
        .says("the d6 shows 3, and holds")
        .says("the d6 shows 2, and steps down to a d4")
        .says("the d4 shows 2, and is depleted")
        .gives("uses", 3);
}

#[test]
fn ruggart_s_five_successes_against_three_give_him_the_first_attack_and_only_one() {
    pool::fight("")
        .roll(&[Hits(5), Hits(3), Hits(4), Hits(5), Hits(4), Hits(5)])
        .says("3 successes.\nana attacks orc")
        .gives("ana.attacks", 1);
}

#[test]
fn a_parry_of_ten_against_nine_blocks_five_of_seven_points() {
    // The rulebook prints 7 − 5 → 3.
    pool::attack("orc.tactics.defence=parry", &[Hits(9), Hits(10), Hits(7), Hits(5)])
        .says("to block, 10d10 on 2+")
        .gives("damage_dealt", 2);
}

#[test]
fn brenn_dodges_nine_against_four_and_counters_for_three() {
    for double in ["at-least", "more-than"] {
        pool::attack(&format!("foes.*.weapon=unarmed rules.double={double}"), &[Hits(4), Hits(9), Hits(3)])
            .gives("damage_dealt", 0)
            .gives("damage_taken", 3);
    }
}

#[test]
fn an_arrow_at_fifty_nine_less_twenty_hits_on_thirty_eight_for_two() {
    let bow = "ana.weapon=ranged ana.aim=59 ana.aim_penalty=20";
    pool::attack(bow, &[Die(38), Hits(2)]).says("38 is at or under 39").gives("damage_dealt", 2);
    pool::attack(bow, &[Die(40)]).gives("damage_dealt", 0);
}
