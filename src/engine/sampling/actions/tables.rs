//! Rolls each procedure with one draw, from a table that is enumerated the first time it is needed.

use super::{
    player::{self, Played, Trials},
    source::{DrawIndex, OutcomeSource},
};
use crate::{
    dice::{Notes, Roller},
    engine::{
        EngineError,
        interface::facts::{Asked, Fact},
        outcomes::{
            evaluator::Evaluator,
            index::{Lookup, Row, TableIndex, key_of},
        },
        prepared::PreparedDay,
        results::tally::Tally,
        sampling::{
            alias::{AliasTables, Draw},
            random::{CounterRng, Stream},
        },
        state::{
            change::Packed,
            lane_facts::{FactSource, LaneFacts, Request},
            lanes::{Lanes, MAX_LANES, each_lane},
            program::Procedure,
        },
    },
};
use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::Range;

/// Beyond so many outcomes (about 20 MiB) or keys the tables start afresh, which changes no result.
const MAX_ENTRIES: usize = 1 << 19;

/// One thread's tables.
pub(crate) struct ActionTables<'a> {
    tables: Tables<'a>,
    /// By procedure.
    indices: Vec<TableIndex>,
    /// The nominal nanoseconds that building tables may take.
    pub(crate) allowance: f64,
    rng: CounterRng,
    /// For the procedure in hand, by lane.
    draws: [u32; MAX_LANES],
    points: [Draw; MAX_LANES],
}

struct Tables<'a> {
    evaluator: Box<dyn Evaluator + 'a>,
    changes: AliasTables<[i16; 8]>,
    /// If notes are kept, the number of each outcome's, laid out just as the changes are.
    note_numbers: Option<AliasTables<u32>>,
    notes: IndexSet<Notes, FxBuildHasher>,
    /// Stands for any procedure with too many paths, once there is one.
    untabulated: Option<Row>,
    /// By lane, the notes of a procedure in hand that was rolled.
    rolled_notes: [Notes; MAX_LANES],
}

/// The number of notes that are in `rolled_notes`.
const ROLLED: u32 = u32::MAX;

impl<'a> ActionTables<'a> {
    pub(crate) fn new(day: &PreparedDay<'a>) -> Self {
        Self {
            tables: Tables {
                evaluator: day.evaluator(),
                changes: AliasTables::default(),
                note_numbers: day.ledger.as_ref().map(|_| AliasTables::default()),
                notes: IndexSet::default(),
                untabulated: None,
                rolled_notes: Default::default(),
            },
            indices: vec![TableIndex::default(); Procedure::count(day.programs.len())],
            allowance: f64::INFINITY,
            rng: CounterRng::default(),
            draws: [0; MAX_LANES],
            points: [Draw::default(); MAX_LANES],
        }
    }

    /// Plays a block with the widest vectors that the processor has.
    pub(crate) fn play(
        &mut self,
        day: &PreparedDay<'_>,
        trials: &Trials,
        tally: &mut Tally,
    ) -> Result<Played, EngineError> {
        dispatch!(Level::new(), simd => player::play(i16x32::from_slice(simd, &[0; MAX_LANES]), day, self, trials, tally))
    }

    #[cold]
    fn start_afresh(&mut self) {
        self.indices.fill(TableIndex::default());
        (self.tables.changes, self.tables.notes, self.tables.untabulated) = Default::default();
        self.tables.note_numbers.iter_mut().for_each(|numbers| *numbers = AliasTables::default());
    }

    /// Rolls die by die in the lanes that have no table, on a stream that starts from the lane's draw.
    #[cold]
    fn roll_untabulated<V: Lanes>(
        &mut self,
        request: &Request<'_, V>,
        rows: &[Row; MAX_LANES],
        rolled: &mut [[i16; 8]; MAX_LANES],
    ) {
        for lane in (0..MAX_LANES).filter(|&lane| Some(rows[lane]) == self.tables.untabulated) {
            let mut stream = Stream::new(self.draws[lane].into(), 0, 0);
            let mut faces = |sides| stream.face(sides);
            let (inputs, mut roller) = (request.call.inputs.lane(lane), Roller::new(&mut faces));
            rolled[lane] = self.tables.evaluator.roll(&inputs, &LaneFacts { request, lane }, &mut roller).0;
            self.tables.rolled_notes[lane] = roller.notes;
        }
    }
}

