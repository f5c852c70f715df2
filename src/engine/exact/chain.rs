//! One step of a day as a graph of states, with the chance of each move.

pub(crate) use super::states::State;
use super::{budget::Budget, explore::Explorer};
use crate::engine::{
    EngineError,
    day::{field::Field, referee::Rulebook},
    stage::Stage,
};

/// A state in which a round is about to begin.
pub(crate) struct RoundStart {
    pub(crate) state: u32,
    /// Where the day goes instead if the round limit has been reached.
    pub(crate) timeout: u32,
    /// Hit points restored on the way here.
    pub(crate) healed: u32,
}

/// What leaving a state adds to a cell of the ledger, on average.
pub(crate) struct Reward {
    pub(crate) state: u32,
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
    pub(crate) ends: Vec<(u32, State)>,
    pub(crate) rewards: Vec<Reward>,
    /// Where each state's moves start, and where the last one's end.
    pub(super) first_move: Vec<u32>,
    pub(super) destinations: Vec<u32>,
    pub(super) chances: Vec<f64>,
}

impl Chain {
    /// The chain of each step.
    pub(crate) fn of_day(
        rules: &dyn Rulebook,
        stage: &Stage<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Self>, EngineError> {
        let mut explorer = Explorer::new(rules.referee(stage.day), stage.ledger.is_some());
        let mut parties = vec![Field::new(1, &stage.programs[0], &mut *explorer.referee)];
        let mut chains = Vec::new();
        for (step, program) in stage.programs.iter().enumerate() {
            // Later fights start from more states, so a day that won't fit shows it early.
            budget.ration(stage.programs[step..].iter().filter(|later| later.is_fight()).count());
            let mut chain = explorer.explore(program, parties, budget)?;
            chain.sort_passing();
            parties = chain.ends.iter().map(|(_, end)| end.field.clone()).collect();
            parties.iter_mut().for_each(Field::close_step);
            chains.push(chain);
        }
        budget.ration(1);
        if explorer.referee.is_overwhelmed() { Err(EngineError::TooLarge) } else { Ok(chains) }
    }

    pub(crate) fn states(&self) -> usize {
        self.first_move.len() - 1
    }

    #[inline(always)]
    pub(crate) fn moves(&self, state: u32) -> impl ExactSizeIterator<Item = (u32, f64)> {
        let moves = self.first_move[state as usize] as usize..self.first_move[state as usize + 1] as usize;
        self.destinations[moves.clone()].iter().copied().zip(self.chances[moves].iter().copied())
    }

    pub(crate) fn heals(&self) -> bool {
        self.round_starts.iter().any(|start| start.healed > 0)
            || self.ends.iter().any(|(_, end)| end.healed > 0)
    }

    /// Kahn's algorithm.
    fn sort_passing(&mut self) {
        // States that aren't passing never get down to 0.
        let mut waiting_for = vec![1_u32; self.states()];
        self.passing.iter().for_each(|&state| waiting_for[state as usize] = 0);
        for (next, _) in self.passing.iter().flat_map(|&state| self.moves(state)) {
            waiting_for[next as usize] += 1;
        }
        let mut sorted: Vec<_> =
            self.passing.iter().copied().filter(|&state| waiting_for[state as usize] == 0).collect();
        let mut done = 0;
        while let Some(&state) = sorted.get(done) {
            for (next, _) in self.moves(state) {
                waiting_for[next as usize] -= 1;
                sorted.extend((waiting_for[next as usize] == 0).then_some(next));
            }
            done += 1;
        }
        debug_assert_eq!(sorted.len(), self.passing.len(), "every turn comes to an end");
        self.passing = sorted;
    }
}
