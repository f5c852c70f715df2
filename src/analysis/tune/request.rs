//! What to tune, and the checks that it makes sense.

use super::target::{Goal, TargetRange, TuneTarget};
use crate::{
    analysis::{
        AnalysisError, Opposition, SPREAD, Vary,
        shared::metric_list::{asked_or_usual, lead_metric, place_of},
    },
    engine::Game,
};

/// What to tune.
#[derive(Clone, Debug, Default)]
pub struct TuneRequest {
    /// The paths to find values for, and the values to try: at least one.
    pub vary: Vec<Vary>,
    /// What the answer should meet: at least one.
    pub targets: Vec<TuneTarget>,
    /// How near a point target must be met. The default is 0.05 for a chance and 5% of any other target, and
    /// less near 0 and 1.
    pub tolerance: Option<f64>,
    /// Which to take of those that meet the targets.
    pub prefer: Prefer,
    /// Paths whose every combination is a case with its own answer.
    pub by: Vec<Vary>,
    /// Tactics, of which each candidate gets the best, as in [`best_tactics`](crate::analysis::best_tactics).
    pub best_over: Vec<Vary>,
    /// Judges by the mean of each hero's duel with each of these, and offers the target `spread`.
    pub matrix: Option<Opposition>,
    /// Further figures to give. The spread of a matrix is of the first, or else of `win`.
    pub metrics: Vec<String>,
}

/// Which to take of the candidates that meet the targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prefer {
    /// The one that is closest to them.
    #[default]
    Nearest,
    /// The largest, by the first path and then the next.
    Largest,
    /// The smallest, likewise.
    Smallest,
}

impl TuneRequest {
    pub(super) fn check(&self) -> Result<(), AnalysisError> {
        let has_point = self.targets.iter().any(|target| matches!(target.goal(), Goal::Near(_)));
        let (cause, fix) = if self.vary.is_empty() {
            ("nothing is varied", "name a path and the values to try")
        } else if self.targets.is_empty() {
            ("there is no target", "add one, such as win=0.75")
        } else if self.tolerance.is_some() && !has_point {
            ("a tolerance is for a target such as win=0.75, and these are bounds", "move the bounds instead")
        } else if self.matrix.is_none() && self.targets.iter().any(TuneTarget::is_spread) {
            ("`spread` compares the heroes of a matrix", "tune the matrix of their duels")
        } else {
            return Ok(());
        };
        Err(AnalysisError::request(cause, fix))
    }

    /// The metrics to measure in a game, and the ranges. A matrix's spread comes after the last metric.
    pub(super) fn metrics_and_ranges(
        &self,
        game: &Game,
    ) -> Result<(Vec<String>, Vec<TargetRange>), AnalysisError> {
        let mut metrics = Vec::new();
        if self.matrix.is_some() {
            metrics.push(asked_or_usual(game, &self.metrics, 1)?.swap_remove(0));
        }
        let aimed_at = self.targets.iter().filter(|target| !target.is_spread()).map(TuneTarget::metric);
        let lead = lead_metric(game);
        let names: Vec<_> = aimed_at.chain(self.metrics.iter().map(String::as_str)).chain([&*lead]).collect();
        game.metrics_named(&names)?.iter().for_each(|metric| _ = place_of(&mut metrics, &metric.name));

        let mut columns = metrics.clone();
        let mut ranges: Vec<TargetRange> = Vec::new();
        for target in &self.targets {
            let metric = game.metric(if target.is_spread() { &metrics[0] } else { target.metric() })?;
            let column = place_of(&mut columns, if target.is_spread() { SPREAD } else { &metric.name });
            let range = TargetRange::new(target, column, metric.unit, self.tolerance)?;
            if ranges
                .iter()
                .any(|old| old.column == column && old.low.max(range.low) > old.high.min(range.high))
            {
                let cause =
                    format!("the target `{}` contradicts an earlier one", target.to_string().escape_debug());
                return Err(AnalysisError::request(cause, "keep one, or give a range such as win=0.7..0.8"));
            }
            ranges.push(range);
        }
        Ok((metrics, ranges))
    }
}
