//! The tables that one thread has built, and the building of another.

use crate::{
    dice::Notes,
    engine::{
        interface::facts::{Asked, Fact},
        outcomes::{
            evaluator::Evaluator,
            index::{Lookup, Row},
        },
        prepared::PreparedDay,
        sampling::alias::AliasTables,
        state::lane_facts::{FactSource, LaneFacts},
    },
};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub(super) struct Tables<'a> {
    pub(super) evaluator: Box<dyn Evaluator + 'a>,
    pub(super) changes: AliasTables<[i16; 8]>,
    /// If notes are kept, the number of each outcome's, laid out just as the changes are.
    pub(super) note_numbers: Option<AliasTables<u32>>,
    pub(super) notes: IndexSet<Notes, FxBuildHasher>,
    /// Stands for any procedure with too many paths, once there is one.
    pub(super) untabulated: Option<Row>,
    /// By lane, the notes of a procedure in hand that was rolled.
    pub(super) rolled_notes: Vec<Notes>,
}

/// The number of notes that are in `rolled_notes`.
pub(super) const ROLLED: u32 = u32::MAX;

impl<'a> Tables<'a> {
    pub(super) fn new(day: &PreparedDay<'a>, lanes: usize) -> Self {
        Self {
            evaluator: day.evaluator(),
            changes: AliasTables::default(),
            note_numbers: day.ledger.as_ref().map(|_| AliasTables::default()),
            notes: IndexSet::default(),
            untabulated: None,
            rolled_notes: vec![Notes::default(); lanes],
        }
    }
}

pub(super) struct Builder<'a, 'b> {
    pub(super) tables: &'a mut Tables<'b>,
    pub(super) facts: &'a LaneFacts<'a, i16>,
}

impl Lookup for Builder<'_, '_> {
    fn read(&self, fact: Fact) -> i16 {
        self.facts
            .read(fact, &|filter, participant, hp| self.tables.evaluator.passes(filter, participant, hp).0)
    }

    fn build(&mut self) -> (Row, Vec<Asked>) {
        let Tables { evaluator, changes, note_numbers, notes, untabulated, .. } = self.tables;
        let (outcomes, asked) =
            evaluator.enumerate(&self.facts.request.call.inputs, self.facts, note_numbers.is_some());
        let Some(outcomes) = outcomes else {
            let row = untabulated.get_or_insert_with(|| {
                note_numbers.iter_mut().for_each(|numbers| _ = numbers.push([(ROLLED, 1.0)].into_iter()));
                changes.push([([0; 8], 1.0)].into_iter())
            });
            return (*row, asked);
        };
        if let Some(numbers) = note_numbers {
            numbers.push(
                outcomes
                    .iter()
                    .map(|outcome| (notes.insert_full(outcome.notes.clone()).0 as u32, outcome.chance)),
            );
        }
        (changes.push(outcomes.iter().map(|outcome| (outcome.change.0, outcome.chance))), asked)
    }
}
