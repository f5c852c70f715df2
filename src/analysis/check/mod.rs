//! Is the balance still as promised?

mod baseline;
mod criteria;
mod docket;
mod finding;
mod hearing;
mod lineage;
mod sequence;
mod suite;
mod witness;

pub use baseline::Baseline;
pub use criteria::Criteria;
pub use finding::{Basis, Finding, Promise, Verdict};
pub use lineage::{ChangedInput, Lineage};
pub use suite::{Case, Suite};

use super::{AnalysisError, Options, shared::options::checked_trials};
use crate::scenario::Scenario;
use baseline::{Entry, Inputs};
use docket::Docket;
use hearing::Hearing;
use lineage::Likeness;
use rayon::prelude::*;
use sequence::Sequence;
use std::path::PathBuf;

/// The result of a whole check.
#[derive(Clone, Debug)]
pub struct Check {
    /// One for each case of the suite, in its order.
    pub files: Vec<Checked>,
    /// The baseline's scenarios whose files are gone.
    pub missing: Vec<String>,
    /// What to write in place of a baseline that was loaded to be updated.
    pub updated: Option<Baseline>,
    /// What was let pass.
    pub criteria: Criteria,
    /// The most trials that a scenario or variant was allowed.
    pub budget: u64,
}

/// The result for one file.
#[derive(Clone, Debug)]
pub struct Checked {
    /// The file.
    pub file: PathBuf,
    /// Its scenario, or why it could not be checked.
    pub scenario: Result<Scenario, String>,
    /// The same failure as a value, if it came while measuring.
    pub error: Option<AnalysisError>,
    /// Its expectations, and then the figures of its baseline.
    pub findings: Vec<Finding>,
    /// The drift that an update accepted.
    pub accepted: Vec<Finding>,
    /// How it stands with the baseline, if there is one.
    pub lineage: Option<Lineage>,
    /// How its inputs differ from the baseline's.
    pub changed_inputs: Vec<ChangedInput>,
    /// The variants that are not in the baseline, though the scenario is.
    pub new_variants: Vec<String>,
    /// The figures that the baseline has and the scenario no longer does, as when a variant is removed.
    pub lost_figures: Vec<String>,
    /// Whether the budget ran out before its figures were as precise as a baseline's should be.
    pub is_roughly_recorded: bool,
}

impl Check {
    /// The worst of the verdicts.
    pub fn verdict(&self) -> Verdict {
        self.files.iter().map(Checked::verdict).max().unwrap_or(Verdict::Error)
    }
}

impl Checked {
    /// The worst of its verdicts.
    pub fn verdict(&self) -> Verdict {
        let least = if self.scenario.is_ok() { Verdict::Pass } else { Verdict::Error };
        self.findings.iter().map(|finding| finding.verdict).fold(least, Verdict::max)
    }

    fn new(case: &Case) -> Self {
        Self {
            file: case.file.clone(),
            scenario: case.scenario.clone(),
            error: None,
            findings: Vec::new(),
            accepted: Vec::new(),
            lineage: None,
            changed_inputs: Vec::new(),
            new_variants: Vec::new(),
            lost_figures: Vec::new(),
            is_roughly_recorded: false,
        }
    }

    fn refuse(&mut self, error: &AnalysisError) {
        self.error = Some(error.clone());
        self.scenario = Err(match error {
            AnalysisError::Scenario(placed) => placed.to_string(),
            other => format!("{}: {other}", self.file.display()),
        });
    }
}

