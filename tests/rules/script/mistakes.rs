//! What a script is told when it is wrong, or asks for too much.

use super::*;
use doomdie::{
    engine::{Effort, Engine, EngineError, Progress, Sampler, Sampling, Solving},
    scenario::Scenario,
};

const SOLVING: Solving = Solving { effort: Effort::Full, detail: false, distributions: false };

fn sample(table: &Table, trials: u64, engine: Option<Engine>) -> Result<f64, EngineError> {
    let (game, progress) = (table.0.game()?, Progress::default());
    let sampling = Sampling { seed: 1, expected_trials: trials, detail: false, engine };
    let tally = Sampler::new(&game, sampling, &progress)?.play(0..trials)?;
    Ok(game.metric("damage_dealt")?.value(&tally).unwrap())
}

#[track_caller]
fn assert_says(message: &str, parts: &str) {
    for part in parts.split('…') {
        assert!(message.contains(part), "no {part:?} in:\n{message}");
    }
}

#[test]
fn a_mistake_in_the_text_is_found_as_it_is_read() {
    let declaring = |constants: &str| format!("{constants}\nfn act(me, foe) {{ }}");
    for (script, says) in [
        (acting("foe.hurt(d(6) * 1.5);"), "test.rhai:3:…whole numbers…3 / 2"),
        (acting("if false { foe.hurt(d6); }"), "test.rhai:3:21…`d(6)`"),
        (acting("foe.hurt(bonus);"), "`me.bonus`"),
        (acting("if d(6) = 6 { }"), "`==`"),
        (acting("foe.hurt(roll(“d6”));"), "straight double quotes"),
        (acting("foe.hurt(1)\nfoe.hurt(1)"), "test.rhai:3:12…`;`"),
        (
            acting("if me.mood != \"angy\" { }") + "const STATE = #{ mood: [\"calm\", \"angry\"] };",
            "test.rhai:3:7…`mood` is never \"angy\"…did you mean `angry`?",
        ),
        (acting("print(1);"), "cannot reach files"),
        (acting("eval(\"1\");"), "test.rhai:3:"),
        (acting("import \"secrets\" as s;"), "test.rhai:3:"),
        (acting("") + "fn iniciative(me) { 1 }", "test.rhai:5:4…did you mean `initiative`?"),
        (acting("") + "fn initiative() { 1 }", "`fn initiative(me)`"),
        (acting("") + "fn roll(dice) { 1 }", "already a function"),
        (acting("") + "const STATES = #{ a: 1 };", "did you mean `STATE`?"),
        (acting("") + "let wounds = 0;", "`STATE`"),
        ("const SHEET = #{ hp: 1 };".into(), "fn act(me, foe)"),
        (declaring("const SHEET = #{ ac: 1 };"), "no hit points"),
        (declaring("const SHEET = #{ hp: 0 };"), "`hp` cannot be 0"),
        (declaring("const SHEET = #{ hp: d(6) };"), "only a function"),
        (declaring("const SHEET = #{ hp: 1,\ncount: 2 };"), "test.rhai:2:1…`count` is already in use"),
        (declaring("const SHEET = #{ hp: 1, damage: \"2d6+\" };"), "`damage` cannot be"),
        (declaring("const SHEET = #{ hp: #{ value: 1, maximum: 3 } };"), "did you mean `max`?"),
        (declaring("const SHEET = #{ hp: 1, ac: #{ value: 9, max: 3 } };"), "`ac` cannot be 9"),
        (declaring("const SHEET = #{ hp: 1, a: 1 }; const STATE = #{ a: 1 };"), "`a` is already in use"),
        (declaring("const SHEET = #{ hp: 1 }; loop { }"), "without end"),
    ] {
        assert_says(&Scenario::parse(&text(&script, ""), "test").expect_err(&script).to_string(), says);
    }
}

#[test]
fn a_mistake_in_play_names_its_line_and_the_rolls_that_led_there() {
    let script = acting("if d(20) == 17 && faces(2, 6)[1] == 5 {\n    foe.hurt(rare(3));\n}")
        + "fn rare(sides) { 6 / (d(sides) - 2) }";
    let error = duel(&script, "").0.game().unwrap().solve(SOLVING, &Progress::default()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "test.rhai:7:20: this divides by zero
    | fn rare(sides) { 6 / (d(sides) - 2) }
    after: d(20) gave 17, faces(2, 6) gave [5, 5], d(3) gave 2
    fix: use `max(1, …)` on the divisor, or test it first with `if`"
    );
}

