//! Who stands in a fight and where, as sets of bits, so that turns and targets are found without looking at everyone.

use super::{
    day_state::{DayState, NONE, Slot},
    lanes::Lanes,
    program::Program,
    status::{PLACE, PLACE_SHIFT, TRIED},
};
use smallvec::SmallVec;

/// The bits in each word of a set.
pub(super) const BITS: usize = 16;

/// It follows from the slots, and means something only during a fight.
#[derive(Clone, Debug)]
pub(crate) struct Standing<V> {
    /// Every flag that anyone has, and perhaps some that they had earlier.
    pub(super) any_flags: V,
    pub(super) words: SmallVec<[Sets<V>; 1]>,
}

/// One word of each set. All but the first have a bit for each slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sets<V> {
    standing_ranks: V,
    pub(super) standing: V,
    /// Those who have a place in the turn order.
    ranked: V,
    pub(super) tried: V,
    /// The low and the high bit of each one's place.
    place: [V; 2],
}

/// The bit of a slot or a rank in one word of a set. [`NONE`] has none.
#[inline(always)]
pub(super) fn bit_in<V: Lanes>(word: usize, member: V) -> V {
    member.bit().only((member & !15).is((word * BITS) as i16))
}

/// Each bit of the place in these flags, across a whole word.
#[inline(always)]
fn place_bits<V: Lanes>(flags: V) -> [V; 2] {
    let ones = flags.splat(-1);
    [ones.only(flags.has(1 << PLACE_SHIFT)), ones.only(flags.has(2 << PLACE_SHIFT))]
}

impl<V: Lanes> Sets<V> {
    #[inline(always)]
    fn empty(zero: V) -> Self {
        Self { standing_ranks: zero, standing: zero, ranked: zero, tried: zero, place: [zero; 2] }
    }

    /// All the sets of slots, for one word of them.
    #[inline(always)]
    pub(super) fn of(slots: &[Slot<V>], word: usize) -> Self {
        let zero = slots[0].hp.splat(0);
        let (mut sets, mut bit) = (Self::empty(zero), zero + 1);
        for Slot { status, rank, .. } in &slots[word * BITS..slots.len().min((word + 1) * BITS)] {
            sets.standing = sets.standing | bit.only(status.standing());
            sets.ranked = sets.ranked | bit.only(!rank.is(NONE));
            if V::any(status.flags.has(TRIED | PLACE)) {
                sets.tried = sets.tried | bit.only(status.flags.has(TRIED));
                sets.set_place(bit, status.flags);
            }
            bit = bit.doubled();
        }
        sets
    }

    #[inline(always)]
    pub(super) fn set_place(&mut self, bit: V, flags: V) {
        let [low, high] = place_bits(flags);
        self.place =
            [self.place[0] ^ ((self.place[0] ^ low) & bit), self.place[1] ^ ((self.place[1] ^ high) & bit)];
    }

    /// Those who are out of this fight, or have yet to join it.
    #[inline(always)]
    pub(super) fn fallen(&self) -> V {
        self.ranked.without(self.standing)
    }

    /// The low and the high bit of each one's distance from the place in these flags.
    #[inline(always)]
    pub(super) fn distance(&self, flags: V) -> [V; 2] {
        let ([here_low, here_high], [low, high]) = (place_bits(flags), self.place);
        // Of the places whose high bits differ, only 1 and 2 are neighbours.
        [here_low ^ low, (here_high ^ high).without((here_low ^ here_high) & (low ^ high))]
    }
}

impl<V: Lanes> Standing<V> {
    #[inline(always)]
    pub(super) fn nobody(like: V) -> Self {
        Self { any_flags: like.splat(0), words: SmallVec::new() }
    }

