//! Finds the table of a procedure's outcomes, given its inputs and the facts that it asks about.
//!
//! The inputs lead to a table, or to a split on one fact. Each value of that fact leads in turn to a table or a
//! further split. All of it is built as it is met.

use crate::engine::interface::facts::{Asked, Fact};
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
    rows: FxHashMap<Key, Row>,
    splits: Vec<Split>,
    /// How many rows they have room for in all.
    split_rows: usize,
    /// By inputs, the tables that hold for several values of a fact.
    ranges: FxHashMap<Key, Vec<(Row, Vec<Asked>)>>,
    /// Its length is a power of two.
    cache: Vec<(u64, Row)>,
    /// How often a known key was not in the cache, since the cache last changed shape.
    misses: usize,
    /// Others are tried when keys keep evicting each other.
    multipliers: Key,
}

#[derive(Clone)]
struct Split {
    fact: Fact,
    /// By the fact's value.
    rows: Vec<Row>,
}

/// In a split, where a value has not been met.
const UNKNOWN: Row = Row(u64::MAX);

/// No key has every bit set.
const VACANT: u64 = u64::MAX;
const MIN_CACHE: usize = 64;
const MAX_CACHE: usize = 1 << 16;

/// The words of a procedure's inputs.
pub(crate) type Key = [i16; 4];

#[inline(always)]
fn joined(key: Key) -> u64 {
    let word = |at: usize| u64::from(key[at] as u16) << (16 * at);
    word(0) | word(1) | word(2) | word(3)
}

/// The next in a sequence of odd multipliers.
fn remixed(multipliers: Key) -> Key {
    let mixed = joined(multipliers).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    std::array::from_fn(|at| (mixed >> (16 * at)) as i16 | 1)
}

impl Default for TableIndex {
    fn default() -> Self {
        Self {
            rows: FxHashMap::default(),
            splits: Vec::new(),
            split_rows: 0,
            ranges: FxHashMap::default(),
            cache: vec![(VACANT, Row::default()); MIN_CACHE],
            misses: 0,
            multipliers: remixed([1; 4]),
        }
    }
}

impl TableIndex {
    pub(crate) fn len(&self) -> usize {
        self.rows.len() + self.split_rows / 4
    }

    /// Sets each key's row from the cache, and says whether any may need [`Self::find`].
    #[inline(always)]
    pub(crate) fn find_cached(&self, keys: &[Key], places: &[u16], rows: &mut [Row]) -> bool {
        let (mask, mut strays) = (self.cache.len() - 1, 0);
        let cache = &self.cache[..=mask];
        for ((row, &key), &place) in rows.iter_mut().zip(keys).zip(places) {
            let (held, found) = cache[usize::from(place) & mask];
            strays |= held ^ joined(key);
            *row = found;
        }
        strays != 0
    }

    pub(crate) fn has_splits(&self) -> bool {
        !self.splits.is_empty()
    }

    /// The table that a row leads to, which the inputs have led to.
    #[inline(always)]
    pub(crate) fn follow(&mut self, inputs: Key, mut row: Row, lookup: &mut impl Lookup) -> Row {
        while row.len() == 0 {
            let Split { fact, rows } = &self.splits[row.start()];
            row = rows.get(usize::from(lookup.read(*fact) as u16)).copied().unwrap_or(UNKNOWN);
        }
        if row == UNKNOWN { self.insert(inputs, lookup) } else { row }
    }

    #[inline(always)]
    pub(crate) fn find(&mut self, inputs: Key, lookup: &mut impl Lookup) -> Row {
        let row = self.cached(inputs).unwrap_or_else(|| self.find_uncached(inputs, lookup));
        self.follow(inputs, row, lookup)
    }

    #[inline(always)]
    pub(crate) fn cached(&self, inputs: Key) -> Option<Row> {
        let (held, row) = self.cache[self.place(inputs)];
        (held == joined(inputs)).then_some(row)
    }

    /// A key's place in the cache is the sum of its words times these, less so many low bits.
    pub(crate) fn hash(&self) -> (Key, u32) {
        (self.multipliers, 16 - self.cache.len().ilog2())
    }

    #[inline(always)]
    fn place(&self, key: Key) -> usize {
        let (multipliers, low_bits) = self.hash();
        let sum = (0..4).fold(0_i16, |sum, at| sum.wrapping_add(key[at].wrapping_mul(multipliers[at])));
        usize::from(sum as u16 >> low_bits)
    }

    #[cold]
    #[inline(never)]
    fn find_uncached(&mut self, key: Key, lookup: &mut dyn Lookup) -> Row {
        let row = self.rows.get(&key).copied().unwrap_or_else(|| {
            self.insert(key, lookup);
            self.rows[&key]
        });
        self.misses += 1;
        if self.misses > 2 * self.rows.len() + self.cache.len() / 8 {
            let len = self.rows.len().saturating_pow(2).clamp(MIN_CACHE, MAX_CACHE).next_power_of_two();
            self.cache = vec![(VACANT, Row::default()); len.min(4 * self.cache.len())];
            (self.misses, self.multipliers) = (0, remixed(self.multipliers));
        }
        let place = self.place(key);
        self.cache[place] = (joined(key), row);
        row
    }

    /// Adds the whole way from the inputs to their table, which it returns.
    #[cold]
    #[inline(never)]
    fn insert(&mut self, inputs: Key, lookup: &mut dyn Lookup) -> Row {
        let holds = |asked: &Asked| (asked.min..=asked.max).contains(&lookup.read(asked.fact));
        let known = self.ranges.get(&inputs).into_iter().flatten().find(|(_, asked)| asked.iter().all(holds));
        let (table, asked) = known.cloned().unwrap_or_else(|| {
            let (table, asked) = lookup.build();
            if asked.iter().any(|asked| asked.min < asked.max) {
                self.ranges.entry(inputs).or_default().push((table, asked.clone()));
            }
            (table, asked)
        });
        let (mut splits, mut link) = (self.splits.len(), self.rows.entry(inputs).or_insert(UNKNOWN));
        for Asked { fact, .. } in asked {
            if link.len() > 0 {
                *link = Row::new(splits, 0);
            }
            let (split, value) = (link.start(), usize::from(lookup.read(fact) as u16));
            if split == splits {
                self.splits.push(Split { fact, rows: Vec::new() });
                splits += 1;
            }
            let rows = &mut self.splits[split].rows;
            self.split_rows += (value + 1).saturating_sub(rows.len());
            rows.resize(rows.len().max(value + 1), UNKNOWN);
            link = &mut rows[value];
        }
        *link = table;
        table
    }
}
