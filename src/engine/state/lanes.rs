//! One number for each of several trials, so that the same code plays one trial or a vector of them.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The most lanes of any implementation.
pub(crate) const MAX_LANES: usize = 64;

pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<i16, Output = Self>
    + Sub<i16, Output = Self>
    + BitAnd<i16, Output = Self>
    + BitOr<i16, Output = Self>
{
    const WIDTH: usize;
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + Not<Output = Self::Mask>;
    /// A plan for two vectors to swap some lanes.
    type Swap;

    /// `value` in every lane. It takes `self` as proof that the processor has the instructions.
    fn splat(self, value: i16) -> Self;
    fn equals(self, other: Self) -> Self::Mask;
    fn less_than(self, other: Self) -> Self::Mask;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The bit whose place is its own lowest four bits.
    fn bit(self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// A bit for each lane, the first lane lowest.
    fn bits(mask: Self::Mask) -> u64;
    /// The reverse of [`Self::bits`].
    fn mask(self, bits: u64) -> Self::Mask;
    fn lane(&self, lane: usize) -> i16;
    fn lane_mut(&mut self, lane: usize) -> &mut i16;
    /// Its lanes, and then zeros.
    fn to_array(self) -> [i16; MAX_LANES];
    fn with_lanes(self, lanes: &[i16; MAX_LANES]) -> Self;
    /// Takes at least one pair of (lane of the first vector, lane of the second).
    fn plan_swap(self, pairs: impl Iterator<Item = (usize, usize)>) -> Self::Swap;
    fn swap(plan: &Self::Swap, first: &mut Self, second: &mut Self);

    #[inline(always)]
    fn is(self, value: i16) -> Self::Mask {
        self.equals(Lanes::splat(self, value))
    }

    #[inline(always)]
    fn has(self, flag: i16) -> Self::Mask {
        !(self & flag).is(0)
    }

    #[inline(always)]
    fn set(&mut self, mask: Self::Mask, value: Self) {
        *self = Self::select(mask, value, *self);
    }

    /// Itself in these lanes, and 0 in the others.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, self.splat(0))
    }

    /// Its bits, less those of the other.
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ self.splat(-1))
    }

    #[inline(always)]
    fn count(&mut self, mask: Self::Mask) {
        self.set(mask, *self + 1);
    }

    #[inline(always)]
    fn doubled(self) -> Self {
        self.wrapping_add(self)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & self.wrapping_add(self.splat(-1))
    }

    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        (self.wrapping_add(self.splat(-1)) & (self ^ self.splat(-1))).count_ones()
    }

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        Self::bits(mask) != 0
    }
}

/// The lanes whose bits are set, in ascending order.
#[inline(always)]
pub(crate) fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % MAX_LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

impl Lanes for i16 {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Swap = ();

    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        value
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn less_than(self, other: Self) -> bool {
        self < other
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }
    #[inline(always)]
    fn bit(self) -> Self {
        1 << (self & 15)
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        self.count_ones() as Self
    }
    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        self.trailing_zeros() as Self
    }
    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }
    #[inline(always)]
    fn bits(mask: bool) -> u64 {
        mask.into()
    }
    #[inline(always)]
    fn mask(self, bits: u64) -> bool {
        bits != 0
    }
    #[inline(always)]
    fn lane(&self, _: usize) -> i16 {
        *self
    }
    #[inline(always)]
    fn lane_mut(&mut self, _: usize) -> &mut i16 {
        self
    }
    #[inline(always)]
    fn to_array(self) -> [i16; MAX_LANES] {
        let mut lanes = [0; MAX_LANES];
        lanes[0] = self;
        lanes
    }
    #[inline(always)]
    fn with_lanes(self, lanes: &[i16; MAX_LANES]) -> Self {
        lanes[0]
    }
    #[inline(always)]
    fn plan_swap(self, _: impl Iterator<Item = (usize, usize)>) {}
    #[inline(always)]
    fn swap((): &(), first: &mut Self, second: &mut Self) {
        std::mem::swap(first, second);
    }
}
