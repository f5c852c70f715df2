//! One step of a day as a graph of states, with the chance of each move.

pub(crate) use super::states::ChainState;
use crate::engine::EngineError;

/// How a chain accounts for hit points that are restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Healing {
    /// So that a trial's total can be told from the states that it visits.
    InState,
    /// With fewer states.
    AsMeans,
}

/// A state in which a round is about to begin.
pub(crate) struct RoundStart {
    pub(crate) state: u32,
    /// Where the day goes instead when the step's round limit stops it, if it does.
    pub(crate) if_stopped: Option<u32>,
    /// By side, the hit points restored on the way here.
    pub(crate) healed: [u32; 2],
}

/// What leaving a state adds to a total, on average.
pub(crate) struct Reward {
    pub(crate) state: u32,
    /// A cell of the ledger, or for healing a side.
    pub(crate) cell: usize,
    pub(crate) amount: f64,
}

/// Every cycle passes through a round start.
#[derive(Default)]
pub(crate) struct Chain {
    /// The state that each end of the step before leads to. The first step has one.
    pub(crate) entries: Vec<u32>,
    /// The states that neither start a round nor end the step, each before all that it leads to.
    pub(crate) passing: Vec<u32>,
    pub(crate) round_starts: Vec<RoundStart>,
    pub(crate) ends: Vec<(u32, ChainState)>,
    pub(crate) rewards: Vec<Reward>,
    pub(crate) healing: Vec<Reward>,
    /// Where each state's moves start, and where the last one's end.
    pub(super) first_move: Vec<u32>,
    pub(super) destinations: Vec<u32>,
    pub(super) chances: Vec<f64>,
}

impl Chain {
    pub(crate) fn states(&self) -> usize {
        self.first_move.len() - 1
    }

    #[inline(always)]
    pub(crate) fn moves(&self, state: u32) -> impl ExactSizeIterator<Item = (u32, f64)> {
        let moves = self.first_move[state as usize] as usize..self.first_move[state as usize + 1] as usize;
        self.destinations[moves.clone()].iter().copied().zip(self.chances[moves].iter().copied())
    }

    /// Kahn's algorithm. It fails if a turn can come back to a state that it has been in.
    pub(super) fn sort_passing(&mut self) -> Result<(), EngineError> {
        // States that aren't passing never get down to 0.
        let mut waiting_for = vec![1_u32; self.states()];
        self.passing.iter().for_each(|&state| waiting_for[state as usize] = 0);
        for (next, _) in self.passing.iter().flat_map(|&state| self.moves(state)) {
            waiting_for[next as usize] += 1;
        }
        let mut sorted: Vec<_> =
            self.passing.iter().copied().filter(|&state| waiting_for[state as usize] == 0).collect();
        let mut layer = 0..sorted.len();
        while !layer.is_empty() {
            // Their moves are then read in the order in which they lie in memory.
            sorted[layer.clone()].sort_unstable();
            for place in layer.clone() {
                for (next, _) in self.moves(sorted[place]) {
                    waiting_for[next as usize] -= 1;
                    if waiting_for[next as usize] == 0 {
                        sorted.push(next);
                    }
                }
            }
            layer = layer.end..sorted.len();
        }
        if sorted.len() < self.passing.len() {
            return Err(EngineError::TooLarge);
        }
        self.passing = sorted;
        Ok(())
    }

    /// By state, whether an end is sure to be within its reach. A few passes settle nearly all.
    pub(super) fn surely_ending(&self) -> Vec<bool> {
        const PASSES: usize = 8;
        let mut ending = vec![false; self.states()];
        self.ends.iter().for_each(|&(state, _)| ending[state as usize] = true);
        for _ in 0..PASSES {
            for state in self
                .passing
                .iter()
                .rev()
                .copied()
                .chain(self.round_starts.iter().rev().map(|start| start.state))
            {
                ending[state as usize] =
                    ending[state as usize] || self.moves(state).any(|(next, _)| ending[next as usize]);
            }
            if self.round_starts.iter().all(|start| ending[start.state as usize]) {
                break;
            }
        }
        ending
    }
}
