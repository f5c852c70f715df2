//! Trials that walk through a step's round tables together, so that their loads overlap.

use super::{
    group::{GROUP, Group, UNROLLED},
    tables::{RoundTables, Stop},
};
use crate::engine::{
    EngineError,
    outcomes::index::Row,
    sampling::random::{BlockKey, Noise},
    state::program::{MAX_ROUNDS_PLAYED, Stopped},
};
use fearless_simd::{Level, dispatch, prelude::*, u16x8};

/// The most trials that walk together.
pub(crate) const MAX_WALKERS: usize = 1 << 12;

/// In the widest vector of stops.
const LANES: usize = 32;

/// Where some walkers are and, if they are tracked, which trial each is.
struct Positions {
    stops: Box<[Stop; MAX_WALKERS + LANES]>,
    trials: Box<[u16; MAX_WALKERS + LANES]>,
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

pub(super) struct Walkers {
    len: usize,
    live: Positions,
    ended: Positions,
    group: Box<Group>,
}

impl Walkers {
    pub(super) fn new() -> Self {
        let positions = || Positions { stops: Box::new([0; _]), trials: Box::new([0; _]) };
        Self { len: 0, live: positions(), ended: positions(), group: Group::new() }
    }

    /// Puts so many trials at the start of the day.
    pub(super) fn start(&mut self, len: usize) {
        self.len = len;
        self.live.stops[..len].fill(0);
        self.live.trials[..len].iter_mut().zip(0..).for_each(|(trial, number)| *trial = number);
    }

    /// Walks every trial to an end of the step, from where the next step takes it on.
    pub(super) fn walk<W: Watcher>(
        &mut self,
        step: &RoundTables,
        key: BlockKey,
        watcher: &mut W,
    ) -> Result<(), EngineError> {
        let (mut rounds, mut rows, mut len, mut draws) = (step.rounds_on_entry, &step.entries, self.len, 0);
        // The draw in hand ends some fights, and leaves the other walkers where they are.
        let mut is_stopping = false;
        while len > 0 {
            dispatch!(Level::new(), _simd => self.draw(len, step, rows, key.at(draws).noise()));
            let still =
                dispatch!(Level::new(), simd => self.part(simd, len, step.ends.len() as Stop, W::TRACKS));
            let arrivals = self.len - len..self.len - still;
            let (ends, trials) = (&self.ended.stops[arrivals.clone()], &self.ended.trials[arrivals]);
            if !is_stopping {
                watcher.moved(&self.live.stops[..still], &self.live.trials[..still]);
            }
            watcher.moved(ends, trials);
            watcher.arrived(rounds, ends, trials);
            (len, draws) = (still, draws + 1);
            is_stopping = !is_stopping
                && !step.stopped.is_empty()
                && step.round_limit.stops_after(rounds) != Stopped::None;
            (rounds, rows) = if is_stopping { (rounds, &step.stopped) } else { (rounds + 1, &step.rounds) };
            if len > 0 && rounds > MAX_ROUNDS_PLAYED {
                return Err(EngineError::TooLong);
            }
        }
        std::mem::swap(&mut self.live, &mut self.ended);
        Ok(())
    }

    /// Moves each walker once.
    #[inline(always)]
    fn draw(&mut self, len: usize, step: &RoundTables, rows: &[Row], noise: Noise) {
        let stops = &mut self.live.stops[..len.next_multiple_of(UNROLLED)];
        stops[len..].fill(0);
        for (number, stops) in stops.chunks_mut(GROUP).enumerate() {
            match *rows {
                [row] => self.group.find_rows(stops, |_| row),
                _ => self.group.find_rows(stops, |stop| rows[usize::from(stop)]),
            }
            self.group.draw(&step.tables, noise, number, stops);
        }
    }

    /// Takes out the walkers that have reached one of the ends, and returns how many are left.
    #[inline(always)]
    fn part<S: Simd>(&mut self, simd: S, len: usize, ends: Stop, tracks: bool) -> usize {
        // Only the widest vectors can be compressed in one instruction. Otherwise the narrowest go by a table.
        if S::u16s::LEN == LANES {
            self.part_by::<S, S::u16s>(simd, len, ends, tracks)
        } else {
            self.part_by::<S, u16x8<S>>(simd, len, ends, tracks)
        }
    }

    #[inline(always)]
    fn part_by<S: Simd, V: SimdBase<S, Element = u16>>(
        &mut self,
        simd: S,
        len: usize,
        ends: Stop,
        tracks: bool,
    ) -> usize {
        let (mut still, mut arrived) = (0, self.len - len);
        let (live, ended) = (&mut self.live, &mut self.ended);
        for first in (0..len).step_by(V::LEN) {
            let stops = V::from_slice(simd, &live.stops[first..][..V::LEN]);
            let has_ended = stops.simd_lt(ends);
            stops.compress(!has_ended).store_slice(&mut live.stops[still..][..V::LEN]);
            stops.compress(has_ended).store_slice(&mut ended.stops[arrived..][..V::LEN]);
            if tracks {
                let trials = V::from_slice(simd, &live.trials[first..][..V::LEN]);
                trials.compress(!has_ended).store_slice(&mut live.trials[still..][..V::LEN]);
                trials.compress(has_ended).store_slice(&mut ended.trials[arrived..][..V::LEN]);
            }
            // Lanes past the last walker land behind the real ones, where they are not counted.
            let held = V::LEN.min(len - first);
            let count = (has_ended.to_bitmask() << (64 - held)).count_ones() as usize;
            (still, arrived) = (still + held - count, arrived + count);
        }
        still
    }
}
