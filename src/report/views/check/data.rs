//! The check as a table for programs.

use super::phrases;
use crate::{
    analysis::check::{BaselineMatch, Check, PromiseSource, TestResult},
    report::{
        Cell, Table,
        views::shared::figures::{COLUMNS, columns_of},
    },
};

/// A row for each test, and one for each file that is bad, new, renamed or missing, or has lost figures.
pub(super) fn table(check: &Check) -> Table {
    let own = ["verdict", "variant", "basis", "min", "max", "excess", "baseline", "file", "message"];
    let headings: Vec<_> = ["scenario"].into_iter().chain(COLUMNS).chain(own).collect();
    let remark = |file: &str, verdict: &str, message: &str| {
        let stem = std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let cell = |heading: &&str| match *heading {
            "scenario" => stem.as_ref().into(),
            "verdict" => verdict.into(),
            "file" => file.into(),
            "message" => message.into(),
            _ => Cell::Empty,
        };
        headings.iter().map(cell).collect::<Vec<_>>()
    };
    let mut table = Table::new(headings.iter().copied());
    for checked in &check.files {
        let file = checked.file.to_string_lossy();
        match (&checked.scenario, &checked.matching) {
            (Err(problem), _) => _ = table.row(remark(&file, "error", problem)),
            (_, Some(BaselineMatch::New)) => _ = table.row(remark(&file, "new", "")),
            (_, Some(BaselineMatch::Renamed(old))) => _ = table.row(remark(&file, "renamed", old)),
            _ => {}
        }
        table = table.rows(phrases::lost_figures(checked).map(|lost| remark(&file, "fail", &lost)));
        for result @ TestResult { promise, .. } in &checked.results {
            let (basis, before) = match promise.source {
                PromiseSource::Written(_) => ("expect", None),
                PromiseSource::Recorded { before, .. } => ("baseline", Some(before.value)),
            };
            let name = checked.scenario.as_ref().map(|scenario| scenario.name()).ok();
            let own = [
                phrases::verdict(result.verdict).into(),
                promise.variant.as_ref().into(),
                basis.into(),
                promise.min.into(),
                promise.max.into(),
                result.excess().into(),
                before.into(),
                file.as_ref().into(),
                phrases::sentence(result).into(),
            ];
            let figures = columns_of(&phrases::metric(promise), result.estimate, result.trials);
            table.row([name.into()].into_iter().chain(figures).chain(own));
        }
    }
    table.rows(check.missing.iter().map(|name| remark(name, "missing", &phrases::missing(name))))
}
