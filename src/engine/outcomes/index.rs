//! Finds the table of a procedure's outcomes, given its inputs and the facts that it asks about.
//!
//! The inputs lead to a table, or to a split on one fact. Each value of that fact leads in turn to a table or a
//! further split. All of it is built as it is met.

use crate::engine::{
    interface::facts::{Asked, Fact},
    state::lanes::MAX_LANES,
};
use rustc_hash::FxHashMap;

/// Where a table is among others that lie end to end: its start in the high half, and its length in the low.
/// With a length of 0 it is a split, and the high half is the split's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row(pub(crate) u64);

impl Row {
    pub(crate) fn new(start: usize, len: usize) -> Self {
        Self((start as u64) << 32 | len as u64)
    }

    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0 as u32 as usize
    }
}

/// What an index needs in order to look up one trial's procedure.
pub(crate) trait Lookup {
    fn read(&self, fact: Fact) -> i16;

    /// Makes the table.
    fn build(&mut self) -> (Row, Vec<Asked>);
}

/// The tables of one procedure, behind a cache in which each key has one place.
#[derive(Clone)]
pub(crate) struct TableIndex {
    rows: FxHashMap<u64, Row>,
    splits: Vec<Fact>,
    /// By inputs, the tables that hold for several values of a fact.
    ranges: FxHashMap<u64, Vec<(Row, Vec<Asked>)>>,
    /// Its length is a power of two.
    cache: Vec<(u64, Row)>,
    /// How often a known key was not in the cache, since the cache last changed shape.
    misses: usize,
    /// Odd. Another is tried when keys keep evicting each other.
    multiplier: u64,
}

/// No key has every bit set.
const VACANT: u64 = u64::MAX;
const MIN_CACHE: usize = 64;
const MAX_CACHE: usize = 1 << 16;
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The key of a procedure's inputs, given their words.
#[inline(always)]
pub(crate) fn key_of(words: [i16; 4]) -> u64 {
    let word = |at: usize| u64::from(words[at] as u16) << (16 * at);
    word(0) | word(1) | word(2) | word(3)
}

/// The first word of inputs is never negative, so no inputs have this key.
#[inline(always)]
fn key_after(split: Row, value: i16) -> u64 {
    split.0 | key_of([i16::MIN, value, 0, 0])
}

impl Default for TableIndex {
    fn default() -> Self {
        Self {
            rows: FxHashMap::default(),
            splits: Vec::new(),
            ranges: FxHashMap::default(),
            cache: vec![(VACANT, Row::default()); MIN_CACHE],
            misses: 0,
            multiplier: MULTIPLIER,
        }
    }
}

impl TableIndex {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Sets each lane's row from the cache, and returns a bit for each lane that needs [`Self::find`] instead.
    #[inline(always)]
    pub(crate) fn find_cached(&self, keys: &[u64; MAX_LANES], rows: &mut [Row; MAX_LANES]) -> u32 {
        let (mut places, mut strays) = ([0; MAX_LANES], 0);
        for (place, &key) in places.iter_mut().zip(keys) {
            *place = self.place(key);
        }
        let mask = self.cache.len() - 1;
        let cache = &self.cache[..=mask];
        for ((row, key), &place) in rows.iter_mut().zip(keys).zip(&places) {
            let (held, found) = cache[place & mask];
            strays |= held ^ key;
            *row = found;
        }
        let mut lanes = 0;
        if strays != 0 {
            for (lane, (key, place)) in keys.iter().zip(places).enumerate() {
                lanes |= u32::from(cache[place & mask].0 != *key) << lane;
            }
        }
        if !self.splits.is_empty() {
            for (lane, row) in rows.iter().enumerate() {
                lanes |= u32::from(row.len() == 0) << lane;
            }
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn find(&mut self, inputs: u64, lookup: &mut impl Lookup) -> Row {
        let mut key = inputs;
        loop {
            let (held, mut row) = self.cache[self.place(key) & (self.cache.len() - 1)];
            if held != key {
                row = self.find_uncached(inputs, key, lookup);
            }
            if row.len() > 0 {
                return row;
            }
            key = key_after(row, lookup.read(self.splits[row.start()]));
        }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        (key.wrapping_mul(self.multiplier) >> 48) as usize
    }

    #[cold]
    #[inline(never)]
    fn find_uncached(&mut self, inputs: u64, key: u64, lookup: &mut dyn Lookup) -> Row {
        let row = self.rows.get(&key).copied().unwrap_or_else(|| {
            self.insert(inputs, lookup);
            self.rows[&key]
        });
        self.misses += 1;
        if self.misses > 2 * self.rows.len() + self.cache.len() / 8 {
            let len = self.rows.len().saturating_pow(2).clamp(MIN_CACHE, MAX_CACHE).next_power_of_two();
            self.cache = vec![(VACANT, Row::default()); len.min(4 * self.cache.len())];
            (self.misses, self.multiplier) = (0, self.multiplier.wrapping_mul(MULTIPLIER));
        }
        let place = self.place(key) & (self.cache.len() - 1);
        self.cache[place] = (key, row);
        row
    }

    /// Adds the whole way from the inputs to their table.
    fn insert(&mut self, inputs: u64, lookup: &mut dyn Lookup) {
        let holds = |asked: &Asked| (asked.min..=asked.max).contains(&lookup.read(asked.fact));
        let known = self.ranges.get(&inputs).into_iter().flatten().find(|(_, asked)| asked.iter().all(holds));
        let (table, asked) = known.cloned().unwrap_or_else(|| {
            let (table, asked) = lookup.build();
            if asked.iter().any(|asked| asked.min < asked.max) {
                self.ranges.entry(inputs).or_default().push((table, asked.clone()));
            }
            (table, asked)
        });
        let mut key = inputs;
        for Asked { fact, .. } in asked {
            let split = *self.rows.entry(key).or_insert_with(|| {
                self.splits.push(fact);
                Row::new(self.splits.len() - 1, 0)
            });
            key = key_after(split, lookup.read(fact));
        }
        self.rows.insert(key, table);
    }
}
