//! The report of a check: what went wrong first, then every verdict.

mod data;
mod junit;
mod phrases;
mod summary;

pub use junit::check_as_junit;

use super::shared::words::counted;
use crate::{
    analysis::check::{BaselineMatch, Check, Checked, PromiseSource, TestResult, Verdict},
    report::{Cell, Report, Table, Tone},
};
use summary::{answer, method};

/// The report of a check. `command` gives what reproduces one file's result.
pub fn check(check: &Check, command: &dyn Fn(&Checked) -> String) -> Report {
    let mut report = Report::new("Balance check", answer(check));
    report.verdict(tone(check.verdict()));
    if let [Checked { scenario: Ok(scenario), .. }] = &check.files[..] {
        report.introduce([scenario]);
    }
    for checked in &check.files {
        explain(&mut report, check, checked, command);
        report.warn_all(phrases::notices(check, checked));
    }
    for name in &check.missing {
        let heading = if check.updated.is_some() { "Missing" } else { "Failed" };
        report.section(format!("{heading}: {name}")).note(phrases::missing(name));
    }
    let section = report.section("Verdicts").table(verdicts(check));
    method(check).into_iter().for_each(|note| _ = section.note(note));
    report.data("check", data::table(check));
    report
}

/// A section for a file that did not pass, or whose drift was accepted.
fn explain(report: &mut Report, check: &Check, checked: &Checked, command: &dyn Fn(&Checked) -> String) {
    let heading = match checked.verdict() {
        Verdict::Pass if checked.accepted.is_empty() => return,
        Verdict::Pass => "Drift accepted",
        Verdict::Undecided => "Undecided",
        Verdict::Fail => "Failed",
        Verdict::Error => "Error",
    };
    let section = report.section(format!("{heading}: {}", checked.file.display()));
    match &checked.scenario {
        Err(problem) => {
            section.listing(problem.lines());
            return;
        }
        Ok(scenario) if check.files.len() > 1 => _ = section.note(scenario.description()),
        Ok(_) => {}
    }
    let unmet = checked.results.iter().filter(|result| result.verdict != Verdict::Pass);
    let (drift, written): (Vec<_>, Vec<_>) =
        unmet.chain(&checked.accepted).partition(|result| result.promise.is_of_drift());
    written.into_iter().for_each(|result| _ = section.note(phrases::placed_sentence(result)));
    phrases::lost_figures(checked).into_iter().for_each(|lost| _ = section.note(lost));
    if !drift.is_empty() {
        let headings = ["Drift in", "Baseline", "Now", "Moved", "Tolerance", "Too far by"];
        section.table(Table::new(headings).rows(drift.into_iter().filter_map(drift_row)));
    }
    let inputs = phrases::changed_inputs(checked);
    if !inputs.is_empty() {
        section.listing(inputs);
    }
    if checked.results.iter().any(|result| result.verdict == Verdict::Undecided) {
        section
            .note("To decide what is too close to call, allow more trials or more slack, or move the bound.");
    }
    if checked.verdict() != Verdict::Pass {
        section.listing([format!("To reproduce: {}", command(checked))]);
    }
}

fn drift_row(result @ TestResult { promise, estimate, .. }: &TestResult) -> Option<[Cell; 6]> {
    let PromiseSource::Recorded { before, tolerance } = promise.source else { return None };
    let distance = |value| phrases::distance(value, promise.unit);
    let moved = estimate.value - before.value;
    Some([
        phrases::subject(promise).into(),
        phrases::figure(before, promise).into(),
        phrases::figure(*estimate, promise).into(),
        format!("{}{}", if moved < 0.0 { '-' } else { '+' }, distance(moved)).into(),
        distance(tolerance).into(),
        if result.verdict == Verdict::Fail {
            distance(result.excess()).into()
        } else {
            verdict_cell(result.verdict)
        },
    ])
}

fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Pass => Tone::Good,
        Verdict::Undecided => Tone::Unsure,
        Verdict::Fail | Verdict::Error => Tone::Bad,
    }
}

fn verdict_cell(verdict: Verdict) -> Cell {
    Cell::Verdict(tone(verdict), phrases::verdict(verdict).into())
}

/// A row for each expectation, and one for all of a file's baseline.
fn verdicts(check: &Check) -> Table {
    let mut table = Table::new(["Scenario", "Verdict", "Figure", "Promised", "Measured"]);
    for checked in &check.files {
        let (drift, written): (Vec<_>, Vec<_>) =
            checked.results.iter().partition(|result| result.promise.is_of_drift());
        let of_expectation = |result @ TestResult { promise, verdict, .. }: &TestResult| {
            let (subject, promised) = (phrases::subject(promise), phrases::promised(promise));
            vec![verdict_cell(*verdict), subject.into(), promised.into(), phrases::measured(result).into()]
        };
        let mut rows: Vec<_> = written.into_iter().map(of_expectation).collect();
        if let Some(worst) = drift.iter().map(|result| result.verdict).max() {
            rows.push(vec![
                verdict_cell(worst),
                counted(drift.len(), "figure").into(),
                "near the baseline".into(),
            ]);
        }
        if !checked.lost_figures.is_empty() {
            let lost = counted(checked.lost_figures.len(), "figure");
            rows.push(vec![
                verdict_cell(Verdict::Fail),
                lost.into(),
                "near the baseline".into(),
                "gone".into(),
            ]);
        }
        match (&checked.scenario, &checked.matching) {
            (Err(_), _) => rows.push(vec![verdict_cell(Verdict::Error)]),
            _ if check.updated.is_some() => rows.push(vec!["recorded".into()]),
            (_, Some(BaselineMatch::New)) => rows.push(vec!["new".into()]),
            (_, Some(BaselineMatch::Renamed(old))) => {
                rows.push(vec!["renamed".into(), Cell::Empty, format!("was {old}").into()])
            }
            _ if rows.is_empty() => rows.push(vec!["not tested".into()]),
            _ => {}
        }
        let mut name = Some(checked.file.display().to_string());
        rows.into_iter().for_each(|row| _ = table.row([name.take().into()].into_iter().chain(row)));
    }
    table.rows(check.missing.iter().map(|name| [name.into(), "missing".into()]))
}
