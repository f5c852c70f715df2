//! Where the results of procedures come from: dice, or tables.

use crate::{
    dice::Notes,
    engine::day::{
        field::Field,
        happening::Happening,
        program::{Program, Prompt},
        referee::{Change, Referee},
        targeting::Action,
    },
};
use std::ops::Range;

/// Which of a trial's procedures this is. No two in a step have the same.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// The operation's place in the step's program.
    pub(crate) op: u32,
    /// In a fight, how many actions came before.
    pub(crate) action: u32,
}

/// A procedure to be rolled in some lanes of a field.
pub(crate) struct Cue<'a, V> {
    pub(crate) program: &'a Program,
    pub(crate) field: &'a Field<V>,
    pub(crate) prompt: Prompt,
    /// In the other lanes it asks nothing, and what comes of it is not used.
    pub(crate) action: &'a Action<V>,
}

pub(crate) trait Luck<V> {
    fn referee(&mut self) -> &mut dyn Referee;

    /// Opens a step for a block of trials.
    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>);

    /// Opens a procedure by picking a number below `options` in each lane, given its trial's place in the block.
    fn pick(&mut self, trials: V, moment: Moment, options: V) -> V;

    fn roll(&mut self, cue: &Cue<'_, V>) -> Change<V>;

    /// The notes of the last roll.
    fn notes(&self, lane: usize) -> Notes;

    /// Whether the fights should be cut short, which leaves their tally meaningless.
    fn gives_up(&self) -> bool {
        false
    }

    /// Whether it wants [`Luck::observe`] to be called.
    fn is_watching(&self) -> bool {
        false
    }

    /// Sees what a procedure did, in a round of a fight or outside them (0).
    fn observe(&mut self, _step: usize, _round: i16, _happening: &Happening<'_>, _after: &Field<V>) {}
}
