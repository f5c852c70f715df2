//! The tables that one thread has built, and the building of another.

use crate::{
    dice::Notes,
    engine::{
        interface::facts::{Asked, Fact},
        outcomes::{
            evaluator::{Evaluator, Outcome},
            index::{Lookup, Row},
        },
        prepared::PreparedDay,
        sampling::alias::NumberedTables,
        state::{
            change::Packed,
            lane_facts::{FactSource, LaneFacts},
        },
    },
};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Aligned, so that none lies across two lines of the cache.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Change(pub(super) [i16; 8]);

pub(super) struct Tables<'a> {
    pub(super) evaluator: Box<dyn Evaluator + 'a>,
    pub(super) chances: NumberedTables,
    /// By the number of an outcome: its change, and if notes are kept the number of those.
    pub(super) changes: Vec<Change>,
    pub(super) note_numbers: Option<Vec<u32>>,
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
            chances: NumberedTables::default(),
            changes: Vec::new(),
            note_numbers: day.ledger.as_ref().map(|_| Vec::new()),
            notes: IndexSet::default(),
            untabulated: None,
            rolled_notes: vec![Notes::default(); lanes],
        }
    }

    pub(super) fn clear(&mut self) {
        (self.chances, self.changes, self.notes, self.untabulated) = Default::default();
        self.note_numbers.iter_mut().for_each(Vec::clear);
    }

    /// An outcome with no notes stands for one that is rolled.
    fn push(&mut self, outcomes: impl Iterator<Item = ((Packed, Option<Notes>), f64)>) -> Row {
        let (row, outcomes) = self.chances.push(outcomes);
        for (change, notes) in outcomes {
            self.changes.push(Change(change.0));
            if let Some(numbers) = &mut self.note_numbers {
                numbers.push(notes.map_or(ROLLED, |notes| self.notes.insert_full(notes).0 as u32));
            }
        }
        row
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
        let (tables, inputs) = (&mut *self.tables, &self.facts.request.call.inputs);
        let (outcomes, asked) = tables.evaluator.enumerate(inputs, self.facts, tables.note_numbers.is_some());
        let row = match (outcomes, tables.untabulated) {
            (Some(outcomes), _) => tables.push(
                outcomes.into_iter().map(|Outcome { change, notes, chance }| ((change, Some(notes)), chance)),
            ),
            (None, Some(row)) => row,
            (None, None) => {
                let row = tables.push([(Default::default(), 1.0)].into_iter());
                *tables.untabulated.insert(row)
            }
        };
        (row, asked)
    }
}
