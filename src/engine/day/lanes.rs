//! One number for each of several trials, so that the same code plays one trial or a vector of them.

use fearless_simd::{i16x32, mask16x32, prelude::*};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

/// The most lanes of any implementation.
pub(crate) const WIDEST: usize = 32;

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

    /// `value` in every lane. It takes `self` as proof that the processor has the instructions.
    fn all(self, value: i16) -> Self;
    fn equals(self, other: Self) -> Self::Mask;
    fn below(self, other: Self) -> Self::Mask;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    fn choose(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// A bit for each lane, the first lane lowest.
    fn bits(mask: Self::Mask) -> u32;
    fn lanes(&self) -> &[i16];
    fn lanes_mut(&mut self) -> &mut [i16];

    #[inline(always)]
    fn is(self, value: i16) -> Self::Mask {
        self.equals(self.all(value))
    }

    #[inline(always)]
    fn has(self, flag: i16) -> Self::Mask {
        !(self & flag).is(0)
    }

    #[inline(always)]
    fn set(&mut self, mask: Self::Mask, value: Self) {
        *self = Self::choose(mask, value, *self);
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
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % WIDEST);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

impl Lanes for i16 {
    const WIDTH: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn all(self, value: i16) -> Self {
        value
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self < other
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Ord::min(self, other)
    }
    #[inline(always)]
    fn most(self, other: Self) -> Self {
        Ord::max(self, other)
    }
    #[inline(always)]
    fn choose(mask: bool, yes: Self, no: Self) -> Self {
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
}

impl<S: Simd> Lanes for i16x32<S> {
    const WIDTH: usize = WIDEST;
    type Mask = mask16x32<S>;

    #[inline(always)]
    fn all(self, value: i16) -> Self {
        Self::splat(self.simd, value)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> mask16x32<S> {
        self.simd_eq(other)
    }
    #[inline(always)]
    fn below(self, other: Self) -> mask16x32<S> {
        self.simd_lt(other)
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn most(self, other: Self) -> Self {
        self.max(other)
    }
    #[inline(always)]
    fn choose(mask: mask16x32<S>, yes: Self, no: Self) -> Self {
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
}
