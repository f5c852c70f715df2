//! Rolls each procedure with one draw, from a table that is enumerated the first time it is needed.

use super::{
    block::Played,
    built::{ROLLED, Tables},
    chunk::Chunk,
    finder::Finder,
    player::{self, Trials},
    source::{DrawIndex, OutcomeSource},
};
use crate::{
    dice::{Notes, Roller},
    engine::{
        EngineError,
        outcomes::{evaluator::Evaluator, index::TableIndex},
        prepared::PreparedDay,
        results::tally::Tally,
        sampling::{
            alias::LANES,
            random::{BlockKey, Noise, Stream},
        },
        state::{
            call::Call,
            change::Packed,
            lane_facts::Request,
            lanes::Lanes,
            program::{Procedure, Program},
            vector::Vector,
        },
    },
};
use fearless_simd::{Level, dispatch, prelude::*};
use std::ops::Range;

/// Beyond so many outcomes or keys, at about 32 bytes each, a thread's tables start afresh. That changes no result.
fn max_entries() -> usize {
    const FOR_ALL_THREADS: usize = 1 << 23;
    (FOR_ALL_THREADS / rayon::current_num_threads()).clamp(1 << 19, 1 << 22)
}

/// One thread's tables.
pub(crate) struct ActionTables<'a> {
    tables: Tables<'a>,
    finder: Box<Finder>,
    /// The nominal nanoseconds that building tables may take.
    pub(crate) allowance: f64,
    max_entries: usize,
    key: BlockKey,
    /// For the procedure in hand: the noise of its picks, and of its draws.
    noise: [Noise; 2],
    group: Box<Group>,
}

/// The procedure in hand, by lane of the group.
#[repr(C, align(64))]
struct Group {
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
            finder: Box::new(Finder::new(day.programs.len())),
            allowance: f64::INFINITY,
            max_entries: max_entries(),
            key: BlockKey::default(),
            noise: Default::default(),
            group: Box::new(Group { draws: [0; _], changes: [[0; _]; _], shared_change: None }),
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
        self.finder.indices.fill(TableIndex::default());
        self.tables.clear();
    }

    /// Each loop over the lanes does one thing, so that it becomes vector code or at least runs its lanes side by side.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, program: &Program, chunks: &[Chunk<Vector<S>>], calls: &[Call<Vector<S>>]) {
        let (procedure, width) = (calls[0].inputs.procedure, Vector::<S>::WIDTH);
        if self.tables.changes.len() + self.finder.indices[procedure.index()].len() > self.max_entries {
            self.start_afresh();
        }
        let (shared, group, len) = (self.finder.shared_row(calls), &mut *self.group, chunks.len() * width);
        group.shared_change = None;
        if let Some(row) = shared.filter(|&row| row.len() == 1 && Some(row) != self.tables.untabulated) {
            group.draws[..len].fill(row.start() as u32);
            return group.shared_change = Some(self.tables.changes[row.start()].0);
        }
        match shared {
            Some(row) => self.finder.rows[..len].fill(row),
            None => self.finder.find(program, chunks, calls, &mut self.tables),
        }
        let (Group { draws, changes, .. }, rows, tables) = (group, &self.finder.rows, &self.tables);
        // Many procedures outside a fight roll no dice.
        if procedure != Procedure::Act && rows[..len].iter().fold(0, |all, row| all | row.len()) == 1 {
            for (draw, row) in draws[..len].iter_mut().zip(rows) {
                *draw = row.start() as u32;
            }
        } else {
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
            for (member, (Chunk { state, trial }, call)) in chunks.iter().zip(calls).enumerate() {
                self.roll_untabulated(&Request { program, state, call }, trial, member * width);
            }
        }
    }

    /// Rolls die by die in the lanes that have no table, on a stream that starts from the lane's draw.
    #[cold]
    fn roll_untabulated<V: Lanes>(&mut self, request: &Request<'_, V>, trials: &V, first: usize) {
        let Self { tables, finder, group, noise, .. } = self;
        for lane in (0..V::WIDTH).filter(|&lane| Some(finder.rows[first + lane]) == tables.untabulated) {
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

    /// Compiled once, for the fights and all else.
    #[inline(never)]
    fn roll(&mut self, program: &Program, chunks: &[Chunk<Vector<S>>], calls: &[Call<Vector<S>>]) {
        calls[0].actor.0[0].token().vectorize(
            #[inline(always)]
            || self.draw(program, chunks, calls),
        );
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
