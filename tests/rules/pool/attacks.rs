//! Attacks, defences and blows.

use super::*;

#[test]
fn a_dodge_needs_more_successes_so_even_a_tie_at_nothing_is_a_blow() {
    attack("", &[Hits(4), Hits(5)]).gives("damage_dealt", 0).gives("ana.idle_attacks", 1);
    attack("", &[Hits(4), Hits(4), Hits(3)]).gives("damage_dealt", 3).says("A tie goes to the attacker");
    attack("", &[Hits(0), Hits(0), Hits(3)]).gives("damage_dealt", 3);
}

#[test]
fn ties_can_go_to_the_defender() {
    attack("rules.ties=defender", &[Hits(0), Hits(0)]).gives("damage_dealt", 0).gives("damage_taken", 0);
    attack("rules.ties=defender orc.tactics.defence=parry", &[Hits(4), Hits(4), Hits(5), Hits(2)])
        .gives("damage_dealt", 3);
}

#[test]
fn a_blow_is_successes_and_bonus_less_armour_and_never_below_nothing() {
    attack("ana.bonus=3 orc.armor=1", &[Hits(5), Hits(0), Hits(4)])
        .gives("damage_dealt", 6)
        .says("for 6: 4 + 3 for the weapon − 1 for armour.");
    attack("orc.armor=9", &[Hits(5), Hits(0), Hits(4)]).gives("damage_dealt", 0).gives("turns_lost", 0);
    attack("ana.bonus=3 ana.weapon=unarmed", &[Hits(5), Hits(0), Hits(4)]).gives("damage_dealt", 7);
}

#[test]
fn one_attack_deals_what_arithmetic_says() {
    // With a die each, a dodge works one time in four, and then it doubles a roll of nothing.
    let dice = "ana.dex=1 orc.agi=1 ana.str=4 orc.str=2 surprise=heroes rules.two_actions=never";
    let solved = fight(&format!("{dice} orc.tactics.guard=always")).solve();
    solved.gives("damage_dealt", 0.75 * 2.0).gives("damage_taken", 0.25 * 1.0);
}

#[test]
fn a_strike_rolls_dex_and_a_charge_agi() {
    attack("ana.dex=1", &[Die(6), Hits(0), Hits(2)]).gives("damage_dealt", 2);
    attack("ana.agi=1 ana.tactics.attack=charge", &[Die(6), Hits(0), Hits(2)]).says("ana charges orc");
}

#[test]
fn a_dodge_rolls_agi_and_a_parry_dex() {
    attack("orc.agi=1", &[Hits(5), Die(6), Hits(2)]).gives("damage_dealt", 2);
    attack("orc.dex=1 orc.tactics.defence=parry", &[Hits(5), Die(6), Hits(2)]).gives("damage_dealt", 2);
}

#[test]
fn a_double_is_at_least_twice_unless_the_reading_says_more() {
    attack("", &[Hits(3), Hits(5)]).gives("damage_taken", 0);
    attack("", &[Hits(3), Hits(6), Hits(2)]).gives("damage_taken", 2);
    attack("rules.double=more-than", &[Hits(3), Hits(6)]).gives("damage_taken", 0);
    attack("rules.double=more-than", &[Hits(3), Hits(7), Hits(2)]).gives("damage_taken", 2);
    attack("rules.double_at=3", &[Hits(3), Hits(8)]).gives("damage_taken", 0);
}

#[test]
fn a_counter_has_a_melee_weapon_s_bonus_but_not_a_bow_s() {
    attack("orc.bonus=3 ana.armor=1", &[Hits(0), Hits(1), Hits(2)]).gives("orc.damage_dealt", 4);
    attack("orc.bonus=3 orc.weapon=ranged", &[Hits(0), Hits(1), Hits(2)]).gives("damage_taken", 2);
}

#[test]
fn a_counter_that_does_nothing_is_the_attacker_s_idle_attack() {
    attack("", &[Hits(0), Hits(1), Hits(0)]).gives("ana.idle_attacks", 1).gives("orc.idle_attacks", 0);
}

#[test]
fn a_counter_staggers_only_under_that_reading() {
    let countered = [Hits(0), Hits(1), Hits(2)];
    attack("", &countered).never_says("staggered");
    attack("rules.counter_staggers=true max_rounds=2", &countered).gives("ana.turns_lost", 1);
}

#[test]
fn a_parry_blocks_at_the_ridiculous_rung_and_never_counters() {
    let parry = "orc.tactics.defence=parry";
    attack(parry, &[Hits(0), Hits(9), Hits(9), All(2)]).gives("damage_dealt", 0).gives("damage_taken", 0);
    attack(parry, &[Hits(5), Hits(5), Hits(9)]).gives("damage_dealt", 9);
    attack(&format!("{parry} rules.block_difficulty=easy"), &[Hits(0), Hits(9), Hits(9), All(3)])
        .gives("damage_dealt", 9);
}

