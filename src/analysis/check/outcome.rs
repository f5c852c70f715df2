//! The result of a check, as a whole and file by file.

use super::{
    baseline::Baseline,
    criteria::Criteria,
    matching::{BaselineMatch, ChangedInput},
    promise::{TestResult, Verdict},
    suite::SuiteFile,
};
use crate::{analysis::AnalysisError, scenario::Scenario};
use std::path::PathBuf;

/// The result of a whole check.
#[derive(Clone, Debug)]
pub struct Check {
    /// One for each file of the suite, in its order.
    pub files: Vec<Checked>,
    /// The baseline's scenarios whose files are gone. They fail the check, unless it updates the baseline.
    pub missing: Vec<String>,
    /// What to write in place of a baseline that was loaded to be updated.
    pub updated: Option<Baseline>,
    /// How many of the baseline's scenarios still have files, which the suite left out.
    pub(crate) not_asked_for: usize,
    pub(crate) criteria: Criteria,
    /// The most trials that a scenario or variant was allowed.
    pub(crate) budget: u64,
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
    pub results: Vec<TestResult>,
    /// The figures that the baseline has and the scenario no longer does, as when a variant is removed. They
    /// fail it.
    pub lost_figures: Vec<String>,
    /// The drift that an update accepted.
    pub(crate) accepted: Vec<TestResult>,
    /// How it stands with the baseline, if there is one.
    pub(crate) matching: Option<BaselineMatch>,
    pub(crate) changed_inputs: Vec<ChangedInput>,
    /// The variants that are not in the baseline, though the scenario is.
    pub(crate) new_variants: Vec<String>,
}

impl Check {
    /// The worst of the verdicts.
    pub fn verdict(&self) -> Verdict {
        let missing = self.lost_scenarios().iter().map(|_| Verdict::Fail);
        self.files.iter().map(Checked::verdict).chain(missing).max().unwrap_or(Verdict::Error)
    }

    /// Whether something failed that updating the baseline would accept.
    pub fn differs_from_baseline(&self) -> bool {
        let has_drifted =
            |result: &TestResult| result.verdict == Verdict::Fail && result.promise.is_of_drift();
        let differs = |file: &Checked| !file.lost_figures.is_empty() || file.results.iter().any(has_drifted);
        !self.lost_scenarios().is_empty() || self.files.iter().any(differs)
    }

    /// The missing scenarios that fail it.
    pub(crate) fn lost_scenarios(&self) -> &[String] {
        if self.updated.is_some() { &[] } else { &self.missing }
    }
}

impl Checked {
    /// The worst of its verdicts.
    pub fn verdict(&self) -> Verdict {
        let own = match self.scenario {
            Err(_) => Verdict::Error,
            Ok(_) if self.lost_figures.is_empty() => Verdict::Pass,
            Ok(_) => Verdict::Fail,
        };
        self.results.iter().map(|result| result.verdict).fold(own, Verdict::max)
    }

    pub(super) fn new(case: &SuiteFile) -> Self {
        Self {
            file: case.file.clone(),
            scenario: case.scenario.clone(),
            error: None,
            results: Vec::new(),
            lost_figures: Vec::new(),
            accepted: Vec::new(),
            matching: None,
            changed_inputs: Vec::new(),
            new_variants: Vec::new(),
        }
    }

    pub(super) fn refuse(&mut self, error: &AnalysisError) {
        self.error = Some(error.clone());
        self.scenario = Err(match error {
            AnalysisError::Scenario(placed) => placed.to_string(),
            other => format!("{}: {other}", self.file.display()),
        });
    }
}
