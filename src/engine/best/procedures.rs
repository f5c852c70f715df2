//! Finds the choices that a procedure offers, by answering each in every way.

use super::graph::{Branch, Choice, Graph, Move, Tree};
use crate::engine::{
    EngineError,
    interface::facts::Fact,
    outcomes::{cache::OutcomeCache, evaluator::Evaluator},
    state::lane_facts::{FactSource, LaneFacts, Passes, Request},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::RefCell;

pub(super) struct Procedures {
    pub(super) outcomes: OutcomeCache,
    /// A tree's number, by the first hero's part in it and the table of each of its rolls.
    trees: FxHashMap<Vec<u32>, u32>,
    key: Vec<u32>,
}

/// The facts of a state, with the choices answered in one way.
struct Answered<'a> {
    facts: LaneFacts<'a, i16>,
    /// For each choice that has been met: the option that is taken, and how many there are.
    choices: RefCell<SmallVec<[[u8; 2]; 8]>>,
}

impl FactSource for Answered<'_> {
    fn read(&self, fact: Fact, passes: Passes<'_>) -> i16 {
        let Fact::Choice { nth, options, .. } = fact else { return self.facts.read(fact, passes) };
        let mut choices = self.choices.borrow_mut();
        if choices.len() == usize::from(nth) {
            choices.push([0, options]);
        }
        choices[usize::from(nth)][0].into()
    }
}

impl<'a> Answered<'a> {
    fn by_habit(request: &'a Request<'a, i16>) -> Self {
        Self { facts: LaneFacts { request, lane: 0 }, choices: RefCell::default() }
    }

    /// Goes on to the next way to answer, if there is one.
    fn advance(&mut self) -> bool {
        let choices = self.choices.get_mut();
        choices.truncate(
            choices.iter().rposition(|[taken, options]| taken + 1 < *options).map_or(0, |at| at + 1),
        );
        choices.last_mut().map(|[taken, _]| *taken += 1).is_some()
    }
}

impl Procedures {
    pub(super) fn new(outcomes: OutcomeCache) -> Self {
        Self { outcomes, trees: FxHashMap::default(), key: Vec::new() }
    }

    /// The number of a procedure's tree, and up to how many hit points of the first hero it is sure to be the same.
    pub(super) fn tree(
        &mut self,
        request: &Request<'_, i16>,
        evaluator: &mut dyn Evaluator,
        graph: &mut Graph,
    ) -> Result<(u32, i16), EngineError> {
        let (call, mut answered) = (request.call, Answered::by_habit(request));
        self.key.clear();
        self.key.extend([call.actor == 0, call.target == 0, request.state.slots[0].hp == 0].map(u32::from));
        let mut same_up_to = i16::MAX;
        loop {
            let table = self.outcomes.number(&call.inputs, &answered, evaluator);
            self.key.push(table as u32);
            for asked in self.outcomes.asked(table) {
                same_up_to = same_up_to.min(match asked.fact {
                    Fact::Hp(role) if answered.facts.slot(role) == 0 => asked.max,
                    Fact::Any(search) if search.filter.is_some() => request.state.slots[0].hp,
                    _ => i16::MAX,
                });
            }
            if !answered.advance() {
                break;
            }
        }
        evaluator.check()?;
        let number = match self.trees.get(&self.key) {
            Some(&number) => number,
            None => {
                let tree = self.build(request, evaluator, graph)?;
                graph.trees.push(tree);
                *self.trees.entry(self.key.clone()).or_insert(graph.trees.len() as u32 - 1)
            }
        };
        Ok((number, same_up_to))
    }

    fn build(
        &mut self,
        request: &Request<'_, i16>,
        evaluator: &mut dyn Evaluator,
        graph: &mut Graph,
    ) -> Result<Tree, EngineError> {
        let (call, mut answered, mut tree) = (request.call, Answered::by_habit(request), Tree::default());
        // The branches of the choices on the way to the roll in hand.
        let mut open = Vec::new();
        loop {
            let table = self.outcomes.number(&call.inputs, &answered, evaluator);
            if answered.choices.get_mut().len() > open.len() {
                for offer in evaluator.offers(&call.inputs, &answered).into_iter().skip(open.len()) {
                    open.push(tree.branches.len());
                    tree.branches.push(Branch::Choice(Choice {
                        by: offer.side,
                        offer: graph.offers.insert_full(offer).0 as u32,
                        number: tree.choices as u32,
                        end: 0,
                    }));
                    tree.choices += 1;
                }
            }
            let first = tree.moves.len() as u32;
            for outcome in self.outcomes.table(table).ok_or(EngineError::TooLarge)? {
                let change = outcome.change.to_action();
                let own = [(call.actor, change.actor), (call.target, change.target)];
                let own = own.into_iter().find(|&(slot, _)| slot == 0).unwrap_or_default().1;
                let (lost, healed, has_hp) =
                    (own.lost as u16, own.healed as u16, request.state.slots[0].hp > 0);
                let (may_stand, may_fall) = (has_hp || healed > 0, healed == 0 && (lost > 0 || !has_hp));
                for falls in [may_stand.then_some(false), may_fall.then_some(true)].into_iter().flatten() {
                    let result = tree.results.insert_full((outcome.change, falls)).0 as u32;
                    tree.moves.push(Move { chance: outcome.chance, result, lost, healed, falls });
                }
            }
            tree.branches.push(Branch::Roll(first..tree.moves.len() as u32));
            let (has_more, end) = (answered.advance(), tree.branches.len() as u32);
            for closed in open.drain(answered.choices.get_mut().len()..) {
                if let Branch::Choice(choice) = &mut tree.branches[closed] {
                    choice.end = end;
                }
            }
            if !has_more {
                return Ok(tree);
            }
        }
    }
}
