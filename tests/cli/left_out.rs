//! Combinations that are not legal are left out of a sweep or a tuning, and the rest keep their places.

use crate::{Ran, doomdie_in, folder_with};

const MIXED: &str = "system = 'doom'\nheroes.knight.str = 14\nfoes.rat.level = 1\nfoes.wolf.level = 2";
const BOTH: &str = "--vary foes.rat.count=0..1 --vary foes.wolf.count=0..1";

fn ran(command: &str, options: &str) -> Ran {
    let folder = folder_with(&[("mixed.toml", MIXED)]);
    doomdie_in(folder.path(), &format!("{command} mixed.toml --exact {options}")).done()
}

fn win(rats: &str, wolves: &str) -> f64 {
    let options = format!("--set foes.rat.count={rats} --set foes.wolf.count={wolves} --format csv");
    ran("run", &options).number("win", "value")
}

/// The counts of each row, whose figure must be that of a separate run.
fn counts(command: &str, options: &str) -> Vec<String> {
    let rows = ran(command, &format!("{options} --metric win --format csv")).rows();
    let mut counts = Vec::new();
    for row in rows {
        let (rats, wolves) = (&row["foes.rat.count"], &row["foes.wolf.count"]);
        assert!((row["value"].parse::<f64>().unwrap() - win(rats, wolves)).abs() < 1e-12, "{row:?}");
        counts.push(format!("{rats}{wolves}"));
    }
    counts
}

#[test]
fn a_sweep_measures_the_rest_and_says_what_it_left_out() {
    assert_eq!(counts("sweep", BOTH), ["01", "10", "11"]);
    let swept = ran("sweep", &format!("{BOTH} --out results"));
    let note =
        "1 of the 4 combinations is left out: with foes.rat.count = 0, foes.wolf.count = 0, all the foes";
    assert!(swept.err.contains(note), "{}", swept.err);
    let row = |rats: &str| swept.out.lines().find(|line| line.starts_with(rats)).unwrap();
    assert!(row("0 ").matches('%').count() == 1 && row("0 ").len() == row("1 ").len(), "{}", swept.out);
}

#[test]
fn averages_are_over_the_situations_that_every_value_has() {
    let [from, to] = ["0", "1"].map(|rats| 100.0 * win(rats, "1"));
    let sentence = format!("from 0 to 1, the chance that the heroes win falls from {from:.2}% to {to:.2}%");
    let out = ran("sweep", BOTH).out;
    assert!(out.contains(&sentence), "{out}");
}

#[test]
fn a_value_with_no_legal_combination_is_left_out_of_the_grid() {
    assert_eq!(counts("sweep", "--vary foes.rat.count=2,0,1 --vary foes.wolf.count=0"), ["10", "20"]);
}

#[test]
fn tune_chooses_among_the_legal_candidates_of_each_case() {
    assert_eq!(
        counts("tune", &format!("{BOTH} --target win>=0 --smallest --out results")),
        ["01", "10", "11"]
    );
    let cases = "--by foes.rat.count=0..1 --vary foes.wolf.count=0..1 --target win>=0 --smallest";
    assert_eq!(counts("tune", cases), ["01", "10"]);
    let grid = format!("{} --vary heroes.*.str=14 --target win>=0 --out results", BOTH.replace("vary", "by"));
    assert_eq!(counts("tune", &grid), ["01", "10", "11"]);
}

#[test]
fn a_wider_range_is_not_advised_where_the_next_value_was_not_legal() {
    let out =
        ran("tune", "--set foes.wolf.count=0 --vary foes.rat.count=0..2 --target win>=0 --smallest").out;
    assert!(out.contains("is foes.rat.count = 1:") && !out.contains("a wider range"), "{out}");
}
