//! Rolls each procedure with one draw, from a table that is enumerated the first time it is needed.

use super::{
    block::Played,
    built::{Builder, ROLLED, Tables},
    chunk::Chunk,
    filters::FilterAnswers,
    player::{self, Trials},
    source::{DrawIndex, OutcomeSource},
};
use crate::{
    dice::{Notes, Roller},
    engine::{
        EngineError,
        interface::{
            aim::{Filter, Search},
            facts::Fact,
        },
        outcomes::{
            evaluator::Evaluator,
            index::{Key, Row, TableIndex},
            splits::Question,
        },
        prepared::PreparedDay,
        results::tally::Tally,
        sampling::random::{BlockKey, Noise, Stream},
        state::{
            call::Call,
            change::Packed,
            lane_facts::Request,
            lanes::{Lanes, MAX_LANES, each_lane},
            program::{Procedure, Program},
            vector::Vector,
        },
    },
};
use fearless_simd::{Level, dispatch, prelude::*};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Beyond so many outcomes (about 20 MiB) or keys the tables start afresh, which changes no result.
const MAX_ENTRIES: usize = 1 << 19;

/// One thread's tables.
pub(crate) struct ActionTables<'a> {
    tables: Tables<'a>,
    /// By procedure.
    indices: Vec<TableIndex>,
    filters: FxHashMap<Filter, FilterAnswers>,
    /// The nominal nanoseconds that building tables may take.
    pub(crate) allowance: f64,
    key: BlockKey,
    /// For the procedure in hand: the noise of its picks, and of its draws.
    noise: [Noise; 2],
    group: Box<Group>,
}

/// The lanes in a group of chunks.
const LANES: usize = 128;

/// The procedure in hand, by lane of the group.
#[repr(C, align(64))]
struct Group {
    keys: [Key; LANES],
    places: [u16; LANES],
    rows: [Row; LANES],
    /// The random bits, and then the number of the outcome that they give.
    draws: [u32; LANES],
    changes: [[i16; 8]; LANES],
    /// In place of those, if every lane has the same.
    shared_change: Option<[i16; 8]>,
}

impl<'a> ActionTables<'a> {
    pub(crate) fn new(day: &PreparedDay<'a>) -> Self {
        Self {
            tables: Tables::new(day, LANES),
            indices: vec![TableIndex::default(); Procedure::count(day.programs.len())],
            filters: FxHashMap::default(),
            allowance: f64::INFINITY,
            key: BlockKey::default(),
            noise: Default::default(),
            group: Box::new(Group {
                keys: [[0; _]; _],
                places: [0; _],
                draws: [0; _],
                rows: [Row::default(); _],
                shared_change: None,
                changes: [[0; _]; _],
            }),
        }
    }

    /// Plays a block with the widest vectors that the processor has.
    pub(crate) fn play(
        &mut self,
        day: &PreparedDay<'_>,
        trials: &Trials,
        tally: &mut Tally,
    ) -> Result<Played, EngineError> {
        dispatch!(Level::new(), simd => player::play(Vector::zero(simd), day, self, trials, tally))
    }

    #[cold]
    fn start_afresh(&mut self) {
        self.indices.fill(TableIndex::default());
        self.tables.clear();
    }

