//! Which entry of the baseline each scenario is held to.

use super::{
    baseline::{Baseline, BaselineEntry, RecordedInputs},
    suite::Suite,
};
use crate::{
    rules::common_keys::{COUNT, ROUND_LIMIT},
    scenario::Scenario,
};
use std::collections::{BTreeSet, HashSet};

/// How a scenario stands with the baseline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BaselineMatch {
    /// It is there under its own name.
    Known,
    /// It is not there.
    New,
    /// It is there under this name, whose file is gone.
    Renamed(String),
}

/// An input that differs from the baseline's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ChangedInput {
    /// Its path; a variant's own opens with `variants.NAME.`.
    pub(crate) path: String,
    /// Its value in the baseline, if it had one.
    pub(crate) before: Option<String>,
    /// Its value now, if it has one.
    pub(crate) now: Option<String>,
}

/// What a scenario can be recognised by.
pub(super) struct Fingerprint<'a> {
    pub(super) key: &'a str,
    pub(super) title: &'a str,
    pub(super) inputs: &'a RecordedInputs,
}

/// The match of each scenario, and the names of the entries that are left with none.
/// An entry whose file is merely outside this check is not missing.
pub(super) fn match_entries(
    baseline: &Baseline,
    suite: &Suite,
    scenarios: &[Fingerprint<'_>],
) -> (Vec<BaselineMatch>, Vec<String>) {
    let checked: HashSet<_> = suite.cases.iter().map(|case| baseline.key_of(&case.file)).collect();
    let fragments: HashSet<_> = suite.fragments.iter().map(|file| baseline.key_of(file)).collect();
    let is_gone =
        |key: &String| !checked.contains(key) && (fragments.contains(key) || !baseline.still_has_file(key));
    let mut gone: Vec<_> = baseline.entries.iter().filter(|(key, _)| is_gone(key)).collect();
    let own = |new: &Fingerprint<'_>| {
        if baseline.entries.contains_key(new.key) { BaselineMatch::Known } else { BaselineMatch::New }
    };
    let mut matches: Vec<_> = scenarios.iter().map(own).collect();
    // From the surest sign to the weakest.
    let signs: [fn(&Fingerprint<'_>, &str, &BaselineEntry) -> bool; 4] = [
        |new, key, old| has_inputs_of(new.inputs, &old.inputs) && same_file_name(new.key, key),
        |new, _, old| has_inputs_of(new.inputs, &old.inputs),
        |new, key, _| same_file_name(new.key, key),
        |new, _, old| new.title == old.title,
    ];
    for sign in signs {
        for (new, matching) in
            scenarios.iter().zip(&mut matches).filter(|(_, matching)| **matching == BaselineMatch::New)
        {
            if let Some(found) = gone.iter().position(|(key, old)| sign(new, key, old)) {
                *matching = BaselineMatch::Renamed(gone.remove(found).0.clone());
            }
        }
    }
    (matches, gone.into_iter().map(|(key, _)| key.clone()).collect())
}

/// An older baseline lacks the keys that came after it, and holds whatever the round limit's default was then.
fn has_inputs_of(new: &RecordedInputs, old: &RecordedInputs) -> bool {
    old.iter().all(|(path, value)| path == ROUND_LIMIT.name || new.get(path) == Some(value))
}

fn same_file_name(one: &str, other: &str) -> bool {
    one.rsplit('/').next() == other.rsplit('/').next()
}

/// What the baseline lacks is no news if it is at its default, unless it counts a new combatant.
pub(super) fn changed_inputs(
    before: &RecordedInputs,
    now: &RecordedInputs,
    scenario: &Scenario,
) -> Vec<ChangedInput> {
    let defaults = scenario.settings().into_iter().filter(|own| !own.written && own.key.name != COUNT.name);
    let defaults: HashSet<_> = defaults.map(|own| own.path).collect();
    let added = now.keys().filter(|path| !defaults.contains(*path));
    let paths: BTreeSet<_> = before.keys().chain(added).collect();
    let change = |path: &String| ChangedInput {
        path: path.clone(),
        before: before.get(path).cloned(),
        now: now.get(path).cloned(),
    };
    paths.into_iter().map(change).filter(|change| change.before != change.now).collect()
}
