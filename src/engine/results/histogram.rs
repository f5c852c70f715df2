//! How often each whole number came up.

use std::collections::BTreeMap;

/// Values from here on are rare enough to be kept sparsely.
const DENSE_LIMIT: usize = 1 << 12;

/// Weights are trials when sampled and chances when solved. An `f64` holds any count of trials exactly,
/// so sampled histograms merge to the same bits in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Histogram {
    dense: Vec<f64>,
    sparse: BTreeMap<u32, f64>,
}

impl Histogram {
    #[inline(always)]
    pub(crate) fn add(&mut self, value: u32, weight: f64) {
        match self.dense.get_mut(value as usize) {
            Some(bin) => *bin += weight,
            None => self.add_beyond(value, weight),
        }
    }

    #[cold]
    fn add_beyond(&mut self, value: u32, weight: f64) {
        if (value as usize) < DENSE_LIMIT {
            self.dense.resize((value as usize + 1).next_power_of_two(), 0.0);
            self.dense[value as usize] = weight;
        } else {
            *self.sparse.entry(value).or_default() += weight;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, weight)| self.add(value, weight));
    }

    /// The values that came up, in ascending order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, f64)> + Clone + '_ {
        let sparse = self.sparse.iter().map(|(&value, &weight)| (value, weight));
        (0..).zip(self.dense.iter().copied()).chain(sparse).filter(|&(_, weight)| weight > 0.0)
    }

    /// The sum of each value's weight times `of(value)`.
    pub(crate) fn sum(&self, of: impl Fn(u32) -> f64) -> f64 {
        self.iter().fold(0.0, |sum, (value, weight)| sum + weight * of(value))
    }
}
