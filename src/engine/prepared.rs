//! A day with all that playing or solving it takes.

use super::{
    Progress,
    interface::day::Day,
    outcomes::evaluator::{AnyRules, Evaluator},
    results::{ledger::Ledger, record::StepSeries, tally::Tally},
    state::program::Program,
};

pub(crate) struct PreparedDay<'a> {
    pub(crate) day: &'a Day,
    rules: &'a dyn AnyRules,
    pub(crate) programs: Vec<Program>,
    pub(crate) ledger: Option<Ledger>,
    pub(crate) progress: &'a Progress,
}

impl<'a> PreparedDay<'a> {
    pub(crate) fn new(day: &'a Day, rules: &'a dyn AnyRules, detail: bool, progress: &'a Progress) -> Self {
        Self {
            day,
            rules,
            programs: Program::for_each_step(day),
            ledger: detail.then(|| Ledger::new(day)),
            progress,
        }
    }

    pub(crate) fn evaluator(&self) -> Box<dyn Evaluator + 'a> {
        self.rules.evaluator(self.day)
    }

    pub(crate) fn tally(&self, trials: Option<u64>) -> Tally {
        Tally::new(self.ledger.as_ref().map_or(StepSeries::end(self.day), Ledger::end), trials)
    }
}
