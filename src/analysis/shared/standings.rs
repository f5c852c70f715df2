//! Ranks options that have each been tried in the same situations.

use super::{
    Difference, Measurement,
    dominance::{Dominance, Lead},
};
use crate::engine::Unit;

/// A sampled option is as good as another if it is not clearly behind, and surely not by as much as this: half a
/// percentage point, or that share of a number. Without it, two that always win could never be called equal.
const NEGLIGIBLE: f64 = 0.005;

/// How one option fares against the others. Each finding allows for all the comparisons that were made.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its position among the options as they were given.
    pub option: usize,
    /// Its mean over the situations.
    pub average: Measurement,
    /// That less the mean of the best option.
    pub gap: Difference,
    /// Whether the gap is more than noise, or it is dominated.
    pub is_behind: bool,
    /// The best option that is as good in every situation, and clearly better in some.
    pub dominated_by: Option<usize>,
    /// Whether it is dominated, or is behind and each situation has some option that is clearly better.
    pub is_never_best: bool,
    /// Whether it dominates all the others.
    pub is_always_best: bool,
}

/// How many pairs there are among so many things, and at least one.
pub(crate) fn pairs(things: usize) -> usize {
    (things * things.saturating_sub(1) / 2).max(1)
}

/// The standings, best first. `results` has a row for each option, with a figure for each situation.
pub(crate) fn standings(results: &[Vec<&Measurement>], more_is_better: bool) -> Vec<Standing> {
    let situations = results.first().map_or(0, Vec::len);
    let tournament = Tournament {
        results,
        sign: if more_is_better { 1.0 } else { -1.0 },
        comparisons: pairs(results.len()) * situations,
    };
    let averages: Vec<_> = results.iter().map(|row| Measurement::mean(row)).collect();
    let mut order: Vec<_> = (0..results.len()).collect();
    order.sort_by_key(|&option| tournament.badness(&averages[option]));
    let leader_in = |situation: usize| {
        results.iter().map(|row| row[situation]).min_by_key(|found| tournament.badness(found))
    };
    let leaders: Vec<_> = (0..situations).filter_map(leader_in).collect();
    let standing = |(place, &option): (usize, &usize)| {
        let gap = averages[option].minus(&averages[order[0]]);
        let dominated_by =
            order[..place].iter().copied().find(|&better| tournament.dominates(better, option));
        let is_beaten = |(leader, own): (&&Measurement, &&Measurement)| tournament.beats(leader, own);
        let dominates_all = || order[1..].iter().all(|&other| tournament.dominates(option, other));
        let is_behind = gap.is_clear(pairs(results.len())) || dominated_by.is_some();
        Standing {
            option,
            average: averages[option].clone(),
            gap,
            is_behind,
            dominated_by,
            is_never_best: dominated_by.is_some()
                || is_behind && leaders.iter().zip(&results[option]).all(is_beaten),
            is_always_best: place == 0 && order.len() > 1 && dominates_all(),
        }
    };
    order.iter().enumerate().map(standing).collect()
}

struct Tournament<'a> {
    results: &'a [Vec<&'a Measurement>],
    sign: f64,
    comparisons: usize,
}

impl Tournament<'_> {
    /// In whole steps, so that rounding error doesn't reorder equals.
    fn badness(&self, found: &Measurement) -> i64 {
        (-self.sign * found.estimate.value / Difference::ROUNDING).round() as i64
    }

    fn beats(&self, own: &Measurement, other: &Measurement) -> bool {
        let lead = own.minus(other);
        self.sign * lead.value > 0.0 && lead.is_clear(self.comparisons)
    }

    fn dominates(&self, option: usize, other: usize) -> bool {
        let both = self.results[option].iter().zip(&self.results[other]);
        Dominance::of(both.map(|(own, other)| lead(own, other, self.sign, self.comparisons)))
            == Dominance::Shown
    }
}

/// How far one figure is ahead of another, as one of so many comparisons. `sign` is −1 if less is better.
pub(crate) fn lead(own: &Measurement, other: &Measurement, sign: f64, comparisons: usize) -> Lead {
    let gap = if sign > 0.0 { own.minus(other) } else { other.minus(own) };
    let size = if own.unit == Unit::Chance { 1.0 } else { own.estimate.value.abs().max(1.0) };
    Lead { estimate: gap.among(comparisons), slack: if gap.error == 0.0 { 0.0 } else { NEGLIGIBLE * size } }
}
