//! Finds every state that a step can reach, by applying every outcome of every procedure.

use super::{
    budget::Budget,
    chain::{Chain, Healing, Reward, RoundStart},
    shortcuts::Shortcuts,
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
    state::{
        day_state::DayState,
        lane_facts::{LaneFacts, Request},
        observation::Observation,
        program::Program,
    },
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
                    states: States::new(program),
                    shortcuts: Shortcuts::default(),
                    next: ChainState::new(parties[0].clone()),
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
    shortcuts: Shortcuts,
    /// Where a move is being tried out.
    next: ChainState,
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
            self.next = ChainState::new(party.clone());
            let entry = self.settle();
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
                    let if_stopped = self.program.round_limit.0.map(|_| self.stopped(&state));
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
                    self.chain.round_starts[start].if_stopped = Some(self.stopped(&state));
                }
            }
        }
        Ok(())
    }

    /// Where the day goes if the round that is about to begin is not played.
    fn stopped(&mut self, state: &ChainState) -> u32 {
        self.next.copy_from(state);
        self.next.stop(self.program);
        self.settle()
    }

    /// Adds a move for each way that the state's next procedure can go.
    fn add_moves(
        &mut self,
        state: &ChainState,
        cache: &mut OutcomeCache,
        budget: &mut Budget<'_>,
    ) -> Result<(), EngineError> {
        let (program, day, number) = (self.program, &state.day, self.chain.states() as u32);
        let (calls, mut rewards, mut mean_healed) = (state.calls(program), BTreeMap::new(), [0.0; 2]);
        for pick in 0..calls.count {
            let (call, earlier) = (calls.get(pick), self.evaluator.effort());
            let request = &Request { program, state: day, call: &call };
            let table = cache.number(&call.inputs, &LaneFacts { request, lane: 0 }, self.evaluator);
            self.evaluator.check()?;
            let outcomes = cache.table(table).ok_or(EngineError::TooLarge)?;
            let move_cost =
                (25.0 + 8.0 * day.slots.len() as f64) * if self.ledger.is_some() { 3.0 } else { 1.0 };
            budget.spend(self.evaluator.effort() - earlier + move_cost * outcomes.len() as f64)?;
            // The ledger has to see each change made.
            let origin = (day.fighting() && self.ledger.is_none()).then(|| {
                let state = (&self.states, self.states.key(number));
                self.shortcuts.origin(state, (day, &call), (table, outcomes))
            });
            for (nth, outcome) in outcomes.iter().enumerate() {
                let chance = outcome.chance / f64::from(calls.count);
                let way = origin.as_ref().map(|origin| self.shortcuts.way(origin, nth, outcome));
                let way = way.filter(|way| !way.heals);
                if let Some(destination) = way.and_then(|way| self.shortcuts.follow(way, &mut self.states)) {
                    self.add_move(destination, chance);
                    continue;
                }
                let next = &mut self.next;
                next.copy_from(state);
                let healed = next.apply(program, (&call, pick), &outcome.change, self.evaluator, self.needs);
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
                let (ends_fight, destination) = (!next.day.fighting(), self.settle());
                if let Some(way) = way {
                    self.shortcuts.learn(way, (&self.states, destination), ends_fight);
                }
                self.add_move(destination, chance);
            }
        }
        let reward = |(cell, amount)| Reward { state: number, cell, amount };
        if !rewards.is_empty() {
            self.chain.rewards.extend(rewards.into_iter().map(reward));
        }
        let healed = mean_healed.into_iter().enumerate().filter(|&(_, mean)| mean > 0.0);
        self.chain.healing.extend(healed.map(reward));
        Ok(())
    }

    /// Carries the move that is being tried out through all that needs no roll, and numbers the state that it reaches.
    fn settle(&mut self) -> u32 {
        self.next.settle(self.program, self.evaluator, self.needs);
        self.states.number(&mut self.next)
    }

    #[inline(always)]
    fn add_move(&mut self, destination: u32, chance: f64) {
        let Chain { first_move, destinations, chances, .. } = &mut self.chain;
        if destination as usize >= self.last_move.len() {
            self.last_move.resize(2 * self.states.len(), u32::MAX);
        }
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
