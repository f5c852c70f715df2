//! What was promised, and what was found.

use super::{Criteria, witness::Reading};
use crate::{
    analysis::Difference,
    engine::{Estimate, Unit},
    scenario::Place,
};

/// How a test ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The figure is within its bounds, give or take the slack.
    Pass,
    /// The budget ran out first.
    Undecided,
    /// The figure is outside its bounds.
    Fail,
    /// The file could not be checked.
    Error,
}

/// Bounds on one figure.
#[derive(Clone, Debug)]
pub struct Promise {
    /// The variant that it is about, unless it is about the scenario itself.
    pub variant: Option<String>,
    /// The metric's path, without any `_change`.
    pub metric: String,
    /// What kind of number the metric is.
    pub unit: Unit,
    /// Whether the figure is the variant's less the scenario's.
    pub is_change: bool,
    /// The least that it may be, or minus infinity.
    pub min: f64,
    /// The most that it may be, or infinity.
    pub max: f64,
    /// Who says so.
    pub basis: Basis,
}

/// Where a promise comes from.
#[derive(Clone, Debug)]
pub enum Basis {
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
pub struct Finding {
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
}

impl Promise {
    /// Whether it comes from the baseline rather than an expectation.
    pub fn is_of_drift(&self) -> bool {
        matches!(self.basis, Basis::Recorded { .. })
    }

    /// Judges `own`, or for a change `own` less `base`. Intervals are subtracted end from end, which is right
    /// however much luck the two sides share.
    pub(super) fn judge(&self, own: &Reading, base: Option<&Reading>, criteria: &Criteria) -> Finding {
        let nothing = Reading::exact(0.0);
        let base = base.unwrap_or(&nothing);
        let less = |own: Estimate, base: Estimate| Estimate {
            value: own.value - base.value,
            low: own.low - base.high,
            high: own.high - base.low,
        };
        let (estimate, lenient) = (less(own.estimate, base.estimate), less(own.lenient(), base.lenient()));
        let trials = own.trials.max(base.trials);
        let slack = |bound: f64| match (trials, own.with_slack.or(base.with_slack)) {
            (Some(_), None) => criteria.slack_at(self.unit, bound.abs().max(base.estimate.low)),
            _ => Difference::ROUNDING,
        };
        let verdict =
            if lenient.low >= self.min - slack(self.min) && lenient.high <= self.max + slack(self.max) {
                Verdict::Pass
            } else if estimate.high < self.min - Difference::ROUNDING
                || estimate.low > self.max + Difference::ROUNDING
            {
                Verdict::Fail
            } else {
                Verdict::Undecided
            };
        let ceiling = own.ceiling.into_iter().chain(base.ceiling).reduce(f64::min);
        Finding { promise: self.clone(), verdict, estimate, trials, ceiling }
    }
}

impl Finding {
    /// How far the figure is above its `max`, or, if negative, below its `min`; 0 between them.
    pub fn excess(&self) -> f64 {
        let value = self.estimate.value;
        value - value.max(self.promise.min).min(self.promise.max)
    }
}
