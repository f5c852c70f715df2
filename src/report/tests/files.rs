use crate::report::{Axis, Chart, CsvDialect, Figure, Histogram, Lines, Report, Table};
use std::collections::BTreeMap;

fn report_with_charts(names: &[&str]) -> Report {
    let mut report = Report::new("Duel", "Even.");
    report.data("summary", Table::new(["año", "value"]).rows([[1.into(), 0.5.into()]]));
    for &name in names {
        report.section("").chart(Chart::new(name, name, Histogram::new("Rounds").series("", [(1, 1.0)])));
    }
    report
}

fn files(report: &Report, dialect: CsvDialect, png: bool) -> BTreeMap<String, String> {
    let files = report.to_files(dialect, png, None).into_iter();
    files.map(|(name, bytes)| (name, String::from_utf8_lossy(&bytes).into())).collect()
}

#[test]
fn a_report_has_the_files_that_were_asked_for() {
    let report = report_with_charts(&["rounds"]);
    let plain = files(&report, CsvDialect::Comma, false);
    assert_eq!(Vec::from_iter(plain.keys()), ["report.html", "rounds.csv", "rounds.svg", "summary.csv"]);
    assert_eq!(plain["summary.csv"], "año,value\n1,0.5\n");
    let spanish = files(&report, CsvDialect::Semicolon, true);
    assert!(spanish.contains_key("rounds.png"));
    assert_eq!(spanish["summary.csv"], "\u{feff}año;value\n1;0,5\n");
}

#[test]
fn chart_names_are_made_safe_and_unique() {
    let long = format!("{}-rounds", "ñ".repeat(300));
    let names = ["duel", "Duel", "duel-2", "../../up", "CON", "", "Araña\0: 1?", &long, "summary"];
    let files = files(&report_with_charts(&names), CsvDialect::Comma, false);
    let shortened = format!("{}-rounds", "ñ".repeat(49));
    let expected = ["_", "araña-1", "con_", "duel-2-2", "duel-2", "duel", "summary-2", "up", &shortened];
    assert_eq!(files.keys().filter_map(|name| name.strip_suffix(".svg")).collect::<Vec<_>>(), expected);
}

#[test]
fn a_charts_points_are_saved_in_full_and_linked_from_the_page() {
    let line = [Figure::chance(0.25).within(0.2, 0.3), Figure::chance(0.5)];
    let mut report = Report::new("", "");
    report.section("").chart(Chart::new(
        "win",
        "",
        Lines::new(Axis::numbers("hp", [4, 5]), "Win").series("a", line),
    ));
    let files = files(&report, CsvDialect::Comma, false);
    assert_eq!(files["win.csv"], "series,hp,value,low,high\na,4,0.25,0.2,0.3\na,5,0.5,0.5,0.5\n");
    assert!(files["report.html"].contains("href=\"win.csv\"") && files["report.html"].contains("50.00%"));
}
