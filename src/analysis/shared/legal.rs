//! Sorts out the combinations of a grid that are legal. Each value may be so by itself and not beside another, as
//! when both kinds of foe have a `count` of 0.

use super::{AnalysisError, Grid, Options, grid::changed};
use crate::scenario::{Scenario, ScenarioError};
use rayon::prelude::*;

/// A grid with more combinations is tried whole at first, so that a job that is too long is refused at once.
const SIFTED_AT_ONCE: usize = 20_000;

/// The combinations that were not measured, since they make no legal scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// How many there are.
    pub count: usize,
    /// How many were asked for.
    pub among: usize,
    /// The first of them, in words.
    pub first: String,
    /// What is wrong with it.
    pub cause: String,
}

/// Gives `work` the numbers of the legal combinations, in order, and the rest. It is an error if none is legal.
pub(crate) fn with_legal<T>(
    scenario: &Scenario,
    grid: &Grid,
    options: &Options,
    work: impl Fn(&[usize], Option<LeftOut>) -> Result<T, AnalysisError>,
) -> Result<T, AnalysisError> {
    let all: Vec<_> = (0..grid.count()).collect();
    if all.len() > SIFTED_AT_ONCE {
        match work(&all, None) {
            Err(AnalysisError::Scenario(_)) => {}
            done => return done,
        }
    }
    let build = |combination| scenario.set_all(grid.changes(combination));
    let is_legal = |at| options.progress.check().map(|()| build(at).is_ok());
    let verdicts: Vec<_> = all.par_iter().copied().map(is_legal).collect::<Result<_, _>>()?;
    let (legal, illegal): (Vec<_>, Vec<_>) = all.into_iter().partition(|&at| verdicts[at]);
    if legal.is_empty() {
        changed(scenario, grid.changes(0))?;
    }
    let left_out = illegal.first().map(|&first| LeftOut {
        count: illegal.len(),
        among: grid.count(),
        first: grid.describe(first),
        cause: build(first).err().as_ref().and_then(first_cause).unwrap_or_default(),
    });
    work(&legal, left_out)
}

fn first_cause(error: &ScenarioError) -> Option<String> {
    error.mistakes().first().map(|mistake| mistake.cause.clone())
}
