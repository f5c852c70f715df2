//! Random streams that depend on the seed and the trial alone.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// A PCG stream. Only its raw words are used, whose values `rand_pcg` keeps stable between releases.
#[derive(Clone, Debug)]
pub(crate) struct Stream(Pcg64Mcg);

/// The SplitMix64 finaliser. `Pcg64Mcg::new` does no mixing, and would give near seeds related streams.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// Each step of a day has its own random numbers, so that variants which differ early still share what comes later.
#[inline(always)]
fn family(seed: u64, step: usize) -> u64 {
    mix(mix(seed.wrapping_add(GOLDEN_RATIO)).wrapping_add(step as u64))
}

/// A random word for each trial at each moment, which needs no state and so suits vector code: along the trials,
/// each moment has a SplitMix64 sequence with a start of its own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CounterRng {
    family: u64,
    first_trial: u64,
}

impl CounterRng {
    pub(crate) fn new(seed: u64, step: usize, first_trial: u64) -> Self {
        Self { family: family(seed, step), first_trial }
    }

    /// The word of each trial, given its distance from the first.
    #[inline(always)]
    pub(crate) fn at(self, moment: u64) -> impl Fn(u16) -> u64 {
        let start = mix(self.family.wrapping_add(mix(moment)))
            .wrapping_add(self.first_trial.wrapping_mul(GOLDEN_RATIO));
        #[inline(always)]
        move |trial| mix(start.wrapping_add(u64::from(trial).wrapping_mul(GOLDEN_RATIO)))
    }
}

impl Stream {
    #[inline(always)]
    pub(crate) fn new(seed: u64, step: usize, trial: u64) -> Self {
        let family = family(seed, step);
        let high = mix(family.wrapping_add(trial.wrapping_mul(GOLDEN_RATIO)));
        let low = mix(high ^ family.rotate_left(32));
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    /// For a draw from an alias table.
    pub(crate) fn bits(&mut self) -> u32 {
        (self.0.next_u64() >> 32) as u32
    }

    /// A face from 1 to `sides`, with a bias below `sides` in 2⁶⁴.
    pub(crate) fn face(&mut self, sides: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}
