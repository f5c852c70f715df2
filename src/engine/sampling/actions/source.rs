//! Where the outcomes of procedures come from: dice, or tables.

use super::chunk::Chunk;
use crate::{
    dice::Notes,
    engine::{
        EngineError,
        outcomes::evaluator::Evaluator,
        state::{
            call::Call, change::Packed, day_state::DayState, observation::Observation, program::Program,
        },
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

/// It serves a group of chunks at a time: [`Self::open`], [`Self::pick`] for each, [`Self::roll`], and then
/// [`Self::change`] for each. The processor can then work on one chunk while it waits for another's loads.
pub(crate) trait OutcomeSource<V> {
    /// The most chunks in a group.
    const GROUP: usize;

    fn evaluator(&mut self) -> &mut dyn Evaluator;

    /// Opens a step for a block of trials.
    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>);

    /// Opens a procedure.
    fn open(&mut self, _draw: DrawIndex) {}

    /// Picks a number below `options` in each lane, given its trial's place in the block.
    fn pick(&mut self, trials: V, options: V) -> V;

    /// Rolls a call of one procedure in each chunk.
    fn roll(&mut self, program: &Program, group: &[Chunk<V>], calls: &[Call<V>]);

    /// What was rolled for the chunk at this place in the group. In a lane with no subject, it is all zeros.
    fn change(&self, member: usize, like: V) -> Packed<V>;

    /// The notes of that roll, by lane of the whole group.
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