    /// Follows the splits in a chunk's lanes, all a step at a time, until each has its table.
    #[inline(always)]
    fn follow_splits<V: Lanes>(&mut self, request: &Request<'_, V>, first: usize) {
        let index = &mut self.indices[request.call.inputs.procedure.index()];
        let (rows, zero) = (&mut self.group.rows[first..][..V::WIDTH], request.call.actor.splat(0));
        let unfiltered = FilterAnswers::default();
        loop {
            let (mut numbers, mut first_values) = ([0; MAX_LANES], [0; MAX_LANES]);
            for (lane, row) in rows.iter().enumerate() {
                (numbers[lane], first_values[lane]) = (row.question(), row.first_value());
            }
            let (questions, first_values) = (zero.with_lanes(&numbers), zero.with_lanes(&first_values));
            for lane in each_lane(V::bits(questions.is(Row::UNKNOWN.question()))) {
                rows[lane] = request.with_lane(lane, &mut |facts| {
                    index.find(
                        facts.request.call.inputs.words(),
                        &mut Builder { tables: &mut self.tables, facts },
                    )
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
                    answers =
                        self.filters.entry(filter).or_default().updated(filter, &*self.tables.evaluator);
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

    /// Rolls die by die in the lanes that have no table, on a stream that starts from the lane's draw.
    #[cold]
    fn roll_untabulated<V: Lanes>(&mut self, request: &Request<'_, V>, trials: &V, first: usize) {
        let Self { tables, group, noise, .. } = self;
        for lane in (0..V::WIDTH).filter(|&lane| Some(group.rows[first + lane]) == tables.untabulated) {
            let mut stream = Stream::new(noise[1].of(trials.lane(lane) as u32).into(), 0, 0);
            let mut faces = |sides| stream.face(sides);
            let mut roller = Roller::new(&mut faces);
            group.changes[first + lane] = request.with_lane(lane, &mut |facts| {
                tables.evaluator.roll(&facts.request.call.inputs, facts, &mut roller).0
            });
            tables.rolled_notes[first + lane] = roller.notes;
        }
    }
}

/// The inputs of every lane, if they are the same, as they are where a day or a fight opens.
#[inline(always)]
fn shared_key<V: Lanes>(calls: &[Call<V>]) -> Option<Key> {
    if calls[0].inputs.procedure == Procedure::Act {
        return None;
    }
    let (key, mut differences) = (calls[0].inputs.lane(0).words(), calls[0].actor.splat(0));
    for call in calls {
        for (words, word) in call.inputs.words().into_iter().zip(key) {
            differences = differences | (words ^ words.splat(word));
        }
    }
    (!V::any(!differences.is(0))).then_some(key)
}

// Each loop over the lanes does one thing, so that it becomes vector code or at least runs its lanes side by side.
impl<S: Simd> OutcomeSource<Vector<S>> for ActionTables<'_> {
    const GROUP: usize = LANES / Vector::<S>::WIDTH;

    fn evaluator(&mut self) -> &mut dyn Evaluator {
        &mut *self.tables.evaluator
    }

    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>) {
        self.key = BlockKey::new(seed, step, trials.start);
    }

    #[inline(always)]
    fn open(&mut self, draw: DrawIndex) {
        let mut stream = self.key.at(u64::from(draw.op) << 32 | u64::from(draw.repeat));
        self.noise = [stream.noise(), stream.noise()];
    }

    #[inline(always)]
    fn pick(&mut self, trials: Vector<S>, options: Vector<S>) -> Vector<S> {
        if !Vector::<S>::any(!options.is(1)) {
            return options - 1;
        }
        let (noise, mut picks) = (self.noise[0], options.to_array());
        for (options, &trial) in picks[..Vector::<S>::WIDTH].iter_mut().zip(&trials.to_array()) {
            // The high half of a 48-bit product, in steps that fit 32 bits.
            let (bits, count) = (noise.of((trial as u16).into()), u32::from(*options as u16));
            *options = (((bits >> 16) * count + (((bits & 0xffff) * count) >> 16)) >> 16) as i16;
        }
        options.with_lanes(&picks)
    }

    #[inline(always)]
    fn roll(&mut self, program: &Program, chunks: &[Chunk<Vector<S>>], calls: &[Call<Vector<S>>]) {
        let (procedure, width) = (calls[0].inputs.procedure, Vector::<S>::WIDTH);
        let request = |member: usize| Request { program, state: &chunks[member].state, call: &calls[member] };
        if self.tables.changes.len() + self.indices[procedure.index()].len() > MAX_ENTRIES {
            self.start_afresh();
        }
        let (index, group, len) =
            (&mut self.indices[procedure.index()], &mut *self.group, chunks.len() * width);
        let shared = shared_key(calls).map(|key| index.first_row(key)).filter(|row| row.is_table());
        group.shared_change = None;
        if let Some(row) = shared.filter(|&row| row.len() == 1 && Some(row) != self.tables.untabulated) {
            group.draws[..len].fill(row.start() as u32);
            return group.shared_change = Some(self.tables.changes[row.start()].0);
        }
        if let Some(row) = shared {
            group.rows[..len].fill(row);
        } else {
            let (multipliers, low_bits) = index.hash();
            for (first, call) in (0..).step_by(width).zip(calls) {
                let words = call.inputs.words();
                for (half, places) in group.places[first..][..width].chunks_exact_mut(width / 2).enumerate() {
                    let mut sum = words[0].0[half] * multipliers[0];
                    for at in 1..4 {
                        sum += words[at].0[half] * multipliers[at];
                    }
                    (sum.cast_unsigned() >> low_bits).store_slice(places);
                }
                Vector::store_records(words, &mut group.keys[first..]);
            }
            if !index.first_rows(&group.keys[..len], &group.places[..len], &mut group.rows[..len]) {
                for member in 0..chunks.len() {
                    self.follow_splits(&request(member), member * width);
                }
            }
        }
        let (Group { draws, rows, changes, .. }, tables) = (&mut *self.group, &self.tables);
        let mut lengths = 0;
        for (draw, row) in draws[..len].iter_mut().zip(&*rows) {
            (*draw, lengths) = (row.start() as u32, lengths | row.len());
        }
        // Many procedures outside a fight roll no dice.
        if lengths > 1 {
            for (draws, chunk) in draws.chunks_exact_mut(width).zip(chunks) {
                for (draw, &trial) in draws.iter_mut().zip(&chunk.trial.to_array()) {
                    *draw = self.noise[1].of((trial as u16).into());
                }
            }
            tables.chances.draw(&rows[..len], &mut draws[..len]);
        }
        let known = tables.changes.as_slice();
        for (changes, draws) in changes.as_chunks_mut::<8>().0.iter_mut().zip(draws[..len].as_chunks::<8>().0)
        {
            for (change, &draw) in changes.iter_mut().zip(draws) {
                *change = known[draw as usize].0;
            }
        }
        if self.tables.untabulated.is_some() {
            for (member, chunk) in chunks.iter().enumerate() {
                self.roll_untabulated(&request(member), &chunk.trial, member * width);
            }
        }
    }

    #[inline(always)]
    fn change(&self, member: usize, like: Vector<S>) -> Packed<Vector<S>> {
        let Some(shared) = self.group.shared_change else {
            return Packed(like.columns(&self.group.changes[member * Vector::<S>::WIDTH..]));
        };
        let mut words = [like; 8];
        for (words, word) in words.iter_mut().zip(shared) {
            *words = like.splat(word);
        }
        Packed(words)
    }

    fn check(&mut self) -> Result<(), EngineError> {
        self.tables.evaluator.check()?;
        if self.tables.evaluator.effort() > self.allowance { Err(EngineError::TooLarge) } else { Ok(()) }
    }

    fn notes(&self, lane: usize) -> &Notes {
        let number = self
            .tables
            .note_numbers
            .as_ref()
            .map_or(ROLLED, |numbers| numbers[self.group.draws[lane] as usize]);
        self.tables.notes.get_index(number as usize).unwrap_or(&self.tables.rolled_notes[lane])
    }
}
