//! Gathers evidence about one scenario until every verdict is sure, or the budget is spent.

use super::{
    Criteria, Finding, Verdict,
    baseline::Figure,
    docket::{Docket, Gauge},
    sequence::Sequence,
    witness::Witness,
};
use crate::analysis::{AnalysisError, Options};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// What all the scenarios of a check are heard under.
pub(super) struct Hearing<'a> {
    pub(super) criteria: &'a Criteria,
    pub(super) options: &'a Options,
    pub(super) sequence: Sequence,
    pub(super) budget: u64,
}

pub(super) struct Ruling {
    pub(super) findings: Vec<Finding>,
    pub(super) figures: BTreeMap<String, Figure>,
    /// Whether some of the figures are noisier than a baseline's should be.
    pub(super) is_rough: bool,
}

impl Hearing<'_> {
    pub(super) fn hear(&self, docket: &Docket) -> Result<Ruling, AnalysisError> {
        let subjects = docket.subjects.iter();
        let mut wanted: Vec<_> = subjects.clone().map(|subject| !subject.metrics.is_empty()).collect();
        let mut witnesses: Vec<_> = subjects.map(|subject| Witness::new(subject, self.options)).collect();
        loop {
            let called = witnesses.par_iter_mut().zip(&wanted).filter(|(_, wanted)| **wanted);
            // All are collected, so that the error that is reported does not depend on which thread is first.
            let looks: Vec<_> = called.map(|(witness, _)| witness.look_further(self.budget)).collect();
            looks.into_iter().collect::<Result<(), _>>()?;
            wanted.fill(false);
            let ruling = self.rule(docket, &witnesses, &mut wanted);
            if !wanted.contains(&true) {
                return Ok(ruling);
            }
        }
    }

    /// Rules on the evidence so far, and marks the subjects of which more is wanted and may be had.
    fn rule(&self, docket: &Docket, witnesses: &[Witness<'_>], wanted: &mut [bool]) -> Ruling {
        let read =
            |gauge: Gauge| witnesses[gauge.subject].read(gauge.metric, self.sequence, self.criteria.slack);
        let mut want = |gauge: Gauge| {
            wanted[gauge.subject] |= read(gauge).trials.is_some_and(|trials| trials < self.budget);
        };
        let mut ruling = Ruling { findings: Vec::new(), figures: BTreeMap::new(), is_rough: false };
        for claim in &docket.claims {
            let finding = claim.promise.judge(&read(claim.own), claim.base.map(read).as_ref(), self.criteria);
            if finding.verdict == Verdict::Undecided {
                claim.base.into_iter().chain([claim.own]).for_each(&mut want);
            }
            ruling.findings.push(finding);
        }
        for (name, gauge) in &docket.to_record {
            let (reading, unit) = (read(*gauge), docket.subjects[gauge.subject].metrics[gauge.metric].unit);
            if reading.estimate.margin() > self.criteria.noise_to_record(unit, reading.estimate.value) {
                ruling.is_rough = true;
                want(*gauge);
            }
            ruling.figures.insert(name.clone(), Figure::of(&reading));
        }
        ruling
    }
}
