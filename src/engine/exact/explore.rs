//! Finds every state that a step can reach, by applying every outcome of every procedure.

use super::{
    budget::Budget,
    chain::{Chain, Healing, Reward, RoundStart},
    states::{ChainState, States},
};
use crate::engine::{
    EngineError,
    outcomes::{
        cache::{Needs, OutcomeCache},
        evaluator::Evaluator,
        stalemate::Stalemates,
    },
    prepared::PreparedDay,
    results::ledger::Ledger,
    state::{day_state::DayState, lane_facts::Request, observation::Observation, program::Program},
};
use std::collections::BTreeMap;

impl Chain {
    /// The chain of each step.
    pub(crate) fn of_day(
        day: &PreparedDay<'_>,
        healing: Healing,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Self>, EngineError> {
        let (evaluator, mut outcomes) =
            (&mut *day.evaluator(), OutcomeCache::new(day.ledger.is_some(), day.programs[0].needs()));
        let mut parties =
            vec![DayState::new(1, &day.programs[0], &mut |profile, place| evaluator.fresh(profile, place))];
        let mut chains = Vec::new();
        for program in &day.programs {
            // Later fights start from more states, so a day that won't fit shows it early.
            budget.ration(day.programs[program.step..].iter().filter(|later| later.is_fight()).count());
            let chain = loop {
                let builder = Builder {
                    program,
                    ledger: day.ledger.as_ref(),
                    healing,
                    needs: outcomes.needs,
                    evaluator,
                    states: States::default(),
                    chain: Self { first_move: vec![0], ..Self::default() },
                    last_move: Vec::new(),
                };
                if let Some(chain) = builder.build(&parties, &mut outcomes, budget)? {
                    break chain;
                }
            };
            parties = chain.ends.iter().map(|(_, end)| end.day.clone()).collect();
            parties.iter_mut().for_each(DayState::close_step);
            chains.push(chain);
        }
        budget.ration(1);
        Ok(chains)
    }
}

/// A chain while it grows.
struct Builder<'a> {
    program: &'a Program,
    ledger: Option<&'a Ledger>,
    healing: Healing,
    /// What its states hold.
    needs: Needs,
    evaluator: &'a mut dyn Evaluator,
    states: States,
    chain: Chain,
    /// For each state, the last move that led to it, so that equal moves merge.
    last_move: Vec<u32>,
}

