//! Plays a block of trials side by side, one operation at a time.

use super::{
    chunk::{Chunk, compact},
    source::{DrawIndex, OutcomeSource},
};
use crate::engine::{
    EngineError,
    outcomes::stalemate::Stalemates,
    prepared::PreparedDay,
    results::{
        ledger::Ledger,
        record::{StepSeries, Totals},
        tally::Tally,
    },
    state::{
        call::Call,
        change::Packed,
        day_state::DayState,
        lane_facts::Request,
        lanes::{Lanes, MAX_LANES, each_lane},
        observation::{Observation, Vitals},
        program::{MAX_ROUNDS_PLAYED, Op, Program, Solo, Stopped},
    },
};
use std::ops::Range;

/// The most trials that are played side by side.
pub(crate) const BLOCK: u64 = 1 << 10;

/// A turn that takes more procedures than this will never end.
const MAX_TURN_LENGTH: u32 = 10_000;

/// A block of trials to play.
pub(crate) struct Trials {
    pub(crate) seed: u64,
    pub(crate) numbers: Range<u64>,
    /// For a pilot run: fights are cut short after this round.
    pub(crate) cut_after: Option<u32>,
}

/// What playing a block took.
#[derive(Default)]
pub(crate) struct Played {
    pub(crate) procedures: u64,
    pub(crate) fights_cut_short: u64,
}

/// What every chunk of a block shares.
struct Block<'a, S> {
    day: &'a PreparedDay<'a>,
    source: &'a mut S,
    cut_after: Option<u32>,
    /// By trial, spare lanes included.
    totals: Vec<Totals>,
    /// The same: the rounds or periods of the step in hand.
    lengths: Vec<u32>,
    /// The ledger's cells of each trial in turn.
    cells: Vec<u32>,
    /// By lane, the participants' vitals before the procedure in hand, if anyone is watching.
    vitals: Option<[[Vitals; 2]; MAX_LANES]>,
    stalemates: Stalemates,
    played: Played,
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
    let (len, mut chunks) = ((trials.numbers.end - trials.numbers.start) as usize, Vec::new());
    for first in (0..len as i16).step_by(V::WIDTH) {
        let (mut trial, mut going) = (like, like.splat(0));
        (first..).zip(trial.lanes_mut()).for_each(|(number, lane)| *lane = number);
        going.count(trial.less_than(like.splat(len as i16)));
        let state = DayState::new(going, &day.programs[0], &mut |profile, place| {
            source.evaluator().fresh(profile, place)
        });
        chunks.push(Chunk { state, trial });
    }
    let mut block = Block {
        day,
        cut_after: trials.cut_after,
        totals: vec![Totals::default(); chunks.len() * V::WIDTH],
        lengths: vec![0; chunks.len() * V::WIDTH],
        cells: vec![0; day.ledger.as_ref().map_or(0, |ledger| ledger.cells * len)],
        vitals: (day.ledger.is_some() || source.is_watching()).then(Default::default),
        source,
        stalemates: Stalemates::new(&day.programs[0]),
        played: Played::default(),
    };
    for program in &day.programs {
        block.source.begin(trials.seed, program.step, trials.numbers.clone());
        block.play_step(program, &mut chunks)?;
        let series = StepSeries::of(day.day, program.step);
        for chunk in &mut chunks {
            series.record_party(
                tally,
                &chunk.state,
                V::bits(chunk.trial.less_than(like.splat(len as i16))),
                1.0,
            );
            for (lane, trial) in chunk.trials(len) {
                let totals = &mut block.totals[trial];
                totals.rounds += series.record_length(tally, std::mem::take(&mut block.lengths[trial]), 1.0);
                series.record_totals(tally, *totals, series.shortfall(&chunk.state, lane));
            }
            chunk.state.close_step();
        }
    }
    if let Some(ledger) = &day.ledger {
        chunks.iter().for_each(|chunk| close_ledger(ledger, chunk, &mut block.cells, tally));
    }
    block.source.check().map(|()| block.played)
}

