//! Finds every state that a day can reach, whatever anyone chooses.

use super::{
    graph::{Case, Graph, LOST, Point, WON},
    procedures::Procedures,
};
use crate::engine::{
    EngineError,
    exact::{budget::Budget, chain::ChainState},
    interface::rules::Ending,
    outcomes::{
        cache::{Needs, OutcomeCache, Sought},
        evaluator::Evaluator,
    },
    state::{
        call::Call,
        day_state::DayState,
        lane_facts::Request,
        program::{Op, Procedure, Program, Solo},
    },
};
use smallvec::SmallVec;

/// What a graph may take, with two rows of values for each state.
const MAX_BYTES: usize = 500 << 20;

struct Explorer<'a> {
    programs: &'a [Program],
    evaluator: &'a mut dyn Evaluator,
    procedures: Procedures,
    graph: Graph,
    words: Vec<i16>,
}

impl Graph {
    pub(super) fn of_day(
        programs: &[Program],
        evaluator: &mut dyn Evaluator,
        budget: &mut Budget<'_>,
    ) -> Result<Self, EngineError> {
        // What is best depends on how many rounds are left.
        let limit =
            programs.iter().filter(|program| program.is_fight()).find_map(|fight| fight.round_limit.0);
        let mut needs =
            Needs { last_round: limit.map_or(1, |limit| limit as i16 + 1), the_fallen: Sought::Nobody };
        loop {
            let graph = Self {
                width: programs[0].profiles[0].max_hp as usize + 1,
                needs,
                states: Default::default(),
                start: LOST,
                first_case: vec![0; 3],
                cases: Vec::new(),
                destinations: Vec::new(),
                trees: Vec::new(),
                offers: Default::default(),
                choices: 0,
            };
            let procedures = Procedures::new(OutcomeCache::new(false, needs));
            let mut explorer = Explorer { programs, evaluator, procedures, graph, words: Vec::new() };
            explorer.explore(budget)?;
            if std::mem::replace(&mut needs, explorer.procedures.outcomes.needs) == needs {
                return Ok(explorer.graph);
            }
            // A policy has to find its states with no rules at hand to answer a filter.
            if needs.the_fallen != Sought::Nobody {
                needs.the_fallen = Sought::Anyone;
            }
        }
    }
}

