use super::*;

#[test]
fn csv_gives_every_value_and_matches_a_published_table() {
    let rows = doomdie("dice '6d6>=5' --format csv").done().rows();
    let column = |name: &str| rows.iter().map(|row| row[name].parse().unwrap()).collect::<Vec<f64>>();
    assert_eq!(column("value"), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    for (found, published) in column("at_least").into_iter().zip([1.0, 0.912, 0.649, 0.320, 0.100]) {
        assert!((found - published).abs() < 5e-4, "{found}");
    }
    assert!((column("at_most")[0] - (2.0_f64 / 3.0).powi(6)).abs() < 1e-15);
}

#[test]
fn two_rolls_open_with_who_beats_whom_and_have_bars() {
    // 197, 90 and 1009 in 1296.
    let out = doomdie("dice 2d6 3d6").done().out;
    assert!(out.contains("2d6 beats 3d6 in 15.20% of cases, ties in 6.94% and loses in 77.85%."), "{out}");
    assert!(out.contains('█'));
}

#[test]
fn a_long_table_is_folded_and_loses_nothing() {
    let folded = doomdie("dice d%").done().out;
    assert!(folded.lines().any(|line| line.trim_start().starts_with("6 to 10")
        && line.contains("5.00%")
        && line.contains("95.00%")));
    assert!(doomdie("dice 100d100").done().out.lines().count() < 60);
    assert_eq!(doomdie("dice d% --all").done().out.lines().filter(|line| line.contains('█')).count(), 100);
}

#[test]
fn endless_rolls_say_where_they_stop() {
    let out = doomdie("dice 'd6!' Ud8").done().out;
    assert!(
        out.contains("stops exploding after 16 rolls, at 96") && out.contains("Ud8: Uses are counted up to")
    );
}

#[test]
fn out_saves_a_picture_and_the_pairs() {
    let folder = folder_with(&[]);
    doomdie_in(folder.path(), "dice d4 d4-5 --out odds").done();
    let read = |name| std::fs::read_to_string(folder.path().join("odds").join(name)).unwrap();
    assert_eq!(read("pairs.csv"), "first,second,over,equal,under\nd4,d4-5,1,0,0\n");
    assert!(read("dice-d4-and-d4-5.svg").contains("<svg"));
}

#[test]
fn a_bad_expression_is_refused() {
    doomdie("dice 2d6 2x6").refused("2x6");
}

#[test]
fn a_fair_die_fills_each_row_alike() {
    let out = doomdie("dice d%").done().out;
    let rows: Vec<_> = out.lines().filter(|line| line.contains('█')).collect();
    assert!(rows.len() == 20 && rows.iter().all(|row| row.contains(" 5.00%")), "{out}");
    assert_eq!(doomdie("dice d66").done().out.lines().filter(|line| line.contains("2.78%")).count(), 36);
}

#[test]
fn every_format_says_how_the_roll_was_read() {
    const WORDS: &str = "the sum of the highest 3 of four 6-sided dice";
    for format in ["", "--format csv", "--format json", "--format markdown"] {
        let out = doomdie(&format!("dice 4d6d1 {format}")).done().out;
        assert!(out.contains(WORDS), "{out}");
    }
    let folder = folder_with(&[]);
    doomdie_in(folder.path(), "dice 4d6d1 --out odds").done();
    for name in ["report.html", "summary.csv"] {
        assert!(std::fs::read_to_string(folder.path().join("odds").join(name)).unwrap().contains(WORDS));
    }
}

#[test]
fn a_total_against_a_target_opens_with_its_chance() {
    let out = doomdie("dice '1d20+5>=15' '(2d10)>=10'").done().out;
    assert!(
        out.contains("d20+5>=15 succeeds in 55.00% and (2d10)>=10 succeeds in 64.00% of cases."),
        "{out}"
    );
}

#[test]
fn a_scenario_plays_alike_with_two_spellings_of_the_same_odds() {
    // Each pair has the same odds, and the same highest dice for a critical hit.
    for (plain, computed) in
        [("d3", "ceil(d6/2)"), ("d{2,4,6,8}+2", "2*(d4+1)[axe]"), ("2d4kh1", "max(d4,d4)")]
    {
        let [first, second] = [plain, computed].map(|damage| {
            let text = format!("system = 'doom'\n[heroes.a]\ndamage = '{damage}'\n[foes.b]\nlevel = 3\n");
            let folder = folder_with(&[("a.toml", &text)]);
            let rows =
                doomdie_in(folder.path(), "run a.toml --exact --metric win --format csv").done().rows();
            rows[0]["value"].parse::<f64>().unwrap()
        });
        assert!(
            (first - second).abs() < 1e-12 && first > 0.0 && first < 1.0,
            "{computed}: {first}, {second}"
        );
    }
}

#[test]
fn a_sweep_does_not_split_dice_at_their_own_commas_or_ranges() {
    let folder = folder_with(&[("a.toml", "system = 'doom'\n[heroes.a]\n[foes.b]\n")]);
    let line = "sweep a.toml --vary 'heroes.a.damage=max(d4,d6),d{0..5},d{1,1,4}' --metric win --format csv";
    let out = doomdie_in(folder.path(), line).done();
    assert!(["max(d4,d6)", "d{0..5}", "d{1,1,4}"].iter().all(|dice| out.out.contains(dice)), "{}", out.out);
}

#[test]
fn a_record_keeps_the_meaning_that_its_dice_had_when_it_was_written() {
    let scenario = |hero: &str, foe: &str| {
        format!("system = 'doom'\n[heroes.a]\ndamage = '{hero}'\nhp = 60\n[foes.b]\ndamage = '{foe}'\n")
    };
    let folder = folder_with(&[
        ("old.toml", &scenario("d6>=5!", "d{1..66}")),
        ("new.toml", &scenario("d6x>=5", "d66")),
    ]);
    let run = |line: &str| {
        doomdie_in(folder.path(), &format!("run {line} --metric win --format csv")).done().rows()
    };
    let first =
        doomdie("run tests/cli/stored/format-1/dice-run.json --metric win --format csv").done().rows();
    assert_eq!(first[0]["value"], run("old.toml --exact")[0]["value"]);
    assert_eq!(run("new.toml --exact --out out"), run("out/run.json"));
}
