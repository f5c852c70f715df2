//! The raw result of sampling or solving.

use super::histogram::Histogram;
use std::collections::{BTreeMap, BTreeSet};

/// Counts from some trials, or chances from an exact solution. A [`Metric`](crate::engine::Metric) reads it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub(in crate::engine) series: Vec<Histogram>,
    /// For the series of which an exact solution knows only the mean.
    pub(in crate::engine) means: BTreeMap<usize, f64>,
    pub(in crate::engine) trials: Option<u64>,
    /// Each is a series, and a range of values that it is known never to have.
    pub(super) impossible: BTreeSet<(usize, u32, u32)>,
}

impl Tally {
    pub(in crate::engine) fn new(series: usize, trials: Option<u64>) -> Self {
        Self { series: vec![Histogram::default(); series], trials, ..Self::default() }
    }

    /// How many trials were played; none for an exact solution.
    pub fn trials(&self) -> Option<u64> {
        self.trials
    }

    /// Adds other trials of the same game. The default tally has none.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.series.resize(self.series.len().max(other.series.len()), Histogram::default());
        self.series.iter_mut().zip(&other.series).for_each(|(own, more)| own.merge(more));
        self.trials = Some(self.trials.unwrap_or(0) + other.trials.unwrap_or(0));
    }
}
