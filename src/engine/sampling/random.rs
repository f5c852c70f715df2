//! Random numbers that depend on the seed and the trial alone. PCG gives every stream, and the key of every block.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A PCG stream. Only its raw words are used, whose values `rand_pcg` keeps stable between releases.
#[derive(Clone, Debug)]
pub(crate) struct Stream(Pcg64Mcg);

/// The SplitMix64 finaliser. PCG does no mixing of its seed, and would give near seeds related streams.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

impl Stream {
    /// Each step of a day has its own streams, so that variants which differ early still share what comes later.
    #[inline(always)]
    pub(crate) fn new(seed: u64, step: usize, trial: u64) -> Self {
        Self::numbered(mix(mix(seed.wrapping_add(GOLDEN_RATIO)).wrapping_add(step as u64)), trial)
    }

    #[inline(always)]
    fn numbered(family: u64, number: u64) -> Self {
        let high = mix(family.wrapping_add(number.wrapping_mul(GOLDEN_RATIO)));
        let low = mix(high ^ family.rotate_left(32));
        Self(Pcg64Mcg::from_seed((u128::from(high) << 64 | u128::from(low)).to_le_bytes()))
    }

    /// For a draw from an alias table.
    pub(crate) fn bits(&mut self) -> u32 {
        (self.0.next_u64() >> 32) as u32
    }

    /// A face from 1 to `sides`, with a bias below `sides` in 2⁶⁴.
    pub(crate) fn face(&mut self, sides: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }

    #[inline(always)]
    pub(crate) fn noise(&mut self) -> Noise {
        let word = self.0.next_u64();
        Noise { multiplier: (word >> 32) as u32 | 1, offset: word as u32 }
    }
}

/// The key of one step for a block of trials, which has a stream for each moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BlockKey(u64);

impl BlockKey {
    pub(crate) fn new(seed: u64, step: usize, first_trial: u64) -> Self {
        Self(Stream::new(seed, step, first_trial).0.next_u64())
    }

    #[inline(always)]
    pub(crate) fn at(self, moment: u64) -> Stream {
        Stream::numbered(self.0, moment)
    }
}

/// 32 random bits for each trial of a block at one moment. It needs no state, and so suits vector code.
///
/// A trial's bits are a permutation of `offset`, so along one trial they are exactly as random as PCG. The hash only
/// has to keep the trials of a block apart.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Noise {
    multiplier: u32,
    offset: u32,
}

impl Noise {
    #[inline(always)]
    pub(crate) fn of(self, trial: u32) -> u32 {
        let bits = trial.wrapping_mul(self.multiplier).wrapping_add(self.offset);
        let bits = (bits ^ (bits >> 16)).wrapping_mul(0x21f0_aaad);
        let bits = (bits ^ (bits >> 15)).wrapping_mul(0x735a_2d97);
        bits ^ (bits >> 15)
    }
}
