//! Plays the fights of a block to their ends.

use super::{
    block::{BLOCK, Block},
    chunk::{Chunk, compact},
    source::{DrawIndex, OutcomeSource},
};
use crate::engine::{
    EngineError,
    state::{
        day_state::DayState,
        lanes::{Lanes, each_lane},
        program::{MAX_ROUNDS_PLAYED, Program, Stopped},
    },
};

/// The slots of single trials that fit the fastest cache beside the tables.
const CACHED_SLOTS: usize = 2500;

/// A turn that takes more procedures than this will never end.
const MAX_TURN_LENGTH: u32 = 10_000;

impl<V: Lanes, S: OutcomeSource<V>> Block<'_, V, S> {
    /// Plays every fight to its end.
    #[inline(always)]
    pub(super) fn fight(
        &mut self,
        program: &Program,
        mut chunks: &mut [Chunk<V>],
        op: u32,
    ) -> Result<(), EngineError> {
        // A group plays several actions in a row, while it is in the cache.
        let group_len = (CACHED_SLOTS / (program.profiles.len() * V::WIDTH)).clamp(1, S::GROUP);
        let burst = (program.profiles.len() as u32 / 2).max(2);
        let first_stop = program.round_limit.first_stop().min(self.cut_after.unwrap_or(u32::MAX)) as i16;
        let (mut played, mut turns_seen) = (0, Vec::new());
        while !chunks.is_empty() {
            self.day.progress.check()?;
            self.source.check()?;
            for group in chunks.chunks_mut(group_len) {
                for repeat in played..played + burst {
                    self.act(program, group, DrawIndex { op, repeat }, first_stop)?;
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

    /// Plays one action in each lane that is fighting. No fight is stopped before the end of round `first_stop`.
    #[inline(always)]
    fn act(
        &mut self,
        program: &Program,
        group: &mut [Chunk<V>],
        draw: DrawIndex,
        first_stop: i16,
    ) -> Result<(), EngineError> {
        let mut is_fighting = false;
        for chunk in &*group {
            is_fighting |= V::any(chunk.state.fighting());
        }
        if !is_fighting {
            return Ok(());
        }
        self.source.open(draw);
        self.calls.clear();
        for Chunk { state, trial } in &*group {
            let actor = state.actor(program);
            self.calls.push(state.action_call(program, &actor, self.source.pick(*trial, actor.options)));
        }
        self.source.roll(program, group, &self.calls);
        for (member, chunk) in group.iter_mut().enumerate() {
            let (lanes, change) = (V::bits(chunk.state.fighting()), self.change(member, chunk));
            let after_round = &mut |profile: &_, status| self.source.evaluator().after_round(profile, status);
            let applied =
                chunk.state.apply_action(program, &self.calls[member], &change.to_action(), after_round);
            self.account(program, (member, chunk), lanes, applied.healed);
            let may_stop = applied.new_round & !chunk.state.round.less_than(chunk.trial.splat(first_stop));
            chunk.state.round.count(applied.new_round);
            if V::any(may_stop) {
                self.stop_fights(program, &mut chunk.state, V::bits(may_stop))?;
            }
        }
        Ok(())
    }

    /// Calls a draw in those of these lanes whose next round is not to be played.
    #[cold]
    fn stop_fights(
        &mut self,
        program: &Program,
        state: &mut DayState<V>,
        lanes: u64,
    ) -> Result<(), EngineError> {
        for lane in each_lane(lanes) {
            let rounds = state.round.lane(lane) as u32 - 1;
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
                *state.round.lane_mut(lane) -= 1;
                state.call_draw(lane);
            }
        }
        Ok(())
    }
}

/// Fails if any fight is at the turn that it was at when this was last called.
#[cold]
fn check_turns_pass<V: Lanes>(chunks: &[Chunk<V>], seen: &mut Vec<[i16; 2]>) -> Result<(), EngineError> {
    seen.resize(BLOCK as usize, [0; 2]);
    for Chunk { state, trial } in chunks {
        for lane in (0..V::WIDTH).filter(|&lane| state.turn.lane(lane) >= 0) {
            let turn = [state.round.lane(lane), state.turn.lane(lane)];
            if std::mem::replace(&mut seen[trial.lane(lane) as usize], turn) == turn {
                return Err(EngineError::EndlessTurn);
            }
        }
    }
    Ok(())
}
