//! Finds the table of each lane in a group of chunks.

use super::{
    built::{Builder, Tables},
    chunk::Chunk,
    filters::FilterAnswers,
};
use crate::engine::{
    interface::{
        aim::{Filter, Search},
        facts::Fact,
    },
    outcomes::{
        index::{Key, Row, TableIndex},
        splits::Question,
    },
    sampling::alias::LANES,
    state::{
        call::Call,
        lane_facts::Request,
        lanes::{Lanes, MAX_LANES, each_lane},
        program::{Procedure, Program},
        vector::Vector,
    },
};
use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

#[repr(C, align(64))]
pub(super) struct Finder {
    /// By lane: its inputs, their place in the index's cache, and what has been found.
    keys: [Key; LANES],
    places: [u16; LANES],
    pub(super) rows: [Row; LANES],
    /// By procedure.
    pub(super) indices: Vec<TableIndex>,
    filters: FxHashMap<Filter, FilterAnswers>,
}

impl Finder {
    pub(super) fn new(steps: usize) -> Self {
        Self {
            keys: [[0; _]; _],
            places: [0; _],
            rows: [Row::default(); _],
            indices: vec![TableIndex::default(); Procedure::count(steps)],
            filters: FxHashMap::default(),
        }
    }

    /// The table of every lane, if they have the same inputs, as they do where a day or a fight opens.
    #[inline(always)]
    pub(super) fn shared_row<V: Lanes>(&mut self, calls: &[Call<V>]) -> Option<Row> {
        if calls[0].inputs.procedure == Procedure::Act {
            return None;
        }
        let (key, mut differences) = (calls[0].inputs.lane(0).words(), calls[0].actor.splat(0));
        for call in calls {
            for (words, word) in call.inputs.words().into_iter().zip(key) {
                differences = differences | (words ^ words.splat(word));
            }
        }
        let index = &mut self.indices[calls[0].inputs.procedure.index()];
        (!V::any(!differences.is(0))).then(|| index.first_row(key)).filter(|row| row.is_table())
    }

    /// Sets the row of each lane, building any table that is new.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        program: &Program,
        chunks: &[Chunk<Vector<S>>],
        calls: &[Call<Vector<S>>],
        tables: &mut Tables<'_>,
    ) {
        let (index, width) = (&mut self.indices[calls[0].inputs.procedure.index()], Vector::<S>::WIDTH);
        let (multipliers, low_bits) = index.hash();
        for (first, call) in (0..).step_by(width).zip(calls) {
            let words = call.inputs.words();
            for (half, places) in self.places[first..][..width].chunks_exact_mut(width / 2).enumerate() {
                let mut sum = words[0].0[half] * multipliers[0];
                for at in 1..4 {
                    sum += words[at].0[half] * multipliers[at];
                }
                (sum.cast_unsigned() >> low_bits).store_slice(places);
            }
            Vector::store_records(words, &mut self.keys[first..]);
        }
        let len = chunks.len() * width;
        if !index.first_rows(&self.keys[..len], &self.places[..len], &mut self.rows[..len]) {
            for (member, (Chunk { state, .. }, call)) in chunks.iter().zip(calls).enumerate() {
                self.follow_splits(&Request { program, state, call }, member * width, tables);
            }
        }
    }

    /// Follows the splits in a chunk's lanes, all a step at a time, until each has its table.
    #[inline(always)]
    fn follow_splits<V: Lanes>(&mut self, request: &Request<'_, V>, first: usize, tables: &mut Tables<'_>) {
        let index = &mut self.indices[request.call.inputs.procedure.index()];
        let (rows, zero) = (&mut self.rows[first..][..V::WIDTH], request.call.actor.splat(0));
        let unfiltered = FilterAnswers::default();
        loop {
            let (mut numbers, mut first_values) = ([0; MAX_LANES], [0; MAX_LANES]);
            for (lane, row) in rows.iter().enumerate() {
                (numbers[lane], first_values[lane]) = (row.question(), row.first_value());
            }
            let (questions, first_values) = (zero.with_lanes(&numbers), zero.with_lanes(&first_values));
            for lane in each_lane(V::bits(questions.is(Row::UNKNOWN.question()))) {
                rows[lane] = request.with_lane(lane, &mut |facts| {
                    index.find(facts.request.call.inputs.words(), &mut Builder { tables, facts })
                });
            }
            let splitting = V::bits(!questions.less_than(zero));
            if splitting == 0 {
                return;
            }
            let (mut branches, mut unread) = (zero, splitting);
            while unread != 0 {
                let number = numbers[unread.trailing_zeros() as usize % MAX_LANES];
                let (Question { fact, last_branch }, asking) =
                    (index.splits.questions[number as usize], questions.is(number));
                let mut answers = &unfiltered;
                if let Fact::Any(Search { filter: Some(filter), .. }) = fact {
                    answers = self.filters.entry(filter).or_default().updated(filter, &*tables.evaluator);
                }
                let value = request.read(fact, V::bits(asking), answers);
                branches.set(asking, (value - first_values).min(zero.splat(last_branch)));
                unread &= !V::bits(asking);
            }
            let branches = branches.max(zero).to_array();
            for lane in each_lane(splitting) {
                rows[lane % V::WIDTH] = index.splits.branch(rows[lane % V::WIDTH], branches[lane]);
            }
        }
    }
}