struct LaneLookup<'a, 'b, V> {
    tables: &'a mut Tables<'b>,
    facts: LaneFacts<'a, V>,
}

impl<V: Lanes> Lookup for LaneLookup<'_, '_, V> {
    #[inline(always)]
    fn read(&self, fact: Fact) -> i16 {
        self.facts
            .read(fact, &|filter, participant, hp| self.tables.evaluator.passes(filter, participant, hp))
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

/// Turns a run of `N`-word records, one for each lane, into a vector for each word. `N` is a power of two.
#[inline(always)]
fn to_columns<S: Simd, const N: usize>(mut vectors: [i16x32<S>; N]) -> [i16x32<S>; N] {
    for _ in 0..N.ilog2() {
        let last = vectors;
        for pair in 0..N / 2 {
            (vectors[pair], vectors[N / 2 + pair]) = last[2 * pair].deinterleave(last[2 * pair + 1]);
        }
    }
    vectors
}

// Each loop over the lanes does one thing, so that it becomes vector code or at least runs its lanes side by side.
impl<S: Simd> OutcomeSource<i16x32<S>> for ActionTables<'_> {
    fn evaluator(&mut self) -> &mut dyn Evaluator {
        &mut *self.tables.evaluator
    }

    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>) {
        self.rng = CounterRng::new(seed, step, trials.start);
    }

    #[inline(always)]
    fn pick(&mut self, trials: i16x32<S>, draw: DrawIndex, mut options: i16x32<S>) -> i16x32<S> {
        let word_of = self.rng.at(u64::from(draw.op) << 32 | u64::from(draw.repeat));
        for ((draw, options), &trial) in self.draws.iter_mut().zip(options.lanes_mut()).zip(trials.lanes()) {
            let word = word_of(trial as u16);
            *draw = word as u32;
            *options = (((word >> 32) * u64::from(*options as u16)) >> 32) as i16;
        }
        options
    }

    #[inline(always)]
    fn roll(&mut self, request: &Request<'_, i16x32<S>>) -> Packed<i16x32<S>> {
        let (words, procedure) = (request.call.inputs.words(), request.call.inputs.procedure.index());
        if self.tables.changes.len() + self.indices[procedure].len() > MAX_ENTRIES {
            self.start_afresh();
        }
        let (mut keys, mut rows) = ([0; MAX_LANES], [Row::default(); MAX_LANES]);
        for (lane, key) in keys.iter_mut().enumerate() {
            *key = key_of([words[0][lane], words[1][lane], words[2][lane], words[3][lane]]);
        }
        let index = &mut self.indices[procedure];
        for lane in each_lane(index.find_cached(&keys, &mut rows)) {
            rows[lane] = index.find(
                keys[lane],
                &mut LaneLookup { tables: &mut self.tables, facts: LaneFacts { request, lane } },
            );
        }
        for ((point, row), &draw) in self.points.iter_mut().zip(rows).zip(&self.draws) {
            *point = row.point(draw);
        }
        let mut rolled = [[0; 8]; MAX_LANES];
        for (rolled, &point) in rolled.iter_mut().zip(&self.points) {
            *rolled = self.tables.changes.at(point);
        }
        if self.tables.untabulated.is_some() {
            self.roll_untabulated(request, &rows, &mut rolled);
        }
        let mut records = [words[0]; 8];
        for (vector, words) in records.iter_mut().zip(rolled.as_flattened().chunks_exact(MAX_LANES)) {
            *vector = i16x32::from_slice(vector.simd, words);
        }
        Packed(to_columns(records))
    }

    fn check(&mut self) -> Result<(), EngineError> {
        self.tables.evaluator.check()?;
        if self.tables.evaluator.effort() > self.allowance { Err(EngineError::TooLarge) } else { Ok(()) }
    }

    fn notes(&self, lane: usize) -> &Notes {
        let number =
            self.tables.note_numbers.as_ref().map_or(ROLLED, |numbers| numbers.at(self.points[lane]));
        self.tables.notes.get_index(number as usize).unwrap_or(&self.tables.rolled_notes[lane])
    }
}