    /// Quicker than `clone`, which takes the words one by one.
    #[inline(always)]
    pub(super) fn copy(&self) -> Self {
        let words =
            if let [only] = self.words[..] { [only].into() } else { SmallVec::from_slice(&self.words) };
        Self { any_flags: self.any_flags, words }
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, plan: &V::Swap, other: &mut Self) {
        V::swap(plan, &mut self.any_flags, &mut other.any_flags);
        for (own, other) in self.words.iter_mut().zip(&mut other.words) {
            V::swap(plan, &mut own.standing_ranks, &mut other.standing_ranks);
            V::swap(plan, &mut own.standing, &mut other.standing);
            V::swap(plan, &mut own.ranked, &mut other.ranked);
            V::swap(plan, &mut own.tried, &mut other.tried);
            V::swap(plan, &mut own.place[0], &mut other.place[0]);
            V::swap(plan, &mut own.place[1], &mut other.place[1]);
        }
    }
}

impl<V: Lanes> DayState<V> {
    /// Works out who stands, from the slots.
    #[inline(always)]
    pub(crate) fn list_standing(&mut self) {
        let mut any_flags = self.turn.splat(0);
        self.standing.words.clear();
        for word in 0..self.slots.len().div_ceil(BITS) {
            let mut sets = Sets::of(&self.slots, word);
            for Slot { status, rank, .. } in &self.slots {
                sets.standing_ranks = sets.standing_ranks | bit_in(word, *rank).only(status.standing());
                any_flags = any_flags | status.flags;
            }
            self.standing.words.push(sets);
        }
        self.standing.any_flags = any_flags;
    }

    /// Notes that the combatant in a slot has fallen or got up.
    #[inline(always)]
    pub(super) fn toggle_standing(&mut self, lanes: V::Mask, slot: V, rank: V) {
        for (word, sets) in self.standing.words.iter_mut().enumerate() {
            sets.standing = sets.standing ^ bit_in(word, slot).only(lanes);
            sets.standing_ranks = sets.standing_ranks ^ bit_in(word, rank).only(lanes);
        }
    }

    /// By side, whether nobody of it stands.
    #[inline(always)]
    pub(super) fn beaten(&self, program: &Program) -> [V::Mask; 2] {
        let [mut heroes, mut foes] = [self.turn.splat(0); 2];
        for (sets, &own) in self.standing.words.iter().zip(&program.hero_bits) {
            (heroes, foes) = (heroes | (sets.standing & own), foes | (sets.standing & !own));
        }
        [heroes.is(0), foes.is(0)]
    }

    /// The first rank from this one on whose holder stands, and whether that is in the next round.
    #[inline(always)]
    pub(super) fn next_rank(&self, from: V) -> (V, V::Mask) {
        let (now, wraps) = self.first_rank(from);
        if V::any(wraps) {
            (V::select(wraps, self.first_rank(from.splat(0)).0, now), wraps)
        } else {
            (now, wraps)
        }
    }

    /// The same within this round, and whether there is none.
    #[inline(always)]
    fn first_rank(&self, from: V) -> (V, V::Mask) {
        let (zero, ones) = (from.splat(0), from.splat(-1));
        let (from_word, from_bit) = (from & !15, from.bit().wrapping_add(ones) ^ ones);
        // The earliest word that has any, and where it begins.
        let (mut found, mut found_first, mut first) = (zero, zero, zero);
        for sets in &self.standing.words {
            let to_come = V::select(from_word.equals(first), from_bit, ones.only(from_word.less_than(first)));
            found_first.set(found.is(0), first);
            found.set(found.is(0), sets.standing_ranks & to_come);
            first = first + BITS as i16;
        }
        (found_first + found.trailing_zeros(), found.is(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bits_of_a_distance_are_the_difference_of_two_places() {
        let mut sets = Sets::empty(0);
        (0..4).for_each(|place: i16| sets.set_place(1 << place, place << PLACE_SHIFT));
        for (here, there) in (0..16).map(|pair: i16| (pair / 4, pair % 4)) {
            let [low, high] = sets.distance(here << PLACE_SHIFT).map(|bits| bits >> there & 1);
            assert_eq!(low + 2 * high, (here - there).abs(), "from {here} to {there}");
        }
    }
}
