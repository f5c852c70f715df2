//! Gathers evidence about one game: its solution, or as many trials as are asked for.

use super::{
    criteria::Criteria,
    sequence::{ConfidenceSequence, next_look},
    subject::Subject,
};
use crate::{
    analysis::{
        AnalysisError, Measurement, Method, Options,
        shared::{budget, evidence::Plan},
    },
    engine::{Estimate, Metric, Sampler, Tally, Unit},
    scenario::limits::MAX_TRIALS,
};
use std::ops::Range;

/// Trials that are set aside to see how large a figure gets. They count towards no verdict.
const PILOT: Range<u64> = MAX_TRIALS as u64..MAX_TRIALS as u64 + 4_096;

/// A question that is still open after so many trials is a close one, and repays larger tables and a harder
/// try at solving.
const CLOSE: u64 = 1_000_000;

/// What is known of one figure.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimated {
    pub(super) estimate: Estimate,
    /// For a sampled percentile, whose slack is on its share of the trials, the ends that a pass needs.
    pub(super) with_slack: Option<Estimate>,
    pub(super) trials: Option<u64>,
    /// The most that the rules let a trial give, which may be infinite.
    pub(super) max: f64,
    /// The most that a trial is assumed to give, where they set no limit.
    pub(super) ceiling: Option<f64>,
}

impl Estimated {
    pub(super) fn exact(value: f64) -> Self {
        Self {
            estimate: Estimate::exact(value),
            with_slack: None,
            trials: None,
            max: f64::INFINITY,
            ceiling: None,
        }
    }

    pub(super) fn lenient(&self) -> Estimate {
        self.with_slack.unwrap_or(self.estimate)
    }
}

pub(super) struct Estimator<'a> {
    subject: &'a Subject,
    options: &'a Options,
    is_close: bool,
    sampler: Option<Sampler<'a>>,
    solved: Option<Tally>,
    sampled: Tally,
    pilot: Tally,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(subject: &'a Subject, options: &'a Options) -> Self {
        let (sampled, pilot) = Default::default();
        Self { subject, options, is_close: false, sampler: None, solved: None, sampled, pilot }
    }

    /// Solves the game, or plays half as many trials again.
    pub(super) fn look_further(&mut self, max_trials: u64) -> Result<(), AnalysisError> {
        let played = self.sampled.trials().unwrap_or(0);
        if played == 0 {
            self.prepare(CLOSE / 4, budget::for_check(self.subject.combatants()))?;
        } else if played >= CLOSE && !self.is_close {
            self.is_close = true;
            self.prepare(20 * CLOSE, budget::CLOSE_CHECK)?;
        }
        if let Some(sampler) = &self.sampler {
            let goal = next_look(played).min(max_trials);
            self.options.afford(sampler.seconds_per_trial() * goal as f64)?;
            if played == 0 && self.subject.metrics.iter().any(|metric| metric.max.is_infinite()) {
                self.pilot = sampler.play(PILOT)?;
            }
            self.sampled.merge(&sampler.play(played..goal)?);
            if played == 0 {
                self.subject.game.rule_out(&self.subject.metrics, &mut self.sampled, budget::PROBE);
            }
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
        if metric.is_impossible(&self.sampled) { Some(0.0) } else { metric.value(self.solved.as_ref()?) }
    }

    pub(super) fn read(&self, metric: usize, sequence: ConfidenceSequence, criteria: &Criteria) -> Estimated {
        let metric = &self.subject.metrics[metric];
        if let Some(value) = self.exact_value(metric) {
            return Estimated { max: metric.max, ..Estimated::exact(value) };
        }
        let observations = metric.observations(&self.sampled).unwrap_or_default();
        let mut estimated =
            Estimated { trials: self.sampled.trials(), max: metric.max, ..Estimated::exact(0.0) };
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
            let slack = criteria.slack_at(Unit::Chance, share, share.min(1.0 - share));
            (estimated.estimate, estimated.with_slack) = (ends(0.0), Some(ends(slack)));
        } else if metric.max.is_finite() {
            estimated.estimate = sequence.mean(&observations, metric.max);
        } else {
            // No number of trials bounds such a mean from above, so a ceiling is assumed, and reported.
            let mut ceiling = (10.0 * metric.reach(&self.pilot)).max(100.0);
            while ceiling < metric.reach(&self.sampled) {
                ceiling *= 10.0;
            }
            (estimated.estimate, estimated.ceiling) = (sequence.mean(&observations, ceiling), Some(ceiling));
        }
        estimated
    }
}

/// For 0 and each value that came up, the chance of a value no higher.
fn shares_covered(observations: &[(f64, f64)], sequence: ConfidenceSequence) -> Vec<(f64, Estimate)> {
    let trials = observations.iter().map(|&(_, count)| count).sum();
    let zero = observations.first().filter(|first| first.0 > 0.0).map(|_| &(0.0, 0.0));
    let covered = zero.into_iter().chain(observations).scan(0.0, |so_far, &(value, count)| {
        *so_far += count;
        Some((value, sequence.chance(*so_far, trials)))
    });
    covered.collect()
}
