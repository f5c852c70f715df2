//! The designer's dice, and what weapons and armour do to rolls.

use super::*;
use doomdie::scenario::Scenario;

/// One sure shot at an orc who cannot fall, so that the damage is a roll of `str`.
const SHOT: &str = "ana.weapon=ranged ana.aim=100 orc.con=99 orc.self_control=100 orc.hp=5000 \
                    orc.tactics.guard=always rules.two_actions=never";

fn shot(changes: &str) -> Outcome {
    fight(&format!("{SHOT} {changes}")).solve()
}

/// With no dice for initiative, so that the faces under test play no part in it.
fn scripted_shot(changes: &str, faces: &[u32]) -> Outcome {
    fight(&format!("{SHOT} ana.spd=0 orc.spd=0 surprise=heroes {changes}")).play(&[&[1], faces].concat())
}

#[test]
fn a_face_is_worth_what_the_designer_says_and_the_rest_follow_the_ladder() {
    let faces = "ana.str=4 rules.faces.10=2 rules.faces.1=-1";
    scripted_shot(faces, &[10, 6, 5, 10]).gives("damage_dealt", 5);
    scripted_shot(faces, &[10, 6, 1, 2]).gives("damage_dealt", 2);
    scripted_shot(&format!("{faces} rules.difficulty=hard"), &[10, 6, 8, 2]).gives("damage_dealt", 3);
    shot("rules.faces.10=2").gives("damage_dealt", 10.0 * 0.6);
    shot("rules.faces.6=0 rules.faces.2=3").gives("damage_dealt", 10.0 * 0.7);
}

#[test]
fn a_roll_never_comes_to_less_than_nothing() {
    scripted_shot("ana.str=3 ana.bonus=2 rules.faces.1=-1", &[1, 1, 6]).gives("damage_dealt", 2);
    // Two dice: two successes 25 times in 100, and a success beside a blank 2 × 5 × 4 times.
    shot("ana.str=2 rules.faces.1=-1").gives("damage_dealt", 2.0 * 0.25 + 0.4);
}

#[test]
fn a_die_that_explodes_counts_and_is_rolled_again() {
    scripted_shot("ana.str=2 rules.explodes=10", &[10, 10, 3, 7]).gives("damage_dealt", 3);
    scripted_shot("ana.str=2 rules.explodes=9+10 rules.faces.10=2 rules.faces.1=-1", &[10, 9, 1, 6])
        .gives("damage_dealt", 3);
    // A die is worth its first roll, and as much again as often as it explodes.
    for (rules, mean) in [("explodes=10", 0.5 / 0.9), ("explodes=8+9+10 rules.faces.10=2", 0.6 / 0.7)] {
        let Outcome { game, tally, .. } = shot(&format!("rules.{rules}"));
        let dealt = game.metric("damage_dealt").unwrap().estimate(&tally).unwrap().value;
        assert!((dealt - 10.0 * mean).abs() < 1e-9, "{rules}: {dealt}");
    }
}

#[test]
fn the_largest_pool_stays_behind_a_surprise() {
    let fast = "surprise=heroes ana.spd=0 ana.str=0 ana.bonus=20 ana.weapon=ranged ana.aim=100 orc.spd=100 \
                rules.die=2 rules.faces.1=5 rules.faces.2=5 rules.explodes=2";
    fight(fast).solve().gives("damage_taken", 0);
}

#[test]
fn faces_must_be_on_the_die_and_explosions_must_end() {
    let refusal =
        |rules: &str| Scenario::parse(&format!("{CAST}[rules]\n{rules}"), "test").unwrap_err().to_string();
    assert!(refusal("die = 6\nfaces = { 10 = 2 }").contains("the face 10, which a d6 does not have"));
    assert!(refusal("explodes = [12]").contains("the face 12, which a d10 does not have"));
    assert!(refusal("die = 4\nexplodes = [2, 3, 4]").contains("at most half"));
}

#[test]
fn a_weapon_adds_dice_to_one_kind_of_roll() {
    attack("ana.attack_dice=-9", &[Die(6), Hits(0), Hits(2)]).gives("damage_dealt", 2);
    attack("ana.damage_dice=2", &[Hits(5), Hits(0), Hits(2), Die(6), Die(6)]).gives("damage_dealt", 4);
    attack("ana.damage_dice=-20 ana.bonus=1", &[Hits(5), Hits(0)]).gives("damage_dealt", 1);
    let parry = "orc.tactics.defence=parry orc.parry_dice=1 orc.block_dice=-9";
    attack(parry, &[Hits(5), Hits(5), Die(6), Hits(4), Die(2)]).gives("damage_dealt", 3);
    attack("orc.parry_dice=1", &[Hits(5), Hits(5), Hits(4)]).gives("damage_dealt", 4);
}

#[test]
fn an_archer_s_counter_has_nothing_of_the_bow() {
    let weapon = "orc.damage_dice=1 orc.pierce=1 ana.armor=1";
    attack(weapon, &[Hits(0), Hits(1), Hits(2), Die(6)]).gives("damage_taken", 3);
    attack(&format!("{weapon} orc.weapon=ranged"), &[Hits(0), Hits(1), Hits(2)]).gives("damage_taken", 1);
}

#[test]
fn a_weapon_pierces_so_many_points_of_armour_or_all() {
    for (pierce, dealt) in [("2", 2), ("9", 5), ("all", 5)] {
        attack(&format!("orc.armor=5 ana.pierce={pierce}"), &[Hits(5), Hits(0), Hits(5)])
            .gives("damage_dealt", dealt);
    }
}

#[test]
fn a_bonus_and_armour_may_be_dice() {
    attack("ana.bonus=d4 orc.armor=d6 ana.pierce=1", &[Hits(5), Hits(0), Hits(5), Die(4), Die(3)])
        .says("for 7: 5 + 4 for the weapon − 2 for armour.");
    // 3 less a d4 is 2, 1, 0 or 0.
    shot("ana.str=0 ana.bonus=3 orc.armor=d4").gives("damage_dealt", 0.75);
    shot("ana.str=0 ana.bonus=9 orc.armor=4d10>=6").gives("damage_dealt", 7);
    shot("ana.str=0 ana.bonus=3 orc.armor=d2-2").gives("damage_dealt", 3);
}

#[test]
fn by_a_house_rule_one_who_is_hurt_without_defending_loses_a_turn_too() {
    let rule = "rules.lose_turn_undefended=true orc.tactics.defence=none";
    attack(rule, &[Hits(1), Hits(3)]).gives("orc.turns_lost", 1);
    attack(&format!("{rule} orc.armor=3"), &[Hits(1), Hits(3)]).gives("orc.turns_lost", 0);
    let bow = format!("{rule} ana.weapon=ranged");
    attack(&bow, &[Die(1), Hits(3)]).gives("orc.turns_lost", 0);
    attack(&format!("{bow} rules.dodge_ranged=true"), &[Die(1), Hits(3)]).gives("orc.turns_lost", 1);
    attack(&format!("{rule} rules.lose_turn=false"), &[Hits(1), Hits(3)]).gives("orc.turns_lost", 1);
    attack(rule, &[Hits(0)]).gives("orc.turns_lost", 0);
}
