//! Plays trials through round tables, and tallies where they end.

use super::{
    tables::{RoundTables, Stop},
    walkers::{MAX_WALKERS, Walkers, Watcher},
};
use crate::engine::{
    EngineError,
    exact::chain::ChainState,
    interface::day::Day,
    results::{
        record::{Measure, StepSeries, Totals},
        tally::Tally,
    },
    sampling::random::BlockKey,
};
use std::ops::Range;

pub(crate) fn play(
    day: &Day,
    steps: &[RoundTables],
    seed: u64,
    trials: Range<u64>,
    tally: &mut Tally,
) -> Result<(), EngineError> {
    let end = trials.end;
    let blocks =
        trials.step_by(MAX_WALKERS).map(move |first| (first, (end - first).min(MAX_WALKERS as u64) as usize));
    match steps {
        [step] if !step.heals() => play_counting(day, step, seed, blocks, tally),
        _ => play_tracking(day, steps, seed, blocks, tally),
    }
}

/// In a single step with no healing, the end and the round tell all, so trials need only be counted.
struct Counting<'a> {
    series: StepSeries,
    tally: &'a mut Tally,
    /// By end. Trials take turns among several counts, so that few have to wait for the one before.
    arrivals: Vec<[u32; COUNTS]>,
}

const COUNTS: usize = 4;

impl Watcher for Counting<'_> {
    const TRACKS: bool = false;

    fn arrived(&mut self, played: u32, ends: &[Stop], _: &[u16]) {
        let rounds = self.series.record_length(self.tally, played, ends.len() as f64);
        self.series.add(self.tally, Measure::Rounds, rounds, ends.len() as f64);
        let (arrivals, (turns, rest)) = (&mut self.arrivals[..], ends.as_chunks::<COUNTS>());
        let mut count = |ends: &[Stop]| {
            ends.iter().enumerate().for_each(|(turn, &end)| arrivals[usize::from(end)][turn] += 1)
        };
        turns.iter().for_each(|ends| count(ends));
        count(rest);
    }
}

fn play_counting(
    day: &Day,
    step: &RoundTables,
    seed: u64,
    blocks: impl Iterator<Item = (u64, usize)>,
    tally: &mut Tally,
) -> Result<(), EngineError> {
    let (series, mut walkers) = (StepSeries::of(day, 0), Walkers::new());
    let mut watcher = Counting { series, tally, arrivals: vec![[0; COUNTS]; step.ends.len()] };
    for (first, len) in blocks {
        walkers.start(len);
        walkers.walk(step, BlockKey::new(seed, 0, first), &mut watcher)?;
    }
    let counts = watcher.arrivals.into_iter().map(|counts| counts.iter().sum::<u32>());
    for (end, count) in step.ends.iter().zip(counts).filter(|&(_, count)| count > 0) {
        series.record_party(tally, &end.day, 1, count.into());
        series.add(tally, Measure::Taken, series.shortfall(&end.day)[0], count.into());
        series.add(tally, Measure::Dealt, end.foes_shortfall, count.into());
    }
    Ok(())
}

/// Otherwise each trial has totals of its own.
struct Tracking<'a> {
    series: StepSeries,
    tally: &'a mut Tally,
    /// By stop, if the step heals anyone.
    healed: Option<&'a [[u32; 2]]>,
    ends: &'a mut [End],
    totals: &'a mut [Totals],
}

struct End {
    foes_shortfall: u32,
    shortfall: u32,
    arrivals: u32,
}

impl Watcher for Tracking<'_> {
    const TRACKS: bool = true;

    fn moved(&mut self, stops: &[Stop], trials: &[u16]) {
        let Some(healed) = self.healed else { return };
        for (&stop, &trial) in stops.iter().zip(trials) {
            self.totals[usize::from(trial)].add_healed(healed[usize::from(stop)]);
        }
    }

    fn arrived(&mut self, played: u32, ends: &[Stop], trials: &[u16]) {
        let rounds = self.series.record_length(self.tally, played, ends.len() as f64);
        for (&end, &trial) in ends.iter().zip(trials) {
            let (end, totals) = (&mut self.ends[usize::from(end)], &mut self.totals[usize::from(trial)]);
            end.arrivals += 1;
            totals.rounds += rounds;
            totals.dealt = totals.dealt.saturating_add(end.foes_shortfall);
            self.series.record_totals(self.tally, *totals, end.shortfall);
        }
    }
}

fn play_tracking(
    day: &Day,
    steps: &[RoundTables],
    seed: u64,
    blocks: impl Iterator<Item = (u64, usize)>,
    tally: &mut Tally,
) -> Result<(), EngineError> {
    let series = StepSeries::of(day, 0);
    let end = |end: &ChainState| End {
        foes_shortfall: end.foes_shortfall,
        shortfall: series.shortfall(&end.day)[0],
        arrivals: 0,
    };
    let mut ends: Vec<Vec<_>> = steps.iter().map(|step| step.ends.iter().map(end).collect()).collect();
    let healed: Vec<_> = steps.iter().map(|step| step.heals().then_some(&step.healed[..])).collect();
    let mut walkers = Walkers::new();
    for (first, len) in blocks {
        walkers.start(len);
        let totals = &mut vec![Totals::default(); len];
        for (index, (step, ends)) in steps.iter().zip(&mut ends).enumerate() {
            let mut watcher =
                Tracking { series: StepSeries::of(day, index), tally, healed: healed[index], ends, totals };
            walkers.walk(step, BlockKey::new(seed, index, first), &mut watcher)?;
        }
    }
    for (index, (step, ends)) in steps.iter().zip(ends).enumerate() {
        let series = StepSeries::of(day, index);
        for (state, end) in step.ends.iter().zip(ends).filter(|(_, end)| end.arrivals > 0) {
            series.record_party(tally, &state.day, 1, end.arrivals.into());
        }
    }
    Ok(())
}
