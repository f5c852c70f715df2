//! Numbers the states of a step, and stores them compactly.

use crate::engine::state::{day_state::DayState, words::WordSet};

/// A point in a step at which chance has a say, or the step's end.
#[derive(Clone, Debug)]
pub(crate) struct ChainState {
    pub(crate) day: DayState<i16>,
    /// The next operation of the step's program.
    pub(crate) op: usize,
    /// A round of a fight, or a period of rest, is about to begin.
    pub(crate) opens_round: bool,
    /// The hit points that the foes were short of, once they have been removed.
    pub(crate) foes_shortfall: u32,
    /// By side, the hit points restored since the round or the step began, if the chain keeps them in its states.
    pub(crate) healed: [u32; 2],
}

const HEADER: usize = 8;

impl ChainState {
    pub(crate) fn new(day: DayState<i16>) -> Self {
        Self { day, op: 0, opens_round: false, foes_shortfall: 0, healed: [0; 2] }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.day.copy_from(&other.day);
        (self.op, self.opens_round) = (other.op, other.opens_round);
        (self.foes_shortfall, self.healed) = (other.foes_shortfall, other.healed);
    }
}

/// States are numbered in the order in which they are first seen.
#[derive(Default)]
pub(super) struct States {
    set: WordSet,
    in_hand: Vec<i16>,
}

impl States {
    pub(super) fn len(&self) -> usize {
        self.set.len()
    }

    pub(super) fn get(&self, number: u32) -> ChainState {
        let words = self.set.get(number);
        let whole = |at: usize| u32::from(words[at] as u16) | u32::from(words[at + 1] as u16) << 16;
        ChainState {
            day: DayState::read(&words[HEADER..]),
            op: words[0] as usize,
            opens_round: words[1] == 1,
            foes_shortfall: whole(2),
            healed: [whole(4), whole(6)],
        }
    }

    pub(super) fn number(&mut self, state: &ChainState) -> u32 {
        let halves = |number: u32| [number as i16, (number >> 16) as i16];
        let ([a, b], [[c, d], [e, f]]) = (halves(state.foes_shortfall), state.healed.map(halves));
        self.in_hand.clear();
        self.in_hand.extend([state.op as i16, state.opens_round.into(), a, b, c, d, e, f]);
        state.day.write(&mut self.in_hand);
        self.set.insert(&self.in_hand)
    }
}