/// A file that is sound so far.
struct Open<'a> {
    checked: &'a mut Checked,
    docket: Docket,
    key: String,
    inputs: Inputs,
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
/// assert!((result.files[0].findings[0].excess() + 1.0).abs() < 1e-9);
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
    let mut open: Vec<_> = files.par_iter_mut().filter_map(|checked| Open::new(checked, baseline)).collect();
    let missing = baseline.map(|baseline| consult(baseline, suite, &mut open, criteria)).unwrap_or_default();
    let ends = open.iter().map(|open| open.docket.interval_ends()).sum();
    if ends == 0 && open.len() == suite.cases.len() {
        return Err(nothing_to_test(baseline));
    }

    let hearing = Hearing { criteria, options, sequence: Sequence::new(risk_of_each_end(ends)), budget };
    options.progress.plan_tasks(open.len());
    let entries: Vec<_> =
        open.into_par_iter().with_max_len(1).filter_map(|open| open.hear(&hearing)).collect();
    options.progress.check()?;

    let updated = baseline.filter(|baseline| baseline.is_updating && !entries.is_empty()).map(|baseline| {
        let mut updated = baseline.clone();
        // A file that cannot be read may be a missing one under a new name.
        if files.iter().all(|checked| checked.scenario.is_ok()) {
            updated.entries.retain(|key, _| !missing.contains(key));
        }
        for checked in files.iter().filter(|checked| checked.scenario.is_ok()) {
            if let Some(Lineage::Renamed(old)) = &checked.lineage {
                updated.entries.remove(old);
            }
        }
        updated.entries.extend(entries);
        updated
    });
    Ok(Check { files, missing, updated, criteria: *criteria, budget })
}

/// The risk is always split at least 10,000 ways, so that in all but huge checks a file gets the same result
/// alone as among others.
fn risk_of_each_end(ends: usize) -> f64 {
    Criteria::RISK / ends.max(10_000) as f64
}

fn nothing_to_test(baseline: Option<&Baseline>) -> AnalysisError {
    let (nor, fix) = match baseline {
        Some(_) => ("none is in the baseline", "add an [expect] table, or record them with --update"),
        None => {
            ("there is no baseline", "add an [expect] table, or record one with --baseline FILE --update")
        }
    };
    AnalysisError::request(format!("nothing to test: no scenario has an expectation, and {nor}"), fix)
}

/// Adds the baseline's claims to each docket, and gives the names of its missing scenarios.
fn consult(baseline: &Baseline, suite: &Suite, open: &mut [Open<'_>], criteria: &Criteria) -> Vec<String> {
    let likenesses: Vec<_> = open
        .iter()
        .map(|open| Likeness { key: &open.key, title: open.title(), inputs: &open.inputs })
        .collect();
    let (lineages, missing) = lineage::trace(baseline, suite, &likenesses);
    for (open, lineage) in open.iter_mut().zip(lineages) {
        let key = if let Lineage::Renamed(old) = &lineage { old } else { &open.key };
        if let Some(entry) = baseline.entries.get(key) {
            open.docket.compare_with(entry, criteria);
            open.checked.changed_inputs = lineage::changed_inputs(&entry.inputs, &open.inputs);
        }
        if baseline.is_updating {
            open.docket.record_headline();
        }
        open.checked.lineage = Some(lineage);
    }
    missing
}

impl<'a> Open<'a> {
    fn new(checked: &'a mut Checked, baseline: Option<&Baseline>) -> Option<Self> {
        let docket =
            Docket::new(checked.scenario.as_ref().ok()?).map_err(|error| checked.refuse(&error)).ok()?;
        let (key, inputs) = baseline
            .map(|baseline| (baseline.key_of(&checked.file), Entry::inputs_of(&docket.subjects)))
            .unwrap_or_default();
        Some(Self { checked, docket, key, inputs })
    }

    fn title(&self) -> &str {
        self.docket.subjects[0].scenario.title()
    }

    /// Fills in the result, and gives the entry for a new baseline.
    fn hear(self, hearing: &Hearing<'_>) -> Option<(String, Entry)> {
        let (ruling, title) = (hearing.hear(&self.docket), self.title().to_owned());
        hearing.options.progress.finish_task().ok()?;
        let Self { checked, docket, key, inputs } = self;
        let ruling = ruling.map_err(|error| checked.refuse(&error)).ok()?;
        let is_updating = !docket.to_record.is_empty();
        (checked.accepted, checked.findings) =
            ruling.findings.into_iter().partition(|finding| is_updating && finding.promise.is_of_drift());
        checked.accepted.retain(|finding| finding.verdict == Verdict::Fail);
        (checked.new_variants, checked.is_roughly_recorded) = (docket.new_variants, ruling.is_rough);
        checked.lost_figures = docket.lost_figures;
        Some((key, Entry { figures: ruling.figures, inputs, title }))
    }
}
