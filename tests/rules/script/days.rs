//! Hazards, rests and what becomes of the fallen.

use super::*;

const SCRIPT: &str = "
    const SHEET = #{ hp: 10, luck: 1 };
    const STATE = #{ a: 1, b: #{ value: 1, per: \"rest\" }, c: #{ value: 1, per: \"day\" } };
    fn act(me, foe) { foe.hurt(me.a + 10 * me.b + 100 * me.c); me.a = 0; me.b = 0; me.c = 0; foe.knock_out(); }
    fn test(me, score) { d(4) <= score }
    fn rest(me, length) { me.heal(if length == \"long\" { 3 } else { 1 }); }";

fn day(script: &str, steps: &str, changes: &str) -> crate::Outcome {
    Table::new(&text(script, &format!("steps = [{steps}]")), changes).solve()
}

#[test]
fn state_comes_back_as_often_as_it_says() {
    let after = |between: &str| {
        day(SCRIPT, &format!("{{ fight.orc = 1 }}, {between} {{ fight.orc = 1 }}"), "orc.hp=500")
    };
    after("").gives("damage_dealt", 111 + 1);
    after("{ rest = 'short' },").gives("damage_dealt", 111 + 11);
    after("{ rest = 'long' },").gives("damage_dealt", 111 + 111);
}

#[test]
fn hazards_and_rests_are_played_by_the_script() {
    day(SCRIPT, "{ test = 'luck', modifier = 1, damage = 6 }, { rest = 'short' }", "").gives("hp_left", 7.5);
    day(SCRIPT, "{ test = 'none', damage = 6 }, { rest = 'long' }", "").gives("hp_left", 7);
    let tough = format!("{SCRIPT} fn suffer(me, damage) {{ me.hurt(damage / 2); }}");
    day(&tough, "{ test = 'none', damage = 6 }", "").gives("hp_left", 7).gives("wounds.light", 1);
    day(&acting(""), "{ test = 'none', damage = 6 }, { rest = 'long' }", "").gives("hp_left", 10);
}

#[test]
fn the_fallen_die_unless_the_script_or_their_hit_points_save_them() {
    let fall = |how: &str, more: &str, changes| {
        let script = acting(&format!("if me.allies > 0 {{ {how} }} else {{ foe.knock_out(); }}")) + more;
        day(&script, "{ fight.orc = 1 }, { test = 'none', damage = 0 }", changes)
    };
    fall("me.hurt(10);", "", "ana.count=2").gives("killed", 1).gives("hp_left", 10);
    fall("me.knock_out();", "", "ana.count=2").gives("killed", 0).gives("unconscious", 1).gives("down", 0);
    fall("me.hurt(10);", "fn survives(me) { d(4) == 1 }", "ana.count=2")
        .gives("killed", 0.75)
        .gives("hp_left", 10.25);
}
