//! Finds every state that a step can reach, by landing every outcome of every procedure.

use super::{
    budget::Budget,
    chain::{Chain, Reward, RoundStart},
    states::{State, States},
};
use crate::engine::{
    EngineError,
    day::{
        field::{Field, NONE},
        happening::Happening,
        program::{Op, Program, Prompt},
        referee::{Outcome, Question, Referee},
        targeting::Action,
    },
    results::ledger,
};
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, rc::Rc};

pub(super) struct Explorer<'a> {
    pub(super) referee: Box<dyn Referee + 'a>,
    noting: bool,
    outcomes: FxHashMap<(Prompt, Question), Rc<[Outcome]>>,
}

/// A chain while it grows.
struct Survey<'a> {
    program: &'a Program,
    states: States,
    chain: Chain,
    /// For each state, the last move that led to it, so that equal moves merge.
    last_move: Vec<u32>,
    /// Of the state in hand, by cell.
    rewards: BTreeMap<usize, f64>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(referee: Box<dyn Referee + 'a>, noting: bool) -> Self {
        Self { referee, noting, outcomes: FxHashMap::default() }
    }

    pub(super) fn explore(
        &mut self,
        program: &Program,
        parties: Vec<Field<i16>>,
        budget: &mut Budget<'_>,
    ) -> Result<Chain, EngineError> {
        let chain = Chain { first_move: vec![0], ..Chain::default() };
        let mut survey =
            Survey { program, states: States::new(), chain, last_move: Vec::new(), rewards: BTreeMap::new() };
        let state_cost = 100.0 + 50.0 * program.seats.len() as f64;
        for field in parties {
            budget.spend(state_cost)?;
            let entry = self
                .settle(&mut survey, &mut State { field, op: 0, opens_round: false, dealt: 0, healed: 0 });
            survey.chain.entries.push(entry);
        }
        let mut number = 0;
        while (number as usize) < survey.states.len() {
            let (mut state, known) = (survey.states.get(number as usize), survey.states.len());
            if state.op == program.ops.len() {
                survey.chain.ends.push((number, state));
            } else {
                if std::mem::take(&mut state.opens_round) {
                    let healed = std::mem::take(&mut state.healed);
                    let mut drawn = state.clone();
                    drawn.field.call_draw(true);
                    let timeout = self.settle(&mut survey, &mut drawn);
                    survey.chain.round_starts.push(RoundStart { state: number, timeout, healed });
                } else {
                    survey.chain.passing.push(number);
                }
                self.expand(&mut survey, &state, budget)?;
            }
            let rewards = std::mem::take(&mut survey.rewards).into_iter();
            survey.chain.rewards.extend(rewards.map(|(cell, amount)| Reward { state: number, cell, amount }));
            survey.chain.first_move.push(survey.chain.destinations.len() as u32);
            // Millions of states fit in no cache.
            let crowding = 1.0 + known as f64 / 5e5;
            budget.spend(crowding * state_cost * (survey.states.len() - known) as f64)?;
            number += 1;
        }
        Ok(survey.chain)
    }

    /// Adds a move for each way that the state's next procedure can go.
    fn expand(
        &mut self,
        survey: &mut Survey<'_>,
        state: &State,
        budget: &mut Budget<'_>,
    ) -> Result<(), EngineError> {
        let (program, field, mut next) = (survey.program, &state.field, state.clone());
        let ask = if let Op::Ask(ask) = program.ops[state.op] { Some(ask) } else { None };
        let (prompt, options, actions): (_, _, Vec<_>) = match ask {
            Some(ask) => {
                let action = Action {
                    actor: ask.slot as i16,
                    target: NONE,
                    question: field.ask_question(program, ask),
                };
                let options = field.ask_options(ask);
                (ask.prompt, options, vec![action; options as usize])
            }
            None => {
                let actor = field.actor(program);
                (
                    Prompt::Act,
                    actor.options,
                    (0..actor.options).map(|pick| field.action(program, &actor, pick)).collect(),
                )
            }
        };
        let mut shifts = Vec::new();
        for (pick, action) in (0..).zip(&actions) {
            let outcomes = self.outcomes(prompt, action.question, budget)?;
            let move_cost = (25.0 + 8.0 * field.slots.len() as f64) * if self.noting { 3.0 } else { 1.0 };
            budget.spend(move_cost * outcomes.len() as f64)?;
            for outcome in outcomes.iter() {
                next.copy_from(state);
                let healed = if let Some(ask) = ask {
                    next.op += 1;
                    next.field.land_ask(program, ask, pick, &outcome.change)
                } else {
                    let landed = next.field.land_action(program, action, &outcome.change);
                    next.opens_round = landed.new_round;
                    landed.healed
                };
                next.healed += healed as u32;
                let chance = outcome.chance / f64::from(options);
                if self.noting {
                    let slots = 0..field.slots.len();
                    shifts.splice(.., slots.filter_map(|slot| field.shift(&next.field, slot, 0)));
                    let (actor, target) = (action.actor as usize, usize::try_from(action.target).ok());
                    let happening =
                        Happening { program, prompt, actor, target, shifts: &shifts, notes: outcome.notes };
                    ledger::post(&happening, |cell, amount| {
                        *survey.rewards.entry(cell).or_default() += chance * f64::from(amount);
                    });
                }
                let destination = self.settle(survey, &mut next);
                survey.add_move(destination, chance);
            }
        }
        Ok(())
    }

    fn outcomes(
        &mut self,
        prompt: Prompt,
        question: Question,
        budget: &mut Budget<'_>,
    ) -> Result<Rc<[Outcome]>, EngineError> {
        if let Some(known) = self.outcomes.get(&(prompt, question)) {
            return Ok(Rc::clone(known));
        }
        let earlier = self.referee.effort();
        let outcomes: Rc<[Outcome]> = self.referee.outcomes(prompt, question, self.noting).into();
        budget.spend(self.referee.effort() - earlier)?;
        self.outcomes.insert((prompt, question), Rc::clone(&outcomes));
        Ok(outcomes)
    }

    /// Carries on through all that needs no roll, and numbers the state at which that stops.
    fn settle(&mut self, survey: &mut Survey<'_>, state: &mut State) -> u32 {
        let (program, field) = (survey.program, &mut state.field);
        while let Some(&op) = program.ops.get(state.op) {
            match op {
                Op::Ask(ask) if field.concerned(ask) => break,
                Op::Fight if field.fighting() => break,
                Op::Ask(_) | Op::Fight => {}
                Op::Chore(chore) => field.do_chore(chore),
                Op::Muster { distance } => field.muster(program, distance, &mut *self.referee),
                Op::Dismiss => {
                    state.dealt = field.damage_dealt(program, 0);
                    field.dismiss(program);
                }
            }
            state.op += 1;
            state.opens_round = matches!(program.ops.get(state.op), Some(Op::Fight));
        }
        if state.field.fighting() {
            state.forget_the_fallen(program.heroes);
        }
        survey.states.number(state)
    }
}

impl Survey<'_> {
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
