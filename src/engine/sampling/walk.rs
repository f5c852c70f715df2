//! Plays trials through round tables: many in step, so that their loads overlap.

use super::{
    alias::Row,
    round_tables::{RoundTables, Stop},
    stream::Stream,
};
use crate::engine::{
    day::plan::Day,
    results::{
        record::{Measure, Page, Totals},
        tally::Tally,
    },
};
use std::ops::Range;

/// Trials that walk in step and share a stream.
pub(super) const FLOCK: usize = 1 << 12;

/// A trial on its way.
trait Walker: Copy + Default {
    fn stop(self) -> Stop;
    fn moved(self, to: Stop, tables: &RoundTables) -> Self;
}

/// In a single fight with no healing, the last stop tells all.
impl Walker for Stop {
    #[inline(always)]
    fn stop(self) -> Stop {
        self
    }

    #[inline(always)]
    fn moved(self, to: Stop, _: &RoundTables) -> Self {
        to
    }
}

#[derive(Clone, Copy, Default)]
struct Laden {
    stop: Stop,
    totals: Totals,
}

impl Walker for Laden {
    #[inline(always)]
    fn stop(self) -> Stop {
        self.stop
    }

    #[inline(always)]
    fn moved(self, to: Stop, tables: &RoundTables) -> Self {
        let healed = self.totals.healed.saturating_add(tables.healed[usize::from(to)]);
        Self { stop: to, totals: Totals { healed, ..self.totals } }
    }
}

struct Flock<W> {
    live: Box<[W; FLOCK]>,
    ended: Box<[W; FLOCK]>,
}

impl<W: Walker> Flock<W> {
    fn new() -> Self {
        Self { live: Box::new([W::default(); FLOCK]), ended: Box::new([W::default(); FLOCK]) }
    }

    /// Walks the first `len` through a step, calling `arrive(rounds, walkers)` as they reach its ends.
    fn walk(
        &mut self,
        mut len: usize,
        step: &RoundTables,
        max_rounds: u32,
        stream: &mut Stream,
        mut arrive: impl FnMut(u32, &mut [W]),
    ) {
        let (mut rounds, mut rows, mut arrived) = (step.rounds_on_entry, &step.entries, 0);
        while len > 0 {
            let still = self.draw(len, arrived, step, rows, stream);
            arrive(rounds, &mut self.ended[arrived..arrived + len - still]);
            (arrived, len) = (arrived + len - still, still);
            (rounds, rows) =
                if rounds < max_rounds { (rounds + 1, &step.rounds) } else { (rounds, &step.timeouts) };
        }
        std::mem::swap(&mut self.live, &mut self.ended);
    }

    /// Moves each walker once, with no branch on where it lands, and returns how many are still fighting.
    #[inline(never)]
    fn draw(
        &mut self,
        len: usize,
        arrived: usize,
        step: &RoundTables,
        rows: &[Row],
        stream: &mut Stream,
    ) -> usize {
        let (live, ended, mut local) = (&mut *self.live, &mut *self.ended, stream.clone());
        let (ends, mut still) = (step.ends.len() as Stop, 0);
        let mut advance = |index: usize, noise: u32| {
            let walker = live[index % FLOCK];
            let to = step.tables.draw(rows[usize::from(walker.stop())], noise);
            let walker = walker.moved(to, step);
            live[still % FLOCK] = walker;
            ended[(arrived + index - still) % FLOCK] = walker;
            still += usize::from(to >= ends);
        };
        for pair in 0..len / 2 {
            let [first, second] = local.pair();
            advance(2 * pair, first);
            advance(2 * pair + 1, second);
        }
        if len % 2 == 1 {
            advance(len - 1, local.pair()[0]);
        }
        *stream = local;
        still
    }
}

fn flocks(trials: Range<u64>) -> impl Iterator<Item = (u64, usize)> {
    let end = trials.end;
    trials.step_by(FLOCK).map(move |first| (first, (end - first).min(FLOCK as u64) as usize))
}

pub(super) fn play(day: &Day, steps: &[RoundTables], seed: u64, trials: Range<u64>, tally: &mut Tally) {
    match steps {
        [fight] if fight.healed.iter().all(|&healed| healed == 0) => {
            play_light(day, fight, seed, trials, tally)
        }
        _ => play_laden(day, steps, seed, trials, tally),
    }
}

fn play_light(day: &Day, step: &RoundTables, seed: u64, trials: Range<u64>, tally: &mut Tally) {
    let (page, mut flock, mut arrivals) =
        (Page::of(day, 0), Flock::<Stop>::new(), vec![0_u32; step.ends.len()]);
    for (first, len) in flocks(trials) {
        flock.live.fill(0);
        flock.walk(len, step, day.max_rounds.into(), &mut Stream::new(seed, 0, first), |rounds, ends| {
            page.add(tally, Measure::Rounds, rounds, ends.len() as f64);
            ends.iter().for_each(|&end| arrivals[usize::from(end)] += 1);
        });
    }
    for (end, count) in step.ends.iter().zip(arrivals).filter(|&(_, count)| count > 0) {
        let shortfall = page.record_party(tally, &end.field, 0, count.into());
        page.add(tally, Measure::Taken, shortfall, count.into());
        page.add(tally, Measure::Dealt, end.dealt, count.into());
    }
}

fn play_laden(day: &Day, steps: &[RoundTables], seed: u64, trials: Range<u64>, tally: &mut Tally) {
    struct End {
        dealt: u32,
        shortfall: u32,
        arrivals: u32,
    }
    let party_hp = day.party_hp();
    let ends_of = |step: &RoundTables| -> Vec<_> {
        let hp_left = |end: &crate::engine::exact::chain::State| {
            end.field.slots.iter().map(|hero| hero.hp as u32).sum::<u32>()
        };
        step.ends
            .iter()
            .map(|end| End { dealt: end.dealt, shortfall: party_hp - hp_left(end), arrivals: 0 })
            .collect()
    };
    let (mut flock, mut ends): (_, Vec<_>) = (Flock::<Laden>::new(), steps.iter().map(ends_of).collect());
    for (first, len) in flocks(trials) {
        flock.live.fill(Laden::default());
        for (index, (step, ends)) in steps.iter().zip(&mut ends).enumerate() {
            let page = Page::of(day, index);
            flock.walk(
                len,
                step,
                day.max_rounds.into(),
                &mut Stream::new(seed, index, first),
                |rounds, walkers| {
                    for Laden { stop, totals } in walkers {
                        let end = &mut ends[usize::from(*stop)];
                        end.arrivals += 1;
                        totals.rounds += rounds;
                        totals.dealt += end.dealt;
                        page.record_totals(tally, *totals, end.shortfall);
                    }
                },
            );
        }
    }
    for (index, (step, ends)) in steps.iter().zip(ends).enumerate() {
        let page = Page::of(day, index);
        for (state, end) in step.ends.iter().zip(ends).filter(|(_, end)| end.arrivals > 0) {
            page.record_party(tally, &state.field, 0, end.arrivals.into());
        }
    }
}
