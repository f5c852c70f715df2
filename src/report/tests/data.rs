use crate::report::{Cell, CsvDialect, Figure, Report, Table};
use serde_json::{Value, json};

fn results() -> Table {
    let third = Figure::chance(1.0 / 3.0).within(0.3, 0.4);
    Table::new(["name", "value", "trials"]).rows([
        vec!["a, b; \"c\"".into(), third.into(), u64::MAX.into()],
        vec!["1.5".into(), Figure::points(-0.052).into(), (-3).into()],
        vec!["rare".into(), 1.5e-200.into()],
    ])
}

#[test]
fn csv_gives_fractions_in_full() {
    let expected = "name,value,trials\n\"a, b; \"\"c\"\"\",0.3333333333333333,18446744073709551615\n\
                    1.5,-0.052,-3\nrare,1.5e-200,\n";
    assert_eq!(results().to_csv(CsvDialect::Comma), expected);
}

#[test]
fn semicolon_csv_puts_decimal_commas_in_numbers_only() {
    let expected = "name;value;trials\n\"a, b; \"\"c\"\"\";0,3333333333333333;18446744073709551615\n\
                    1.5;-0,052;-3\nrare;1,5e-200;\n";
    assert_eq!(results().to_csv(CsvDialect::Semicolon), expected);
}

#[test]
fn text_never_becomes_a_formula_in_a_heading_or_a_cell() {
    for (text, field) in [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t=A1", "' =A1"),
        ("\r=A1", "' =A1"),
        ("-inf", "'-inf"),
        ("a;=A1", "a;'=A1"),
        ("-2", "-2"),
        ("d6+1", "d6+1"),
    ] {
        let table = Table::new([text]).rows([[Cell::from(text)]]);
        assert_eq!(table.to_csv(CsvDialect::Comma), format!("{field}\n{field}\n"));
    }
}

#[test]
fn a_report_prints_its_first_data_table_as_csv() {
    let mut report = Report::new("", "");
    report.data("summary", Table::new(["first"])).data("distributions", Table::new(["second"]));
    assert_eq!(report.to_csv(CsvDialect::Comma), "first\n");
}

#[test]
fn json_holds_the_words_and_every_data_table() {
    let mut report = Report::new("Duel", "Even.");
    report
        .setting("A against B.")
        .warn("Slow.")
        .warn("Slow.")
        .assume("No surprise.")
        .command("doomdie run a.toml");
    report.data("summary", results()).data("summary", Table::new(["none"]));
    let expected = json!({
        "title": "Duel", "setting": ["A against B."], "answer": "Even.", "warnings": ["Slow."],
        "assumptions": ["No surprise."], "command": "doomdie run a.toml",
        "data": {
            "summary": [
                { "name": "a, b; \"c\"", "value": 1.0 / 3.0, "trials": u64::MAX },
                { "name": "1.5", "value": -0.052, "trials": -3 },
                { "name": "rare", "value": 1.5e-200, "trials": null },
            ],
            "summary-2": [],
        },
    });
    assert_eq!(serde_json::from_str::<Value>(&report.to_json()).unwrap(), expected);
}

#[test]
fn json_keeps_control_characters_but_only_as_escapes() {
    let title = "a\x1b\u{9b}\u{202e}\nb";
    let text = Report::new(title, "").to_json();
    assert!(text.is_ascii() && !text.contains('\x1b'));
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["title"], title);
}
