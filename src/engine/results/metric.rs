//! A named figure, and how to read it from a tally.

use super::{
    histogram::Histogram,
    interval::Estimate,
    kind::{CombatantId, Direction, MetricKind},
    quantile::Z_95,
    tally::Tally,
};
use std::borrow::Cow;

/// What kind of number a metric is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1.
    Chance,
    /// Rounds, hit points, dice and the like.
    Number,
}

/// Which group of figures a metric belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole fight or day: the figures that every result shows.
    Headline,
    /// The chance of each grade of harm for the worst-off hero, or how long a usage die's rank lasts.
    Grade,
    /// The day as far as one of its steps, or one hero after it.
    Step,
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

/// A figure that a game can give, such as `win`, `rounds.p90` or `steps.2.killed`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    /// Its path.
    pub name: String,
    /// What kind of number it is.
    pub unit: Unit,
    /// What it measures.
    pub(crate) kind: MetricKind,
    /// The step that it is read at, counted from 1; none for the whole fight or day.
    pub step: Option<usize>,
    /// Whom it is about; none for a whole side or the whole fight.
    pub(crate) combatant: Option<CombatantId>,
    /// Which group it belongs to.
    #[doc(hidden)]
    pub scope: Scope,
    /// No trial gives more than this, nor less than 0. It is infinite where the rules set no bound.
    pub max: f64,
    /// Where there is no bound, a value that one rare event can give, such as the hit points of the party.
    pub(in crate::engine) large: f64,
    pub(in crate::engine) series: usize,
    pub(in crate::engine) view: View,
}

impl Metric {
    pub(in crate::engine) fn chance(kind: MetricKind, series: usize, from: u32, to: u32) -> Self {
        Self { unit: Unit::Chance, view: View::Within(from, to), ..Self::number(kind, series, 1.0) }
    }

    pub(in crate::engine) fn number(kind: MetricKind, series: usize, max: f64) -> Self {
        let (name, unit, scope, view) =
            (kind.name().into(), Unit::Number, Scope::Headline, View::Mean { per: 1 });
        Self { name, unit, kind, step: None, combatant: None, scope, max, large: 0.0, series, view }
    }

    pub(in crate::engine) fn of(self, combatant: &CombatantId) -> Self {
        Self {
            name: [&combatant.path(), ".", &self.name].concat(),
            combatant: Some(combatant.clone()),
            ..self
        }
    }

    pub(in crate::engine) fn at_step(self, step: usize, name: Option<&str>) -> Self {
        let name = name.map_or_else(|| step.to_string(), str::to_owned);
        Self { name: format!("steps.{name}.{}", self.name), step: Some(step), scope: Scope::Step, ..self }
    }

    /// What it is in plain words, such as "Chance that the heroes win".
    pub fn label(&self) -> Cow<'static, str> {
        let of_combatant = |who: &CombatantId| self.kind.label_of(&who.name()).into();
        let mut label = self.combatant.as_ref().map_or_else(|| self.kind.label(), of_combatant);
        if let Some(step) = self.step {
            label = format!("{label} {} {step}", self.kind.step_words()).into();
        }
        if let Some(share) = self.share() {
            label = format!("{label} (p{})", (share * 100.0) as f32).into();
        }
        label
    }

    /// Which way is good for the heroes.
    pub fn direction(&self) -> Direction {
        match (self.kind.direction(), self.combatant.as_ref().is_some_and(|who| who.is_foe)) {
            (Direction::Higher, true) => Direction::Lower,
            (Direction::Lower, true) => Direction::Higher,
            (direction, _) => direction,
        }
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
    pub(crate) fn has_distribution(&self) -> bool {
        self.unit == Unit::Number && self.view == View::Mean { per: 1 }
    }

    /// The figure alone, which is quicker to find than its interval.
    #[doc(hidden)]
    pub fn value(&self, tally: &Tally) -> Option<f64> {
        if let (View::Mean { per }, Some(mean)) = (self.view, tally.means.get(&self.series)) {
            return Some(mean / f64::from(per));
        }
        let (histogram, total) = self.histogram(tally)?;
        Some(match self.view {
            View::Within(from, to) => histogram.sum(|value| (from..=to).contains(&value).into()) / total,
            View::Mean { per } => histogram.sum(f64::from) / total / f64::from(per),
            // Rounding must not carry a share that is met exactly over to the next value.
            View::Percentile(share) => first_covering(histogram, (share - 1e-13) * total).unwrap_or(self.max),
        })
    }

    /// The figure and its interval. None if the tally lacks it: an exact solution knows some things only as means.
    #[doc(hidden)]
    pub fn estimate(&self, tally: &Tally) -> Option<Estimate> {
        let value = self.value(tally)?;
        if tally.trials.is_none() || self.is_impossible(tally) {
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
                let squares = histogram.sum(|value| (f64::from(value) - mean) * (f64::from(value) - mean));
                let sum = Estimate::of_mean(mean, squares, total, self.reach(tally) * per, self.max * per);
                Estimate { value, low: sum.low / per, high: sum.high / per }
            }
            View::Percentile(share) => {
                let spread = Z_95 * (total * share * (1.0 - share)).sqrt();
                let low = Some(share * total - spread).filter(|&rank| rank >= 1.0);
                let low = low.and_then(|rank| first_covering(histogram, rank.floor())).unwrap_or(0.0);
                let high = first_covering(histogram, share * total + spread + 1.0).unwrap_or(self.max);
                Estimate { value, low, high }
            }
        };
        Some(Estimate { value, low: interval.low.min(value), high: interval.high.max(value) })
    }

    /// Whether no trial can give more than 0, by the steps or as [`Game::rule_out`](crate::engine::Game::rule_out) found.
    pub(crate) fn is_impossible(&self, tally: &Tally) -> bool {
        self.max == 0.0 || tally.impossible.contains(&self.above_zero())
    }

    pub(in crate::engine) fn mark_impossible(&self, tally: &mut Tally) {
        tally.impossible.insert(self.above_zero());
    }

    /// Its series, and the values of that at which it is above 0.
    fn above_zero(&self) -> (usize, u32, u32) {
        if let View::Within(from, to) = self.view {
            (self.series, from, to)
        } else {
            (self.series, 1, u32::MAX)
        }
    }

    /// The largest value that an interval allows for: the bound, or with none, the largest that came up or that
    /// one rare event can give.
    pub(crate) fn reach(&self, tally: &Tally) -> f64 {
        if self.is_impossible(tally) {
            return 0.0;
        } else if self.max.is_finite() {
            return self.max;
        }
        let seen = self.observations(tally).and_then(|seen| seen.last().copied());
        seen.map_or(0.0, |(value, _)| value + 1.0).max(self.large)
    }

    /// What one trial gives, as (value, weight) in ascending order: 0 or 1 for an event, and for a percentile the
    /// number that it is a percentile of. Weights are trials if sampled and chances if solved.
    #[doc(hidden)]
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
    #[doc(hidden)]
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

fn first_covering(histogram: &Histogram, weight: f64) -> Option<f64> {
    let mut covered = 0.0;
    let (value, _) = histogram.iter().find(|&(_, more)| {
        covered += more;
        covered >= weight
    })?;
    Some(value.into())
}
