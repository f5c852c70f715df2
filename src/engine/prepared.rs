//! A day with all that playing or solving it takes.

use super::{
    EngineError, Game, Progress,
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

impl Game {
    /// Takes the game's own day and rules. If anyone plays best, that is solved first.
    pub(super) fn prepare<'a>(
        &self,
        (day, rules): (&'a Day, &'a dyn AnyRules),
        detail: bool,
        progress: &'a Progress,
    ) -> Result<PreparedDay<'a>, EngineError> {
        let (policy, mut programs) = (self.policy(progress)?, Program::for_each_step(day));
        programs.iter_mut().for_each(|program| program.policy.clone_from(&policy));
        Ok(PreparedDay { day, rules, programs, ledger: detail.then(|| Ledger::new(day)), progress })
    }
}

impl<'a> PreparedDay<'a> {
    pub(crate) fn evaluator(&self) -> Box<dyn Evaluator + 'a> {
        self.rules.evaluator(self.day, self.programs[0].policy.as_ref().map(|policy| &policy.numbers))
    }

    pub(crate) fn tally(&self, trials: Option<u64>) -> Tally {
        Tally::new(self.ledger.as_ref().map_or(StepSeries::end(self.day), Ledger::end), trials)
    }
}
