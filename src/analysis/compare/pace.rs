//! The part of a fight's feel that is read from the fight as it stands.

use crate::{
    analysis::{
        AnalysisError, Measurement, Method, Options,
        shared::evidence::{Evidence, Plan},
    },
    engine::{Metric, Tally, Unit},
    scenario::{Scenario, Side},
};

/// The metrics that are given as they are.
const PLAIN: [&str; 6] = ["rounds", "rounds.p10", "rounds.p90", "dice_rolled", "attacks", "turns_lost"];

pub(super) struct Pace {
    /// Those of [`PLAIN`], then `rounds_sd`, `idle_share` and `one_blow_finish`, less any that cannot be had.
    pub(super) figures: Vec<Measurement>,
    pub(super) lengths: Vec<(u32, f64)>,
}

impl Pace {
    /// Measures one of so many scenarios.
    pub(super) fn measure(
        scenario: &Scenario,
        among: usize,
        options: &Options,
    ) -> Result<Self, AnalysisError> {
        let game = scenario.game()?;
        let plain = game.metrics_named(&PLAIN)?;
        let plan = Plan::new(scenario.seed(), options.trials_for_each_point()?, &plain, among);
        let evidence = Evidence::gather(&game, &plain, &plan, options)?;
        let mut figures: Vec<_> = plain.iter().filter_map(|metric| evidence.measure(metric).ok()).collect();

        let [rounds, attacks, idle, one_blow] =
            ["rounds", "attacks", "idle_attacks", "one_blow_falls"].map(|name| game.metric(name));
        let (rounds, attacks, idle, one_blow) = (rounds?, attacks?, idle?, one_blow?);
        figures.extend(evidence.statistic(
            ("rounds_sd", Unit::Number),
            |tally| Some([rounds.value(tally)?, mean_of(&rounds, tally, |rounds| rounds * rounds)?]),
            |[mean, square]| (square - mean * mean).max(0.0).sqrt(),
        ));
        figures.extend(evidence.statistic(
            ("idle_share", Unit::Chance),
            |tally| Some([idle.value(tally)?, attacks.value(tally)?]),
            |[idle, all]| idle / all,
        ));

        // An exact solution has only the mean number of such falls, which is their chance if only one can fall.
        let is_duel = game.steps().len() <= 1
            && headcount(scenario, Side::Heroes) + headcount(scenario, Side::Foes) == 2;
        let happens = |tally: &Tally| {
            Some([if is_duel {
                one_blow.value(tally)?
            } else {
                mean_of(&one_blow, tally, |falls| falls.min(1.0))?
            }])
        };
        let finish = |evidence: &Evidence| {
            evidence.statistic(("one_blow_finish", Unit::Chance), happens, |[chance]| chance)
        };
        if happens(&evidence.tally).is_none() && options.method == Method::Auto {
            let sampling = Options { method: Method::Sample, ..options.clone() };
            figures.extend(finish(&Evidence::gather(&game, &[], &plan, &sampling)?));
        } else {
            figures.extend(finish(&evidence));
        }
        Ok(Self { figures, lengths: rounds.distribution(&evidence.tally).unwrap_or_default() })
    }
}

pub(super) fn headcount(scenario: &Scenario, side: Side) -> u64 {
    scenario.combatants(side).iter().map(|name| scenario.headcount(side, name)).sum()
}

/// The mean of some function of what each trial gives.
fn mean_of(metric: &Metric, tally: &Tally, of: impl Fn(f64) -> f64) -> Option<f64> {
    Some(metric.distribution(tally)?.into_iter().map(|(value, chance)| of(value.into()) * chance).sum())
}
