//! What a trait does to a sheet, and for how long.

use super::*;

#[test]
fn traits_apply_in_order_and_add_stays_in_range() {
    let traits = "traits.set = { bonus = 5 }\ntraits.more = { add.bonus = 2 }";
    striker(&format!("{traits}\nana.with = set, more")).play(&[EARLY, PASS, 1]).gives("damage_dealt", 8);
    striker(&format!("{traits}\nana.with = more, set")).play(&[EARLY, PASS, 1]).gives("damage_dealt", 6);
    doom("traits.bare = { add.armor = -3 }\nana.with = bare")
        .play(&[EARLY, FAIL, FAIL])
        .gives("damage_taken", 4);
}

#[test]
fn add_moves_a_die_by_sizes_and_a_constant_by_points() {
    striker("traits.big = { add.damage = 2 }\nana.with = big")
        .play(&[EARLY, PASS, 10])
        .gives("damage_dealt", 10);
    victim("traits.big = { add.damage = 2 }\norc.with = big").play(&[EARLY, FAIL]).gives("damage_taken", 6);
}

#[test]
fn lists_join_and_tactics_merge() {
    let table = striker(
        "traits.keen = { advantage = ['damage'], tactics.effect = 'brutal' }
         ana.advantage = attack
         ana.with = keen",
    );
    table.play(&[EARLY, FAIL, PASS, HOLDS, 1, 6]).gives("damage_dealt", 9).gives("ana.attacks", 1);
}

#[test]
fn an_inflicted_trait_applies_after_a_conditional_one() {
    victim(
        "traits.braced = { when = 'round = 1', armor = 3 }
         traits.exposed = { armor = 1 }
         ana.with = braced
         orc.attacks = 2
         orc.actions.expose = { uses = 1, defence = 'none', inflicts = 'exposed' }",
    )
    .play(&[EARLY, FAIL])
    .gives("damage_taken", 3);
}

#[test]
fn a_lost_weapon_stays_lost_whatever_a_trait_says() {
    doom(
        "traits.great = { when = 'round = 1', weapon = 'two-handed', damage = 20 }
         ana.with = great
         orc.actions.snatch = { defence = 'none', takes = 'weapon' }",
    )
    .play(&[LATE, PASS, 3])
    .gives("damage_dealt", 3);
}

#[test]
fn one_who_cannot_act_still_defends_and_burns() {
    doom(
        "traits.webbed = { cannot_act = true }
         orc.attacks = 2
         orc.actions.web = { uses = 1, defence = 'none', inflicts = 'webbed', ongoing = 'd4' }",
    )
    .play(&[LATE, PASS, 3])
    .gives("damage_taken", 3)
    .gives("ana.turns_lost", 1);
}

#[test]
fn a_trait_lasts_through_so_many_of_its_victims_turns() {
    let web = "traits.webbed = { cannot_act = true }
               max_rounds = 3
               orc.actions.web = { uses = 1, defence = 'none', inflicts = 'webbed', lasts = 'd4' }";
    doom(web).play(&[LATE, 2, PASS, PASS, FAIL]).gives("ana.turns_lost", 2).gives("ana.attacks", 1);
}

#[test]
fn of_two_durations_the_longer_stays() {
    doom(
        "traits.webbed = { cannot_act = true }
         max_rounds = 3
         orc.actions.web = { uses = 2, defence = 'none', inflicts = 'webbed', lasts = 'd4' }",
    )
    .play(&[LATE, 4, 1, PASS])
    .gives("ana.turns_lost", 3);
}

#[test]
fn one_who_is_held_suffers_each_turn_until_a_test_is_passed() {
    doom(
        "traits.coiled = { until = 'str', cannot_act = true, actions.crush = { on = 'turn', affects = 'self', damage = 2 } }
         max_rounds = 2
         orc.actions.coil = { uses = 1, defence = 'none', inflicts = 'coiled' }",
    )
    .play(&[LATE, FAIL, PASS, PASS, PASS, 6])
    .gives("damage_taken", 4)
    .gives("damage_dealt", 6);
}

#[test]
fn an_aura_reaches_allies_only_while_its_owner_stands() {
    let pack = "traits.led = { add.damage = 3 }\norc.aura = led\nimp.count = 1\norc.hp = 1";
    doom(pack).play(&[EARLY, FAIL, FAIL, FAIL]).gives("damage_taken", 4 + 7);
    doom(pack).play(&[EARLY, PASS, 1, FAIL]).gives("damage_taken", 4);
}

#[test]
fn tags_bring_disadvantage_advantage_or_nothing() {
    striker("orc.resists = blade").play(&[EARLY, PASS, 6, 2]).gives("damage_dealt", 2);
    striker("orc.vulnerable = fuego\nana.tags = fire").play(&[EARLY, PASS, 2, 6]).gives("damage_dealt", 6);
    striker("orc.immune = mundane").play(&[EARLY, PASS, 6]).gives("damage_dealt", 0);
    striker("orc.immune = mundane\nana.tags = silver").play(&[EARLY, PASS, 6]).gives("damage_dealt", 6);
}

#[test]
fn halved_damage_is_rounded_down_after_armour() {
    victim("ana.halves_damage = true\nana.armor = 1").play(&[EARLY, FAIL]).gives("damage_taken", 1);
}

#[test]
fn a_move_to_spare_brings_a_foe_to_blows_and_none_keeps_it_away() {
    victim("range = nearby").play(&[EARLY]).gives("damage_taken", 0);
    victim("range = nearby\norc.moves = 2").play(&[EARLY, FAIL]).gives("damage_taken", 4);
    victim("range = nearby\norc.moves = 0\nmax_rounds = 5").play(&[EARLY]).gives("damage_taken", 0);
}

#[test]
fn a_foes_advantage_is_the_heros_disadvantage() {
    victim("orc.advantage = attack").play(&[EARLY, PASS, FAIL]).gives("damage_taken", 4);
    striker("orc.disadvantage = defence").play(&[EARLY, FAIL, PASS, 2]).gives("damage_dealt", 2);
}

#[test]
fn claws_cannot_be_broken() {
    doom("orc.weapon = natural\nana.tactics.effect = break")
        .play(&[EARLY, PASS, 2, FAIL])
        .gives("damage_taken", 4);
}
