//! Which action is taken, and what it does.

use super::*;

#[test]
fn each_attack_takes_the_first_action_that_is_allowed_and_then_the_plain_one() {
    victim(
        "orc.attacks = 4
         orc.actions.gore = { uses = 1, damage = 7 }
         orc.actions.kick = { uses = 2, damage = 1 }",
    )
    .play(&[EARLY, PASS, FAIL, FAIL, FAIL])
    .gives("damage_taken", 6)
    .gives("orc.actions.gore.times", 1)
    .gives("orc.actions.gore.damage_dealt", 0)
    .gives("orc.actions.kick.damage_dealt", 2);
}

#[test]
fn a_chance_that_fails_spends_no_use() {
    victim("orc.attacks = 2\norc.actions.gore = { uses = 1, chance = '1/3', defence = 'none', damage = 7 }")
        .solve()
        .gives("orc.actions.gore.times", 1.0 - 4.0 / 9.0);
}

#[test]
fn a_random_pick_is_even_among_those_that_are_allowed() {
    victim(
        "orc.tactics.pick = random
         orc.actions = { a.damage = 1, b.damage = 2, c.damage = 3, d = { when = 'round > 1', damage = 4 } }",
    )
    .solve()
    .gives("orc.actions.a.times", 1.0 / 3.0)
    .gives("orc.actions.c.times", 1.0 / 3.0)
    .gives("orc.actions.d.times", 0);
}

#[test]
fn each_enemy_defends_and_suffers_separately_in_file_order() {
    victim("bea.count = 1\nbea.armor = 1\norc.actions.breath = { affects = 'enemies', damage = 'd6' }")
        .play(&[EARLY, EARLY, FAIL, 6, FAIL, 3])
        .gives("ana.hp_left", 14)
        .gives("bea.hp_left", 18)
        .gives("orc.actions.breath.times", 1);
}

#[test]
fn everyone_includes_friends_but_not_the_user() {
    victim("imp.count = 1\nimp.attacks = 0\norc.actions.blast = { affects = 'everyone', damage = 5 }")
        .play(&[EARLY, FAIL])
        .gives("damage_taken", 5)
        .gives("imp.damage_taken", 5)
        .gives("orc.damage_taken", 0);
}

#[test]
fn the_hero_uses_the_likeliest_defence_that_is_allowed_or_the_one_in_its_tactics() {
    let hits = |lines: &str| {
        victim(&format!("ana.str = 16\nana.wis = 13\n{lines}")).solve().value("damage_taken") / 4.0
    };
    let near = |found: f64, fails_on: f64| assert!((found - fails_on / 20.0).abs() < 1e-12, "{found}");
    near(hits("orc.actions.a = { damage = 4 }"), 5.0);
    near(hits("orc.actions.a = { damage = 4, defence = 'dodge' }"), 11.0);
    near(hits("orc.actions.a = { damage = 4, defence = ['dodge', 'wis'] }"), 8.0);
    near(
        hits("orc.actions.a = { damage = 4, defence = ['dodge', 'wis'] }\nana.tactics.defence = dodge"),
        11.0,
    );
    near(hits("orc.actions.a = { damage = 4, defence = 'parry' }\nana.weapon = unarmed"), 20.0);
    near(hits("orc.actions.a = { damage = 4, defence = 'str' }\nana.shield = true"), 5.0);
    near(hits("orc.actions.a = { damage = 4, defence = [] }"), 20.0);
}

#[test]
fn a_fumbled_defence_forces_a_doom_roll_and_ignores_armour_as_pierce_does() {
    let gaze = "ana.armor = 3\norc.actions.gaze = { damage = 4, defence = 'wis' }";
    victim(gaze).play(&[EARLY, FAIL]).gives("damage_taken", 1);
    victim(gaze).play(&[EARLY, FUMBLE, HOLDS]).gives("damage_taken", 4);
    victim(&format!("{gaze}\norc.actions.gaze.pierce = true")).play(&[EARLY, FAIL]).gives("damage_taken", 4);
}

#[test]
fn an_amount_can_name_the_weapon_and_the_sheets_numbers() {
    victim("orc.level = 3\nana.level = 3\norc.actions.a.damage = arma + 2 * nivel")
        .play(&[EARLY, FAIL])
        .gives("damage_taken", 10);
    doom("orc.ongoing = d4\norc.actions.a = { damage = 'weapon', ongoing = 'weapon' }")
        .play(&[LATE, FAIL, 3, FAIL])
        .gives("damage_taken", 7);
}

#[test]
fn healing_alone_needs_no_roll_and_is_passed_over_at_full_health() {
    let table = doom("orc.actions.mend.heal = 4");
    table.play(&[EARLY, FAIL, FAIL]).gives("damage_taken", 4);
    table.play(&[EARLY, PASS, 3]).says("to 50 hit points").gives("damage_taken", 0).gives("damage_dealt", 3);
}

