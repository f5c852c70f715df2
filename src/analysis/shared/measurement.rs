//! One metric of one game, and the difference between two.

use super::AnalysisError;
use crate::engine::{Estimate, Metric, MetricKind, Tally, Unit, critical_value};
use std::borrow::Cow;

/// A metric's figure, and how it was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Measurement {
    /// The metric's path.
    pub metric: String,
    /// The same in plain words.
    pub label: Cow<'static, str>,
    /// What it measures, if it is the mean or the chance of a whole fight or day.
    pub(crate) kind: Option<MetricKind>,
    /// Whether it is a percentile, and so a whole number.
    pub is_percentile: bool,
    /// What kind of number it is.
    pub unit: Unit,
    /// The figure and its 95% interval.
    pub estimate: Estimate,
    /// How many trials it rests on; none if it is exact.
    pub trials: Option<u64>,
    /// Its mean in each batch of trials, for pairing.
    batch_means: Box<[f64]>,
    /// The most that a trial is taken to give.
    reach: f64,
    /// A hash of all the whole-game figures of the same trials.
    digest: Option<u64>,
}

/// One measurement less another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The difference itself.
    pub value: f64,
    /// The unit of what was compared.
    pub unit: Unit,
    /// Its standard error, which is 0 only if both sides are exact.
    pub error: f64,
    freedom: f64,
}

impl Measurement {
    pub(crate) fn new(metric: &Metric, tally: &Tally, batches: &[Tally]) -> Result<Self, AnalysisError> {
        let estimate = metric.estimate(tally).ok_or_else(|| AnalysisError::OnlyMean(metric.name.clone()))?;
        // A percentile of the whole is not the mean of the batches' percentiles.
        let batches = batches.iter().filter(|_| metric.share().is_none());
        let batch_means = batches.filter_map(|batch| metric.value(batch)).collect();
        Ok(Self {
            metric: metric.name.clone(),
            label: metric.label(),
            kind: (metric.step.is_none() && metric.combatant.is_none() && metric.share().is_none())
                .then(|| metric.kind.clone()),
            is_percentile: metric.share().is_some(),
            unit: metric.unit,
            estimate,
            trials: tally.trials(),
            batch_means,
            reach: metric.reach(tally),
            digest: None,
        })
    }

    /// The mean of one metric over some games, of which there is at least one. They may have shared their luck,
    /// so the interval is the mean of theirs, which holds however much they did.
    pub(crate) fn mean(parts: &[&Self]) -> Self {
        let mean =
            |of: &dyn Fn(&Self) -> f64| parts.iter().map(|part| of(part)).sum::<f64>() / parts.len() as f64;
        let estimate = Estimate {
            value: mean(&|part| part.estimate.value),
            low: mean(&|part| part.estimate.low),
            high: mean(&|part| part.estimate.high),
        };
        let batches = parts.iter().filter(|part| !part.is_exact()).map(|part| part.batch_means.len()).min();
        let batch_means = (0..batches.unwrap_or(0))
            .map(|batch| mean(&|part| part.batch_means.get(batch).copied().unwrap_or(part.estimate.value)));
        let trials = parts.iter().filter_map(|part| part.trials).min();
        Self { estimate, trials, batch_means: batch_means.collect(), ..parts[0].clone() }
    }

    /// A figure that was worked out from others, of which there is at least one, and has their unit.
    pub(crate) fn derived(metric: &str, estimate: Estimate, parts: &[&Self]) -> Self {
        let trials = parts.iter().filter_map(|part| part.trials).min();
        let reach = parts.iter().map(|part| part.reach).fold(0.0, f64::max);
        Self { reach, ..Self::named(metric, parts[0].unit, estimate, trials) }
    }

    /// A figure that was solved by itself, with no tally.
    pub(crate) fn exact(metric: &Metric, value: f64) -> Self {
        let named = Self::named(&metric.name, metric.unit, Estimate::exact(value), None);
        Self { label: metric.label(), kind: Some(metric.kind.clone()), ..named }
    }

