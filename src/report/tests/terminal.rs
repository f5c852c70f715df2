use crate::report::{Cell, Chart, Figure, Histogram, Report, Table, Terminal, Tone};
use unicode_width::UnicodeWidthStr;

use super::documents::report_saying;

fn shown(table: Table, terminal: Terminal) -> String {
    let mut report = Report::new("", "");
    report.section("").table(table);
    report.to_terminal(terminal)
}

#[test]
fn columns_line_up_whatever_the_script() {
    let table = Table::new(["Name", "Win", "Trials"]).rows([
        ["araña".into(), Figure::chance(0.05).within(0.04, 0.06).into(), 10_000.into()],
        ["巨大な狼".into(), Figure::chance(0.25).into(), 0.into()],
    ]);
    let expected = "\
Name         Win         Trials
────────  ─────────────  ──────
araña         5% (4–6%)  10,000
巨大な狼  25.00%              0
";
    assert_eq!(shown(table, Terminal::default()), expected);
}

#[test]
fn the_answer_comes_before_the_sections_and_charts_are_left_out() {
    let mut report = Report::new("Duel", "Even.");
    report.setting("A against B.").warn("Slow.");
    report.section("Pictures").chart(Chart::new("a", "Rounds", Histogram::new("")));
    report.section("Replay").note("One fight.").listing(["Round 1", "  A hits."]);
    let expected = "Duel\nA against B.\n\nEven.\n\nReplay\nOne fight.\n\nRound 1\n  A hits.\n";
    assert_eq!(report.to_terminal(Terminal::default()), expected);
}

#[test]
fn bars_are_in_proportion_to_the_longest() {
    let table = Table::new(["Bar"]).rows([0.2, 0.05, 0.0025, 0.0].map(|length| [Cell::Bar(length)]));
    let text = shown(table, Terminal::default());
    assert_eq!(text.lines().skip(2).collect::<Vec<_>>(), [&"█".repeat(40), &"█".repeat(10), "▌", ""]);
}

#[test]
fn a_chance_fills_its_share_of_the_column() {
    let text =
        shown(Table::new(["Bar"]).rows([0.5, 0.25].map(|share| [Cell::Share(share)])), Terminal::default());
    assert_eq!(text.lines().skip(2).collect::<Vec<_>>(), ["█".repeat(20), "█".repeat(10)]);
}

#[test]
fn there_is_colour_only_on_request() {
    let table = Table::new(["Verdict"]).rows([[Cell::Verdict(Tone::Bad, "fail".into())]]);
    assert!(!shown(table.clone(), Terminal::default()).contains('\x1b'));
    assert!(shown(table, Terminal { colour: true, width: None }).contains("\x1b[31mfail\x1b[0m"));
}

#[test]
fn a_narrow_terminal_breaks_prose_but_not_paths() {
    let prose = "Whether a critical hit doubles the dice or only adds one more of them";
    let path = "heroes.sellsword.tactics.effect";
    let table = Table::new(["Path", "Meaning"]).rows([[path.into(), prose.into()]]);
    let text = shown(table, Terminal { colour: false, width: Some(50) });
    assert!(text.lines().all(|line| line.width() <= 50), "{text}");
    assert_eq!(text.split_whitespace().skip(4).collect::<Vec<_>>().join(" "), format!("{path} {prose}"));
}

#[test]
fn text_cannot_steer_the_terminal() {
    let text = report_saying("a\x1b[2J\u{9b}\u{202e}\r\x07b").to_terminal(Terminal::default());
    assert!(text.contains("a�[2J�� �b"));
    assert!(!text.contains(['\x1b', '\u{9b}', '\u{202e}', '\r', '\x07']));
}
