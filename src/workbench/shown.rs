//! A report in every form that the page shows or saves, so that a download is always of what is in view.

use crate::{
    report::{CsvDialect, Report},
    shell,
};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Shown {
    /// A whole page. Its `<article>` is what the workbench shows.
    html: String,
    /// The main table first.
    tables: Vec<Csv>,
    /// The points of each chart, in the order of the charts.
    points: Vec<Csv>,
    /// What gives the same in a terminal, if anything does.
    command: Option<String>,
}

#[derive(Serialize)]
struct Csv {
    name: String,
    comma: String,
    semicolon: String,
}

impl Shown {
    /// `arguments` are the words after `doomdie`.
    pub(super) fn new(report: &Report, arguments: Option<Vec<String>>) -> Self {
        Self {
            html: report.to_html(),
            tables: in_both_dialects(|dialect| report.data_files(dialect)),
            points: in_both_dialects(|dialect| report.point_files(dialect)),
            command: arguments.map(|words| shell::join(["doomdie".into()].into_iter().chain(words))),
        }
    }
}

fn in_both_dialects<I: Iterator<Item = (String, String)>>(files: impl Fn(CsvDialect) -> I) -> Vec<Csv> {
    let pairs = files(CsvDialect::Comma).zip(files(CsvDialect::Semicolon));
    pairs.map(|((name, comma), (_, semicolon))| Csv { name, comma, semicolon }).collect()
}
