//! Turns of several parts, and the traits and actions of a scenario.

use super::*;

#[test]
fn each_further_action_finds_its_own_target() {
    let script = acting("foe.hurt(10);") + "fn start_turn(me) { me.then(\"act\"); me.then(\"act\"); }";
    duel(&script, "orc.count=7").solve().gives("rounds", 3).gives("ana.attacks", 7);
}

#[test]
fn a_part_reaches_those_whom_it_names() {
    let with = |toward: &str| {
        let script =
            acting(&format!("if me.max_hp == 10 {{ foe.hurt(1); me.then(\"sting\", \"{toward}\"); }}"))
                + "fn sting(me, other) { other.hurt(2); }";
        Table::new(
            &(text(&script, "") + "[heroes.bea]\nhp = 5\n[foes.imp]\nhp = 20\ncount = 2"),
            "max_rounds=1",
        )
        .solve()
    };
    with("same").gives("orc.damage_taken", 3).gives("damage_dealt", 3);
    with("enemies").gives("orc.damage_taken", 3).gives("imp.damage_taken", 2).gives("damage_taken", 0);
    with("ally").gives("bea.damage_taken", 2).gives("damage_taken", 2);
    with("allies").gives("ana.damage_taken", 2).gives("bea.damage_taken", 2);
}

#[test]
fn a_part_for_a_target_who_has_fallen_is_dropped() {
    let script = acting("foe.hurt(10); me.then(\"again\", \"same\"); me.then(\"tire\", \"self\");")
        + "fn again(me, foe) { foe.hurt(1); me.hurt(5); } fn tire(me) { me.hurt(1); }";
    duel(&script, "orc.count=2 max_rounds=1").solve().gives("damage_dealt", 10).gives("damage_taken", 1);
}

#[test]
fn a_turn_can_be_lost_before_it_begins() {
    let script = acting("foe.hurt(1);")
        + "fn start_turn(me) { if me.is_hero && d(4) == 1 { me.lose_turn(); } me.then(\"act\"); }";
    duel(&script, "max_rounds=1").solve().gives("damage_dealt", 1.5).gives("turns_lost", 0.25);
    let bleeds = acting("foe.hurt(1);") + "fn start_turn(me) { if me.is_hero { me.hurt(5); } }";
    duel(&bleeds, "").solve().gives("damage_dealt", 1).gives("loss", 1);
}

const ARMOURED: &str = "
    const SHEET = #{ hp: 100, power: 0, armor: 0, luck: 1 };
    const STATE = #{ blows: 0 };
    const TACTICS = #{ doubles: false };
    fn act(me, foe) { if me.power > 0 { me.blows += 1; suffer(foe, if me.doubles { 2 * me.power } else { me.power }); } }
    fn suffer(me, damage) { me.hurt(damage - me.armor); }
    fn test(me, score) { d(4) <= score }";

fn armoured(more: &str, changes: &str) -> crate::Outcome {
    Table::new(&text(ARMOURED, more), &format!("max_rounds=3 {changes}")).solve()
}

#[test]
fn traits_change_a_scripts_keys_and_read_its_state() {
    armoured("traits.warm = { when = 'blows >= 2', add = { power = 10 } }", "ana.power=1 ana.with=warm")
        .gives("damage_dealt", 13);
    armoured("", "ana.power=3 ana.tactics.doubles=true").gives("damage_dealt", 18);
    armoured("", "ana.power=5 orc.halves_damage=true").gives("damage_dealt", 6);
    armoured("", "ana.power=5 ana.tags=fire orc.vulnerable=fire").gives("damage_dealt", 30);
}

#[test]
fn an_action_goes_through_the_scripts_test_and_suffering() {
    let with = |action: &str| {
        armoured(&format!("traits.own.actions.it = {{ {action} }}"), "ana.power=4 ana.with=own orc.armor=2")
    };
    with("damage = 10, uses = 1").gives("damage_dealt", 8 + 2 + 2);
    with("damage = 10, pierce = true").gives("damage_dealt", 30);
    with("damage = 10, test = 'luck', modifier = 2").gives("damage_dealt", 3.0 * 8.0 / 4.0);
    with("on = 'hit', damage = 3").gives("damage_dealt", 3 * (2 + 1));
}

#[test]
fn best_play_chooses_a_tactic_knowing_an_earlier_roll() {
    let script = "
        const SHEET = #{ hp: 4 };
        const TACTICS = #{ rerolls: false };
        const STATE = #{ face: 0 };
        fn act(me, foe) { if me.is_hero { me.face = d(6); me.then(\"finish\", \"same\"); } }
        fn finish(me, foe) { let kept = doubled(me.face) / 2; foe.hurt(if me.rerolls { d(6) } else { kept }); }
        fn doubled(number) { 2 * number }";
    duel(script, "max_rounds=1").solve().gives("win", 0.5);
    duel(script, "max_rounds=1 ana.tactics.play=best").solve().gives("win", 0.75);
}