#[test]
fn every_engine_stops_at_a_mistake_in_play() {
    let state = "const STATE = #{ n: 0 };";
    for (turn, more, says) in [
        ("foe.hurt(me.max_hpp);", "", "test.rhai:3:…did you mean `max_hp`?"),
        ("foe.hurt(\"d6\");", "", "`hurt` cannot take a combatant and text…`roll("),
        ("foe.hurt(roll(\"d6\" + 1));", "", "`+` cannot take text and a number"),
        ("if \"d6\" > 3 { }", "", "test.rhai:3:…`>` cannot take"),
        ("if faces(2, 6) == 6 { }", "", "`sum(list)`"),
        ("if d(6) { }", "", "`x > 0`"),
        ("foe.hurt(MAX(1, 2));", "", "did you mean `max`?"),
        ("foe.hp -= 1;", "", "test.rhai:3:…`hurt(amount)`"),
        ("me.n = true;", state, "`n` cannot become true"),
        ("me.n = 2 * me.n + 1;", state, "`n` cannot become 1023…`max`"),
        (
            "if d(20) == 1 { 1 / (me.hp - me.hp); } foe.hurt(me.hp / foe.hp); me.hurt(d(2));",
            "",
            "divides by zero",
        ),
        ("d(0);", "", "test.rhai:3:1…cannot have 0 sides"),
        ("roll(\"2x\");", "", "`2x` cannot be rolled"),
        ("faces(1000, 6);", "", "limit of 100"),
        ("faces(2, 6)[2];", "", "no item 2"),
        ("foe.hurt(1 << 40);", "", "limit of 1000000"),
        ("let n = 2; loop { n *= n; }", "", "out of range"),
        ("let all = [1]; loop { all += all; }", "", "holds too much"),
        ("let s = \"a\"; loop { s += s; }", "", "holds too much"),
        ("loop { }", "", "test.rhai:2:4…without end"),
        ("loop { d(20); }", "", "without end"),
        ("down(1);", "fn down(n) { down(n + 1) }", "too many times"),
        ("ping(me);", "fn ping(me) { pong(me) } fn pong(me) { ping(me) }", "too many times"),
        ("never();", "fn never() { d(2); start_over(); }", "test.rhai:5:"),
        ("start_over();", "", "cannot start over"),
        ("foe.then(\"act\");", "", "whose turn it is"),
        ("me.then(\"act\"); me.then(\"act\");", "", "parts of a turn"),
        ("", "fn initiative(me) { d(6) > 3 }", "must give a number"),
        ("throw \"no ranged weapons yet\";", "", "no ranged weapons yet"),
        ("sleep(100);", "", "no function `sleep`"),
        ("timestamp();", "", "no function `timestamp`"),
    ] {
        let table = duel(&(acting(turn) + more), "");
        for engine in [Engine::DieByDie, Engine::ActionTables] {
            assert_says(&sample(&table, 100, Some(engine)).expect_err(turn).to_string(), says);
        }
    }
}

#[test]
fn a_scenario_cannot_ask_for_what_its_script_does_not_play() {
    for (steps, says) in
        [("{ test = 'hp', damage = 1 }", "fn test(me, score)"), ("{ rest = 'short' }", "fn rest(me, length)")]
    {
        let error = Scenario::parse(&text(&acting(""), &format!("steps = [{steps}]")), "test").unwrap_err();
        assert_says(&error.to_string(), says);
    }
}

#[test]
fn an_action_with_too_many_paths_is_sampled_but_not_solved() {
    let table = duel(
        &acting("let total = 0; for die in 0..12 { total += d(6); } foe.hurt(total);"),
        "orc.hp=99 max_rounds=1",
    );
    assert!(table.0.game().unwrap().solve(SOLVING, &Progress::default()).is_err());
    let mean = sample(&table, 4_000, None).unwrap();
    // The standard error is 0.094.
    assert!((mean - 42.0).abs() < 0.4, "{mean}");
    // The script has by now been seen on many more paths, which must make no difference.
    assert_eq!(sample(&table, 4_000, None).unwrap(), mean);
}
