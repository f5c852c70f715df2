//! Who stands in a fight, as sets of bits, so that turns and targets are found without looking at everyone.

use super::{
    day_state::{DayState, NONE},
    lanes::Lanes,
    program::Program,
};
use crate::engine::interface::day::{MAX_FIGHTING, Side};

/// The bits in each word of a set.
pub(super) const BITS: usize = 16;

/// It follows from the slots, and means something only during a fight.
#[derive(Clone, Debug)]
pub(crate) struct Standing<V> {
    words: [Word<V>; MAX_FIGHTING.div_ceil(BITS)],
    /// Every flag that anyone has, and perhaps some that they had earlier.
    pub(super) any_flags: V,
}

#[derive(Clone, Copy, Debug)]
struct Word<V> {
    by_slot: V,
    by_rank: V,
}

/// The bits of one word of a set of slots that are heroes'.
#[inline(always)]
pub(super) fn hero_bits(program: &Program, word: usize) -> i16 {
    ((1_u32 << program.heroes.saturating_sub(word * BITS).min(BITS)) - 1) as i16
}

impl<V: Lanes> Standing<V> {
    #[inline(always)]
    pub(super) fn nobody(like: V) -> Self {
        let zero = like.splat(0);
        Self { words: [Word { by_slot: zero, by_rank: zero }; _], any_flags: zero }
    }

    #[inline(always)]
    pub(super) fn slots(&self, word: usize) -> V {
        self.words[word].by_slot
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, plan: &V::Swap, other: &mut Self, words: usize) {
        V::swap(plan, &mut self.any_flags, &mut other.any_flags);
        for (own, other) in self.words[..words].iter_mut().zip(&mut other.words) {
            V::swap(plan, &mut own.by_slot, &mut other.by_slot);
            V::swap(plan, &mut own.by_rank, &mut other.by_rank);
        }
    }
}

impl<V: Lanes> DayState<V> {
    /// How many words a set of its slots takes.
    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        self.slots.len().div_ceil(BITS)
    }

    /// Works out who stands, from the slots.
    #[inline(always)]
    pub(crate) fn list_standing(&mut self) {
        let zero = self.turn.splat(0);
        let (words, mut any_flags) = (self.words(), zero);
        self.standing.words[..words].fill(Word { by_slot: zero, by_rank: zero });
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            any_flags = any_flags | slot.status.flags;
            self.toggle_standing(slot.status.standing(), zero.splat(index as i16), slot.rank);
        }
        self.standing.any_flags = any_flags;
    }

    /// Notes that the combatant in a slot has fallen or got up.
    #[inline(always)]
    pub(super) fn toggle_standing(&mut self, lanes: V::Mask, slot: V, rank: V) {
        let (zero, words) = (slot.splat(0), self.words());
        let (slot_bit, rank_bit) = (V::select(lanes, slot.bit(), zero), V::select(lanes, rank.bit(), zero));
        for (first, word) in (0..).step_by(BITS).zip(&mut self.standing.words[..words]) {
            word.by_slot.set((slot & !15).is(first), word.by_slot ^ slot_bit);
            word.by_rank.set((rank & !15).is(first), word.by_rank ^ rank_bit);
        }
    }

    /// By side, whether nobody of it stands.
    #[inline(always)]
    pub(super) fn beaten(&self, program: &Program) -> [V::Mask; 2] {
        let [mut heroes, mut foes] = [self.turn.splat(0); 2];
        for word in 0..self.words() {
            let (all, own) = (self.standing.slots(word), hero_bits(program, word));
            (heroes, foes) = (heroes | (all & own), foes | (all & !own));
        }
        [heroes.is(0), foes.is(0)]
    }

    /// How many of a side stand in one lane.
    #[inline(always)]
    pub(super) fn count_standing(&self, program: &Program, side: Side, lane: usize) -> i16 {
        if self.turn.lane(lane) == NONE {
            return self.slots.iter().enumerate().fold(0, |count, (index, slot)| {
                count + i16::from(program.slots_of(side).contains(&index) && !slot.is_out(lane))
            });
        }
        let flip = if side == Side::Heroes { 0 } else { -1 };
        let count =
            |word| (self.standing.slots(word).lane(lane) & (hero_bits(program, word) ^ flip)).count_ones();
        (0..self.words()).map(count).sum::<u32>() as i16
    }

    /// The first rank from this one on whose holder stands, and whether that is in the next round.
    #[inline(always)]
    pub(super) fn next_rank(&self, from: V) -> (V, V::Mask) {
        let (zero, ones) = (from.splat(0), from.splat(-1));
        let (from_word, from_bit) = (from & !15, from.bit().wrapping_add(ones) ^ ones);
        // For this round and the next: the earliest word that has any, and where it begins.
        let (mut now, mut now_first, mut then, mut then_first) = (zero, zero, zero, zero);
        for word in (0..self.words()).rev() {
            let (all, first) = (self.standing.words[word].by_rank, zero.splat((word * BITS) as i16));
            let to_come = V::select(
                from_word.equals(first),
                from_bit,
                V::select(from_word.less_than(first), ones, zero),
            );
            let (has_now, has_then) = (!(all & to_come).is(0), !all.is(0));
            now.set(has_now, all & to_come);
            now_first.set(has_now, first);
            then.set(has_then, all);
            then_first.set(has_then, first);
        }
        let wraps = now.is(0);
        (V::select(wraps, then_first, now_first) + V::select(wraps, then, now).trailing_zeros(), wraps)
    }
}
