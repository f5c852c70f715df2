//! Where the outcomes of procedures come from: dice, or tables.

use crate::{
    dice::Notes,
    engine::{
        EngineError,
        outcomes::evaluator::Evaluator,
        state::{change::Packed, day_state::DayState, lane_facts::Request, observation::Observation},
    },
};
use std::ops::Range;

/// Which of a trial's draws this is. No two in a step have the same.
#[derive(Clone, Copy)]
pub(crate) struct DrawIndex {
    /// The operation's place in the step's program.
    pub(crate) op: u32,
    /// How many actions of the fight, or periods of the rest, came before.
    pub(crate) repeat: u32,
}

pub(crate) trait OutcomeSource<V> {
    fn evaluator(&mut self) -> &mut dyn Evaluator;

    /// Opens a step for a block of trials.
    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>);

    /// Opens a procedure by picking a number below `options` in each lane, given its trial's place in the block.
    fn pick(&mut self, trials: V, draw: DrawIndex, options: V) -> V;

    /// In a lane with no subject, the change is all zeros.
    fn roll(&mut self, request: &Request<'_, V>) -> Packed<V>;

    /// The notes of the last roll.
    fn notes(&self, lane: usize) -> &Notes;

    /// Fails if the play cannot go on.
    fn check(&mut self) -> Result<(), EngineError> {
        self.evaluator().check()
    }

    /// Whether it wants [`OutcomeSource::observe`] to be called.
    fn is_watching(&self) -> bool {
        false
    }

    /// Sees what a procedure did.
    fn observe(&mut self, _observation: &Observation<'_>, _after: &DayState<V>) {}
}
