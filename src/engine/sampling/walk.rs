//! Plays trials through round tables, and tallies where they end.

use super::{
    flock::{FLOCK, Flock, Watcher},
    round_tables::{RoundTables, Stop},
    stream::Noise,
};
use crate::engine::{
    day::plan::Day,
    exact::chain::State,
    results::{
        record::{Measure, Page, Totals},
        tally::Tally,
    },
};
use std::ops::Range;

pub(super) fn play(day: &Day, steps: &[RoundTables], seed: u64, trials: Range<u64>, tally: &mut Tally) {
    let end = trials.end;
    let flocks = trials.step_by(FLOCK).map(move |first| (first, (end - first).min(FLOCK as u64) as usize));
    match steps {
        [fight] if !fight.heals() => play_light(day, fight, seed, flocks, tally),
        _ => play_laden(day, steps, seed, flocks, tally),
    }
}

/// In a single fight with no healing, the end and the round tell all.
struct Light<'a> {
    page: Page,
    tally: &'a mut Tally,
    arrivals: Vec<u32>,
}

impl Watcher for Light<'_> {
    const TRACKS: bool = false;

    fn arrived(&mut self, rounds: u32, ends: &[Stop], _: &[u16]) {
        self.page.add(self.tally, Measure::Rounds, rounds, ends.len() as f64);
        ends.iter().for_each(|&end| self.arrivals[usize::from(end)] += 1);
    }
}

fn play_light(
    day: &Day,
    step: &RoundTables,
    seed: u64,
    flocks: impl Iterator<Item = (u64, usize)>,
    tally: &mut Tally,
) {
    let (page, mut flock) = (Page::of(day, 0), Flock::new());
    let mut watcher = Light { page, tally, arrivals: vec![0; step.ends.len()] };
    for (first, len) in flocks {
        flock.gather(len);
        flock.walk(step, day.max_rounds.into(), Noise::new(seed, 0, first), &mut watcher);
    }
    for (end, count) in step.ends.iter().zip(watcher.arrivals).filter(|&(_, count)| count > 0) {
        page.record_party(tally, &end.field, 1, count.into());
        page.add(tally, Measure::Taken, page.shortfall(&end.field, 0), count.into());
        page.add(tally, Measure::Dealt, end.dealt, count.into());
    }
}

/// Otherwise each trial has totals of its own.
struct Laden<'a> {
    page: Page,
    tally: &'a mut Tally,
    /// By stop, if the step heals anyone.
    healed: Option<&'a [u32]>,
    ends: &'a mut [End],
    totals: &'a mut [Totals],
}

struct End {
    dealt: u32,
    shortfall: u32,
    arrivals: u32,
}

impl Watcher for Laden<'_> {
    const TRACKS: bool = true;

    fn moved(&mut self, stops: &[Stop], trials: &[u16]) {
        let Some(healed) = self.healed else { return };
        for (&stop, &trial) in stops.iter().zip(trials) {
            let total = &mut self.totals[usize::from(trial)].healed;
            *total = total.saturating_add(healed[usize::from(stop)]);
        }
    }

    fn arrived(&mut self, rounds: u32, ends: &[Stop], trials: &[u16]) {
        for (&end, &trial) in ends.iter().zip(trials) {
            let (end, totals) = (&mut self.ends[usize::from(end)], &mut self.totals[usize::from(trial)]);
            end.arrivals += 1;
            totals.rounds += rounds;
            totals.dealt += end.dealt;
            self.page.record_totals(self.tally, *totals, end.shortfall);
        }
    }
}

fn play_laden(
    day: &Day,
    steps: &[RoundTables],
    seed: u64,
    flocks: impl Iterator<Item = (u64, usize)>,
    tally: &mut Tally,
) {
    let page = Page::of(day, 0);
    let end = |end: &State| End { dealt: end.dealt, shortfall: page.shortfall(&end.field, 0), arrivals: 0 };
    let mut ends: Vec<Vec<_>> = steps.iter().map(|step| step.ends.iter().map(end).collect()).collect();
    let healed: Vec<_> = steps.iter().map(|step| step.heals().then_some(&step.healed[..])).collect();
    let mut flock = Flock::new();
    for (first, len) in flocks {
        flock.gather(len);
        let totals = &mut vec![Totals::default(); len];
        for (index, (step, ends)) in steps.iter().zip(&mut ends).enumerate() {
            let mut watcher =
                Laden { page: Page::of(day, index), tally, healed: healed[index], ends, totals };
            flock.walk(step, day.max_rounds.into(), Noise::new(seed, index, first), &mut watcher);
        }
    }
    for (index, (step, ends)) in steps.iter().zip(ends).enumerate() {
        let page = Page::of(day, index);
        for (state, end) in step.ends.iter().zip(ends).filter(|(_, end)| end.arrivals > 0) {
            page.record_party(tally, &state.field, 1, end.arrivals.into());
        }
    }
}
