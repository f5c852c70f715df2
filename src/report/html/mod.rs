//! A report as one HTML page that needs no script and no other file.

mod table;

use maud::{Markup, PreEscaped, html};

use super::model::Block;
use super::{Chart, CsvDialect, Report, Section};
use crate::text::printable;
use table::{table, tone_class};

/// The styles of a report's `<article>`. They touch nothing outside it.
pub const STYLESHEET: &str = include_str!("report.css");

/// A chart with more points lists them as CSV, which is much lighter than a table.
const MAX_TABLE_POINTS: usize = 300;

/// What lies beside a page that is saved in a folder.
#[derive(Default)]
struct SavedBeside<'a> {
    charts: Vec<(String, &'a Chart)>,
    repeat: Option<&'a str>,
}

impl Report {
    /// The whole page.
    pub fn to_html(&self) -> String {
        self.page(&SavedBeside::default())
    }

    pub(super) fn to_saved_html(&self, repeat: Option<&str>) -> String {
        self.page(&SavedBeside { charts: self.named_charts(), repeat })
    }

    fn page(&self, folder: &SavedBeside) -> String {
        let page = html! {
            (PreEscaped("<!doctype html>"))
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (printable(&self.title)) }
                    style { (PreEscaped(STYLESHEET)) (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    main { (self.article(folder)) }
                    footer { "Made with doomdie " (env!("CARGO_PKG_VERSION")) }
                }
            }
            "\n"
        };
        page.into()
    }

    fn article(&self, folder: &SavedBeside) -> Markup {
        html! {
            article.report {
                header {
                    h1 { (printable(&self.title)) }
                    @for line in &self.setting { p.setting { (printable(line)) } }
                    @if !self.answer.is_empty() {
                        .answer data-verdict=[self.verdict.map(tone_class)] {
                            @for line in self.answer.lines() { p { (printable(line)) } }
                        }
                    }
                    @for warning in &self.warnings { p.warning { (printable(warning)) } }
                }
                @for one in &self.sections { (section(one, folder)) }
                @if !self.combatants.is_empty() {
                    section.combatants {
                        h2 { "The combatants' starting values" }
                        dl { @for (name, values) in &self.combatants {
                            dt { (printable(name)) } dd { (printable(values)) }
                        } }
                    }
                }
                @if !self.assumptions.is_empty() {
                    section.assumptions {
                        h2 { "Assumptions" }
                        ul { @for assumption in &self.assumptions { li { (printable(assumption)) } } }
                    }
                }
                @if let Some(command) = &self.command {
                    section {
                        h2 { "To repeat this" }
                        @if let Some(repeat) = folder.repeat {
                            p { "Run this in the report's folder, which keeps a copy of the files as they were:" }
                            pre.command { (repeat) }
                            p { "To ask the same of your files as they are now:" }
                        }
                        pre.command { (printable(command)) } "\n"
                    }
                }
            }
        }
    }
}

/// After any opening words the charts come together, ahead of tables that may run for pages.
fn section(section: &Section, folder: &SavedBeside) -> Markup {
    let blocks = &section.blocks;
    let words = blocks.iter().take_while(|block| matches!(block, Block::Note(_) | Block::Listing(_))).count();
    // The words just before a table are its caption, and stay with it.
    let has_caption = words > 0 && matches!(blocks.get(words), Some(Block::Table(_)));
    let (opening, rest) = blocks.split_at(words - usize::from(has_caption));
    let (charts, others): (Vec<_>, Vec<_>) = rest.iter().partition(|block| matches!(block, Block::Chart(_)));
    html! {
        section {
            @if !section.heading.is_empty() { h2 { (printable(&section.heading)) } }
            @for one in opening { (block(one, folder)) }
            @if !charts.is_empty() { .charts { @for one in &charts { (block(one, folder)) } } }
            @for one in others { (block(one, folder)) }
        }
        "\n"
    }
}

fn block(block: &Block, folder: &SavedBeside) -> Markup {
    match block {
        Block::Note(text) => html! { p { (printable(text)) } },
        Block::Listing(lines) => html! { pre { "\n" @for line in lines { (printable(line)) "\n" } } },
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => figure(chart, folder),
    }
}

fn figure(chart: &Chart, folder: &SavedBeside) -> Markup {
    let (canvas, points) = (chart.lay_out(), chart.points());
    let saved = folder.charts.iter().find(|(_, saved)| std::ptr::eq(*saved, chart));
    html! {
        figure style={ "--width:" (canvas.width) "px" } {
            p.scrolls { "Scroll sideways for the rest of this chart →" }
            .picture tabindex="0" { (PreEscaped(canvas.to_svg(&chart.title))) }
            details {
                summary { "The figures in this chart" }
                @if let Some((name, _)) = saved { p { "Saved as " a href={ (name) ".csv" } { (name) ".csv" } "." } }
                @if points.len() <= MAX_TABLE_POINTS {
                    (table(&points.for_people()))
                } @else {
                    pre.points tabindex="0" { (points.for_programs().to_csv(CsvDialect::Comma)) }
                }
            }
        }
    }
}
