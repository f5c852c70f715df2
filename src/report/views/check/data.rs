//! The check as a table for programs.

use super::phrases;
use crate::{
    analysis::check::{Basis, Check, Finding, Lineage},
    report::{
        Cell, Table,
        views::shared::figures::{COLUMNS, columns_of},
    },
};

/// A row for each test, and one for each file that is bad, new, renamed or missing.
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
        match (&checked.scenario, &checked.lineage) {
            (Err(problem), _) => _ = table.row(remark(&file, "error", problem)),
            (_, Some(Lineage::New)) => _ = table.row(remark(&file, "new", "")),
            (_, Some(Lineage::Renamed(old))) => _ = table.row(remark(&file, "renamed", old)),
            _ => {}
        }
        for finding @ Finding { promise, .. } in &checked.findings {
            let (basis, before) = match promise.basis {
                Basis::Written(_) => ("expect", None),
                Basis::Recorded { before, .. } => ("baseline", Some(before.value)),
            };
            let name = checked.scenario.as_ref().map(|scenario| scenario.name()).ok();
            let own = [
                phrases::verdict(finding.verdict).into(),
                promise.variant.as_ref().into(),
                basis.into(),
                promise.min.into(),
                promise.max.into(),
                finding.excess().into(),
                before.into(),
                file.as_ref().into(),
                phrases::sentence(finding).into(),
            ];
            let figures = columns_of(&phrases::metric(promise), finding.estimate, finding.trials);
            table.row([name.into()].into_iter().chain(figures).chain(own));
        }
    }
    table.rows(check.missing.iter().map(|name| remark(name, "missing", "")))
}
