//! Trials that walk through a step's round tables together, so that their loads overlap.

use super::{
    alias::{AliasTables, Dart, Row},
    round_tables::{RoundTables, Stop},
    stream::Noise,
};
use fearless_simd::{Level, dispatch, prelude::*, u16x32};

/// The most trials in a flock.
pub(super) const FLOCK: usize = 1 << 12;

const LANES: usize = 32;
/// Walkers that go through each stage of a draw together.
pub(super) const FILE: usize = 4 * LANES;

/// Where some walkers are and, if they are tracked, which trial of the flock each is.
struct Walkers {
    stops: Vec<Stop>,
    trials: Vec<u16>,
}

/// What a walk reports.
pub(super) trait Watcher {
    /// Whether it tells the trials apart. If not, it gets no trial numbers.
    const TRACKS: bool;

    /// These trials have just moved to these stops.
    fn moved(&mut self, _stops: &[Stop], _trials: &[u16]) {}

    /// These trials have reached these ends, after so many rounds.
    fn arrived(&mut self, rounds: u32, ends: &[Stop], trials: &[u16]);
}

pub(super) struct Flock {
    len: usize,
    live: Walkers,
    ended: Walkers,
}

impl Flock {
    pub(super) fn new() -> Self {
        let walkers = || Walkers { stops: vec![0; FLOCK + FILE], trials: vec![0; FLOCK + FILE] };
        Self { len: 0, live: walkers(), ended: walkers() }
    }

    /// Puts so many trials at the start of the day.
    pub(super) fn gather(&mut self, len: usize) {
        self.len = len;
        self.live.stops[..len].fill(0);
        self.live.trials[..len].iter_mut().zip(0..).for_each(|(trial, number)| *trial = number);
    }

    /// Walks every trial to an end of the step, from where the next step takes it on.
    pub(super) fn walk<W: Watcher>(
        &mut self,
        step: &RoundTables,
        max_rounds: u32,
        noise: Noise,
        watcher: &mut W,
    ) {
        let (mut rounds, mut rows, mut len, mut draws) = (step.rounds_on_entry, &step.entries, self.len, 0);
        while len > 0 {
            dispatch!(Level::new(), _simd => draw(&mut self.live.stops[..len], step, rows, noise, draws));
            watcher.moved(&self.live.stops[..len], &self.live.trials[..len]);
            let still =
                dispatch!(Level::new(), simd => self.part(simd, len, step.ends.len() as Stop, W::TRACKS));
            let arrivals = self.len - len..self.len - still;
            watcher.arrived(rounds, &self.ended.stops[arrivals.clone()], &self.ended.trials[arrivals]);
            (len, draws) = (still, draws + 1);
            (rounds, rows) =
                if rounds < max_rounds { (rounds + 1, &step.rounds) } else { (rounds, &step.timeouts) };
        }
        std::mem::swap(&mut self.live, &mut self.ended);
    }

    /// Takes out the walkers that have reached one of the ends, and returns how many are left.
    #[inline(always)]
    fn part<S: Simd>(&mut self, simd: S, len: usize, ends: Stop, tracks: bool) -> usize {
        let (mut still, mut arrived) = (0, self.len - len);
        for first in (0..len).step_by(LANES) {
            let stops = u16x32::from_slice(simd, &self.live.stops[first..][..LANES]);
            let has_ended = stops.simd_lt(ends);
            stops.compress(!has_ended).store_slice(&mut self.live.stops[still..][..LANES]);
            stops.compress(has_ended).store_slice(&mut self.ended.stops[arrived..][..LANES]);
            if tracks {
                let trials = u16x32::from_slice(simd, &self.live.trials[first..][..LANES]);
                trials.compress(!has_ended).store_slice(&mut self.live.trials[still..][..LANES]);
                trials.compress(has_ended).store_slice(&mut self.ended.trials[arrived..][..LANES]);
            }
            // Lanes past the last walker land behind the real ones, where they are not counted.
            let held = LANES.min(len - first);
            let ended = (has_ended.to_bitmask() << (64 - held)).count_ones() as usize;
            (still, arrived) = (still + held - ended, arrived + ended);
        }
        still
    }
}

/// Moves each walker once.
#[inline(always)]
fn draw(stops: &mut [Stop], step: &RoundTables, rows: &[Row], noise: Noise, moment: u64) {
    let mut next = [0; FILE];
    for (file, stops) in stops.chunks_mut(FILE).enumerate() {
        let next = &mut next[..stops.len()];
        draw_file(
            &step.tables,
            stops.iter().map(|&stop| rows[usize::from(stop)]),
            (noise, moment, file),
            next,
        );
        stops.copy_from_slice(next);
    }
}

/// Draws once from each of up to [`FILE`] rows, with the luck of one file of a flock at one moment.
/// Each loop does one thing, so that it becomes vector code or at least runs its lanes side by side.
#[inline(always)]
pub(super) fn draw_file(
    tables: &AliasTables<u16>,
    rows: impl Iterator<Item = Row>,
    (noise, moment, file): (Noise, u64, usize),
    drawn: &mut [u16],
) {
    let word_of = noise.at(moment);
    let (mut words, mut found, mut darts) =
        ([[0; 2]; FILE / 2], [Row::default(); FILE], [Dart::default(); FILE]);
    for (pair, words) in words.iter_mut().enumerate() {
        let word = word_of((file * FILE / 2 + pair) as u16);
        *words = [word as u32, (word >> 32) as u32];
    }
    for (found, row) in found.iter_mut().zip(rows) {
        *found = row;
    }
    for ((dart, row), &noise) in darts.iter_mut().zip(&found).zip(words.as_flattened()) {
        *dart = row.throw(noise);
    }
    for (drawn, &dart) in drawn.iter_mut().zip(&darts) {
        *drawn = tables.hit(dart);
    }
}
