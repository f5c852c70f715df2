//! Is the balance still as promised?

mod baseline;
mod criteria;
mod dominated;
mod estimator;
mod matching;
mod outcome;
mod plan;
mod promise;
mod sequence;
mod sequential;
mod subject;
mod suite;

pub use baseline::Baseline;
pub use criteria::Criteria;
pub(crate) use matching::BaselineMatch;
pub use outcome::{Check, Checked};
pub(crate) use promise::PromiseSource;
pub use promise::{Promise, TestResult, Verdict};
pub use suite::{Suite, SuiteFile};

use super::{AnalysisError, Options, shared::options::checked_trials};
use baseline::{BaselineEntry, RecordedInputs};
use matching::Fingerprint;
use plan::TestPlan;
use rayon::prelude::*;
use sequence::ConfidenceSequence;
use sequential::SequentialTest;
use std::collections::HashSet;

/// A file that is sound so far.
struct Pending<'a> {
    checked: &'a mut Checked,
    plan: TestPlan,
    key: String,
    inputs: RecordedInputs,
}

/// Tests every expectation of a suite, and every figure that the baseline has for it.
///
/// What is not solved is sampled until its verdict is sure, up to the options' `trials`, or else
/// [`Criteria::USUAL_BUDGET`]; their `precision` plays no part. A bad file spoils only its own result.
///
/// ```
/// use doomdie::{analysis::{Options, check::{Criteria, Verdict, check}}, scenario::Scenario};
///
/// let torch = Scenario::parse("system = 'usage'\nusage.die = 'd8'\nexpect.uses.min = 10", "torch")?;
/// let result = check(&[torch].into_iter().collect(), None, &Criteria::default(), &Options::default())?;
/// assert_eq!(result.verdict(), Verdict::Fail);
/// assert!((result.files[0].results[0].excess() + 1.0).abs() < 1e-9);
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
///
/// # Errors
/// If the criteria make no sense, or if nothing would be tested.
pub fn check(
    suite: &Suite,
    baseline: Option<&Baseline>,
    criteria: &Criteria,
    options: &Options,
) -> Result<Check, AnalysisError> {
    criteria.validate()?;
    let budget = checked_trials(options.trials.unwrap_or(Criteria::USUAL_BUDGET))?;
    let mut files: Vec<_> = suite.cases.iter().map(Checked::new).collect();
    let mut pending: Vec<_> =
        files.par_iter_mut().filter_map(|checked| Pending::new(checked, baseline)).collect();
    let missing =
        baseline.map(|baseline| consult(baseline, suite, &mut pending, criteria)).unwrap_or_default();
    let ends = pending.iter().map(|pending| pending.plan.interval_ends()).sum();
    let has_lost = !missing.is_empty() || pending.iter().any(|pending| !pending.plan.lost_figures.is_empty());
    if ends == 0 && !has_lost && pending.len() == suite.cases.len() {
        return Err(nothing_to_test(baseline));
    }

    let sequential = SequentialTest {
        criteria,
        options,
        sequence: ConfidenceSequence::new(Criteria::risk_of_each_end(ends)),
        budget,
    };
    options.progress.plan_tasks(pending.len());
    let entries: Vec<_> =
        pending.into_par_iter().with_max_len(1).filter_map(|pending| pending.run(&sequential)).collect();
    options.progress.check()?;

    let updated = baseline.filter(|baseline| baseline.is_updating && !entries.is_empty()).map(|baseline| {
        let mut updated = baseline.clone();
        // A file that cannot be read may be a missing one under a new name.
        if files.iter().all(|checked| checked.scenario.is_ok()) {
            updated.entries.retain(|key, _| !missing.contains(key));
        }
        for checked in files.iter().filter(|checked| checked.scenario.is_ok()) {
            if let Some(BaselineMatch::Renamed(old)) = &checked.matching {
                updated.entries.remove(old);
            }
        }
        updated.entries.extend(entries);
        updated
    });
    let not_asked_for = baseline.map_or(0, |baseline| {
        let asked: HashSet<_> = files.iter().map(|checked| baseline.key_of(&checked.file)).collect();
        let is_left_out =
            |key: &&String| !asked.contains(*key) && !missing.contains(key) && baseline.still_has_file(key);
        baseline.entries.keys().filter(is_left_out).count()
    });
    Ok(Check { files, missing, updated, not_asked_for, criteria: *criteria, budget })
}

fn nothing_to_test(baseline: Option<&Baseline>) -> AnalysisError {
    let (nor, fix) = match baseline {
        Some(_) => ("none is in the baseline", "add an [expect] table, or update the baseline"),
        None => ("there is no baseline", "add an [expect] table, or record a baseline"),
    };
    AnalysisError::request(format!("nothing to test: no scenario has an expectation, and {nor}"), fix)
}

/// Adds the baseline's tests to each plan, and gives the names of its missing scenarios.
fn consult(
    baseline: &Baseline,
    suite: &Suite,
    pending: &mut [Pending<'_>],
    criteria: &Criteria,
) -> Vec<String> {
    let fingerprints: Vec<_> = pending
        .iter()
        .map(|pending| Fingerprint { key: &pending.key, title: pending.title(), inputs: &pending.inputs })
        .collect();
    let (matches, missing) = matching::match_entries(baseline, suite, &fingerprints);
    for (pending, matching) in pending.iter_mut().zip(matches) {
        let key = if let BaselineMatch::Renamed(old) = &matching { old } else { &pending.key };
        if let Some(entry) = baseline.entries.get(key) {
            pending.plan.compare_with(entry, criteria);
            pending.checked.changed_inputs =
                matching::changed_inputs(&entry.inputs, &pending.inputs, &pending.plan.subjects[0].scenario);
        }
        if baseline.is_updating {
            pending.plan.record_headline();
        }
        pending.checked.matching = Some(matching);
    }
    missing
}

impl<'a> Pending<'a> {
    fn new(checked: &'a mut Checked, baseline: Option<&Baseline>) -> Option<Self> {
        let plan =
            TestPlan::new(checked.scenario.as_ref().ok()?).map_err(|error| checked.refuse(&error)).ok()?;
        let (key, inputs) = baseline
            .map(|baseline| {
                (baseline.key_of(&checked.file), BaselineEntry::inputs_of(&plan.subjects[..plan.variants]))
            })
            .unwrap_or_default();
        Some(Self { checked, plan, key, inputs })
    }

    fn title(&self) -> &str {
        self.plan.subjects[0].scenario.title()
    }

    /// Fills in the result, and gives the entry for a new baseline.
    fn run(self, sequential: &SequentialTest<'_>) -> Option<(String, BaselineEntry)> {
        let (conclusions, title) = (sequential.run(&self.plan), self.title().to_owned());
        sequential.options.progress.finish_task().ok()?;
        let Self { checked, plan, key, inputs } = self;
        let conclusions = conclusions.map_err(|error| checked.refuse(&error)).ok()?;
        let is_updating = !plan.to_record.is_empty();
        (checked.accepted, checked.results) =
            conclusions.results.into_iter().partition(|result| is_updating && result.promise.is_of_drift());
        checked.accepted.retain(|result| result.verdict == Verdict::Fail);
        if !is_updating {
            (checked.new_variants, checked.lost_figures) = (plan.new_variants, plan.lost_figures);
        }
        Some((key, BaselineEntry { figures: conclusions.figures, inputs, title }))
    }
}
