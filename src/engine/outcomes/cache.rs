//! Keeps the outcomes of each procedure with their exact chances, for those who follow every one.

use super::{
    evaluator::{Evaluator, Outcome},
    index::{Lookup, Row, TableIndex},
};
use crate::engine::{
    interface::{
        aim::Filter,
        facts::{Asked, Fact},
    },
    state::{
        call::Inputs,
        lane_facts::{FactSource, LaneFacts, Request},
    },
};

/// What a state must hold to answer all that the rules have asked so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs {
    /// The rules treat all rounds from this one on alike.
    pub(crate) last_round: i16,
    pub(crate) the_fallen: Sought,
}

/// Which of those who are out the rules look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sought {
    Nobody,
    Passing(Filter),
    Anyone,
}

pub(crate) struct OutcomeCache {
    /// By procedure.
    indices: Vec<TableIndex>,
    /// Each with the facts that it holds for. None for a procedure with too many paths.
    tables: Vec<(Option<Vec<Outcome>>, Vec<Asked>)>,
    noting: bool,
    pub(crate) needs: Needs,
}

impl OutcomeCache {
    pub(crate) fn new(noting: bool, needs: Needs) -> Self {
        Self { indices: Vec::new(), tables: Vec::new(), noting, needs }
    }

    /// None if the procedure has too many paths.
    pub(crate) fn find(
        &mut self,
        request: &Request<'_, i16>,
        evaluator: &mut dyn Evaluator,
    ) -> Option<&[Outcome]> {
        let number = self.number(&request.call.inputs, &LaneFacts { request, lane: 0 }, evaluator);
        self.table(number)
    }

    /// The number of a procedure's table.
    pub(crate) fn number(
        &mut self,
        inputs: &Inputs,
        facts: &impl FactSource,
        evaluator: &mut dyn Evaluator,
    ) -> usize {
        let Self { indices, tables, noting, needs } = self;
        indices.resize_with(indices.len().max(inputs.procedure.index() + 1), TableIndex::default);
        let mut lookup = Builder { inputs, facts, evaluator, tables, noting: *noting, needs };
        indices[inputs.procedure.index()].find(inputs.words(), &mut lookup).start()
    }

    pub(crate) fn table(&self, number: usize) -> Option<&[Outcome]> {
        self.tables[number].0.as_deref()
    }

    pub(crate) fn asked(&self, number: usize) -> &[Asked] {
        &self.tables[number].1
    }
}

struct Builder<'a, F> {
    inputs: &'a Inputs,
    facts: &'a F,
    evaluator: &'a mut dyn Evaluator,
    tables: &'a mut Vec<(Option<Vec<Outcome>>, Vec<Asked>)>,
    noting: bool,
    needs: &'a mut Needs,
}

impl<F: FactSource> Lookup for Builder<'_, F> {
    fn read(&self, fact: Fact) -> i16 {
        self.facts.read(fact, &|filter, participant, hp| self.evaluator.passes(filter, participant, hp).0)
    }

    fn build(&mut self) -> (Row, Vec<Asked>) {
        let (outcomes, asked) = self.evaluator.enumerate(self.inputs, self.facts, self.noting);
        for &Asked { fact, min, max, .. } in &asked {
            match fact {
                Fact::Round => {
                    let (last, known) = (max.checked_add(1).unwrap_or(min), self.needs.last_round);
                    if last > known {
                        // A rule that reads the very round will want the next too, so room is made for many.
                        self.needs.last_round =
                            if min == max { last.max(known.saturating_mul(2)) } else { last };
                    }
                }
                Fact::Any(search) if search.fallen => {
                    let sought = search.filter.map_or(Sought::Anyone, Sought::Passing);
                    let is_alone = [Sought::Nobody, sought].contains(&self.needs.the_fallen);
                    self.needs.the_fallen = if is_alone { sought } else { Sought::Anyone };
                }
                _ => {}
            }
        }
        self.tables.push((outcomes, asked.clone()));
        (Row::new(self.tables.len() - 1, 1), asked)
    }
}
