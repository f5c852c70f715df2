//! A confidence sequence for a bounded mean: intervals that all hold together, however often they are looked at.
//!
//! A gambler who stakes the share λ on each trial `x` exceeding `m` ends with `∏ (1 + λy)`, where
//! `y = (x − m) / range`. If `m` is the true mean the game is fair, so by Ville's inequality his wealth ever
//! reaches `1 / risk` with a chance of at most `risk`. Since `ln(1 + λy) ≥ λy − ψy²` for `y ≥ −1`, with
//! `ψ = −ln(1 − λ) − λ`, the sample's mean and variance tell which `m` have made him that rich. The best stake is
//! not known beforehand, so the risk is shared among a ladder of them.

use crate::engine::Estimate;

/// Enough for most bounds that are not near.
const FIRST_LOOK: u64 = 1 << 15;
const STAKES: i32 = 32;
const BOLDEST: f64 = 0.9;
const RUNG: f64 = 0.7;

/// After how many trials to look again: half as many more.
pub(super) fn next_look(played: u64) -> u64 {
    (played + played / 2 + 1).next_multiple_of(FIRST_LOOK)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ConfidenceSequence {
    /// The logarithm of the wealth that rules a mean out.
    threshold: f64,
}

impl ConfidenceSequence {
    /// Each end of the interval is ever wrong with a chance of at most `risk`.
    pub(super) fn new(risk: f64) -> Self {
        Self { threshold: libm::log(f64::from(STAKES) / risk) }
    }

    /// The mean of values from 0 to `max`, given as (value, trials).
    pub(super) fn mean(self, observations: &[(f64, f64)], max: f64) -> Estimate {
        let sum = |of: &dyn Fn(f64) -> f64| observations.iter().map(|&(x, count)| count * of(x)).sum::<f64>();
        let trials = sum(&|_| 1.0);
        let value = sum(&|x| x) / trials;
        let scale = max.max(1.0);
        let reach =
            scale * self.reach(sum(&|x| (x - value) * (x - value) / (scale * scale)) / trials, trials);
        Estimate { value, low: (value - reach).clamp(0.0, max), high: (value + reach).min(max) }
    }

    pub(super) fn chance(self, events: f64, trials: f64) -> Estimate {
        self.mean(&[(0.0, trials - events), (1.0, events)], 1.0)
    }

    /// The least `d` with `λd − ψ(variance + d²) ≥ threshold / trials` for some stake.
    fn reach(self, variance: f64, trials: f64) -> f64 {
        let reach_of = |rung| {
            let stake = BOLDEST * libm::pow(RUNG, f64::from(rung));
            let psi = -libm::log1p(-stake) - stake;
            let cost = psi * variance + self.threshold / trials;
            let discriminant = stake * stake - 4.0 * psi * cost;
            (discriminant >= 0.0).then(|| 2.0 * cost / (stake + discriminant.sqrt()))
        };
        (0..STAKES).filter_map(reach_of).fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use super::{super::criteria::Criteria, *};

    /// The exact chance that the interval ever lies above `truth`, with a look after every trial.
    fn chance_of_ever_overshooting(truth: f64, trials: usize, low: impl Fn(f64, f64) -> f64) -> f64 {
        let (mut by_events, mut missed) = (vec![1.0], 0.0);
        for trial in 1..=trials {
            by_events.push(0.0);
            for events in (1..by_events.len()).rev() {
                by_events[events] = by_events[events] * (1.0 - truth) + by_events[events - 1] * truth;
            }
            by_events[0] *= 1.0 - truth;
            while low((by_events.len() - 1) as f64, trial as f64) > truth {
                missed += by_events.pop().unwrap();
            }
        }
        missed
    }

    #[test]
    fn looking_after_every_trial_keeps_the_risk_where_a_usual_interval_does_not() {
        for truth in [0.001, 0.03, 0.5, 0.97] {
            let sequence = ConfidenceSequence::new(0.025);
            let own = chance_of_ever_overshooting(truth, 4_000, |k, n| sequence.chance(k, n).low);
            let usual = chance_of_ever_overshooting(truth, 4_000, |k, n| Estimate::of_chance(k, n).low);
            assert!(own <= 0.025 && usual > 0.1, "{truth}: {own} and {usual}");
        }
    }

    /// Sums the binomial chance of every count that would mislead, at every look that a check takes.
    #[test]
    fn a_rare_chance_is_missed_no_more_often_than_its_share_of_the_risk() {
        let risk = Criteria::risk_of_each_end(0);
        let sequence = ConfidenceSequence::new(risk);
        let next = |&n: &u64| (n < Criteria::USUAL_BUDGET).then(|| next_look(n));
        for truth in [1e-2, 1e-3, 1e-4] {
            let (mut above, mut below) = (0.0, 0.0);
            for n in std::iter::successors(Some(0), next).skip(1).map(|n| n as f64) {
                let spread = 12.0 * (n * truth).sqrt() + 30.0;
                let counts = (n * truth - spread).max(0.0) as u64..(n * truth + spread) as u64;
                let ln_factorial = |x: f64| libm::lgamma(x + 1.0);
                for k in counts.map(|k| k as f64) {
                    let ways = ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k);
                    let chance = libm::exp(ways + k * libm::log(truth) + (n - k) * libm::log1p(-truth));
                    let Estimate { low, high, .. } = sequence.chance(k, n);
                    above += if low > truth { chance } else { 0.0 };
                    below += if high < truth { chance } else { 0.0 };
                }
            }
            assert!(
                above > 0.0 && above <= risk && below > 0.0 && below <= risk,
                "{truth}: {above}, {below}"
            );
        }
    }

    #[test]
    fn trials_that_all_agree_leave_room_for_a_rare_large_value() {
        let high = ConfidenceSequence::new(1e-6).mean(&[(2.0, 1e4)], 100.0).high;
        // A value of 100 that is this common goes unseen in 10,000 trials once in a million times.
        let unseen = 1.0 - libm::pow(1e-6, 1e-4);
        assert!((2.0 + 98.0 * unseen..2.0 + 150.0 * unseen).contains(&high), "{high}");
    }

    #[test]
    fn the_usual_budget_decides_any_difference_of_chances() {
        let trials = Criteria::USUAL_BUDGET as f64;
        let widest = ConfidenceSequence::new(Criteria::risk_of_each_end(0)).chance(trials / 2.0, trials);
        assert!(2.0 * (widest.high - widest.low) < Criteria::default().slack);
    }
}
