//! Actions that an event sets off.

use super::*;

#[test]
fn the_start_of_a_turn_comes_after_ongoing_damage_and_takes_no_action() {
    let table = doom("ana.tactics.effect = vicious\norc.actions.mend = { on = 'turn', heal = 2 }");
    table.play(&[EARLY, PASS, HOLDS, 1, 4, FAIL]).says("to 47 hit points").gives("damage_taken", 4);
}

#[test]
fn all_that_apply_are_played() {
    victim(
        "orc.actions.a = { on = 'turn', defence = 'none', damage = 1 }
         orc.actions.b = { on = 'turn', defence = 'none', damage = 2 }",
    )
    .play(&[EARLY, PASS])
    .gives("damage_taken", 3);
}

#[test]
fn one_who_falls_can_get_up_before_the_fight_ends_as_often_as_its_uses_allow() {
    let table = striker("orc.hp = 1\nmax_rounds = 2\norc.actions.rise = { on = 'fall', uses = 1, heal = 1 }");
    table.play(&[EARLY, PASS, 6, PASS, 6]).gives("win", 1).gives("rounds", 2).gives("damage_dealt", 2);
}

#[test]
fn a_fall_can_take_the_attacker_along() {
    striker("orc.hp = 1\norc.actions.burst = { on = 'fall', damage = 5 }")
        .play(&[EARLY, PASS, 1])
        .gives("hp_left", 15);
}

#[test]
fn hits_criticals_misses_and_fumbles_set_off_their_own() {
    let on = |event: &str| striker(&format!("ana.actions.extra = {{ on = '{event}', damage = 10 }}"));
    on("hit").play(&[EARLY, PASS, 1]).gives("damage_dealt", 11);
    on("hit").play(&[EARLY, FAIL]).gives("damage_dealt", 0);
    on("critical").play(&[EARLY, PASS, 1]).gives("damage_dealt", 1);
    on("critical").play(&[EARLY, CRITICAL, 1]).gives("damage_dealt", 17);
    on("miss").play(&[EARLY, FAIL]).gives("damage_dealt", 10);
    on("fumble").play(&[EARLY, FAIL]).gives("damage_dealt", 0);
    on("fumble").play(&[EARLY, FUMBLE, HOLDS]).gives("damage_dealt", 10);
}

#[test]
fn of_says_which_action_sets_it_off() {
    victim(
        "orc.attacks = 2
         orc.actions.bite = { uses = 1, damage = 1 }
         orc.actions.venom = { on = 'hit', of = 'bite', defence = 'con', damage = 10 }",
    )
    .play(&[EARLY, FAIL, FAIL, FAIL])
    .gives("damage_taken", 15);
}

#[test]
fn thorns_do_not_set_each_other_off() {
    let thorns = "actions.thorns = { on = 'hurt', damage = 2 }";
    striker(&format!("orc.{thorns}\nana.{thorns}"))
        .play(&[EARLY, PASS, 1])
        .gives("damage_dealt", 1)
        .gives("damage_taken", 2);
}

#[test]
fn two_who_always_get_up_fight_to_a_draw() {
    let rise = "actions.rise = { on = 'fall', heal = 1 }";
    doom(&format!("max_rounds = none\norc.hp = 1\nana.hp = 1\norc.{rise}\nana.{rise}"))
        .solve()
        .gives("draw", 1);
}

#[test]
fn a_block_stops_half_of_a_hit_or_all() {
    let block = |much: &str| {
        victim(&format!("orc.attacks = 2\nana.actions.b = {{ on = 'hurt', uses = 1, blocks = '{much}' }}"))
    };
    block("half").play(&[EARLY, FAIL, FAIL]).gives("damage_taken", 6);
    block("all").play(&[EARLY, FAIL, FAIL]).gives("damage_taken", 4);
}
