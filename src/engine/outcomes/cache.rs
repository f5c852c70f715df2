//! Keeps the outcomes of each procedure with their exact chances, for those who follow every one.

use super::{
    evaluator::{Evaluator, Outcome},
    index::{Lookup, Row, TableIndex, key_of},
};
use crate::engine::{
    interface::facts::{Asked, Fact},
    state::lane_facts::{FactSource, LaneFacts, Request},
};

/// What a state must hold to answer all that the rules have asked so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs {
    /// The rules treat all rounds from this one on alike.
    pub(crate) last_round: i16,
    /// They look for those who are out.
    pub(crate) the_fallen: bool,
}

pub(crate) struct OutcomeCache {
    /// By procedure.
    indices: Vec<TableIndex>,
    /// None for a procedure with too many paths.
    tables: Vec<Option<Vec<Outcome>>>,
    noting: bool,
    pub(crate) needs: Needs,
}

impl OutcomeCache {
    pub(crate) fn new(noting: bool) -> Self {
        Self {
            indices: Vec::new(),
            tables: Vec::new(),
            noting,
            needs: Needs { last_round: 1, the_fallen: false },
        }
    }

    /// None if the procedure has too many paths.
    pub(crate) fn find(
        &mut self,
        request: &Request<'_, i16>,
        evaluator: &mut dyn Evaluator,
    ) -> Option<&[Outcome]> {
        let (inputs, Self { indices, tables, noting, needs }) = (&request.call.inputs, self);
        indices.resize_with(indices.len().max(inputs.procedure.index() + 1), TableIndex::default);
        let mut lookup =
            Builder { facts: LaneFacts { request, lane: 0 }, evaluator, tables, noting: *noting, needs };
        let row = indices[inputs.procedure.index()].find(key_of(inputs.words()), &mut lookup);
        tables[row.start()].as_deref()
    }
}

struct Builder<'a> {
    facts: LaneFacts<'a, i16>,
    evaluator: &'a mut dyn Evaluator,
    tables: &'a mut Vec<Option<Vec<Outcome>>>,
    noting: bool,
    needs: &'a mut Needs,
}

impl Lookup for Builder<'_> {
    fn read(&self, fact: Fact) -> i16 {
        self.facts.read(fact, &|filter, participant, hp| self.evaluator.passes(filter, participant, hp))
    }

    fn build(&mut self) -> (Row, Vec<Asked>) {
        let (outcomes, asked) =
            self.evaluator.enumerate(&self.facts.request.call.inputs, &self.facts, self.noting);
        for &Asked { fact, min, max } in &asked {
            match fact {
                Fact::Round => {
                    let (last, known) = (max.checked_add(1).unwrap_or(min), self.needs.last_round);
                    if last > known {
                        // A rule that reads the very round will want the next too, so room is made for many.
                        self.needs.last_round =
                            if min == max { last.max(known.saturating_mul(2)) } else { last };
                    }
                }
                Fact::Any(search) => self.needs.the_fallen |= search.fallen,
                _ => {}
            }
        }
        self.tables.push(outcomes);
        (Row::new(self.tables.len() - 1, 1), asked)
    }
}
