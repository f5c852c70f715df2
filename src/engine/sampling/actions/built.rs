//! The tables that one thread has built, and the building of another.

use crate::{
    dice::Notes,
    engine::{
        interface::{
            aim::{Filter, Search},
            facts::{Asked, Fact},
        },
        outcomes::{
            evaluator::Evaluator,
            index::{Lookup, Row},
        },
        prepared::PreparedDay,
        sampling::alias::AliasTables,
        state::{
            call::Participant,
            lane_facts::{FactSource, LaneFacts},
            lanes::Lanes,
        },
    },
};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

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
    /// Recent answers of the rules' filters, each in the one place that its question has.
    filtered: Box<[Cell<(u64, bool)>; FILTERED]>,
}

const FILTERED: usize = 1 << 12;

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
            filtered: Box::new([const { Cell::new((0, false)) }; _]),
        }
    }

    /// No participant has the sheet 0, so no question is 0.
    #[inline(always)]
    fn passes(&self, filter: Filter, participant: Participant, hp: i16) -> bool {
        // Hit points take 14 bits, and a sheet with its flag 15, which leaves 3 for the kind.
        let who = u64::from(participant.sheet as u16) << 30 | u64::from(participant.number as u16) << 14;
        let question = u64::from(filter.kind) << 61 | u64::from(filter.number) << 45 | who | hp as u64;
        let cell = &self.filtered
            [(question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - FILTERED.ilog2())) as usize];
        if cell.get().0 != question || filter.kind >= 8 {
            cell.set((question, self.evaluator.passes(filter, participant, hp)));
        }
        cell.get().1
    }
}

pub(super) struct LaneLookup<'a, 'b, V> {
    pub(super) tables: &'a mut Tables<'b>,
    pub(super) facts: LaneFacts<'a, V>,
    /// The lanes that have yet to find their tables, and those of them in which each search so far finds anyone.
    pub(super) lanes: u64,
    pub(super) searched: RefCell<SmallVec<[(Search, u64); 8]>>,
}

impl<V: Lanes> Lookup for LaneLookup<'_, '_, V> {
    #[inline(always)]
    fn read(&self, fact: Fact) -> i16 {
        let LaneFacts { request, lane } = self.facts;
        let Fact::Any(search) = fact else { return self.facts.read(fact, &|_, _, _| false) };
        let mut searched = self.searched.borrow_mut();
        let found = match searched.iter().find(|(known, _)| *known == search) {
            Some(&(_, found)) => found,
            None => {
                let lanes = self.lanes >> lane << lane;
                let found =
                    request.finds_any(search, lanes, |filter, who, hp| self.tables.passes(filter, who, hp));
                searched.push((search, found));
                found
            }
        };
        (found >> lane & 1) as i16
    }

    fn build(&mut self) -> (Row, Vec<Asked>) {
        let Tables { evaluator, changes, note_numbers, notes, untabulated, .. } = self.tables;
        let inputs = self.facts.request.call.inputs.lane(self.facts.lane);
        let (outcomes, asked) = evaluator.enumerate(&inputs, &self.facts, note_numbers.is_some());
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
