//! One number for each of several trials, so that the same code plays one trial or a vector of them.

use fearless_simd::{i16x32, mask16x32, prelude::*, u8x64};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The most lanes of any implementation.
pub(crate) const MAX_LANES: usize = 32;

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
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// A bit for each lane, the first lane lowest.
    fn bits(mask: Self::Mask) -> u32;
    fn lanes(&self) -> &[i16];
    fn lanes_mut(&mut self) -> &mut [i16];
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

    #[inline(always)]
    fn count(&mut self, mask: Self::Mask) {
        self.set(mask, *self + 1);
    }

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        Self::bits(mask) != 0
    }
}

/// The lanes whose bits are set, in ascending order.
#[inline(always)]
pub(crate) fn each_lane(mut bits: u32) -> impl Iterator<Item = usize> {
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
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        if mask { yes } else { no }
    }
    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }
    #[inline(always)]
    fn lanes(&self) -> &[i16] {
        std::slice::from_ref(self)
    }
    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [i16] {
        std::slice::from_mut(self)
    }
    #[inline(always)]
    fn plan_swap(self, _: impl Iterator<Item = (usize, usize)>) {}
    #[inline(always)]
    fn swap((): &(), first: &mut Self, second: &mut Self) {
        std::mem::swap(first, second);
    }
}

impl<S: Simd> Lanes for i16x32<S> {
    const WIDTH: usize = MAX_LANES;
    type Mask = mask16x32<S>;
    /// For each side, the lanes that it gives up and the bytes of the other that take their place.
    type Swap = [(mask16x32<S>, u8x64<S>); 2];

    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        <Self as SimdBase<S>>::splat(self.simd, value)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> mask16x32<S> {
        self.simd_eq(other)
    }
    #[inline(always)]
    fn less_than(self, other: Self) -> mask16x32<S> {
        self.simd_lt(other)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        SimdBase::min(self, other)
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        SimdBase::max(self, other)
    }
    #[inline(always)]
    fn select(mask: mask16x32<S>, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }
    #[inline(always)]
    fn bits(mask: mask16x32<S>) -> u32 {
        mask.to_bitmask() as u32
    }
    #[inline(always)]
    fn lanes(&self) -> &[i16] {
        self.as_slice()
    }
    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [i16] {
        self.as_mut_slice()
    }
    #[inline(always)]
    fn plan_swap(self, pairs: impl Iterator<Item = (usize, usize)>) -> Self::Swap {
        let bytes_of = |lane: usize| i16::from_ne_bytes([2 * lane as u8, 2 * lane as u8 + 1]);
        let (mut first, mut second) = (Lanes::splat(self, -1), Lanes::splat(self, -1));
        for (own, other) in pairs {
            (first[own], second[other]) = (bytes_of(other), bytes_of(own));
        }
        [(!first.is(-1), first.bitcast()), (!second.is(-1), second.bitcast())]
    }
    #[inline(always)]
    fn swap(&[own, other]: &Self::Swap, first: &mut Self, second: &mut Self) {
        let (taken, given) = (second.swizzle_dyn(own.1), first.swizzle_dyn(other.1));
        first.set(own.0, taken);
        second.set(other.0, given);
    }
}
