//! Plays a block of trials side by side, one operation at a time.

use super::{
    block::{BLOCK, Block, Played},
    chunk::Chunk,
    source::{DrawIndex, OutcomeSource},
};
use crate::engine::{
    EngineError,
    outcomes::stalemate::Stalemates,
    prepared::PreparedDay,
    results::{ledger::Ledger, record::StepSeries, tally::Tally},
    state::{
        day_state::DayState,
        lanes::{Lanes, each_lane},
        program::{MAX_ROUNDS_PLAYED, Op, Program, Solo, Stopped},
    },
};
use std::ops::Range;

/// Trials to play, a block after another.
pub(crate) struct Trials {
    pub(crate) seed: u64,
    pub(crate) numbers: Range<u64>,
    /// For a pilot run: fights are cut short after this round.
    pub(crate) cut_after: Option<u32>,
}

/// Plays these trials into the tally. `like` gives the vector type.
#[inline(always)]
pub(crate) fn play<V: Lanes>(
    like: V,
    day: &PreparedDay<'_>,
    source: &mut impl OutcomeSource<V>,
    trials: &Trials,
    tally: &mut Tally,
) -> Result<Played, EngineError> {
    let mut block = Block {
        day,
        cut_after: trials.cut_after,
        totals: Vec::new(),
        lengths: Vec::new(),
        cells: Vec::new(),
        is_watched: day.ledger.is_some() || source.is_watching(),
        vitals: [Default::default(); _],
        calls: Vec::new(),
        picks: Vec::new(),
        source,
        stalemates: Stalemates::new(&day.programs[0]),
        played: Played::default(),
    };
    // The blocks share their memory, which the system would otherwise take back after each.
    let mut chunks = Vec::new();
    for numbers in blocks(trials.numbers.clone()) {
        let len = (numbers.end - numbers.start) as usize;
        block.begin(like, len, &mut chunks);
        for program in &day.programs {
            block.source.begin(trials.seed, program.step, numbers.clone());
            block.play_step(program, &mut chunks)?;
            block.record_step(program, &mut chunks, len, tally);
        }
        if let Some(ledger) = &day.ledger {
            chunks.iter().for_each(|chunk| close_ledger(ledger, chunk, &mut block.cells, tally));
        }
        block.source.check()?;
    }
    Ok(block.played)
}

pub(crate) fn blocks(trials: Range<u64>) -> impl Iterator<Item = Range<u64>> {
    trials
        .clone()
        .step_by(BLOCK as usize)
        .map(move |first| first..trials.end.min(first.saturating_add(BLOCK)))
}