impl<S> Block<'_, S> {
    #[inline(always)]
    fn play_step<V: Lanes>(&mut self, program: &Program, chunks: &mut [Chunk<V>]) -> Result<(), EngineError>
    where
        S: OutcomeSource<V>,
    {
        let (mut place, mut periods) = (0, 0);
        while let Some(&op) = program.ops.get(place) {
            let draw = DrawIndex { op: place as u32, repeat: periods };
            place += 1;
            match op {
                Op::Fight => self.fight(program, chunks, draw.op)?,
                Op::BeginPeriod { exit } if !self.begin_period(program, chunks, periods)? => place = exit,
                Op::EndPeriod { begin } => (place, periods) = (begin, periods + 1),
                _ => {}
            }
            for chunk in &mut *chunks {
                match op {
                    Op::Update(update) => chunk.state.update(program, update),
                    Op::Solo(solo) => self.solo(program, chunk, solo, draw),
                    Op::AddFoes { distance } => {
                        let fresh = &mut |profile: &_, place| self.source.evaluator().fresh(profile, place);
                        chunk.state.add(&program.profiles[program.heroes..], distance, fresh);
                    }
                    Op::RemoveFoes => {
                        for (lane, trial) in chunk.trials(usize::MAX) {
                            self.lengths[trial] = chunk.state.round.lanes()[lane] as u32;
                            let dealt = &mut self.totals[trial].dealt;
                            *dealt = dealt.saturating_add(chunk.state.foes_shortfall(program, lane));
                        }
                        chunk.state.remove_foes(program);
                    }
                    Op::Fight | Op::BeginPeriod { .. } | Op::EndPeriod { .. } => break,
                }
            }
        }
        Ok(())
    }

    /// Counts another period for those who need it, and says whether there are any.
    #[inline(always)]
    fn begin_period<V: Lanes>(
        &mut self,
        program: &Program,
        chunks: &[Chunk<V>],
        played: u32,
    ) -> Result<bool, EngineError> {
        self.day.progress.check()?;
        let mut is_needed = false;
        for chunk in chunks.iter().filter(|_| program.round_limit.stops_after(played) != Stopped::All) {
            for lane in each_lane(V::bits(chunk.state.resting(program))) {
                self.lengths[chunk.trial.lanes()[lane] as usize] += 1;
                is_needed = true;
            }
        }
        if is_needed && played == MAX_ROUNDS_PLAYED { Err(EngineError::TooLong) } else { Ok(is_needed) }
    }

    #[inline(always)]
    fn solo<V: Lanes>(&mut self, program: &Program, chunk: &mut Chunk<V>, solo: Solo, draw: DrawIndex)
    where
        S: OutcomeSource<V>,
    {
        let lanes = V::bits(chunk.state.concerned(program, solo));
        if lanes == 0 {
            return;
        }
        let pick = self.source.pick(chunk.trial, draw, chunk.state.solo_options(solo));
        let call = chunk.state.solo_call(program, solo);
        let change = self.roll(&Request { program, state: &chunk.state, call: &call }, lanes);
        let mut healed = [pick.splat(0); 2];
        healed[usize::from(solo.slot >= program.heroes)] =
            chunk.state.apply_solo(program, solo, pick, &change.to_solo());
        self.account(program, chunk, lanes, (&call, &change), healed);
    }

    /// Plays every fight to its end.
    #[inline(always)]
    fn fight<V: Lanes>(
        &mut self,
        program: &Program,
        mut chunks: &mut [Chunk<V>],
        op: u32,
    ) -> Result<(), EngineError>
    where
        S: OutcomeSource<V>,
    {
        // A chunk plays several actions in a row, while it is in the cache.
        let burst = (program.profiles.len() as u32 / 2).max(2);
        let first_stop = program.round_limit.first_stop().min(self.cut_after.unwrap_or(u32::MAX)) as i16;
        let (mut played, mut turns_seen) = (0, Vec::new());
        while !chunks.is_empty() {
            self.day.progress.check()?;
            self.source.check()?;
            for chunk in &mut *chunks {
                for repeat in played..played + burst {
                    let new_round = self.act(program, chunk, DrawIndex { op, repeat });
                    let may_stop =
                        V::bits(new_round & !chunk.state.round.less_than(chunk.trial.splat(first_stop)));
                    chunk.state.round.count(new_round);
                    if may_stop != 0 {
                        self.stop_fights(program, &mut chunk.state, may_stop)?;
                    }
                }
            }
            played += burst;
            let live = compact(chunks, program.heroes);
            chunks = &mut chunks[..live];
            if played % MAX_TURN_LENGTH < burst {
                check_turns_pass(chunks, &mut turns_seen)?;
            }
        }
        Ok(())
    }

    /// Plays one action in each lane that is fighting, and says in which a new round is due.
    #[inline(always)]
    fn act<V: Lanes>(&mut self, program: &Program, chunk: &mut Chunk<V>, draw: DrawIndex) -> V::Mask
    where
        S: OutcomeSource<V>,
    {
        let (state, fighting) = (&chunk.state, chunk.state.fighting());
        let lanes = V::bits(fighting);
        if lanes == 0 {
            return fighting;
        }
        let actor = state.actor(program);
        let call = state.action_call(program, &actor, self.source.pick(chunk.trial, draw, actor.options));
        let change = self.roll(&Request { program, state, call: &call }, lanes);
        let after_round = &mut |profile: &_, status| self.source.evaluator().after_round(profile, status);
        let applied = chunk.state.apply_action(program, &call, &change.to_action(), after_round);
        self.account(program, chunk, lanes, (&call, &change), applied.healed);
        applied.new_round
    }

    /// Calls a draw in those of these lanes whose next round is not to be played.
    #[cold]
    fn stop_fights<V: Lanes>(
        &mut self,
        program: &Program,
        state: &mut DayState<V>,
        lanes: u32,
    ) -> Result<(), EngineError>
    where
        S: OutcomeSource<V>,
    {
        for lane in each_lane(lanes) {
            let rounds = state.round.lanes()[lane] as u32 - 1;
            let is_stopped = match program.round_limit.stops_after(rounds) {
                Stopped::None => false,
                Stopped::Stalemates => {
                    self.stalemates.includes(program, &state.lane(lane), self.source.evaluator())
                }
                Stopped::All => true,
            };
            if !is_stopped && rounds == MAX_ROUNDS_PLAYED {
                return Err(EngineError::TooLong);
            }
            if is_stopped || self.cut_after == Some(rounds) {
                self.played.fights_cut_short += u64::from(!is_stopped);
                state.round.lanes_mut()[lane] -= 1;
                state.call_draw(lane);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn roll<V: Lanes>(&mut self, request: &Request<'_, V>, lanes: u32) -> Packed<V>
    where
        S: OutcomeSource<V>,
    {
        if let Some(vitals) = &mut self.vitals {
            each_lane(lanes).for_each(|lane| vitals[lane] = request.state.vitals(request.call, lane));
        }
        self.source.roll(request)
    }

    /// Counts a procedure that has been applied.
    #[inline(always)]
    fn account<V: Lanes>(
        &mut self,
        program: &Program,
        chunk: &Chunk<V>,
        lanes: u32,
        played: (&Call<V>, &Packed<V>),
        healed: [V; 2],
    ) where
        S: OutcomeSource<V>,
    {
        self.played.procedures += u64::from(lanes.count_ones());
        for lane in each_lane(V::bits(!(healed[0] | healed[1]).is(0))) {
            self.totals[chunk.trial.lanes()[lane] as usize]
                .add_healed([0, 1].map(|side| healed[side].lanes()[lane] as u32));
        }
        if self.vitals.is_some() {
            self.watch(program, chunk, lanes, played);
        }
    }

    /// Tells the narrator and the ledger what a procedure did.
    #[inline(never)]
    fn watch<V: Lanes>(
        &mut self,
        program: &Program,
        chunk: &Chunk<V>,
        lanes: u32,
        (call, change): (&Call<V>, &Packed<V>),
    ) where
        S: OutcomeSource<V>,
    {
        let Some(before) = &self.vitals else { return };
        for lane in each_lane(lanes) {
            let vitals = [before[lane], chunk.state.vitals(call, lane)];
            if let Some(ledger) = &self.day.ledger {
                let own = &mut self.cells[chunk.trial.lanes()[lane] as usize * ledger.cells..];
                let observation =
                    Observation::new(program, (call, change, lane), vitals, self.source.notes(lane));
                ledger.post(&observation, |cell, amount| own[cell] = own[cell].saturating_add_signed(amount));
            }
            if self.source.is_watching() {
                let notes = self.source.notes(lane).clone();
                self.source
                    .observe(&Observation::new(program, (call, change, lane), vitals, &notes), &chunk.state);
            }
        }
    }
}

/// Fails if any fight is at the turn that it was at when this was last called.
#[cold]
fn check_turns_pass<V: Lanes>(chunks: &[Chunk<V>], seen: &mut Vec<[i16; 2]>) -> Result<(), EngineError> {
    seen.resize(BLOCK as usize, [0; 2]);
    for Chunk { state, trial } in chunks {
        for lane in (0..V::WIDTH).filter(|&lane| state.turn.lanes()[lane] >= 0) {
            let turn = [state.round.lanes()[lane], state.turn.lanes()[lane]];
            if std::mem::replace(&mut seen[trial.lanes()[lane] as usize], turn) == turn {
                return Err(EngineError::EndlessTurn);
            }
        }
    }
    Ok(())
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
