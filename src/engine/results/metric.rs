//! A named figure, and how to read it from a tally.

use super::{
    histogram::Histogram,
    interval::{Estimate, critical_value},
    tally::Tally,
};

/// What kind of number a metric is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1.
    Chance,
    /// Rounds, hit points, dice and the like.
    Number,
}

/// What a metric is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole fight or day: the figures that every result shows.
    Headline,
    /// The chance of each wound category or Doom die for the worst-off hero, or how long a usage die's rank lasts.
    Grade,
    /// The day as far as a step, counted from 1.
    Step(usize),
    /// One hero at the end of a step.
    HeroAtStep(usize),
    /// Each combatant and the pace of play, which are gathered only on request.
    Detail,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::engine) enum View {
    /// The mean, divided among so many copies.
    Mean { per: u32 },
    /// The chance of a value in this inclusive range.
    Within(u32, u32),
    /// The least value that this share of trials don't exceed.
    Percentile(f64),
}

/// A figure that a game can give, such as `win`, `rounds.p90` or `steps.2.doomed`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    /// Its path.
    pub name: String,
    /// What kind of number it is.
    pub unit: Unit,
    /// What it is about.
    pub scope: Scope,
    /// No trial gives more than this, nor less than 0. It is infinite where the rules set no bound.
    pub most: f64,
    pub(in crate::engine) series: usize,
    pub(in crate::engine) view: View,
}

impl Metric {
    pub(in crate::engine) fn chance(name: String, scope: Scope, series: usize, from: u32, to: u32) -> Self {
        Self { name, unit: Unit::Chance, scope, most: 1.0, series, view: View::Within(from, to) }
    }

    pub(in crate::engine) fn number(name: String, scope: Scope, series: usize, most: f64) -> Self {
        Self { name, unit: Unit::Number, scope, most, series, view: View::Mean { per: 1 } }
    }

    /// The share that it is the percentile of, if it is one.
    pub fn share(&self) -> Option<f64> {
        if let View::Percentile(share) = self.view { Some(share) } else { None }
    }

    /// The metric `NAME.pPERCENT`, if this one has a distribution and `percent` is above 0 and below 100.
    pub fn percentile(&self, percent: f64) -> Option<Self> {
        (self.has_distribution() && percent > 0.0 && percent < 100.0).then(|| Self {
            name: format!("{}.p{percent}", self.name),
            view: View::Percentile(percent / 100.0),
            ..self.clone()
        })
    }

    /// Whether it is the mean of a whole number that each trial gives.
    pub fn has_distribution(&self) -> bool {
        self.unit == Unit::Number && self.view == View::Mean { per: 1 }
    }

    /// The figure alone, which is quicker to find than its interval.
    pub fn value(&self, tally: &Tally) -> Option<f64> {
        if let (View::Mean { per }, Some(mean)) = (self.view, tally.means.get(&self.series)) {
            return Some(mean / f64::from(per));
        }
        let (histogram, total) = self.histogram(tally)?;
        Some(match self.view {
            View::Within(from, to) => histogram.sum(|value| (from..=to).contains(&value).into()) / total,
            View::Mean { per } => histogram.sum(f64::from) / total / f64::from(per),
            // Rounding must not carry a share that is met exactly over to the next value.
            View::Percentile(share) => {
                least_covering(histogram, (share - 1e-13) * total).unwrap_or(self.most)
            }
        })
    }

    /// The figure and its interval. None if the tally lacks it: an exact solution knows some things only as means.
    pub fn estimate(&self, tally: &Tally) -> Option<Estimate> {
        let value = self.value(tally)?;
        if tally.trials.is_none() {
            return Some(Estimate::exact(value));
        }
        let (histogram, total) = self.histogram(tally)?;
        let interval = match self.view {
            View::Within(..) => Estimate::of_chance((value * total).round(), total),
            View::Mean { per: 1 } if self.unit == Unit::Chance => {
                Estimate::of_chance((value * total).round(), total)
            }
            View::Mean { per } => {
                let (mean, per) = (value * f64::from(per), f64::from(per));
                let squares = histogram.sum(|value| (f64::from(value) - mean).powi(2));
                let sum = Estimate::of_mean(mean, squares, total, self.most * per);
                Estimate { value, low: sum.low / per, high: sum.high / per }
            }
            View::Percentile(share) => {
                let spread = critical_value(0.05, f64::INFINITY) * (total * share * (1.0 - share)).sqrt();
                let low = Some(share * total - spread).filter(|&rank| rank >= 1.0);
                let low = low.and_then(|rank| least_covering(histogram, rank.floor())).unwrap_or(0.0);
                let high = least_covering(histogram, share * total + spread + 1.0).unwrap_or(self.most);
                Estimate { value, low, high }
            }
        };
        Some(Estimate { value, low: interval.low.min(value), high: interval.high.max(value) })
    }

    /// What one trial gives, as (value, weight) in ascending order: 0 or 1 for an event, and for a percentile the
    /// number that it is a percentile of. Weights are trials if sampled and chances if solved.
    pub fn observations(&self, tally: &Tally) -> Option<Vec<(f64, f64)>> {
        let (histogram, _) = self.histogram(tally)?;
        let scaled = |per: u32| {
            histogram.iter().map(|(value, weight)| (f64::from(value) / f64::from(per), weight)).collect()
        };
        Some(match self.view {
            View::Within(from, to) => [false, true]
                .map(|event| {
                    (event.into(), histogram.sum(|value| ((from..=to).contains(&value) == event).into()))
                })
                .into(),
            View::Mean { per } => scaled(per),
            View::Percentile(_) => scaled(1),
        })
    }

    /// The chance of each value that a trial can give, in ascending order.
    pub fn distribution(&self, tally: &Tally) -> Option<Vec<(u32, f64)>> {
        let (histogram, total) = self.histogram(tally).filter(|_| self.has_distribution())?;
        Some(histogram.iter().map(|(value, weight)| (value, weight / total)).collect())
    }

    fn histogram<'a>(&self, tally: &'a Tally) -> Option<(&'a Histogram, f64)> {
        let histogram = tally.series.get(self.series)?;
        let total = histogram.sum(|_| 1.0);
        (total > 0.0).then_some((histogram, total))
    }
}

fn least_covering(histogram: &Histogram, weight: f64) -> Option<f64> {
    let mut covered = 0.0;
    let (value, _) = histogram.iter().find(|&(_, more)| {
        covered += more;
        covered >= weight
    })?;
    Some(value.into())
}