impl<V: Lanes, S: OutcomeSource<V>> Block<'_, V, S> {
    /// Sets so many trials at dawn.
    #[inline(always)]
    fn begin(&mut self, like: V, len: usize, chunks: &mut Vec<Chunk<V>>) {
        let (program, lanes) = (&self.day.programs[0], len.next_multiple_of(V::WIDTH));
        let mut spare: Vec<_> = chunks.drain(..).map(|chunk| chunk.state.slots).collect();
        for first in (0..len as i16).step_by(V::WIDTH) {
            let trial = like.with_lanes(&std::array::from_fn(|lane| lane as i16)) + first;
            let going = like.splat(1).only(trial.less_than(like.splat(len as i16)));
            let slots = spare.pop().unwrap_or_else(|| Vec::with_capacity(program.profiles.len()));
            let fresh = &mut |profile: &_, place| self.source.evaluator().fresh(profile, place);
            chunks.push(Chunk { state: DayState::in_place_of(slots, going, program, fresh), trial });
        }
        refill(&mut self.totals, lanes);
        refill(&mut self.lengths, lanes);
        refill(&mut self.cells, self.day.ledger.as_ref().map_or(0, |ledger| ledger.cells * len));
        self.stalemates = Stalemates::new(program);
    }

    #[inline(always)]
    fn record_step(&mut self, program: &Program, chunks: &mut [Chunk<V>], len: usize, tally: &mut Tally) {
        let series = StepSeries::of(self.day.day, program.step);
        for chunk in chunks {
            series.record_party(
                tally,
                &chunk.state,
                V::bits(chunk.trial.less_than(chunk.trial.splat(len as i16))),
                1.0,
            );
            let shortfall = series.shortfall(&chunk.state);
            for (lane, trial) in chunk.trials(len) {
                let totals = &mut self.totals[trial];
                totals.rounds += series.record_length(tally, std::mem::take(&mut self.lengths[trial]), 1.0);
                series.record_totals(tally, *totals, shortfall[lane]);
            }
            chunk.state.close_step();
        }
    }

    #[inline(always)]
    fn play_step(&mut self, program: &Program, chunks: &mut [Chunk<V>]) -> Result<(), EngineError> {
        let (mut place, mut periods) = (0, 0);
        while let Some(&op) = program.ops.get(place) {
            let draw = DrawIndex { op: place as u32, repeat: periods };
            place += 1;
            match op {
                Op::Fight => self.fight(program, chunks, draw.op)?,
                Op::Solo(solo) => {
                    self.source.open(draw);
                    for group in chunks.chunks_mut(S::GROUP) {
                        self.solo(program, group, solo);
                    }
                }
                Op::BeginPeriod { exit } if !self.begin_period(program, chunks, periods)? => place = exit,
                Op::EndPeriod { begin } => (place, periods) = (begin, periods + 1),
                _ => {}
            }
            for chunk in &mut *chunks {
                match op {
                    Op::Update(update) => chunk.state.update(program, update),
                    Op::AddFoes { distance } => {
                        let fresh = &mut |profile: &_, place| self.source.evaluator().fresh(profile, place);
                        chunk.state.add(&program.profiles[program.heroes..], distance, fresh);
                    }
                    Op::RemoveFoes => {
                        let shortfall = chunk.state.foes_shortfall(program);
                        for (lane, trial) in chunk.trials(usize::MAX) {
                            self.lengths[trial] = chunk.state.round.lane(lane) as u32;
                            let dealt = &mut self.totals[trial].dealt;
                            *dealt = dealt.saturating_add(shortfall[lane]);
                        }
                        chunk.state.remove_foes(program);
                    }
                    Op::Solo(_) | Op::Fight | Op::BeginPeriod { .. } | Op::EndPeriod { .. } => break,
                }
            }
        }
        Ok(())
    }

    /// Counts another period for those who need it, and says whether there are any.
    #[inline(always)]
    fn begin_period(
        &mut self,
        program: &Program,
        chunks: &[Chunk<V>],
        played: u32,
    ) -> Result<bool, EngineError> {
        self.day.progress.check()?;
        let mut is_needed = false;
        for chunk in chunks.iter().filter(|_| program.round_limit.stops_after(played) != Stopped::All) {
            for lane in each_lane(V::bits(chunk.state.resting(program))) {
                self.lengths[chunk.trial.lane(lane) as usize] += 1;
                is_needed = true;
            }
        }
        if is_needed && played == MAX_ROUNDS_PLAYED { Err(EngineError::TooLong) } else { Ok(is_needed) }
    }

    #[inline(always)]
    fn solo(&mut self, program: &Program, group: &mut [Chunk<V>], solo: Solo) {
        let mut is_played = false;
        for chunk in &*group {
            is_played |= V::any(chunk.state.concerned(program, solo));
        }
        if !is_played {
            return;
        }
        self.calls.clear();
        self.picks.clear();
        for chunk in &*group {
            self.picks.push(self.source.pick(chunk.trial, chunk.state.solo_options(solo)));
            self.calls.push(chunk.state.solo_call(program, solo));
        }
        self.source.roll(program, group, &self.calls);
        for (member, chunk) in group.iter_mut().enumerate() {
            let (lanes, change) = (V::bits(chunk.state.concerned(program, solo)), self.change(member, chunk));
            let mut healed = [chunk.trial.splat(0); 2];
            healed[usize::from(solo.slot >= program.heroes)] =
                chunk.state.apply_solo(program, solo, self.picks[member], &change.to_solo());
            self.account(program, (member, chunk), lanes, healed);
        }
    }
}

fn refill<T: Clone + Default>(values: &mut Vec<T>, len: usize) {
    values.clear();
    values.resize(len, T::default());
}

#[inline(never)]
fn close_ledger<V: Lanes>(ledger: &Ledger, chunk: &Chunk<V>, cells: &mut [u32], tally: &mut Tally) {
    for (lane, trial) in chunk.trials(cells.len() / ledger.cells) {
        let own = &mut cells[trial * ledger.cells..];
        ledger.close(&chunk.state, lane, |cell, amount| own[cell] += amount as u32);
        for entry in &ledger.entries {
            let sum = entry.cells.iter().fold(0, |sum: u32, &cell| sum.saturating_add(own[cell]));
            tally.series[entry.metric.series].add(sum, 1.0);
        }
    }
}
