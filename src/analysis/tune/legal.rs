//! The cases and the candidates that are left once the illegal ones are taken out.

use crate::analysis::{Grid, LeftOut};
use std::collections::BTreeSet;

pub(super) struct LegalCandidates {
    /// The cases that have a legal candidate.
    pub(super) by: Grid,
    /// The candidates that are legal in some case.
    pub(super) grid: Grid,
    /// The legal pairs in ascending order, numbered through the first case, then the second, and so on.
    pub(super) entered: Vec<usize>,
    pub(super) left_out: Option<LeftOut>,
}

impl LegalCandidates {
    /// `legal` numbers the pairs of `by` and `grid` in the same way.
    pub(super) fn new(by: &Grid, grid: &Grid, legal: &[usize], left_out: Option<LeftOut>) -> Self {
        let width = grid.count();
        let pairs = || legal.iter().map(|pair| (pair / width, pair % width));
        let (cases, candidates): (BTreeSet<_>, BTreeSet<_>) = pairs().unzip();
        let [cases, candidates] = [cases, candidates].map(Vec::from_iter);
        let place = |list: &[usize], own: usize| list.partition_point(|&other| other < own);
        let renumber =
            |(case, candidate)| place(&cases, case) * candidates.len() + place(&candidates, candidate);
        Self {
            by: by.only(&cases),
            grid: grid.only(&candidates),
            entered: pairs().map(renumber).collect(),
            left_out,
        }
    }
}
