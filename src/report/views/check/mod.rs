//! The report of a check: what went wrong first, then every verdict.

mod data;
mod junit;
mod phrases;

pub use junit::check_as_junit;

use super::shared::words::counted;
use crate::{
    analysis::check::{Basis, Check, Checked, Criteria, Finding, Lineage, Verdict},
    report::{Cell, Report, Table, Tone, grouped},
};
use phrases::percent;

/// The report of a check. `command` gives what reproduces one file's result.
pub fn check(check: &Check, command: &dyn Fn(&Checked) -> String) -> Report {
    let mut report = Report::new("Balance check", answer(check));
    report.verdict(match check.verdict() {
        Verdict::Pass => Tone::Good,
        Verdict::Undecided => Tone::Unsure,
        Verdict::Fail | Verdict::Error => Tone::Bad,
    });
    if let [Checked { scenario: Ok(scenario), .. }] = &check.files[..] {
        report.introduce([scenario]);
    }
    for checked in &check.files {
        explain(&mut report, check, checked, command);
        report.warn_all(phrases::notices(check, checked));
    }
    report.warn_all(check.missing.iter().map(|name| phrases::missing(check, name)));
    let section = report.section("Verdicts").table(verdicts(check));
    method(check).into_iter().for_each(|note| _ = section.note(note));
    report.data("check", data::table(check));
    report
}

fn findings(check: &Check) -> impl Iterator<Item = &Finding> + Clone {
    check.files.iter().flat_map(|checked| &checked.findings)
}

fn answer(check: &Check) -> String {
    let with = |verdict| findings(check).filter(|finding| finding.verdict == verdict).count();
    let (all, failed, undecided) = (findings(check).count(), with(Verdict::Fail), with(Verdict::Undecided));
    let files = |is: fn(&Checked) -> bool| check.files.iter().filter(|checked| is(checked)).count();
    let (sound, broken) = (files(|file| file.scenario.is_ok()), files(|file| file.scenario.is_err()));
    let tests = format!(
        "{} in {}",
        counted(all, "test"),
        counted(files(|file| !file.findings.is_empty()), "scenario")
    );
    let mut sentences = vec![match (failed, undecided) {
        _ if all == 0 => String::new(),
        (0, 0) => format!("Passed: {tests}."),
        (0, _) => format!("Undecided: {undecided} of {tests}."),
        (_, 0) => format!("Failed: {failed} of {tests}."),
        _ => format!("Failed: {failed} of {tests}, with {undecided} undecided."),
    }];
    if broken > 0 {
        sentences.insert(0, format!("Error: {} could not be checked.", counted(broken, "path")));
    }
    if check.updated.is_some() {
        sentences.push(format!("Recorded {} in the baseline.", counted(sound, "scenario")));
    }
    sentences.retain(|sentence| !sentence.is_empty());
    sentences.join(" ")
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
    let unmet = checked.findings.iter().filter(|finding| finding.verdict != Verdict::Pass);
    let (drift, written): (Vec<_>, Vec<_>) =
        unmet.chain(&checked.accepted).partition(|finding| finding.promise.is_of_drift());
    written.into_iter().for_each(|finding| _ = section.note(phrases::placed_sentence(finding)));
    if !drift.is_empty() {
        let headings = ["Drift in", "Baseline", "Now", "Moved", "Tolerance", "Too far by"];
        section.table(Table::new(headings).rows(drift.into_iter().filter_map(drift_row)));
    }
    let inputs = phrases::changed_inputs(checked);
    if !inputs.is_empty() {
        section.listing(inputs);
    }
    if checked.findings.iter().any(|finding| finding.verdict == Verdict::Undecided) {
        section.note("To decide what is too close to call, raise --trials or --slack, or move the bound.");
    }
    if checked
        .findings
        .iter()
        .any(|finding| finding.verdict == Verdict::Fail && finding.promise.is_of_drift())
    {
        section.note("If the drift is meant, record it with --update.");
    }
    if checked.verdict() != Verdict::Pass {
        section.listing([format!("To reproduce: {}", command(checked))]);
    }
}

