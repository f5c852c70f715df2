//! Rolls each procedure with one draw, from a table that is enumerated the first time it is needed.

use super::{
    alias::{AliasTables, Dart, Row},
    luck::{Cue, Luck, Moment},
    player,
    row_index::RowIndex,
    stream::Noise,
};
use crate::{
    dice::Notes,
    engine::{
        day::{
            lanes::{Lanes, WIDEST},
            program::Prompt,
            referee::{Change, Question, Referee, Rulebook},
            status::Status,
        },
        results::tally::Tally,
        stage::Stage,
    },
};
use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use std::ops::Range;

/// Beyond so many outcomes (about 20 MiB) the tables start afresh, which changes no result.
const MOST_OUTCOMES: usize = 1 << 19;

/// A [`Change`], padded so that one instruction copies it.
type Packed = [i16; 8];

/// One thread's tables.
pub(crate) struct ActionTables<'a> {
    tables: Tables<'a>,
    /// By prompt.
    indices: Vec<RowIndex>,
    /// The nominal nanoseconds that building tables may take. Beyond them, fights are cut short.
    pub(super) allowance: f64,
    noise: Noise,
    /// For the procedure in hand, by lane.
    draws: [u32; WIDEST],
    darts: [Dart; WIDEST],
}

struct Tables<'a> {
    referee: Box<dyn Referee + 'a>,
    changes: AliasTables<Packed>,
    /// Laid out just as the changes are, if notes are kept.
    notes: Option<AliasTables<Notes>>,
}

impl<'a> ActionTables<'a> {
    pub(crate) fn new(rules: &'a dyn Rulebook, stage: &Stage<'a>) -> Self {
        let notes = stage.ledger.as_ref().map(|_| AliasTables::default());
        Self {
            tables: Tables { referee: rules.referee(stage.day), changes: AliasTables::default(), notes },
            indices: vec![RowIndex::new(); Prompt::Suffer { step: stage.programs.len() }.index()],
            allowance: f64::INFINITY,
            noise: Noise::default(),
            draws: [0; WIDEST],
            darts: [Dart::default(); WIDEST],
        }
    }

    /// Plays a block with the widest vectors that the processor has, and returns how many procedures it took.
    pub(crate) fn play(
        &mut self,
        stage: &Stage<'_>,
        seed: u64,
        trials: Range<u64>,
        tally: &mut Tally,
    ) -> u64 {
        dispatch!(Level::new(), simd => player::play(i16x32::splat(simd, 0), stage, self, seed, trials, tally))
    }

    pub(crate) fn is_overwhelmed(&self) -> bool {
        self.tables.referee.is_overwhelmed()
    }

    pub(super) fn is_overspent(&self) -> bool {
        self.tables.referee.effort() > self.allowance
    }

    #[cold]
    fn start_afresh(&mut self) {
        self.indices.fill(RowIndex::new());
        self.tables.changes = AliasTables::default();
        self.tables.notes.iter_mut().for_each(|notes| *notes = AliasTables::default());
    }
}

impl Tables<'_> {
    fn enumerate(&mut self, prompt: Prompt, key: u64) -> Row {
        let status = |words: u64| Status { flags: words as i16, number: (words >> 16) as i16 };
        let question = Question { subject: status(key), about: status(key >> 32) };
        let outcomes = self.referee.outcomes(prompt, question, self.notes.is_some());
        if let Some(notes) = &mut self.notes {
            notes.push(outcomes.iter().map(|outcome| (outcome.notes, outcome.chance)));
        }
        self.changes.push(outcomes.iter().map(|outcome| (pack(outcome.change), outcome.chance)))
    }
}

fn pack(Change { subject, target, subject_lost, target_lost, score }: Change) -> Packed {
    [subject.flags, subject.number, target.flags, target.number, subject_lost, target_lost, score, 0]
}

#[inline(always)]
fn unpack<V: Copy>(words: [V; 8]) -> Change<V> {
    Change {
        subject: Status { flags: words[0], number: words[1] },
        target: Status { flags: words[2], number: words[3] },
        subject_lost: words[4],
        target_lost: words[5],
        score: words[6],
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
impl<S: Simd> Luck<i16x32<S>> for ActionTables<'_> {
    fn referee(&mut self) -> &mut dyn Referee {
        &mut *self.tables.referee
    }

    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>) {
        self.noise = Noise::new(seed, step, trials.start);
    }

    #[inline(always)]
    fn pick(&mut self, trials: i16x32<S>, moment: Moment, mut options: i16x32<S>) -> i16x32<S> {
        let word_of = self.noise.at(u64::from(moment.op) << 32 | u64::from(moment.action));
        for ((draw, options), &trial) in self.draws.iter_mut().zip(options.lanes_mut()).zip(trials.lanes()) {
            let word = word_of(trial as u16);
            *draw = word as u32;
            *options = (((word >> 32) * u64::from(*options as u16)) >> 32) as i16;
        }
        options
    }

    #[inline(always)]
    fn roll(&mut self, cue: &Cue<'_, i16x32<S>>) -> Change<i16x32<S>> {
        if self.tables.changes.len() > MOST_OUTCOMES {
            self.start_afresh();
        }
        let Question { subject, about } = cue.action.question;
        let (mut keys, mut rows) = ([0; WIDEST], [Row::default(); WIDEST]);
        for (lane, key) in keys.iter_mut().enumerate() {
            let word = |row: &i16x32<S>| u64::from(row[lane] as u16);
            *key = word(&subject.flags)
                | word(&subject.number) << 16
                | word(&about.flags) << 32
                | word(&about.number) << 48;
        }
        self.indices[cue.prompt.index()].find(&keys, &mut rows, |key| self.tables.enumerate(cue.prompt, key));
        for ((dart, row), &draw) in self.darts.iter_mut().zip(rows).zip(&self.draws) {
            *dart = row.throw(draw);
        }
        let mut rolled = [Packed::default(); WIDEST];
        for (rolled, &dart) in rolled.iter_mut().zip(&self.darts) {
            *rolled = self.tables.changes.hit(dart);
        }
        let mut records = [subject.flags; 8];
        for (vector, words) in records.iter_mut().zip(rolled.as_flattened().chunks_exact(WIDEST)) {
            *vector = i16x32::from_slice(vector.simd, words);
        }
        unpack(to_columns(records))
    }

    fn gives_up(&self) -> bool {
        self.is_overspent()
    }

    fn notes(&self, lane: usize) -> Notes {
        self.tables.notes.as_ref().map(|notes| notes.hit(self.darts[lane])).unwrap_or_default()
    }
}
