//! Dice, hit points and state.

use super::*;

/// The mean damage of one turn, against a foe who can take it all.
#[track_caller]
fn deals(turn: &str, functions: &str, expected: f64) {
    duel(&(acting(turn) + functions), "orc.hp=1000 max_rounds=1").solve().gives("damage_dealt", expected);
}

#[test]
fn each_kind_of_roll_has_its_odds() {
    deals("foe.hurt(d(8));", "", 4.5);
    deals("foe.hurt(roll(\"2d6+1\") + roll(3));", "", 11.0);
    deals("foe.hurt(successes(9, 6, 5) + count_of(faces(3, 6), 1));", "", 3.5);
    deals("foe.hurt(successes(3, 6, 9) + successes(2, 6, -1) + successes(-2, 6, 1));", "", 2.0);
    // The best three of four dice add up to 15869 over the 1296 rolls.
    deals("foe.hurt(sum(faces(4, 6).extract(0, 3)));", "", 15869.0 / 1296.0);
    deals("foe.hurt(faces(0, 6).len() + faces(4, 6).filter(|face| face >= 4).len());", "", 2.0);
}

#[test]
fn faces_are_rolled_one_by_one_and_sorted() {
    let script = acting("let f = faces(3, 6); foe.hurt(100 * f[0] + 10 * f[1] + f[2]);");
    duel(&script, "orc.hp=1000 max_rounds=1").play(&[2, 6, 3]).gives("damage_dealt", 632);
}

#[test]
fn a_loop_is_cut_off_only_where_it_makes_no_difference() {
    deals(
        "let total = 0; loop { let face = d(6); total += face; if face < 6 { break; } } foe.hurt(total);",
        "",
        4.2,
    );
    deals("let face = 1; while face == 1 { face = d(6); } foe.hurt(face);", "", 4.0);
    deals(
        "foe.hurt(open(50));",
        "fn open(sides) { let face = d(sides); if face == sides { face + open(sides) } else { face } }",
        25.5 * 50.0 / 49.0,
    );
}

#[test]
fn functions_without_a_combatant_merge_their_rolls() {
    // One by one these dice would have 20 to the power of 12 paths.
    let functions = "fn best() { if max(d(20), d(20)) > 10 { 1 } else { 0 } }";
    deals("for attack in 0..6 { foe.hurt(best()); }", functions, 4.5);
}

#[test]
fn division_rounds_as_it_is_told() {
    let digits =
        "1000 * -divide_down(-7, 2) + 100 * -divide_up(-7, 2) + 10 * divide_up(7, 2) + divide_down(-6, -2)";
    duel(&acting(&format!("foe.hurt({digits});")), "orc.hp=9000 max_rounds=1")
        .solve()
        .gives("damage_dealt", 4343);
}

#[test]
fn hit_points_count_what_the_turn_has_done() {
    let script = acting(
        "me.hurt(4); me.heal(1); me.hurt(-5); foe.heal(-3); foe.hurt(me.hp); me.heal(50); foe.hurt(me.max_hp - me.hp);",
    );
    duel(&script, "max_rounds=1").play(&[]).gives("damage_dealt", 7).gives("hp_left", 10);
}

#[test]
fn the_heroes_lose_if_both_sides_go_out_at_once() {
    duel(&acting("foe.knock_out(); me.knock_out();"), "").solve().gives("loss", 1);
}

#[test]
fn the_higher_initiative_acts_first_and_ties_fall_evenly() {
    let sudden = "const SHEET = #{ hp: 1, speed: 0 }; fn act(me, foe) { foe.hurt(1); }";
    let rolled = format!("{sudden} fn initiative(me) {{ d(4) - 9 + me.speed }}");
    duel(sudden, "").solve().gives("win", 1);
    duel(sudden, "surprise=foes").solve().gives("win", 0);
    // Of 16 pairs, 10 are higher and 3 tied.
    duel(&rolled, "ana.speed=1").solve().gives("win", 11.5 / 16.0);
    duel(&rolled, "orc.speed=90 surprise=heroes").solve().gives("win", 1);
}

#[test]
fn state_is_kept_on_either_party_and_stops_at_its_bounds() {
    let script = "
        const SHEET = #{ hp: 100, rage: 1 };
        const STATE = #{ fury: #{ from: \"rage\", max: 4 }, mood: [\"calm\", \"marked\"] };
        fn act(me, foe) {
            if me.is_hero { foe.hurt(me.fury); me.fury += 1; foe.mood = \"marked\"; }
            else if me.mood == \"marked\" { foe.hurt(1); me.mood = \"calm\"; }
        }";
    let played = duel(script, "ana.rage=2 max_rounds=4").play(&[]);
    played.gives("damage_dealt", 2 + 3 + 4 + 4).gives("damage_taken", 4).says("ana now has fury = 3.");
}

#[test]
fn house_rules_constants_and_counters_are_the_scripts_own() {
    let script = "
        const SHEET = #{ hp: 50, daño: #{ value: \"d4\", also: [\"damage\"] } };
        const RULES = #{ times: #{ value: 2, min: 1, max: 3 } };
        const COUNTERS = #{ fours: \"Fours rolled\" };
        const TABLE = [0, 0, 1, 10];
        fn act(me, foe) { let face = roll(me.daño); if face == 4 { me.count(\"fours\"); } foe.hurt(TABLE[face - 1] * RULES.times); }";
    duel(script, "max_rounds=1").solve().gives("damage_dealt", 5.5).gives("ana.fours", 0.25);
    duel(script, "max_rounds=1 rules.times=3 ana.damage=4")
        .solve()
        .gives("damage_dealt", 30)
        .gives("ana.fours", 1);
    assert!(duel(script, "").0.set("rules.times", "4").is_err());
}

#[test]
fn a_script_reads_the_round_and_who_stands() {
    let script = acting("foe.hurt(100 * round() + 10 * me.allies + me.enemies);");
    duel(&script, "ana.count=2 orc.count=3 orc.hp=5000 max_rounds=2")
        .play(&[])
        .gives("damage_dealt", 2 * (113 + 213));
}

#[test]
fn a_replay_has_sentences_of_its_own_or_the_scripts() {
    let plain = duel(&acting("if d(6) > 3 { foe.hurt(10); }"), "").play(&[1, 5]);
    plain.says("ana attacks orc.\nana rolls, to no effect.\nana attacks orc.\norc takes 10 damage.\n");
    plain.gives("attacks", 2).gives("idle_attacks", 1);
    let told = duel(&acting("me.say(`bites {other} for ${d(6)}`); foe.knock_out();"), "").play(&[4]);
    told.says("ana bites orc for 4.\norc is knocked out.").never_says("attacks");
}

#[test]
fn a_function_of_numbers_is_rolled_afresh_for_other_values_and_in_other_rounds() {
    let over_three_rounds = |turn: &str, function: &str, expected: f64| {
        duel(&(acting(turn) + function), "orc.hp=1000 max_rounds=3").solve().gives("damage_dealt", expected);
    };
    let twice = "foe.hurt(blow(2) + blow(4));";
    over_three_rounds(twice, "fn blow(sides) { d(sides) }", 3.0 * (1.5 + 2.5));
    over_three_rounds(twice, "fn blow(sides) { d(sides) * round() }", (1.0 + 2.0 + 3.0) * (1.5 + 2.5));
}