impl Explorer<'_> {
    /// Stops early if the rules turn out to ask for more than the states hold.
    fn explore(&mut self, budget: &mut Budget<'_>) -> Result<(), EngineError> {
        [LOST, WON].into_iter().for_each(|end| _ = self.graph.states.insert(&[end as i16]));
        let dawn = DayState::new(1, &self.programs[0], &mut |one, place| self.evaluator.fresh(one, place));
        self.graph.start = self.settle(Point { step: 0, op: 0, periods: 0 }, &mut ChainState::new(dawn));
        let (mut state, mut bytes) = (WON + 1, 0);
        while (state as usize) < self.graph.len() && self.procedures.outcomes.needs == self.graph.needs {
            let (point, day) = self.graph.get(state);
            let (slots, effort, Graph { cases, destinations, trees, .. }) =
                (day.slots.len(), self.evaluator.effort(), &self.graph);
            let (cases, destinations, trees, states) =
                (cases.len(), destinations.len(), trees.len(), self.graph.len());
            let looks = self.add_cases(point, ChainState { op: point.op, ..ChainState::new(day) })?;
            self.graph.first_case.push(self.graph.cases.len() as u32);

            let (cases, destinations) =
                (self.graph.cases.len() - cases, self.graph.destinations.len() - destinations);
            let moves: usize = self.graph.trees[trees..].iter().map(|tree| tree.moves.len()).sum();
            bytes += (self.graph.len() - states) * (80 + 16 * slots + 16 * self.graph.width)
                + 32 * cases
                + 6 * destinations
                + 150 * moves;
            let cost = 200 * looks + (30 + 15 * slots) * destinations + 50 * moves;
            budget.spend(self.evaluator.effort() - effort + cost as f64)?;
            if bytes + self.graph.choices > MAX_BYTES {
                return Err(EngineError::TooLarge);
            }
            state += 1;
        }
        self.evaluator.check()
    }

    /// Adds the cases of a state, and says how often it had to look up the procedure.
    fn add_cases(&mut self, point: Point, mut state: ChainState) -> Result<usize, EngineError> {
        let (program, mut looks) = (&self.programs[point.step], 0);
        let (min_hp, max_hp) = (state.day.slots[0].hp, state.day.slots[0].hp * program.profiles[0].max_hp);
        let picks = state.calls(program).count;
        for pick in 0..picks {
            state.day.slots[0].hp = max_hp;
            let (at_most_hp, mut cases) = (state.calls(program).get(pick), SmallVec::<[_; 4]>::new());
            let (mut hp, mut has_last_target) = (min_hp, false);
            while hp <= max_hp {
                state.day.slots[0].hp = hp;
                let call = if has_last_target {
                    at_most_hp.with_hp_of(&state.day)
                } else {
                    state.calls(program).get(pick)
                };
                // A hero who is the weakest or the strongest at both ends of a range is so all along it.
                has_last_target = call.target == at_most_hp.target;
                let request = Request { program, state: &state.day, call: &call };
                let (tree, same_up_to) = self.procedures.tree(&request, self.evaluator, &mut self.graph)?;
                let end = if has_last_target { same_up_to.min(max_hp) } else { hp } as u16 + 1;
                let slots = [call.actor, call.target];
                match cases
                    .last_mut()
                    .filter(|(case, _): &&mut (Case, _)| (case.tree, case.slots) == (tree, slots))
                {
                    Some((case, _)) => case.hp.end = end,
                    None => {
                        let (hp, one_in) = (hp as u16..end, picks as u16);
                        cases.push((
                            Case { hp, slots, one_in, tree, first_destination: 0, first_choice: 0 },
                            call,
                        ));
                    }
                }
                (hp, looks) = (end as i16, looks + 1);
            }
            cases.into_iter().for_each(|(case, call)| self.add_case(case, (point, &state), (&call, pick)));
        }
        Ok(looks)
    }

    fn add_case(
        &mut self,
        case: Case,
        (point, state): (Point, &ChainState),
        (call, pick): (&Call<i16>, i16),
    ) {
        let (program, mut next) = (&self.programs[point.step], state.clone());
        let (first_destination, first_choice) =
            (self.graph.destinations.len() as u32, self.graph.choices as u32);
        for result in 0..self.graph.tree(&case).results.len() {
            let (change, falls) = self.graph.tree(&case).results[result];
            next.copy_from(state);
            next.day.slots[0].hp = if falls { case.hp.start } else { case.hp.end - 1 } as i16;
            let call = call.with_hp_of(&next.day);
            next.apply(program, (&call, pick), &change, self.evaluator, self.graph.needs);
            let is_possible = falls == (next.day.slots[0].hp == 0);
            let destination = if is_possible { self.settle(point, &mut next) } else { LOST };
            self.graph.destinations.push(destination);
        }
        self.graph.choices += self.graph.tree(&case).choices * case.hp.len();
        self.graph.cases.push(Case { first_destination, first_choice, ..case });
    }

    /// Carries on through all that needs no roll, and numbers the state at which that stops.
    fn settle(&mut self, mut point: Point, state: &mut ChainState) -> u32 {
        loop {
            let program = &self.programs[point.step];
            state.settle(program, self.evaluator, self.graph.needs);
            if state.day.ending != Ending::Win as i16 {
                return LOST;
            }
            let limit = program.round_limit.0.filter(|_| std::mem::take(&mut state.opens_round));
            point.periods += i16::from(limit.is_some() && !program.is_fight());
            if limit.is_some_and(|limit| state.day.round.max(point.periods) as u16 > limit) {
                state.stop(program);
                continue;
            }
            match program.ops.get(state.op) {
                None | Some(Op::Solo(Solo { procedure: Procedure::Fate, .. }))
                    if point.step + 1 == self.programs.len() =>
                {
                    return WON;
                }
                None => (point, state.op) = (Point { step: point.step + 1, op: 0, periods: 0 }, 0),
                Some(op) => {
                    let is_resting = matches!(op, Op::Solo(Solo { procedure: Procedure::RestAPeriod, .. }));
                    let periods = if is_resting { point.periods } else { 0 };
                    Point { op: state.op, periods, ..point }.write(&mut state.day, &mut self.words);
                    return self.graph.states.insert(&self.words);
                }
            }
        }
    }
}
