//! Gathers evidence about one game: its solution, or as many trials as are asked for.

use super::{docket::Subject, sequence::Sequence};
use crate::{
    analysis::{AnalysisError, Measurement, Method, Options, shared::evidence::Plan},
    engine::{Estimate, Metric, Sampler, Tally},
    scenario::limits::MAX_TRIALS,
};
use std::ops::Range;

/// Enough for `draw = { max = 0 }`, and for most bounds that are not near.
const FIRST_LOOK: u64 = 1 << 15;

/// Trials that are set aside to see how large a figure gets. They count towards no verdict.
const PILOT: Range<u64> = MAX_TRIALS as u64..MAX_TRIALS as u64 + 4_096;

/// A question that is still open after so many trials is a close one, and repays larger tables and a harder
/// try at solving.
const CLOSE: u64 = 1_000_000;

/// What is known of one figure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub(super) estimate: Estimate,
    /// For a sampled percentile, whose slack is on its share of the trials, the ends that a pass needs.
    pub(super) with_slack: Option<Estimate>,
    pub(super) trials: Option<u64>,
    pub(super) ceiling: Option<f64>,
}

impl Reading {
    pub(super) fn exact(value: f64) -> Self {
        Self { estimate: Estimate::exact(value), with_slack: None, trials: None, ceiling: None }
    }

    pub(super) fn lenient(&self) -> Estimate {
        self.with_slack.unwrap_or(self.estimate)
    }
}

pub(super) struct Witness<'a> {
    subject: &'a Subject,
    options: &'a Options,
    is_close: bool,
    sampler: Option<Sampler<'a>>,
    solved: Option<Tally>,
    sampled: Tally,
    pilot: Tally,
}

impl<'a> Witness<'a> {
    pub(super) fn new(subject: &'a Subject, options: &'a Options) -> Self {
        let (sampled, pilot) = Default::default();
        Self { subject, options, is_close: false, sampler: None, solved: None, sampled, pilot }
    }

    /// Solves the game, or plays half as many trials again.
    pub(super) fn look_further(&mut self, budget: u64) -> Result<(), AnalysisError> {
        let played = self.sampled.trials().unwrap_or(0);
        if played == 0 {
            // Two against two can nearly always be solved; trying as long on a party would mostly be waste.
            self.prepare(CLOSE / 4, if self.subject.combatants() <= 4 { 0.25 } else { 0.08 })?;
        } else if played >= CLOSE && !self.is_close {
            self.is_close = true;
            self.prepare(20 * CLOSE, 1.0)?;
        }
        if let Some(sampler) = &self.sampler {
            let goal = (played + played / 2 + 1).next_multiple_of(FIRST_LOOK).min(budget);
            self.options.afford(sampler.seconds_per_trial() * goal as f64)?;
            if played == 0 && self.subject.metrics.iter().any(|metric| metric.max.is_infinite()) {
                self.pilot = sampler.play(PILOT)?;
            }
            self.sampled.merge(&sampler.play(played..goal)?);
        }
        Ok(())
    }

    /// Leaves a sampler only if there is a metric that no solution gives.
    fn prepare(&mut self, trials: u64, solving_seconds: f64) -> Result<(), AnalysisError> {
        let Subject { scenario, game, metrics, .. } = self.subject;
        let plan = Plan { solving_seconds, ..Plan::new(scenario.seed(), trials, metrics, 1) };
        self.solved = plan.solve(game, self.options)?.or(self.solved.take());
        let unsolved = metrics.iter().find(|metric| self.exact_value(metric).is_none());
        self.sampler = match (unsolved, &self.solved) {
            (None, _) => None,
            (Some(metric), Some(solved)) if self.options.method == Method::Exact => {
                return Measurement::new(metric, solved, &[]).map(drop);
            }
            // How many trials will be played is known only look by look.
            _ => Some(plan.sampler(game, 0, self.options)?),
        };
        Ok(())
    }

    fn exact_value(&self, metric: &Metric) -> Option<f64> {
        metric.value(self.solved.as_ref()?)
    }

    pub(super) fn read(&self, metric: usize, sequence: Sequence, slack: f64) -> Reading {
        let metric = &self.subject.metrics[metric];
        if let Some(value) = self.exact_value(metric) {
            return Reading::exact(value);
        }
        let observations = metric.observations(&self.sampled).unwrap_or_default();
        let mut reading = Reading { trials: self.sampled.trials(), ..Reading::exact(0.0) };
        if let Some(share) = metric.share() {
            let value = metric.value(&self.sampled).unwrap_or(0.0);
            let shares = shares_covered(&observations, sequence);
            let low = |share| shares.iter().find(|(_, covered)| covered.high >= share).or(shares.last());
            let high = |share| shares.iter().find(|(_, covered)| covered.low >= share);
            let ends = |slack: f64| Estimate {
                value,
                low: low(share + slack).map_or(0.0, |found| found.0),
                high: high(share - slack).map_or(metric.max, |found| found.0),
            };
            (reading.estimate, reading.with_slack) = (ends(0.0), Some(ends(slack)));
        } else if metric.max.is_finite() {
            reading.estimate = sequence.mean(&observations, metric.max);
        } else {
            // No number of trials bounds such a mean from above, so a ceiling is assumed, and reported.
            let largest = |observations: &[(f64, f64)]| observations.last().map_or(0.0, |last| last.0);
            let ceiling = (10.0 * largest(&metric.observations(&self.pilot).unwrap_or_default())).max(100.0);
            (reading.estimate, reading.ceiling) = (sequence.mean(&observations, ceiling), Some(ceiling));
            if largest(&observations) > ceiling {
                reading.estimate.high = f64::INFINITY;
            }
        }
        reading
    }
}

/// For 0 and each value that came up, the chance of a value no higher.
fn shares_covered(observations: &[(f64, f64)], sequence: Sequence) -> Vec<(f64, Estimate)> {
    let trials = observations.iter().map(|&(_, count)| count).sum();
    let zero = observations.first().filter(|first| first.0 > 0.0).map(|_| &(0.0, 0.0));
    let covered = zero.into_iter().chain(observations).scan(0.0, |so_far, &(value, count)| {
        *so_far += count;
        Some((value, sequence.chance(*so_far, trials)))
    });
    covered.collect()
}
