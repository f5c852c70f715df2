//! Finds the table of a question, for a whole vector of questions at once.

use super::{alias::Row, stream::GOLDEN_RATIO};
use crate::engine::day::lanes::WIDEST;
use rustc_hash::FxHashMap;

/// The rows of one prompt, behind a cache in which each key has one place.
#[derive(Clone)]
pub(super) struct RowIndex {
    rows: FxHashMap<u64, Row>,
    /// Its length is a power of two.
    cache: Vec<(u64, Row)>,
    /// How often a known key was not in the cache, since the cache last changed shape.
    misses: usize,
    /// Odd. Another is tried when keys keep evicting each other.
    multiplier: u64,
}

/// No question has every flag set.
const VACANT: u64 = u64::MAX;
const SMALLEST_CACHE: usize = 64;
const LARGEST_CACHE: usize = 1 << 16;

impl RowIndex {
    pub(super) fn new() -> Self {
        let cache = vec![(VACANT, Row::default()); SMALLEST_CACHE];
        Self { rows: FxHashMap::default(), cache, misses: 0, multiplier: GOLDEN_RATIO }
    }

    /// Sets each lane's row, and calls `build` for a key that is new.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        keys: &[u64; WIDEST],
        rows: &mut [Row; WIDEST],
        mut build: impl FnMut(u64) -> Row,
    ) {
        let (mut places, mut strays) = ([0; WIDEST], 0);
        for (place, &key) in places.iter_mut().zip(keys) {
            *place = self.place(key);
        }
        let mask = self.cache.len() - 1;
        let cache = &self.cache[..=mask];
        for ((row, key), place) in rows.iter_mut().zip(keys).zip(places) {
            let (held, found) = cache[place & mask];
            strays |= held ^ key;
            *row = found;
        }
        if strays != 0 {
            self.find_slowly(keys, rows, &mut build);
        }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        (key.wrapping_mul(self.multiplier) >> 48) as usize
    }

    #[cold]
    #[inline(never)]
    fn find_slowly(
        &mut self,
        keys: &[u64; WIDEST],
        rows: &mut [Row; WIDEST],
        build: &mut dyn FnMut(u64) -> Row,
    ) {
        for (row, &key) in rows.iter_mut().zip(keys) {
            let place = self.place(key) & (self.cache.len() - 1);
            if self.cache[place].0 != key {
                self.cache[place] = (key, *self.rows.entry(key).or_insert_with(|| build(key)));
                self.misses += 1;
            }
            *row = self.cache[place].1;
        }
        if self.misses > 2 * self.rows.len() + self.cache.len() / 8 {
            let len =
                (self.rows.len() * self.rows.len()).next_power_of_two().clamp(SMALLEST_CACHE, LARGEST_CACHE);
            self.cache = vec![(VACANT, Row::default()); len.min(4 * self.cache.len())];
            (self.misses, self.multiplier) = (0, self.multiplier.wrapping_mul(GOLDEN_RATIO));
        }
    }
}
