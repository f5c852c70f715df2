//! Rolls each procedure with one draw, from a table that is enumerated the first time it is needed.

use super::{
    alias::{AliasTables, Row},
    player::{self, Cue, Luck, Stage, Trial},
};
use crate::{
    dice::Notes,
    engine::{
        day::{
            lanes::{Lanes, WIDEST, each_lane},
            program::Prompt,
            referee::{Change, Question, Referee, Rulebook},
            status::Status,
        },
        results::tally::Tally,
    },
};
use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Beyond so many outcomes (about 30 MiB) the tables start afresh, which changes no result.
const MOST_OUTCOMES: usize = 1 << 20;

/// A [`Change`], padded so that one instruction copies it.
type Packed = [i16; 8];

/// One thread's tables.
pub(crate) struct ActionTables<'a> {
    referee: Box<dyn Referee + 'a>,
    noting: bool,
    /// By prompt and question.
    rows: Vec<FxHashMap<u64, Row>>,
    tables: AliasTables<u32>,
    changes: Vec<Packed>,
    notes: Vec<Notes>,
    /// For the procedure in hand, by lane.
    noise: [[u32; 2]; WIDEST],
    rolled: [Packed; WIDEST],
    rolled_notes: [Notes; WIDEST],
}

impl<'a> ActionTables<'a> {
    pub(crate) fn new(rules: &'a dyn Rulebook, stage: &Stage<'a>) -> Self {
        Self {
            referee: rules.referee(stage.day),
            noting: stage.ledger.is_some(),
            rows: vec![FxHashMap::default(); Prompt::Suffer { step: stage.programs.len() }.index()],
            tables: AliasTables::default(),
            changes: Vec::new(),
            notes: Vec::new(),
            noise: [[0; 2]; WIDEST],
            rolled: [[0; 8]; WIDEST],
            rolled_notes: [Notes::default(); WIDEST],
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
        self.referee.is_overwhelmed()
    }

    #[inline(always)]
    fn row(&mut self, prompt: Prompt, index: usize, key: u64) -> Row {
        match self.rows[index].get(&key) {
            Some(&row) => row,
            None => self.enumerate(prompt, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn enumerate(&mut self, prompt: Prompt, key: u64) -> Row {
        if self.changes.len() > MOST_OUTCOMES {
            self.rows.iter_mut().for_each(FxHashMap::clear);
            (self.tables, self.changes, self.notes) = Default::default();
        }
        let status = |words: u64| Status { flags: words as i16, number: (words >> 16) as i16 };
        let outcomes = self.referee.outcomes(
            prompt,
            Question { subject: status(key), about: status(key >> 32) },
            self.noting,
        );
        let row = self
            .tables
            .push((self.changes.len() as u32..).zip(outcomes.iter().map(|outcome| outcome.chance)));
        for outcome in &outcomes {
            let Change { subject, target, subject_lost, target_lost, score } = outcome.change;
            self.changes.push([
                subject.flags,
                subject.number,
                target.flags,
                target.number,
                subject_lost,
                target_lost,
                score,
                0,
            ]);
            self.notes.extend(self.noting.then_some(outcome.notes));
        }
        self.rows[prompt.index()].insert(key, row);
        row
    }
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

impl<S: Simd> Luck<i16x32<S>> for ActionTables<'_> {
    fn referee(&mut self) -> &mut dyn Referee {
        &mut *self.referee
    }

    #[inline(always)]
    fn pick(&mut self, trials: &mut [Trial], lanes: u32, mut options: i16x32<S>) -> i16x32<S> {
        for lane in each_lane(lanes) {
            self.noise[lane] = trials[lane].stream.pair();
        }
        for (options, [_, noise]) in options.lanes_mut().iter_mut().zip(&self.noise) {
            *options = ((u64::from(*noise) * u64::from(*options as u16)) >> 32) as i16;
        }
        options
    }

    #[inline(always)]
    fn roll(&mut self, _: &mut [Trial], cue: &Cue<'_, i16x32<S>>) -> Change<i16x32<S>> {
        let Question { subject, about } = cue.action.question;
        let mut keys = [0; WIDEST];
        for (lane, key) in keys.iter_mut().enumerate() {
            let word = |row: &i16x32<S>| u64::from(row[lane] as u16);
            *key = word(&subject.flags)
                | word(&subject.number) << 16
                | word(&about.flags) << 32
                | word(&about.number) << 48;
        }
        let index = cue.prompt.index();
        for lane in each_lane(cue.lanes) {
            let row = self.row(cue.prompt, index, keys[lane]);
            let outcome = self.tables.draw(row, self.noise[lane][0]) as usize;
            self.rolled[lane] = self.changes[outcome];
            if self.noting {
                self.rolled_notes[lane] = self.notes[outcome];
            }
        }
        let mut records = [subject.flags; 8];
        for (vector, words) in records.iter_mut().zip(self.rolled.as_flattened().chunks_exact(WIDEST)) {
            *vector = i16x32::from_slice(vector.simd, words);
        }
        unpack(to_columns(records))
    }

    fn notes(&self, lane: usize) -> Notes {
        self.rolled_notes[lane]
    }
}
