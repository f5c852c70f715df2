//! How close is close enough.

use crate::{analysis::AnalysisError, engine::Unit};

/// What a check lets pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Criteria {
    /// A sampled chance that is past its bound by less than this may get either verdict. It is less for a bound
    /// that is near 0 or 1.
    pub slack: f64,
    /// How far a chance may move from the baseline's.
    pub tolerance: f64,
    /// The share of itself by which a mean may move. A mean may always move as far as a chance.
    pub mean_tolerance: f64,
}

impl Default for Criteria {
    fn default() -> Self {
        Self { slack: 0.001, tolerance: 0.01, mean_tolerance: 0.02 }
    }
}

impl Criteria {
    /// The most trials of a scenario or variant unless the options give a number.
    pub const USUAL_BUDGET: u64 = 200_000_000;
    /// The most that the chance can be of any wrong verdict in a whole check, outside the slack.
    pub const RISK: f64 = 0.001;

    /// The risk that one end of an interval is ever wrong, in a check with so many. It is always split at least
    /// 10,000 ways, so that in all but huge checks a file gets the same result alone as among others.
    pub(super) fn risk_of_each_end(ends: usize) -> f64 {
        Self::RISK / ends.max(10_000) as f64
    }

    /// The slack of a sampled mean, as a share of its size.
    pub(crate) fn mean_slack(&self) -> f64 {
        5.0 * self.slack
    }

    /// The largest share that a slack takes of the room between its bound and the nearer end of the figure's range.
    pub(crate) fn relative_slack(&self) -> f64 {
        (100.0 * self.slack).min(0.5)
    }

    /// The slack of a bound that leaves no room, such as `max = 0`, as a share of the figure's range.
    pub(crate) fn edge_slack(&self) -> f64 {
        self.slack / 100.0
    }

    /// The slack of a sampled figure of about this size, which is `room` from the nearer end of its range.
    pub(super) fn slack_at(&self, unit: Unit, size: f64, room: f64) -> f64 {
        self.usual_slack(unit, size).min(self.relative_slack() * room)
    }

    fn usual_slack(&self, unit: Unit, size: f64) -> f64 {
        match unit {
            Unit::Chance => self.slack,
            Unit::Number => self.mean_slack() * size.max(1.0),
        }
    }

    /// Without the floor, `down` in a duel would raise an alarm at a move that `loss`, the same figure, allows.
    pub(super) fn tolerance_at(&self, unit: Unit, size: f64) -> f64 {
        match unit {
            Unit::Chance => self.tolerance,
            Unit::Number => self.tolerance.max(self.mean_tolerance * size),
        }
    }

    /// How much noise a figure may have as it goes into a baseline.
    pub(super) fn noise_to_record(&self, unit: Unit, size: f64) -> f64 {
        (self.tolerance_at(unit, size) / 5.0).max(self.usual_slack(unit, size))
    }

    pub(super) fn validate(&self) -> Result<(), AnalysisError> {
        let refuse = |what, value, range| {
            let cause = format!("the {what} is {value}, and must be {range}");
            Err(AnalysisError::request(cause, "write a share, such as 0.01 or 1%"))
        };
        if !(self.slack > 0.0 && self.slack <= 0.1) {
            refuse("slack", self.slack, "above 0 and at most 0.1")
        } else if !(0.0..1.0).contains(&self.tolerance) {
            refuse("tolerance", self.tolerance, "at least 0 and below 1")
        } else if !(0.0..2.0).contains(&self.mean_tolerance) {
            refuse("tolerance of a mean", self.mean_tolerance, "at least 0 and below 2")
        } else {
            Ok(())
        }
    }
}
