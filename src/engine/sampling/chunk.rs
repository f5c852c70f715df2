//! As many trials as a vector has lanes, and how to keep those that are still fighting together.

use crate::engine::day::{
    field::Field,
    lanes::{Lanes, each_lane},
};

pub(super) struct Chunk<V> {
    pub(super) field: Field<V>,
    pub(super) round: V,
    /// Each lane's place in its block. Spare lanes are past the block's end.
    pub(super) trial: V,
}

impl<V: Lanes> Chunk<V> {
    /// Each lane and its trial, less the spare ones.
    #[inline(always)]
    pub(super) fn trials(&self, len: usize) -> impl Iterator<Item = (usize, usize)> {
        self.trial
            .lanes()
            .iter()
            .map(|&trial| trial as usize)
            .enumerate()
            .filter(move |&(_, trial)| trial < len)
    }

    #[inline(always)]
    fn fighting(&self) -> u32 {
        V::bits(self.field.fighting())
    }

    #[inline(always)]
    fn ended(&self) -> u32 {
        V::bits(!self.field.fighting())
    }

    /// Trades as many of its ended trials as it can for the other's that are still fighting.
    #[inline(always)]
    fn trade(&mut self, other: &mut Self) {
        let trade = self.trial.plan_trade(each_lane(self.ended()).zip(each_lane(other.fighting())));
        V::trade(&trade, &mut self.round, &mut other.round);
        V::trade(&trade, &mut self.trial, &mut other.trial);
        self.field.trade(&trade, &mut other.field);
    }
}

/// Moves the fights that go on to the first chunks, and returns how many chunks have any.
#[inline(always)]
pub(super) fn close_ranks<V: Lanes>(chunks: &mut [Chunk<V>]) -> usize {
    // A trade costs more than carrying a few idle lanes.
    let tolerated = V::WIDTH as u32 / 12;
    let (mut first, mut live) = (0, chunks.len());
    while let Some((last, earlier)) = chunks[first..live].split_last_mut() {
        match earlier.first_mut() {
            _ if last.fighting() == 0 => live -= 1,
            Some(chunk) if chunk.ended().count_ones() > tolerated => chunk.trade(last),
            _ => first += 1,
        }
    }
    live
}
