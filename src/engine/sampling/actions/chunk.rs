//! As many trials as a vector has lanes, and how to keep those that are still fighting together.

use crate::engine::state::{
    day_state::DayState,
    lanes::{Lanes, each_lane},
};

#[derive(Clone)]
pub(crate) struct Chunk<V> {
    pub(super) state: DayState<V>,
    /// Each lane's place in its block. Spare lanes are past the block's end.
    pub(super) trial: V,
}

impl<V: Lanes> Chunk<V> {
    /// Each lane and its trial, less the spare ones.
    #[inline(always)]
    pub(super) fn trials(&self, len: usize) -> impl Iterator<Item = (usize, usize)> {
        let trials = self.trial.to_array().into_iter().take(V::WIDTH);
        trials.map(|trial| trial as usize).enumerate().filter(move |&(_, trial)| trial < len)
    }

    #[inline(always)]
    fn fighting(&self) -> u64 {
        V::bits(self.state.fighting())
    }

    #[inline(always)]
    fn ended(&self) -> u64 {
        V::bits(!self.state.fighting()) & (u64::MAX >> (64 - V::WIDTH))
    }

    /// Swaps as many of its ended trials as it can for the other's that are still fighting.
    #[inline(always)]
    fn swap(&mut self, other: &mut Self, heroes: usize) {
        let plan = self.trial.plan_swap(each_lane(self.ended()).zip(each_lane(other.fighting())));
        V::swap(&plan, &mut self.trial, &mut other.trial);
        self.state.swap(&plan, &mut other.state, heroes);
    }
}

/// Moves the fights that go on to the first chunks, and returns how many chunks have any.
#[inline(always)]
pub(super) fn compact<V: Lanes>(chunks: &mut [Chunk<V>], heroes: usize) -> usize {
    // A swap costs more than carrying a few idle lanes.
    let tolerated = V::WIDTH as u32 / 12;
    let (mut first, mut live) = (0, chunks.len());
    while let Some((last, earlier)) = chunks[first..live].split_last_mut() {
        match earlier.first_mut() {
            _ if last.fighting() == 0 => live -= 1,
            Some(chunk) if chunk.ended().count_ones() > tolerated => chunk.swap(last, heroes),
            _ => first += 1,
        }
    }
    live
}