impl Builder<'_> {
    /// None if the rules turn out to ask for more than its states hold.
    fn build(
        mut self,
        parties: &[DayState<i16>],
        outcomes: &mut OutcomeCache,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Chain>, EngineError> {
        for party in parties {
            budget.spend(self.state_cost())?;
            let entry = self.settle(&mut ChainState::new(party.clone()));
            self.chain.entries.push(entry);
        }
        if !self.explore(outcomes, budget)? {
            return Ok(None);
        }
        self.chain.sort_passing()?;
        if self.program.round_limit.0.is_none() && self.program.is_fight() {
            self.stop_stalemates(budget)?;
        }
        if self.chain.states() < self.states.len() {
            self.explore(outcomes, budget)?;
            self.chain.sort_passing()?;
        }
        self.evaluator.check().map(|()| Some(self.chain))
    }

    fn state_cost(&self) -> f64 {
        100.0 + 50.0 * self.program.profiles.len() as f64
    }

    /// Gives each state that has none its moves. False if the states turn out to hold too little.
    fn explore(&mut self, outcomes: &mut OutcomeCache, budget: &mut Budget<'_>) -> Result<bool, EngineError> {
        while self.chain.states() < self.states.len() {
            let (number, known) = (self.chain.states() as u32, self.states.len());
            let mut state = self.states.get(number);
            if state.op == self.program.ops.len() {
                self.chain.ends.push((number, state));
            } else {
                if std::mem::take(&mut state.opens_round) {
                    let healed = std::mem::take(&mut state.healed);
                    let if_stopped = self.program.round_limit.0.map(|_| self.stopped(state.clone()));
                    self.chain.round_starts.push(RoundStart { state: number, if_stopped, healed });
                } else {
                    self.chain.passing.push(number);
                }
                self.add_moves(&state, outcomes, budget)?;
            }
            if outcomes.needs != self.needs {
                return Ok(false);
            }
            self.chain.first_move.push(self.chain.destinations.len() as u32);
            // Millions of states fit in no cache.
            let crowding = 1.0 + known as f64 / 5e5;
            budget.spend(crowding * self.state_cost() * (self.states.len() - known) as f64)?;
        }
        Ok(true)
    }

    fn stop_stalemates(&mut self, budget: &mut Budget<'_>) -> Result<(), EngineError> {
        let (ending, mut stalemates) = (self.chain.surely_ending(), Stalemates::new(self.program));
        for start in 0..self.chain.round_starts.len() {
            let number = self.chain.round_starts[start].state;
            if !ending[number as usize] {
                budget.spend(10.0 * self.state_cost())?;
                let state = ChainState { opens_round: false, healed: [0; 2], ..self.states.get(number) };
                if stalemates.includes(self.program, &state.day, self.evaluator) {
                    self.chain.round_starts[start].if_stopped = Some(self.stopped(state));
                }
            }
        }
        Ok(())
    }

    /// Where the day goes if the round that is about to begin is not played.
    fn stopped(&mut self, mut state: ChainState) -> u32 {
        state.stop(self.program);
        self.settle(&mut state)
    }

    /// Adds a move for each way that the state's next procedure can go.
    fn add_moves(
        &mut self,
        state: &ChainState,
        outcomes: &mut OutcomeCache,
        budget: &mut Budget<'_>,
    ) -> Result<(), EngineError> {
        let (program, day, mut next) = (self.program, &state.day, state.clone());
        let (picks, mut rewards, mut mean_healed) = (state.picks(program), BTreeMap::new(), [0.0; 2]);
        for pick in 0..picks {
            let call = state.call(program, pick);
            let earlier = self.evaluator.effort();
            let outcomes = outcomes.find(&Request { program, state: day, call: &call }, self.evaluator);
            self.evaluator.check()?;
            let outcomes = outcomes.ok_or(EngineError::TooLarge)?;
            let move_cost =
                (25.0 + 8.0 * day.slots.len() as f64) * if self.ledger.is_some() { 3.0 } else { 1.0 };
            budget.spend(self.evaluator.effort() - earlier + move_cost * outcomes.len() as f64)?;
            for outcome in outcomes {
                next.copy_from(state);
                let healed = next.apply(program, (&call, pick), &outcome.change, self.evaluator, self.needs);
                let chance = outcome.chance / f64::from(picks);
                for (side, healed) in healed.into_iter().enumerate() {
                    match self.healing {
                        Healing::InState => next.healed[side] += healed as u32,
                        Healing::AsMeans => mean_healed[side] += chance * f64::from(healed),
                    }
                }
                if let Some(ledger) = self.ledger {
                    let vitals = [day.vitals(&call, 0), next.day.vitals(&call, 0)];
                    let observation =
                        Observation::new(program, (&call, &outcome.change, 0), vitals, &outcome.notes);
                    ledger.post(&observation, |cell, amount| {
                        *rewards.entry(cell).or_default() += chance * f64::from(amount)
                    });
                }
                let destination = self.settle(&mut next);
                self.add_move(destination, chance);
            }
        }
        let state = self.chain.states() as u32;
        let reward = |(cell, amount)| Reward { state, cell, amount };
        self.chain.rewards.extend(rewards.into_iter().map(reward));
        self.chain
            .healing
            .extend(mean_healed.into_iter().enumerate().filter(|&(_, mean)| mean > 0.0).map(reward));
        Ok(())
    }

    /// Carries on through all that needs no roll, and numbers the state at which that stops.
    fn settle(&mut self, state: &mut ChainState) -> u32 {
        state.settle(self.program, self.evaluator, self.needs);
        self.states.number(state)
    }

    fn add_move(&mut self, destination: u32, chance: f64) {
        let Chain { first_move, destinations, chances, .. } = &mut self.chain;
        self.last_move.resize(self.states.len(), u32::MAX);
        let last = &mut self.last_move[destination as usize];
        match chances.get_mut(*last as usize) {
            Some(merged) if first_move.last().is_some_and(|first| *last >= *first) => *merged += chance,
            _ => {
                *last = destinations.len() as u32;
                destinations.push(destination);
                chances.push(chance);
            }
        }
    }
}