#[test]
fn healing_beside_damage_needs_a_hit() {
    let table = doom("orc.actions.drain = { damage = 1, heal = 2 }");
    table.play(&[EARLY, PASS, 5, PASS]).never_says("healed");
    table.play(&[EARLY, PASS, 5, FAIL]).says("to 47 hit points");
}

#[test]
fn allies_are_healed_and_the_fallen_raised() {
    let table = |action: &str| {
        doom(&format!("imp.count = 1\norc.attacks = 0\norc.hp = 5\nimp.actions.help = {action}"))
    };
    table("{ affects = 'ally', heal = 2 }").play(&[EARLY, PASS, 4]).says("to 3 hit points");
    table("{ affects = 'allies', heal = 9 }").play(&[EARLY, PASS, 4]).says("to 5 hit points");
    table("{ affects = 'fallen', heal = 2 }").play(&[EARLY, PASS, 6]).says("to 2 hit points").says("gets up");
}

#[test]
fn an_action_has_its_own_reach() {
    let spit = "orc.moves = 0\norc.actions.spit = { damage = 2, reach = 'nearby' }";
    victim(&format!("{spit}\nrange = nearby")).play(&[EARLY, FAIL]).gives("damage_taken", 2);
    victim(&format!("{spit}\nrange = far")).play(&[EARLY]).gives("damage_taken", 0);
}

#[test]
fn gear_is_taken_and_doom_is_forced() {
    let first = |action: &str, lines: &str| {
        victim(&format!(
            "{lines}\norc.attacks = 2\norc.actions.a = {{ uses = 1, defence = 'none', {action} }}"
        ))
    };
    first("takes = 'armor'", "ana.armor = 2").play(&[EARLY, FAIL]).gives("damage_taken", 3);
    first("takes = 'shield'", "ana.shield = true").play(&[EARLY, FAIL]).gives("damage_taken", 4);
    first("doom_roll = true", "").play(&[EARLY, STEPS, PASS]).gives("ana.doom_lost.forced", 1);
}

#[test]
fn a_deadly_action_leaves_no_helpless_roll() {
    let table = |lines: &str| victim(&format!("rules.defeat = spared\norc.actions.a.damage = 20\n{lines}"));
    table("").play(&[EARLY, FAIL, 1]).gives("killed", 0);
    table("orc.actions.a.deadly = true").play(&[EARLY, FAIL]).gives("killed", 1);
}

#[test]
fn those_who_are_summoned_join_and_must_be_beaten() {
    let call = "orc.hp = 1\nimp.hp = 1\norc.actions.call = { summons = 'imp', number = 'd2' }";
    doom(call).play(&[EARLY, PASS, 1]).gives("win", 1);
    doom(call).play(&[LATE, 2, FAIL, FAIL, PASS, 1]).gives("damage_taken", 8).gives("draw", 1);
}

#[test]
fn a_foe_that_flees_counts_as_beaten() {
    doom("orc.actions.run = { when = 'hp < 100%', flees = true }").play(&[EARLY, PASS, 1]).gives("win", 1);
}

#[test]
fn a_cure_ends_a_trait_or_ongoing_damage() {
    doom(
        "orc.actions.burn = { defence = 'none', ongoing = 'd4' }
         ana.actions.douse = { when = 'ongoing', cures = 'ongoing' }",
    )
    .play(&[LATE, 3, FAIL])
    .says("is rid of ongoing damage");
}

#[test]
fn an_action_that_takes_its_user_out_reaches_all_its_victims_first() {
    victim(
        "bea.count = 1
         orc.actions.burst = { affects = 'enemies', defence = 'none', damage = 3, flees = true }
         orc.actions.scratch = { on = 'critical', damage = 'weapon' }",
    )
    .play(&[EARLY, EARLY])
    .gives("damage_taken", 6)
    .gives("win", 1)
    .says("That takes orc out of the fight.");
}

#[test]
fn an_action_may_do_nothing_but_set_off_another() {
    let table = victim(
        "orc.actions.spit = { defence = 'dodge' }
         orc.actions.burn = { on = 'hit', of = 'spit', damage = 'weapon' }",
    );
    table.play(&[EARLY, FAIL]).gives("damage_taken", 4);
    table.play(&[EARLY, PASS]).gives("damage_taken", 0);
}

#[test]
fn no_test_is_rolled_against_one_who_cannot_defend() {
    victim("ana.cannot_defend = true").play(&[EARLY]).gives("damage_taken", 4);
    striker("orc.cannot_defend = true").play(&[EARLY, 5]).gives("damage_dealt", 5);
}

#[test]
fn a_replay_says_why_a_hero_leaves_an_action_unused() {
    let says = |keys: &str, words: &str| {
        striker(&format!("ana.tactics.min_doom = d8\nana.actions.smite = {{ damage = 9, {keys} }}"))
            .play(&[EARLY, FAIL])
            .says(&format!("ana leaves smite unused: {words}"));
    };
    says("uses = 0", "it has no uses left");
    says("when = 'round > 1'", "it needs round > 1");
    says("cost = 'doom'", "the Doom die is too low to risk");
    says("chance = 0", "its chance did not come up");
}
