//! Finds the table of a procedure's outcomes, given its inputs and the facts that it asks about.
//!
//! The inputs lead to a table, or to a tree of [splits](super::splits) that ends in tables. All of it is built as it
//! is met.

use super::splits::{Link, Splits};
use crate::engine::interface::facts::{Asked, Fact};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Where a table is among others that lie end to end: its start in the high half, and its length in the low.
/// If the low half is negative, it is a split or is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row(pub(crate) u64);

impl Row {
    /// What has yet to be met, or is not in the cache.
    pub(crate) const UNKNOWN: Self = Self(u64::MAX);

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

    #[inline(always)]
    pub(crate) fn is_table(self) -> bool {
        self.0 as i32 >= 0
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
    pub(crate) splits: Splits,
    /// By inputs, the tables that hold for several values of a fact, which may lie under more than one branch.
    ranges: FxHashMap<Key, Vec<(Row, Vec<Asked>)>>,
    /// Its length is a power of two.
    cache: Vec<(u64, Row)>,
    /// How often a known key was not in the cache, since the cache last changed shape.
    misses: usize,
    /// Others are tried when keys keep evicting each other.
    multipliers: Key,
}

/// No key has every bit set.
const VACANT: (u64, Row) = (u64::MAX, Row::UNKNOWN);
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
            splits: Splits::default(),
            ranges: FxHashMap::default(),
            cache: vec![VACANT; MIN_CACHE],
            misses: 0,
            multipliers: remixed([1; 4]),
        }
    }
}

impl TableIndex {
    /// A measure of its size, in keys.
    pub(crate) fn len(&self) -> usize {
        self.rows.len() + self.splits.len() / 4
    }

    /// Sets each key's row, given its place in the cache. Says whether all are sure to be tables.
    #[inline(always)]
    pub(crate) fn first_rows(&mut self, keys: &[Key], places: &[u16], rows: &mut [Row]) -> bool {
        let (mask, mut strays) = (self.cache.len() - 1, 0);
        let cache = &self.cache[..=mask];
        for ((row, &key), &place) in rows.iter_mut().zip(keys).zip(places) {
            let (held, found) = cache[usize::from(place) & mask];
            strays |= held ^ joined(key);
            *row = found;
        }
        if strays != 0 {
            self.replace_strays(keys, places, rows);
        }
        strays == 0 && self.splits.len() == 0
    }

    #[inline(never)]
    fn replace_strays(&mut self, keys: &[Key], places: &[u16], rows: &mut [Row]) {
        let is_stray = |lane: &usize| self.cache[usize::from(places[*lane])].0 != joined(keys[*lane]);
        // Finding one may reshape the cache, so all are listed first.
        for lane in (0..keys.len()).filter(is_stray).collect::<SmallVec<[_; 16]>>() {
            rows[lane] = self.first_row(keys[lane]);
        }
    }

    /// The table of one trial's procedure.
    #[inline(always)]
    pub(crate) fn find(&mut self, inputs: Key, lookup: &mut impl Lookup) -> Row {
        let row = self.first_row(inputs);
        let row = self.splits.follow(row, |fact| lookup.read(fact));
        if row == Row::UNKNOWN { self.insert(inputs, lookup) } else { row }
    }

    /// What the inputs alone lead to.
    #[inline(always)]
    pub(crate) fn first_row(&mut self, inputs: Key) -> Row {
        let (held, row) = self.cache[self.place(inputs)];
        if held == joined(inputs) { row } else { self.find_uncached(inputs) }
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
    fn find_uncached(&mut self, key: Key) -> Row {
        let Some(&row) = self.rows.get(&key) else { return Row::UNKNOWN };
        self.misses += 1;
        if self.misses > 2 * self.rows.len() + self.cache.len() / 8 {
            let len = self.rows.len().saturating_pow(2).clamp(MIN_CACHE, MAX_CACHE).next_power_of_two();
            self.cache = vec![VACANT; len.min(4 * self.cache.len())];
            (self.misses, self.multipliers) = (0, remixed(self.multipliers));
        }
        let place = self.place(key);
        self.cache[place] = (joined(key), row);
        row
    }

    /// Adds the rest of the way from the inputs to their table, which it returns.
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
        let first = self.rows.entry(inputs).or_insert(Row::UNKNOWN);
        Link::new(&mut self.splits, first).extend(&|fact| lookup.read(fact), &asked, table);
        table
    }
}
