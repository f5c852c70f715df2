//! What was promised, and what was found.

use super::{criteria::Criteria, estimator::Estimated};
use crate::{
    analysis::Difference,
    engine::{Estimate, Unit},
    scenario::Place,
};

/// How a test ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The figure is within its bounds, or too near one to tell from it.
    Pass,
    /// The budget ran out first.
    Undecided,
    /// The figure is outside its bounds, or the baseline has one that is gone.
    Fail,
    /// The file could not be checked.
    Error,
}

/// Bounds on one figure.
#[derive(Clone, Debug)]
pub struct Promise {
    /// The variant or the cell of a table that it is about, unless it is about the scenario itself.
    pub variant: Option<String>,
    /// The metric's path, without any `_change`.
    pub metric: String,
    /// What kind of number the metric is.
    pub(crate) unit: Unit,
    /// Whether the figure is the variant's less the scenario's.
    pub is_change: bool,
    /// The least that it may be, or minus infinity.
    pub min: f64,
    /// The most that it may be, or infinity.
    pub max: f64,
    /// Who says so.
    pub(crate) source: PromiseSource,
}

/// Where a promise comes from.
#[derive(Clone, Debug)]
pub(crate) enum PromiseSource {
    /// An expectation, written here.
    Written(Place),
    /// The baseline. The bounds are the ends of its interval, widened by the tolerance.
    Recorded {
        /// The baseline's figure.
        before: Estimate,
        /// How far the figure may move.
        tolerance: f64,
    },
}

/// A promise, tested.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// What was tested.
    pub promise: Promise,
    /// How it ended; never [`Verdict::Error`].
    pub verdict: Verdict,
    /// The figure. All the intervals of a check hold together, but for [`Criteria::RISK`].
    pub estimate: Estimate,
    /// The trials of the most sampled side; none if the figure is exact.
    pub trials: Option<u64>,
    /// For a sampled mean on which the rules set no limit, the most that a trial was taken to give.
    pub ceiling: Option<f64>,
    /// For `dominated`, each case that was shown, such as `axe by sword for brute`.
    pub cases: Vec<String>,
}

impl Promise {
    /// Whether it comes from the baseline rather than an expectation.
    pub(crate) fn is_of_drift(&self) -> bool {
        matches!(self.source, PromiseSource::Recorded { .. })
    }

    /// Judges `own`, or for a change `own` less `base`. Intervals are subtracted end from end, which is right
    /// however much luck the two sides share.
    pub(super) fn judge(&self, own: &Estimated, base: Option<&Estimated>, criteria: &Criteria) -> TestResult {
        let nothing = Estimated::exact(0.0);
        let base = base.unwrap_or(&nothing);
        let (estimate, lenient) = (own.estimate.less(base.estimate), own.lenient().less(base.lenient()));
        let trials = own.trials.max(base.trials);
        let is_percentile = own.with_slack.or(base.with_slack).is_some();
        let has_slack = trials.is_some() && !is_percentile;
        let slack = |bound: f64| {
            if has_slack && bound.is_finite() {
                self.slack(bound, own, base, criteria)
            } else {
                self.rounding(bound)
            }
        };
        // One trial is enough to break "never" or "always".
        let has_counterexample = has_slack
            && !self.is_change
            && (self.max == 0.0 && estimate.value > 0.0
                || self.min >= own.max && self.is_below(estimate.value));
        let verdict = if has_counterexample || self.is_below(estimate.high) || self.is_above(estimate.low) {
            Verdict::Fail
        } else if lenient.low >= self.min - slack(self.min) && lenient.high <= self.max + slack(self.max) {
            Verdict::Pass
        } else {
            Verdict::Undecided
        };
        let ceiling = own.ceiling.into_iter().chain(base.ceiling).reduce(f64::min);
        TestResult { promise: self.clone(), verdict, estimate, trials, ceiling, cases: Vec::new() }
    }

    /// Judges a count that is known to lie between two whole numbers, and so has no slack.
    pub(super) fn judge_count(&self, count: &Estimated, criteria: &Criteria) -> TestResult {
        TestResult {
            trials: count.trials,
            ..self.judge(&Estimated { trials: None, ..*count }, None, criteria)
        }
    }

    /// How far past one of its bounds a sampled chance or mean may be and still pass.
    fn slack(&self, bound: f64, own: &Estimated, base: &Estimated, criteria: &Criteria) -> f64 {
        let (size, room, is_at_edge) = if self.is_change {
            let Estimate { low, high, .. } = base.estimate;
            (bound.abs().max(low), bound.abs().max(low.min(base.max - high)), bound == 0.0)
        } else {
            let room = bound.min(own.max - bound).max(0.0);
            (bound, room, room == 0.0)
        };
        let range = own.ceiling.unwrap_or(if own.max.is_finite() { own.max } else { 1.0 });
        // A baseline's bound can fall anywhere, however near the edge.
        let min = if is_at_edge || self.is_of_drift() { criteria.edge_slack() * range } else { 0.0 };
        criteria.slack_at(self.unit, size, room).max(min)
    }

    /// The error of an exact figure near this bound. A small figure is a sum of small terms, and has less.
    fn rounding(&self, bound: f64) -> f64 {
        if self.is_change {
            Difference::ROUNDING
        } else {
            (bound.abs() * 1e-3).clamp(1e-12, Difference::ROUNDING)
        }
    }

    fn is_below(&self, value: f64) -> bool {
        value < self.min - self.rounding(self.min)
    }

    fn is_above(&self, value: f64) -> bool {
        value > self.max + self.rounding(self.max)
    }

    /// Whether a figure is within the bounds, but for rounding.
    pub(crate) fn allows(&self, value: f64) -> bool {
        !self.is_below(value) && !self.is_above(value)
    }
}

impl TestResult {
    /// How far the figure is above its `max`, or, if negative, below its `min`; 0 between them.
    pub fn excess(&self) -> f64 {
        let value = self.estimate.value;
        value - value.max(self.promise.min).min(self.promise.max)
    }
}
