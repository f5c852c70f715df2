//! Figures and their 95% intervals.

use super::quantile::{Z_95, critical_value};

/// A figure with its 95% interval, which has no width if the figure is exact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure.
    pub value: f64,
    /// The bottom of the interval.
    pub low: f64,
    /// The top of the interval.
    pub high: f64,
}

impl Estimate {
    /// This less another, end from end, which is right however much luck the two share.
    pub(crate) fn less(self, other: Self) -> Self {
        Self { value: self.value - other.value, low: self.low - other.high, high: self.high - other.low }
    }

    /// A figure with no sampling error.
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// A chance, with its Wilson interval. `trials` must be positive.
    ///
    /// ```
    /// let none = doomdie::engine::Estimate::of_chance(0.0, 1e9);
    /// assert_eq!(none.low, 0.0);
    /// assert!((none.high - 3.84e-9).abs() < 1e-11);
    /// ```
    pub fn of_chance(events: f64, trials: f64) -> Self {
        let z = Z_95;
        let centre = (events + z * z / 2.0) / (trials + z * z);
        let half = z * (events * (trials - events) / trials + z * z / 4.0).sqrt() / (trials + z * z);
        Self {
            value: events / trials,
            low: if events == 0.0 { 0.0 } else { centre - half },
            high: if events == trials { 1.0 } else { centre + half },
        }
    }

    /// The mean of values from 0 to `max`, given the sum of their squared deviations from it. A value too rare
    /// to have come up is taken to be anything from 0 to `reach`.
    pub(super) fn of_mean(mean: f64, squares: f64, trials: f64, reach: f64, max: f64) -> Self {
        if trials < 2.0 {
            return Self { value: mean, low: 0.0, high: max };
        }
        let t = critical_value(0.05, trials - 1.0);
        let seen = t * (squares / (trials - 1.0) / trials).sqrt();
        // As in Wilson's interval, what never came up may still have a chance of t² in the number of trials.
        let margin = |distance: f64| libm::hypot(seen, distance * t * t / trials);
        Self {
            value: mean,
            low: (mean - margin(mean)).max(0.0),
            high: (mean + margin(reach - mean)).min(max),
        }
    }

    /// The larger distance from the figure to an end of its interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_billion_trials_give_sane_intervals() {
        let all = Estimate::of_chance(1e9, 1e9);
        assert_eq!((all.value, all.high), (1.0, 1.0));
        assert!((1.0 - all.low - 3.8415e-9).abs() < 1e-12);
        let half = Estimate::of_chance(5e8, 1e9);
        assert!((half.margin() - 1.959_964 * (0.25_f64 / 1e9).sqrt()).abs() < 1e-10);
        let few = Estimate::of_chance(3.0, 1e9);
        assert!(few.low > 0.0 && few.low < 3e-9 && few.high > 3e-9 && few.high < 1e-8);
    }
}
