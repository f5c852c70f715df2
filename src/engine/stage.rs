//! A day, prepared for play.

use super::Progress;
use super::day::{plan::Day, program::Program};
use super::results::{ledger::Ledger, record::Page, tally::Tally};

pub(crate) struct Stage<'a> {
    pub(crate) day: &'a Day,
    pub(crate) programs: Vec<Program>,
    pub(crate) ledger: Option<Ledger>,
    /// The day's own limit, except in a pilot run.
    pub(crate) max_rounds: u16,
    /// Once it is cancelled, fights are cut short and their tally means nothing.
    pub(crate) progress: &'a Progress,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(day: &'a Day, detail: bool, progress: &'a Progress) -> Self {
        Self {
            day,
            programs: Program::for_each_step(day),
            ledger: detail.then(|| Ledger::new(day)),
            max_rounds: day.max_rounds,
            progress,
        }
    }

    pub(crate) fn tally(&self, trials: Option<u64>) -> Tally {
        Tally::new(self.ledger.as_ref().map_or(Page::end(self.day), Ledger::end), trials)
    }
}