    pub(crate) fn named(metric: &str, unit: Unit, estimate: Estimate, trials: Option<u64>) -> Self {
        let (metric, label) = (metric.to_owned(), metric.to_owned().into());
        Self {
            metric,
            label,
            kind: None,
            is_percentile: false,
            unit,
            estimate,
            trials,
            batch_means: Box::default(),
            digest: None,
            reach: 1.0,
        }
    }

    /// A figure whose interval comes from how it scatters over two or more batches, unless it is exact.
    pub(crate) fn scattered(
        metric: &str,
        unit: Unit,
        value: f64,
        trials: Option<u64>,
        batch_means: Box<[f64]>,
    ) -> Self {
        let own = Self { batch_means, ..Self::named(metric, unit, Estimate::exact(value), trials) };
        let zero = Self {
            estimate: Estimate::exact(0.0),
            batch_means: own.batch_means.iter().map(|_| 0.0).collect(),
            ..own.clone()
        };
        let Estimate { low, high, .. } = own.minus(&zero).estimate();
        let max = if unit == Unit::Chance { 1.0 } else { f64::INFINITY };
        Self {
            estimate: Estimate { value, low: low.max(0.0).min(value), high: high.min(max).max(value) },
            ..own
        }
    }

    /// Whether it was solved rather than sampled.
    pub fn is_exact(&self) -> bool {
        self.trials.is_none()
    }

    /// This less `other`. Two that played the same trials are paired batch by batch, which takes out the luck
    /// that they shared.
    pub fn minus(&self, other: &Self) -> Difference {
        let (value, batches) = (self.estimate.value - other.estimate.value, self.batch_means.len());
        let (error, freedom) = match self.trials {
            Some(trials)
                if self.trials == other.trials && batches == other.batch_means.len() && batches > 1 =>
            {
                let pairs = self.batch_means.iter().zip(&other.batch_means);
                let squares: f64 = pairs.map(|(own, other)| own - other - value).map(|gap| gap * gap).sum();
                let freedom = (batches - 1) as f64;
                // Trials that have never differed yet may still differ rarely, and by much.
                let unseen = 2.0 * self.reach.max(other.reach) / trials as f64;
                (libm::hypot((squares / freedom / batches as f64).sqrt(), unseen), freedom)
            }
            _ => (libm::hypot(self.standard_error(), other.standard_error()), f64::INFINITY),
        };
        Difference { value, unit: self.unit, error, freedom }
    }

    pub(crate) fn standard_error(&self) -> f64 {
        self.estimate.margin() / critical_value(0.05, f64::INFINITY)
    }

    pub(super) fn with_digest(self, digest: Option<u64>) -> Self {
        Self { digest, ..self }
    }

    /// Whether both were sampled, and their trials came out alike: in this figure, and in every figure of the
    /// whole game.
    pub(crate) fn has_same_trials(&self, other: &Self) -> bool {
        self.digest.is_some()
            && (self.digest, self.trials, self.estimate.value, &self.batch_means)
                == (other.digest, other.trials, other.estimate.value, &other.batch_means)
    }

    pub(crate) fn forget_batches(&mut self) {
        self.batch_means = Box::default();
    }
}

impl Difference {
    /// Exact figures that are closer than this differ only by rounding.
    pub(crate) const ROUNDING: f64 = 1e-9;

    /// A difference that is known to be nothing.
    pub(crate) fn none(unit: Unit) -> Self {
        Self { value: 0.0, unit, error: 0.0, freedom: f64::INFINITY }
    }

    /// The difference with its own 95% interval.
    pub fn estimate(&self) -> Estimate {
        self.among(1)
    }

    /// With an interval so wide that those of `comparisons` differences all hold together 95% of the time.
    pub fn among(&self, comparisons: usize) -> Estimate {
        if self.error == 0.0 {
            return Estimate::exact(self.value);
        }
        let half = self.error * critical_value(0.05 / comparisons.max(1) as f64, self.freedom);
        Estimate { value: self.value, low: self.value - half, high: self.value + half }
    }

    /// Whether it is more than noise, allowing for how many comparisons were made.
    pub fn is_clear(&self, comparisons: usize) -> bool {
        self.value.abs() > self.among(comparisons).margin().max(Self::ROUNDING)
    }
}