#[test]
fn with_no_defence_one_success_is_a_blow_and_nobody_is_staggered() {
    attack("orc.tactics.defence=none", &[Hits(0)]).gives("damage_dealt", 0);
    attack("orc.tactics.defence=none", &[Hits(1), Hits(3)]).gives("damage_dealt", 3).gives("turns_lost", 0);
}

#[test]
fn a_defender_who_is_hurt_loses_a_turn_unless_the_house_says_not() {
    attack("", &[Hits(5), Hits(0), Hits(1)]).gives("orc.turns_lost", 1);
    attack("orc.tactics.defence=parry", &[Hits(0), Hits(1), Hits(3), Hits(2)]).gives("orc.turns_lost", 1);
    attack("rules.lose_turn=false", &[Hits(5), Hits(0), Hits(1)]).gives("turns_lost", 0);
}

#[test]
fn a_shot_hits_at_or_under_aim_with_its_bonus_and_no_defence() {
    let bow = "ana.weapon=ranged ana.bonus=2";
    attack(bow, &[Die(50), Hits(3)]).gives("damage_dealt", 5).gives("turns_lost", 0);
    attack(bow, &[Die(51)]).gives("damage_dealt", 0);
}

#[test]
fn dodge_ranged_lets_a_dodger_try_against_dex_with_no_counter() {
    let bow = "ana.weapon=ranged ana.tactics.attack=charge ana.agi=1 rules.dodge_ranged=true";
    attack(bow, &[Die(1), Hits(0), Hits(9)]).gives("damage_dealt", 0).gives("damage_taken", 0);
    attack(bow, &[Die(1), Hits(4), Hits(4), Hits(3)]).gives("damage_dealt", 3).gives("orc.turns_lost", 1);
    attack(&format!("{bow} orc.tactics.defence=parry"), &[Die(1), Hits(3)]).gives("damage_dealt", 3);
}

#[test]
fn a_guard_makes_the_defence_and_the_counter_easier() {
    attack("", &[Hits(1), All(4), Hits(1)]).gives("damage_dealt", 1);
    attack_a_guard("ana.hp=30 ana.con=11", &[Hits(1), All(4), All(4)]).gives("damage_taken", 10);
    attack_a_guard("orc.tactics.defence=parry", &[Hits(1), All(4), Hits(3), Hits(1)])
        .gives("damage_dealt", 2);
}

#[test]
fn easier_is_one_rung_down_and_never_below_ridiculous() {
    for (rung, target) in [("ridiculous", 2), ("easy", 2), ("normal", 4), ("hard", 6), ("extreme", 8)] {
        attack_a_guard(&format!("rules.difficulty={rung}"), &[Hits(3), Hits(4)])
            .says(&format!("to dodge, 10d10 on {target}+"));
    }
}

#[test]
fn the_die_and_the_ladder_set_the_odds_of_a_success() {
    let shot = "ana.weapon=ranged ana.aim=100 orc.con=99 orc.tactics.guard=always rules.two_actions=never";
    for (rule, odds) in [("die=6", 0.5), ("ladder.normal=7", 0.4), ("difficulty=hard", 0.3)] {
        fight(&format!("{shot} rules.{rule}")).solve().gives("damage_dealt", 10.0 * odds);
    }
}

#[test]
fn a_blow_of_at_least_con_needs_self_control() {
    let blow = |last: &[Roll]| attack("orc.con=5", &[&[Hits(5), Hits(0)], last].concat());
    blow(&[Hits(4)]).gives("draw", 1);
    blow(&[Hits(5), Die(50)]).gives("draw", 1);
    blow(&[Hits(5), Die(51)]).gives("win", 1).gives("orc.fell", 1).gives("orc.killed", 0);
    attack("orc.con=0", &[Hits(5), Hits(0), Hits(0)]).gives("draw", 1);
}

#[test]
fn the_dead_roll_no_self_control_in_a_replay_or_in_a_solution() {
    attack("orc.con=5 orc.hp=5", &[Hits(5), Hits(0), Hits(5)])
        .gives("orc.killed", 1)
        .gives("dice_rolled", 50);
    // Two shots of a d100 each, and one test after the first: the second kills.
    let sure = "heroes.*.spd=0 foes.*.spd=0 ana.str=0 ana.bonus=10 ana.weapon=ranged ana.aim=100 \
                orc.self_control=100 orc.tactics.guard=always max_rounds=2";
    fight(sure).solve().gives("win", 1).gives("dice_rolled", 3);
}

#[test]
fn hit_points_are_base_hp_and_con() {
    attack("rules.base_hp=3 ana.con=4", &[Hits(4), Hits(5)]).gives("hp_left", 7);
}