fn drift_row(finding @ Finding { promise, estimate, .. }: &Finding) -> Option<[Cell; 6]> {
    let Basis::Recorded { before, tolerance } = promise.basis else { return None };
    let distance = |value| phrases::distance(value, promise.unit);
    let moved = estimate.value - before.value;
    Some([
        phrases::subject(promise).into(),
        phrases::figure(before, promise).into(),
        phrases::figure(*estimate, promise).into(),
        format!("{}{}", if moved < 0.0 { '-' } else { '+' }, distance(moved)).into(),
        distance(tolerance).into(),
        if finding.verdict == Verdict::Fail {
            distance(finding.excess()).into()
        } else {
            verdict_cell(finding.verdict)
        },
    ])
}

fn verdict_cell(verdict: Verdict) -> Cell {
    let tone = match verdict {
        Verdict::Pass => Tone::Good,
        Verdict::Undecided => Tone::Unsure,
        Verdict::Fail | Verdict::Error => Tone::Bad,
    };
    Cell::Verdict(tone, phrases::verdict(verdict).into())
}

/// A row for each expectation, and one for all of a file's baseline.
fn verdicts(check: &Check) -> Table {
    let mut table = Table::new(["Scenario", "Verdict", "Figure", "Promised", "Measured"]);
    for checked in &check.files {
        let (drift, written): (Vec<_>, Vec<_>) =
            checked.findings.iter().partition(|finding| finding.promise.is_of_drift());
        let of_expectation = |Finding { promise, verdict, estimate, .. }: &Finding| {
            let (subject, promised) = (phrases::subject(promise), phrases::promised(promise));
            vec![
                verdict_cell(*verdict),
                subject.into(),
                promised.into(),
                phrases::figure(*estimate, promise).into(),
            ]
        };
        let mut rows: Vec<_> = written.into_iter().map(of_expectation).collect();
        if let Some(worst) = drift.iter().map(|finding| finding.verdict).max() {
            rows.push(vec![
                verdict_cell(worst),
                counted(drift.len(), "figure").into(),
                "as in the baseline".into(),
            ]);
        }
        match (&checked.scenario, &checked.lineage) {
            (Err(_), _) => rows.push(vec![verdict_cell(Verdict::Error)]),
            _ if check.updated.is_some() => rows.push(vec!["recorded".into()]),
            (_, Some(Lineage::New)) => rows.push(vec!["new".into()]),
            (_, Some(Lineage::Renamed(old))) => {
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

fn method(check: &Check) -> Vec<String> {
    let sampled = findings(check).filter_map(|finding| finding.trials);
    let mut notes = Vec::new();
    match (findings(check).count() - sampled.clone().count(), sampled.clone().max()) {
        (0, None) => {}
        (_, None) => notes.push("Solved exactly, with a slack of 1e-9 for rounding.".to_owned()),
        (exact, Some(most)) => notes.push(format!(
            "{} sampled, with up to {} trials of a budget of {}, and a slack of {} on a chance and {} on a \
             mean. Outside the slack, the chance of any wrong verdict is at most {}; \
             the intervals in brackets are as sure.",
            match exact {
                0 => counted(sampled.count(), "test"),
                _ => format!(
                    "{} solved exactly, with a slack of 1e-9, and {}",
                    counted(exact, "test"),
                    grouped(sampled.count() as u64)
                ),
            },
            grouped(most),
            grouped(check.budget),
            phrases::plain(check.criteria.slack),
            percent(check.criteria.mean_slack()),
            percent(Criteria::RISK),
        )),
    }
    for checked in &check.files {
        let capped = checked.findings.iter().filter(|finding| finding.verdict == Verdict::Pass);
        let capped =
            capped.filter_map(|finding| Some(format!("{} {}", finding.promise.metric, finding.ceiling?)));
        let capped: indexmap::IndexSet<_> = capped.collect();
        if !capped.is_empty() {
            let (file, capped) = (checked.file.display(), Vec::from_iter(capped).join(", "));
            notes.push(format!("{file} passes on the assumption that no trial goes over {capped}."));
        }
    }
    notes
}
