//! `when`.

use super::*;

/// Whether the orc's first action, against an unhurt ana, is the one that has this condition.
fn holds(when: &str, lines: &str) -> bool {
    let table =
        victim(&format!("{lines}\norc.actions.test = {{ when = {when:?}, defence = 'none', damage = 1 }}"));
    table.solve().value("orc.actions.test.times") > 0.5
}

#[test]
fn not_binds_before_and_and_and_before_or() {
    assert!(holds("round = 1 or hp < 5 and hp < 6", ""));
    assert!(!holds("(round = 1 or hp < 5) and hp < 6", ""));
    assert!(!holds("not round = 1 and hp < 5", ""));
    assert!(holds("not (round = 1 and hp < 5)", ""));
    assert!(holds("ronda = 1 y no objetivo.pg < 20", ""));
}

#[test]
fn each_quantity_is_read() {
    for (when, lines) in [
        ("target.hp = 7", "ana.hp = 7"),
        ("target.armor >= 2", "ana.armor = 2"),
        ("target.doom = d8", "ana.doom = d8"),
        ("target.shield", "ana.shield = true"),
        ("not target.armed", "ana.weapon = unarmed"),
        ("target.ranged", "ana.weapon = ranged"),
        ("level > 1", "orc.level = 2"),
        ("allies = 2", "imp.count = 2"),
        ("enemies > 1", "bea.count = 1"),
        ("surprise", "surprise = foes"),
        ("distance = 1", "range = nearby\norc.weapon = ranged"),
        ("target.marked", "ana.with = marked"),
        ("ally.marked", "imp.count = 1\nimp.with = marked"),
    ] {
        assert!(holds(when, &format!("traits.marked = {{}}\n{lines}")), "{when}");
        assert!(!holds(when, "traits.marked = {}"), "{when}");
    }
}

#[test]
fn a_share_of_hit_points_is_not_rounded() {
    let table = doom("orc.hp = 7\norc.actions.rage = { when = 'hp <= 50%', defence = 'none', damage = 9 }");
    table.play(&[EARLY, PASS, 3, PASS]).gives("damage_taken", 0);
    table.play(&[EARLY, PASS, 4]).gives("damage_taken", 9);
}

#[test]
fn a_step_is_known_by_its_name() {
    let day = "steps = [{ fight = { orc = 1 } }, { name = 'lair', fight = { orc = 1 } }]
               traits.bold = { when = 'step = lair', bonus = 100 }
               ana.with = bold
               orc.hp = 1";
    doom(day)
        .play(&[EARLY, PASS, 1, EARLY, PASS, 1])
        .says("101")
        .gives("steps.lair.win", 1)
        .gives("steps.2.win", 1);
}

#[test]
fn a_condition_holds_through_the_action_in_which_it_was_judged() {
    let table = striker(
        "traits.fresh = { when = 'target.hp = 100%', bonus = 10 }
         ana.with = fresh
         ana.tactics.repeat = true",
    );
    table.play(&[EARLY, PASS, 1, PASS, HOLDS, 1]).gives("damage_dealt", 12);
}

#[test]
fn with_no_other_party_a_clause_about_one_is_false() {
    striker("traits.keen = { when = 'target.hp > 0', advantage = ['initiative'] }\nana.with = keen")
        .play(&[EARLY, FAIL])
        .gives("ana.attacks", 1);
}

#[test]
fn the_target_is_picked_among_those_for_whom_it_holds() {
    victim("bea.count = 1\nbea.hp = 5\norc.actions.finish = { when = 'target.hp < 10', defence = 'none', damage = 2 }")
        .play(&[EARLY, EARLY])
        .gives("bea.hp_left", 3)
        .gives("ana.hp_left", 20);
}
