//! Promises and results in words, for the report and for JUnit alike.

use crate::{
    analysis::check::{BaselineMatch, Check, Checked, Promise, PromiseSource, TestResult, Verdict},
    engine::{Estimate, Unit},
    report::{Figure, grouped},
};

/// More changed inputs than this are only counted.
const INPUTS_SHOWN: usize = 12;

pub(super) fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "pass",
        Verdict::Undecided => "undecided",
        Verdict::Fail => "fail",
        Verdict::Error => "error",
    }
}

/// The metric as an expectation names it.
pub(super) fn metric(promise: &Promise) -> String {
    format!("{}{}", promise.metric, if promise.is_change { "_change" } else { "" })
}

/// `win`, or `shield: win_change`.
pub(super) fn subject(promise: &Promise) -> String {
    promise.variant.iter().map(|variant| format!("{variant}: ")).collect::<String>() + &metric(promise)
}

/// A number that was given rather than measured, with all its digits but those of rounding.
pub(super) fn plain(value: f64) -> String {
    let decimals = if value.abs() < 1.0 { 13 } else { 10 };
    let digits = format!("{:.decimals$}", value + 0.0);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub(super) fn percent(share: f64) -> String {
    plain(100.0 * share) + "%"
}

/// A distance between two figures of this unit, to three digits.
pub(super) fn distance(value: f64, unit: Unit) -> String {
    let shown = value.abs() * if unit == Unit::Chance { 100.0 } else { 1.0 };
    let digits = plain(format!("{shown:.2e}").parse().unwrap_or(shown));
    match (unit, digits.as_str()) {
        (Unit::Number, _) => digits,
        (Unit::Chance, "1") => "1 point".into(),
        (Unit::Chance, _) => digits + " points",
    }
}

pub(super) fn promised(promise: &Promise) -> String {
    let Promise { unit, is_change, min, max, .. } = *promise;
    if let PromiseSource::Recorded { before, tolerance } = promise.source {
        return format!("within {} of {}", distance(tolerance, unit), figure(before, promise).in_full());
    }
    let bound = |value: f64| {
        let plus = if is_change && value > 0.0 { "+" } else { "" };
        match (unit, is_change) {
            (Unit::Chance, false) => percent(value),
            (Unit::Chance, true) => format!("{plus}{}", plain(100.0 * value)),
            (Unit::Number, _) => format!("{plus}{}", plain(value)),
        }
    };
    let range = match (min.is_finite(), max.is_finite()) {
        (true, true) if min == max => bound(min),
        (true, true) => format!("{} to {}", bound(min), bound(max)),
        (true, false) => format!("at least {}", bound(min)),
        (false, _) => format!("at most {}", bound(max)),
    };
    if unit == Unit::Chance && is_change { range + " points" } else { range }
}

pub(super) fn figure(Estimate { value, low, high }: Estimate, promise: &Promise) -> Figure {
    let figure = match (promise.unit, promise.is_change) {
        (Unit::Chance, false) => Figure::chance(value),
        (Unit::Chance, true) => Figure::points(value),
        (Unit::Number, false) => Figure::number(value),
        (Unit::Number, true) => Figure::change(value),
    };
    figure.within(low, high)
}

/// The figure, to enough digits to be on the right side of its bounds. One that passes though it is a little
/// past a bound cannot be told from the bound, which its interval holds, and only that is shown.
pub(super) fn measured(TestResult { promise, verdict, estimate, trials, .. }: &TestResult) -> String {
    let is_kept = *verdict == Verdict::Pass;
    let estimate = match trials {
        None if is_kept => Estimate::exact(estimate.value.max(promise.min).min(promise.max)),
        _ => *estimate,
    };
    let figure = figure(estimate, promise).precise_enough(|shown| promise.allows(shown));
    match figure.interval() {
        Some(interval) if is_kept && !promise.allows(estimate.value) => format!("on the bound ({interval})"),
        _ => figure.in_full(),
    }
}

/// What was promised, what was measured, and by how much it is out.
pub(super) fn sentence(result: &TestResult) -> String {
    let TestResult { promise, estimate, trials, .. } = result;
    let (subject, measured) = (subject(promise), measured(result));
    let how = trials.map_or("solved exactly".to_owned(), |trials| format!("from {} trials", grouped(trials)));
    let (excess, is_high) = (distance(result.excess(), promise.unit), result.excess() > 0.0);
    let outcome = match (result.verdict, &promise.source) {
        (Verdict::Pass, _) => String::new(),
        (Verdict::Undecided, _) => ": too close to call".to_owned(),
        (_, PromiseSource::Written(_)) => format!(": {excess} too {}", if is_high { "high" } else { "low" }),
        (_, PromiseSource::Recorded { before, .. }) => {
            let moved = distance(estimate.value - before.value, promise.unit);
            format!(": {} {moved}, which is {excess} too far", if is_high { "up" } else { "down" })
        }
    };
    let cases = if result.cases.is_empty() {
        String::new()
    } else {
        format!(" Dominated: {}.", result.cases.join("; "))
    };
    format!("{subject} should be {}, and is {measured}, {how}{outcome}.{cases}", promised(promise))
}

/// The sentence, after where its promise comes from.
pub(super) fn placed_sentence(result: &TestResult) -> String {
    match &result.promise.source {
        PromiseSource::Written(place) => format!("{place}: {}", sentence(result)),
        PromiseSource::Recorded { .. } => format!("baseline: {}", sentence(result)),
    }
}

/// How the inputs differ from the baseline's, if it has the scenario.
pub(super) fn changed_inputs(checked: &Checked) -> Vec<String> {
    if matches!(checked.matching, None | Some(BaselineMatch::New)) {
        return Vec::new();
    } else if checked.changed_inputs.is_empty() {
        return vec!["No input differs from the baseline's.".to_owned()];
    }
    // A combatant who comes or goes brings dozens of values, which must not crowd out one that was edited.
    let mut changes: Vec<_> = checked.changed_inputs.iter().collect();
    changes.sort_by_key(|change| change.before.is_none() || change.now.is_none());
    let mut lines = vec!["Inputs that differ from the baseline's:".to_owned()];
    lines.extend(changes.iter().take(INPUTS_SHOWN).map(|change| {
        let [before, now] = [&change.before, &change.now].map(|value| value.as_deref().unwrap_or("(absent)"));
        format!("  {}: {before} → {now}", change.path)
    }));
    if changes.len() > INPUTS_SHOWN {
        lines.push(format!("  and {} more", changes.len() - INPUTS_SHOWN));
    }
    lines
}

/// What is worth knowing of a file, though it fails nothing.
pub(super) fn notices(check: &Check, checked: &Checked) -> Vec<String> {
    let (file, is_recorded) = (checked.file.display(), check.updated.is_some());
    let advice = if is_recorded { "" } else { "; updating the baseline records that" };
    let mut notices = Vec::new();
    match &checked.matching {
        _ if checked.scenario.is_err() => return notices,
        Some(BaselineMatch::New) if !is_recorded => {
            notices.push(format!("{file} is new, and not in the baseline{advice}"))
        }
        Some(BaselineMatch::Renamed(old)) => notices.push(format!("{file} was renamed from {old}{advice}")),
        None if checked.results.is_empty() => {
            notices.push(format!("{file} has no [expect], and is not tested"))
        }
        _ => {}
    }
    for variant in &checked.new_variants {
        notices.push(format!("{file}: the variant {variant} is new, and not in the baseline{advice}"));
    }
    notices
}

/// The failure of a file that no longer has some of its baseline's figures.
pub(super) fn lost_figures(checked: &Checked) -> Option<String> {
    let (first, more) = checked.lost_figures.split_first()?;
    let more = if more.is_empty() { String::new() } else { format!(" and {} more", more.len()) };
    Some(format!(
        "{} no longer has the baseline's {first}{more}, which went untested.",
        checked.file.display()
    ))
}

pub(super) fn missing(name: &str) -> String {
    format!("{name} is missing: the baseline has it, and the scenario is gone.")
}
