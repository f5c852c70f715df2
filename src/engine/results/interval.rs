//! Figures and their 95% intervals.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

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
        let z = critical_value(0.05, f64::INFINITY);
        let centre = (events + z * z / 2.0) / (trials + z * z);
        let half = z * (events * (trials - events) / trials + z * z / 4.0).sqrt() / (trials + z * z);
        Self {
            value: events / trials,
            low: if events == 0.0 { 0.0 } else { centre - half },
            high: if events == trials { 1.0 } else { centre + half },
        }
    }

    /// The mean of whole numbers from 0 to `most`, given the sum of their squared deviations from it.
    pub(super) fn of_mean(mean: f64, squares: f64, trials: f64, most: f64) -> Self {
        if trials < 2.0 {
            return Self { value: mean, low: 0.0, high: most };
        }
        let t = critical_value(0.05, trials - 1.0);
        // The second term keeps a width when every trial so far gave the same value.
        let half = (t * t * squares / (trials - 1.0) / trials + (t * t / trials).powi(2)).sqrt();
        Self { value: mean, low: (mean - half).max(0.0), high: (mean + half).min(most) }
    }

    /// The larger distance from the figure to an end of its interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }
}

/// How many standard errors leave the chance `risk` outside, both tails together.
///
/// `freedom` is the degrees of freedom of the standard error, and may be infinite.
pub fn critical_value(risk: f64, freedom: f64) -> f64 {
    let quantile = (1.0 - risk / 2.0).clamp(0.5, 1.0);
    // Student's t in statrs loses accuracy with many degrees of freedom, where the normal is as good.
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(student) if freedom < 2000.0 => student.inverse_cdf(quantile),
        _ => Normal::standard().inverse_cdf(quantile),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_printed_tables() {
        for (freedom, printed) in [(1.0, 12.706), (10.0, 2.228), (1000.0, 1.962), (1e9, 1.960)] {
            assert!((critical_value(0.05, freedom) - printed).abs() < 1e-3, "{freedom}");
        }
    }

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
