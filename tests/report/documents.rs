use doomdie::report::{Bars, Cell, Chart, Figure, Report, STYLESHEET, Table, Tone};
use pulldown_cmark::{Event, Options, Parser, Tag};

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
fn markdown_links_to_the_saved_charts_only_on_request() {
    let mut report = report_saying("Duel [1]");
    report.section("Only a chart").chart(Chart::new(
        "duel 1",
        "",
        Bars::new("", [("", Figure::chance(0.5))]),
    ));
    let markdown = report.to_markdown_with_charts("charts/");
    let links = Parser::new(&markdown).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    });
    assert_eq!(links.collect::<Vec<_>>(), ["charts/duel-1.svg", "charts/duel-1-2.svg"]);
    assert!(!report.to_markdown().contains(".svg") && !report.to_markdown().contains("Only a chart"));
}

#[test]
fn text_stays_text_in_html() {
    for markup in MARKUP {
        let html = report_saying(markup).to_html_fragment();
        let document = roxmltree::Document::parse(&html).unwrap();
        let holders =
            document.descendants().filter(|node| node.is_element() && node.tag_name().namespace().is_none());
        let saying_it = holders.filter(|node| node.text().map(str::trim) == Some(markup.trim()));
        assert_eq!(saying_it.count(), PLACES, "{markup}");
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
    assert!(page.contains(STYLESHEET) && page.contains(&report.to_html_fragment()));
    for outside in ["<script", "<link", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}
