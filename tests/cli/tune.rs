//! `doomdie tune`.

use crate::{DUEL, doomdie, doomdie_in, folder_with};
use std::fs::read_to_string;

const TUNE: &str = "tune scenarios/doom-duel.toml --vary foes.bandit.hp=1..30";

#[test]
fn csv_lists_the_best_answer_first() {
    let ran = doomdie(&format!("{TUNE} --target win=0.6 --format csv")).done();
    assert!(ran.out.starts_with("foes.bandit.hp,metric,value,low,high,method,trials"));
    let misses: Vec<_> =
        ran.rows().iter().map(|row| (row["value"].parse::<f64>().unwrap() - 0.6).abs()).collect();
    assert!(misses.len() == 5 && misses.is_sorted() && misses[0] < 0.05);
}

#[test]
fn the_written_scenario_keeps_its_comments_and_gives_the_answers_figure() {
    let text = format!("# Mine\n{DUEL}hp = 3 # to be tuned\n");
    let folder = folder_with(&[("duel.toml", &text)]);
    let line = "tune duel.toml --vary foes.bandit.hp=1..30 --target win=0.6 --format csv --write duel.toml";
    let tuned = doomdie_in(folder.path(), line).done();
    let expected = text.replace("hp = 3", &format!("hp = {}", tuned.rows()[0]["foes.bandit.hp"]));
    assert_eq!(read_to_string(folder.path().join("duel.toml")).unwrap(), expected);
    let ran = doomdie_in(folder.path(), "run duel.toml --exact --format csv").done();
    assert!((ran.number("win", "value") - tuned.number("win", "value")).abs() < 1e-12);
}

#[test]
fn an_included_file_is_not_overwritten() {
    let folder = folder_with(&[("base.toml", DUEL), ("duel.toml", "include = ['base.toml']")]);
    let ran = doomdie_in(
        folder.path(),
        "tune duel.toml --vary foes.bandit.hp=1..30 --target win=0.6 --write base.toml",
    );
    assert_eq!((ran.status, &*read_to_string(folder.path().join("base.toml")).unwrap()), (2, DUEL));
}

#[test]
fn an_unreachable_target_shows_the_nearest_writes_nothing_and_exits_1() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    let ran = doomdie_in(
        folder.path(),
        "tune duel.toml --vary foes.bandit.hp=1..4 --target win=0.2 --write new.toml",
    );
    assert_eq!(ran.status, 1);
    assert!(
        ran.out.contains("The nearest is foes.bandit.hp = 4") && ran.out.contains("a wider range"),
        "{}",
        ran.out
    );
    assert!(ran.err.contains("not written") && !folder.path().join("new.toml").exists());
}

#[test]
fn an_encounter_table_has_a_row_for_each_case_and_exits_1_if_one_has_no_answer() {
    let line = "tune scenarios/doom-party.toml --vary foes.raider.count=1..8 --target 'win>=0.85' --largest \
                --trials 2000 --by heroes.*.level=1,3 --format csv --by foes.raider.level=";
    let rows = doomdie(&format!("{line}2,3")).done().rows();
    let counts: Vec<u32> = rows.iter().map(|row| row["foes.raider.count"].parse().unwrap()).collect();
    assert!(counts.len() == 4 && counts[0] > counts[1] && counts[3] > counts[1], "{counts:?}");
    let hopeless = doomdie(&format!("{line}2,10"));
    assert_eq!(
        (hopeless.status, &*hopeless.rows()[0]["met"], &*hopeless.rows()[1]["met"]),
        (1, "true", "false")
    );
}

#[test]
fn a_day_is_tuned_by_a_steps_figure() {
    let line =
        "tune scenarios/doom-day.toml --vary steps.1.fight.robber=1..12 --target steps.1.down<=0.5 --largest";
    let ran = doomdie(&format!("{line} --trials 2000 --format csv")).done();
    let robbers: u32 = ran.rows()[0]["steps.1.fight.robber"].parse().unwrap();
    let down = |robbers: u32| {
        let line = format!(
            "run scenarios/doom-day.toml --set steps.1.fight.robber={robbers} --trials 10000 --format csv"
        );
        doomdie(&line).done().number("steps.1.down", "value")
    };
    assert!(down(robbers) < 0.6 && down(robbers + 1) > 0.4);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let mistakes = [
        ("--target win=75", "did you mean 75%, or 0.75?"),
        ("--target win=120%", "above 100%"),
        ("--target win", "in quotes"),
        ("--target rounds=50%", "not a chance"),
        ("--target wins=0.5", "did you mean `win`"),
        ("--target win=0.5 --tolerance 5", "did you mean 5%?"),
        ("--target win=0.5 --tolerance -0.1", "0 or more"),
        ("--target win>=0.5 --tolerance 0.1", "these are bounds"),
        ("--target win>=0.5 --target win<=0.4", "contradicts"),
        ("--target spread=0.05", "add --matrix"),
        ("--target win=0.5 --by foes.*.hp=1..2", "varied twice"),
        ("--target win=0.5 --vary seed=1..9", "luckiest"),
        ("--target win=0.5 --largest --smallest", "cannot be used with"),
        ("--target win=0.5 --by foes.*.level=1..2 --write x.toml", "cannot be used with"),
        ("--target win=0.5 --sample --trials 1e12", "--force"),
    ];
    for (options, words) in mistakes {
        doomdie(&format!("{TUNE} {options}")).refused(words);
    }
}

#[test]
fn an_encounter_table_says_where_the_largest_is_only_the_last_that_was_tried() {
    let options = "--target win>=0.6 --largest --by heroes.*.bonus=0,20 --by heroes.*.armor=1";
    let out = doomdie(&format!("{TUNE} {options}")).done().out;
    let row = |bonus: &str| out.lines().find(|line| line.starts_with(bonus)).unwrap();
    assert!(row("20 ").contains("30 or more (") && !row("0 ").contains("or more"), "{out}");
}

#[test]
fn a_wider_range_is_not_advised_where_no_value_could_be_smaller() {
    let advises = |values: &str| {
        let line = format!(
            "tune scenarios/doom-duel.toml --vary foes.bandit.hp={values} --target win>=0.5 --smallest"
        );
        doomdie(&line).done().out.contains("a wider range")
    };
    assert_eq!([advises("1..4"), advises("2..4")], [false, true]);
}

#[test]
fn a_chart_orders_dice_by_their_mean_and_shows_the_target_and_the_answer() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    for more in ["", "--vary foes.bandit.hp=8,12"] {
        let line = format!(
            "tune duel.toml --vary foes.bandit.damage=2d6,d4,d10 {more} --target win=0.3..0.9 --out o"
        );
        doomdie_in(folder.path(), &line).done();
        let svg = read_to_string(folder.path().join("o/tune-win.svg")).unwrap();
        let chart = roxmltree::Document::parse(&svg).unwrap();
        let texts =
            chart.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
        let wanted = ["d4", "d10", "2d6", "Target", "Answer"];
        assert_eq!(texts.map(str::trim).filter(|text| wanted.contains(text)).collect::<Vec<_>>(), wanted);
    }
}
