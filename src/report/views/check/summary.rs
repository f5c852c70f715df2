//! The first and last words of a check's report: how it ended, and how sure that is.

use super::phrases::{percent, plain};
use crate::{
    analysis::check::{Check, Checked, Criteria, TestResult, Verdict},
    report::{grouped, views::shared::words::counted},
};
use indexmap::IndexMap;

fn results(check: &Check) -> impl Iterator<Item = &TestResult> + Clone {
    check.files.iter().flat_map(|checked| &checked.results)
}

pub(super) fn answer(check: &Check) -> String {
    let with = |verdict| results(check).filter(|result| result.verdict == verdict).count();
    let (all, failed, undecided) = (results(check).count(), with(Verdict::Fail), with(Verdict::Undecided));
    let files = |is: fn(&Checked) -> bool| check.files.iter().filter(|checked| is(checked)).count();
    let (sound, broken) = (files(|file| file.scenario.is_ok()), files(|file| file.scenario.is_err()));
    let tested = files(|file| !file.results.is_empty());
    let tests = format!("{} in {}", counted(all, "test"), counted(tested, "scenario"));
    let lost = check.lost_scenarios().len() + files(|file| !file.lost_figures.is_empty());
    let idle = files(|file| file.scenario.is_ok() && file.results.is_empty() && file.lost_figures.is_empty());
    let is_update = check.updated.is_some();
    let sentences = [
        (broken > 0).then(|| format!("Error: {} could not be checked.", counted(broken, "path"))),
        (lost > 0)
            .then(|| format!("Failed: recorded figures of {} went untested.", counted(lost, "scenario"))),
        (all > 0).then(|| match (failed, undecided) {
            (0, 0) if lost > 0 => format!("The other {tests} passed."),
            (0, 0) => format!("Passed: {tests}."),
            (0, _) => format!("Undecided: {undecided} of {tests}."),
            (_, 0) => format!("Failed: {failed} of {tests}."),
            _ => format!("Failed: {failed} of {tests}, with {undecided} undecided."),
        }),
        is_update.then(|| format!("Recorded {} in the baseline.", counted(sound, "scenario"))),
        (idle > 0 && !is_update)
            .then(|| format!("Not tested: {} with nothing promised or recorded.", counted(idle, "scenario"))),
        (check.not_asked_for > 0)
            .then(|| format!("Not asked for: {} of the baseline.", counted(check.not_asked_for, "scenario"))),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn method(check: &Check) -> Vec<String> {
    let sampled = results(check).filter_map(|result| result.trials);
    let (exact, criteria) = (results(check).count() - sampled.clone().count(), &check.criteria);
    let Some(most) = sampled.clone().max() else {
        return Vec::from_iter((exact > 0).then(|| "Solved exactly.".to_owned()));
    };
    let how = match exact {
        0 => counted(sampled.count(), "test"),
        _ => format!("{} solved exactly, and {}", counted(exact, "test"), grouped(sampled.count() as u64)),
    };
    let slack = format!(
        "{how} sampled, with up to {} trials of a budget of {}. The slack is {} on a chance and {} on a mean, \
         but at most {} of the way from a bound to never or always; those two pass if an exception is rarer \
         than {}, and none came up. Outside the slack, the chance of any wrong verdict is at most {}; the \
         intervals in brackets are as sure.",
        grouped(most),
        grouped(check.budget),
        plain(criteria.slack),
        percent(criteria.mean_slack()),
        percent(criteria.relative_slack()),
        percent(criteria.edge_slack()),
        percent(Criteria::RISK),
    );
    [slack].into_iter().chain(ceilings(check)).collect()
}

/// What the passes of means with no limit assume. Where scenarios differ, the lowest ceiling is given.
fn ceilings(check: &Check) -> Option<String> {
    let mut lowest: IndexMap<&str, f64> = IndexMap::new();
    for result in
        results(check).filter(|result| result.verdict == Verdict::Pass && result.promise.max.is_finite())
    {
        if let Some(ceiling) = result.ceiling {
            let known = lowest.entry(&result.promise.metric).or_insert(ceiling);
            *known = known.min(ceiling);
        }
    }
    let listed: Vec<_> =
        lowest.iter().map(|(metric, ceiling)| format!("{metric} {}", plain(*ceiling))).collect();
    (!listed.is_empty()).then(|| {
        format!(
            "Some means have no limit, and pass on the assumption that no trial goes over: {}.",
            listed.join(", ")
        )
    })
}
