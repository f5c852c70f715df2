//! Gathers evidence about one scenario until every verdict is sure, or the budget is spent.

use super::{
    baseline::RecordedFigure,
    criteria::Criteria,
    dominated::DominatedCount,
    estimator::Estimator,
    plan::{PlannedFigure, TestPlan},
    promise::{TestResult, Verdict},
    sequence::ConfidenceSequence,
    subject::MetricIndex,
};
use crate::analysis::{AnalysisError, Options};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What all the scenarios of a check are tested under.
pub(super) struct SequentialTest<'a> {
    pub(super) criteria: &'a Criteria,
    pub(super) options: &'a Options,
    pub(super) sequence: ConfidenceSequence,
    pub(super) budget: u64,
}

pub(super) struct Conclusions {
    pub(super) results: Vec<TestResult>,
    pub(super) figures: BTreeMap<String, RecordedFigure>,
    /// Whether some of the figures are noisier than a baseline's should be.
    is_rough: bool,
}

impl SequentialTest<'_> {
    pub(super) fn run(&self, plan: &TestPlan) -> Result<Conclusions, AnalysisError> {
        let subjects = plan.subjects.iter();
        let mut wanted: Vec<_> = subjects.clone().map(|subject| !subject.metrics.is_empty()).collect();
        let mut estimators: Vec<_> = subjects.map(|subject| Estimator::new(subject, self.options)).collect();
        loop {
            let needed = estimators.par_iter_mut().zip(&wanted).filter(|(_, wanted)| **wanted);
            // All are collected, so that the error that is reported does not depend on which thread is first.
            let looks: Vec<_> = needed.map(|(estimator, _)| estimator.look_further(self.budget)).collect();
            looks.into_iter().collect::<Result<(), _>>()?;
            wanted.fill(false);
            let conclusions = self.conclude(plan, &estimators, &mut wanted);
            if !wanted.contains(&true) {
                let cause = format!(
                    "{} trials leave too much noise for a baseline, which would hide drift",
                    self.budget
                );
                let too_rough = AnalysisError::request(cause, "allow more trials, or a wider tolerance");
                return if conclusions.is_rough { Err(too_rough) } else { Ok(conclusions) };
            }
        }
    }

    /// Judges the evidence so far, and marks the subjects of which more is wanted and may be had.
    fn conclude(&self, plan: &TestPlan, estimators: &[Estimator<'_>], wanted: &mut [bool]) -> Conclusions {
        let read =
            |index: MetricIndex| estimators[index.subject].read(index.metric, self.sequence, self.criteria);
        let mut want = |index: MetricIndex| {
            wanted[index.subject] |= read(index).trials.is_some_and(|trials| trials < self.budget);
        };
        let mut conclusions = Conclusions { results: Vec::new(), figures: BTreeMap::new(), is_rough: false };
        for test in &plan.tests {
            let (result, open) = match &test.figure {
                &PlannedFigure::Metric { own, base } => {
                    let result = test.promise.judge(&read(own), base.map(read).as_ref(), self.criteria);
                    (result, base.into_iter().chain([own]).collect())
                }
                PlannedFigure::Dominated(duels) => {
                    let DominatedCount { estimated, open, cases } = duels.count(read, self.criteria.slack);
                    (TestResult { cases, ..test.promise.judge_count(&estimated, self.criteria) }, open)
                }
            };
            if result.verdict == Verdict::Undecided {
                open.into_iter().for_each(&mut want);
            }
            conclusions.results.push(result);
        }
        for (name, index) in &plan.to_record {
            let (estimated, unit) = (read(*index), plan.subjects[index.subject].metrics[index.metric].unit);
            if estimated.estimate.margin() > self.criteria.noise_to_record(unit, estimated.estimate.value) {
                conclusions.is_rough = true;
                want(*index);
            }
            conclusions.figures.insert(name.clone(), RecordedFigure::of(&estimated));
        }
        conclusions
    }
}
