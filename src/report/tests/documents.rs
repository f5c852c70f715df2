use crate::report::{Bars, Cell, Chart, Figure, Report, STYLESHEET, Table, Tone};
use pulldown_cmark::{Event, Options, Parser};

const MARKUP: [&str; 14] = [
    "<script>alert('1')</script>",
    "\"><b>&amp;",
    "[link](target) ![picture](target)",
    "a | b \\| c\\",
    "**bold** _slanted_ ~~gone~~ `code` $x$ hp_left",
    "```",
    "# heading #",
    "- item",
    "+ item",
    "1. item",
    "2) item",
    "---",
    "> quote",
    "    indented",
];

/// How many times [`report_saying`] shows its text outside its chart.
const PLACES: usize = 12;

/// A report with the same text in every place that takes any.
pub fn report_saying(text: &str) -> Report {
    let mut report = Report::new(text, text);
    report.setting(text).warn(text).assume(text).command(text);
    report
        .section(text)
        .note(text)
        .listing([text])
        .table(Table::new([text, "b"]).rows([[text.into(), Cell::Verdict(Tone::Good, text.into())]]))
        .chart(Chart::new(text, text, Bars::new(text, [(text, Figure::chance(0.5))])));
    report
}

/// The elements that a Markdown reader finds, and all their text.
fn read_markdown(markdown: &str) -> (Vec<String>, String) {
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let (mut elements, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Text(words) => text += &words,
            other => elements.push(format!("{other:?}")),
        }
    }
    (elements, text)
}

#[test]
fn text_stays_text_in_markdown() {
    let (plain_elements, _) = read_markdown(&report_saying("plain").to_markdown());
    for markup in MARKUP {
        let (elements, text) = read_markdown(&report_saying(markup).to_markdown());
        assert_eq!(elements, plain_elements, "{markup}");
        assert_eq!(text.matches(markup.trim()).count(), PLACES, "{markup}");
    }
}

#[test]
fn markdown_is_cut_between_rows_to_fit_and_says_so() {
    let mut report = Report::new("Check", "Failed.");
    let rows = (0..500).map(|row| [format!("araña {row}").into(), Cell::from("fail")]);
    report.section("Verdicts").listing(["a", "b"]).table(Table::new(["Test", "Verdict"]).rows(rows));
    let whole = report.to_markdown();
    assert_eq!(report.to_markdown_within(whole.len()), whole);
    for room in (100..400).chain([whole.len() - 1]) {
        let cut = report.to_markdown_within(room);
        let (kept, _) = cut.split_once("\n\n**The rest is cut").unwrap();
        assert!(cut.len() <= room && cut.len() + 70 > room, "{room}: {cut}");
        assert!(whole.starts_with(&format!("{kept}\n")) && kept.matches("```").count() != 1, "{cut}");
    }
}

/// Unlike the whole page, this part is XML too.
fn article(report: &Report) -> String {
    report.to_html().split("main>").nth(1).unwrap().trim_end_matches("</").to_owned()
}

#[test]
fn a_table_stays_with_its_caption_when_the_charts_move_ahead() {
    let mut report = Report::new("", "");
    let chart = Chart::new("", "", Bars::new("", [("", Figure::chance(0.5))]));
    report.section("").note("Opening").note("Caption").table(Table::new(["Wins"])).chart(chart);
    let html = article(&report);
    assert!(["Opening", "</figure>", "Caption", "Wins"].map(|part| html.find(part).unwrap()).is_sorted());
}

#[test]
fn text_stays_text_in_html() {
    for markup in MARKUP {
        let html = article(&report_saying(markup));
        let document = roxmltree::Document::parse(&html).unwrap();
        let holders =
            document.descendants().filter(|node| node.is_element() && node.tag_name().namespace().is_none());
        let saying_it = holders.filter(|node| node.text().map(str::trim) == Some(markup.trim()));
        // The table of the chart's figures has it as a heading and as a name.
        assert_eq!(saying_it.count(), PLACES + 2, "{markup}");
    }
    assert!(!report_saying("</title><script>").to_html().contains("<script"));
}

#[test]
fn the_page_runs_from_answer_to_command_and_needs_nothing_else() {
    let mut report = report_saying("plain");
    report.command("doomdie run duel.toml");
    let page = report.to_html();
    let places = ["class=\"answer\"", "<svg", "<table", "Assumptions", "doomdie run duel.toml"];
    assert!(places.map(|part| page.find(part).unwrap()).is_sorted());
    assert!(page.contains(STYLESHEET));
    for outside in ["<script", "<link", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}
