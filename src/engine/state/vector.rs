//! As many lanes as two of the processor's widest vectors have. One alone would leave it waiting for each result.

use super::lanes::{Lanes, MAX_LANES};
use fearless_simd::{prelude::*, u8x16};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

#[derive(Clone, Copy)]
pub(crate) struct Vector<S: Simd>(pub(crate) [S::i16s; 2]);

#[derive(Clone, Copy)]
pub(crate) struct Mask<S: Simd>([S::mask16s; 2]);

/// An expression for each half.
macro_rules! halves {
    ($half:ident => $each:expr) => {
        [
            {
                let $half = 0;
                $each
            },
            {
                let $half = 1;
                $each
            },
        ]
    };
}

macro_rules! operators {
    ($of:ident: $($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for $of<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(halves!(half => self.0[half].$method(other.0[half])))
            }
        }
    )*};
    ($of:ident with numbers: $($name:ident $method:ident),*) => {$(
        operators!($of: $name $method);

        impl<S: Simd> $name<i16> for $of<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: i16) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators!(Vector with numbers: Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor);
operators!(Mask: BitAnd bitand, BitOr bitor);

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(halves!(half => !self.0[half]))
    }
}

impl<S: Simd> Vector<S> {
    pub(crate) const HALF: usize = S::i16s::LEN;

    #[inline(always)]
    pub(crate) fn zero(simd: S) -> Self {
        Self([S::i16s::splat(simd, 0); 2])
    }

    /// The lanes of this vector whose bytes are named in `plan`, which has -1 elsewhere, or else those of `own`.
    #[inline(always)]
    fn moved(self, plan: Self, own: Self) -> Self {
        let moved = halves!(half => self.0[0].concat_swizzle_dyn(self.0[1], plan.0[half].to_bytes()));
        Self::select(plan.is(-1), own, Self(moved))
    }

    /// Turns a record of `N` words for each lane into a vector for each word. `N` is a power of two.
    #[inline(always)]
    pub(crate) fn columns<const N: usize>(self, records: &[[i16; N]]) -> [Self; N] {
        let mut columns = [self; N];
        for (half, records) in records[..Self::WIDTH].chunks_exact(Self::HALF).enumerate() {
            let mut parts = [self.0[0]; N];
            for (part, words) in parts.iter_mut().zip(records.as_flattened().chunks_exact(Self::HALF)) {
                *part = S::i16s::from_slice(part.token(), words);
            }
            for _ in 0..N.ilog2() {
                let last = parts;
                for pair in 0..N / 2 {
                    (parts[pair], parts[N / 2 + pair]) = last[2 * pair].deinterleave(last[2 * pair + 1]);
                }
            }
            for word in 0..N {
                columns[word].0[half] = parts[word];
            }
        }
        columns
    }

    /// The reverse of [`Self::columns`], for four words.
    #[inline(always)]
    pub(crate) fn store_records([a, b, c, d]: [Self; 4], records: &mut [[i16; 4]]) {
        for (half, records) in records[..Self::WIDTH].chunks_exact_mut(Self::HALF).enumerate() {
            let (even, odd) = (a.0[half].interleave(c.0[half]), b.0[half].interleave(d.0[half]));
            let ((first, second), (third, fourth)) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
            let parts = [first, second, third, fourth];
            for (part, words) in parts.iter().zip(records.as_flattened_mut().chunks_exact_mut(Self::HALF)) {
                part.store_slice(words);
            }
        }
    }
}

impl<S: Simd> Lanes for Vector<S> {
    const WIDTH: usize = 2 * Self::HALF;
    type Mask = Mask<S>;
    /// For each side, the bytes of the other that take each lane's place.
    type Swap = [Self; 2];

    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        Self([S::i16s::splat(self.0[0].token(), value); 2])
    }
    #[inline(always)]
    fn equals(self, other: Self) -> Mask<S> {
        Mask(halves!(half => self.0[half].simd_eq(other.0[half])))
    }
    #[inline(always)]
    fn less_than(self, other: Self) -> Mask<S> {
        Mask(halves!(half => self.0[half].simd_lt(other.0[half])))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(halves!(half => self.0[half].min(other.0[half])))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(halves!(half => self.0[half].max(other.0[half])))
    }
    #[inline(always)]
    fn bit(self) -> Self {
        // Few processors can shift each word by its own amount, so each byte is looked up.
        let bits =
            u8x16::from_slice(self.0[0].token(), &[1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let (bits, places) = (S::u8s::block_splat(bits), self & 15);
        let places = Self(halves!(half => places.0[half] * 0x101)) ^ 0x800;
        Self(halves!(half => S::i16s::from_bytes(bits.swizzle_dyn_within_blocks(places.0[half].to_bytes()))))
    }
    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(halves!(half => self.0[half].count_ones()))
    }
    #[inline(always)]
    fn select(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self(halves!(half => mask.0[half].select(yes.0[half], no.0[half])))
    }
    #[inline(always)]
    fn bits(mask: Mask<S>) -> u64 {
        mask.0[0].to_bitmask() | mask.0[1].to_bitmask() << Self::HALF
    }
    #[inline(always)]
    fn mask(self, bits: u64) -> Mask<S> {
        Mask(halves!(half => S::mask16s::from_bitmask(self.0[0].token(), bits >> (half * Self::HALF))))
    }
    #[inline(always)]
    fn any(mask: Mask<S>) -> bool {
        (mask.0[0] | mask.0[1]).any_true()
    }
    #[inline(always)]
    fn lane(&self, lane: usize) -> i16 {
        self.0[lane / Self::HALF % 2][lane % Self::HALF]
    }
    #[inline(always)]
    fn lane_mut(&mut self, lane: usize) -> &mut i16 {
        &mut self.0[lane / Self::HALF % 2][lane % Self::HALF]
    }
    #[inline(always)]
    fn to_array(self) -> [i16; MAX_LANES] {
        let mut words = [0; MAX_LANES];
        let [(), ()] =
            halves!(half => self.0[half].store_slice(&mut words[half * Self::HALF..][..Self::HALF]));
        words
    }
    #[inline(always)]
    fn with_lanes(self, words: &[i16; MAX_LANES]) -> Self {
        Self(
            halves!(half => S::i16s::from_slice(self.0[0].token(), &words[half * Self::HALF..][..Self::HALF])),
        )
    }
    #[inline(always)]
    fn plan_swap(self, pairs: impl Iterator<Item = (usize, usize)>) -> Self::Swap {
        let bytes_of = |lane: usize| i16::from_ne_bytes([2 * lane as u8, 2 * lane as u8 + 1]);
        let (mut first, mut second) = ([-1; MAX_LANES], [-1; MAX_LANES]);
        for (own, other) in pairs {
            (first[own], second[other]) = (bytes_of(other), bytes_of(own));
        }
        [self.with_lanes(&first), self.with_lanes(&second)]
    }
    #[inline(always)]
    fn swap(&[own, other]: &Self::Swap, first: &mut Self, second: &mut Self) {
        (*first, *second) = (second.moved(own, *first), first.moved(other, *second));
    }
}
