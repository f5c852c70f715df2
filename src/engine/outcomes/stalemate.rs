//! Tells whether a fight can never end.

use super::{cache::OutcomeCache, evaluator::Evaluator};
use crate::engine::state::{day_state::DayState, lane_facts::Request, program::Program, words::WordSet};

/// With more states than this within reach, the question is left open.
const MAX_STATES: usize = 5_000;

pub(crate) struct Stalemates {
    outcomes: OutcomeCache,
    /// States that are known to be stalemates.
    known: WordSet,
}

impl Stalemates {
    pub(crate) fn new(program: &Program) -> Self {
        Self { outcomes: OutcomeCache::new(false, program.needs()), known: WordSet::default() }
    }

    /// True only if no dice can end a fight that is about to begin a round in this state.
    ///
    /// The search stops at the first way for anyone to go out, or to begin a round with fewer hit points, so that it
    /// is short in a fight that is merely slow. Where healing undoes all harm, a stalemate is therefore found only
    /// at its lowest hit points.
    pub(crate) fn includes(
        &mut self,
        program: &Program,
        start: &DayState<i16>,
        evaluator: &mut dyn Evaluator,
    ) -> bool {
        let (mut seen, mut words, mut next) = (WordSet::default(), Vec::new(), start.clone());
        start.write(&mut words);
        if self.known.find(&words).is_some() {
            return true;
        }
        // The states to follow, with their total of hit points.
        let mut open = vec![(0, seen.insert(&words))];
        while let Some((_, number)) = open.pop() {
            let (state, first_new) = (DayState::read(seen.get(number)), open.len());
            let actor = state.actor(program);
            for pick in 0..actor.options {
                let call = state.action_call(program, &actor, pick);
                let Some(outcomes) =
                    self.outcomes.find(&Request { program, state: &state, call: &call }, evaluator)
                else {
                    return false;
                };
                for outcome in outcomes {
                    next.copy_from(&state);
                    let after_round = &mut |profile: &_, status| evaluator.after_round(profile, status);
                    let new_round =
                        next.apply_action(program, &call, &outcome.change.to_action(), after_round).new_round;
                    let mut slots = next.slots.iter().zip(&start.slots);
                    if slots.any(|(now, then)| {
                        (now.is_out(0) && !then.is_out(0)) || (new_round && now.hp < then.hp)
                    }) {
                        return false;
                    }
                    words.clear();
                    next.write(&mut words);
                    let unseen = seen.len() as u32;
                    if seen.insert(&words) == unseen {
                        open.push((next.slots.iter().map(|slot| i32::from(slot.hp)).sum(), unseen));
                    }
                }
            }
            if seen.len() > MAX_STATES {
                return false;
            }
            open[first_new..].sort_by_key(|&(hp, _)| -hp);
        }
        let is_stalemate = self.outcomes.needs.last_round <= start.round;
        if is_stalemate {
            self.known.insert(seen.get(0));
        }
        is_stalemate
    }
}
