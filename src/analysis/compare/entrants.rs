//! Who is compared, and what is chosen for each before that.

use super::compared::{Chosen, Compared};
use crate::{
    analysis::{
        AnalysisError, Measurement, Options, TuneRequest, TuneTarget, Vary, best_tactics,
        shared::{
            metric_list::lead_metric,
            seeds::{later_seed, reseeded},
        },
        tune,
    },
    scenario::Scenario,
};
use indexmap::IndexMap;

/// What to compare them by.
#[derive(Clone, Debug, Default)]
pub struct CompareRequest {
    /// The metrics' paths, the most important first. The default is each system's headline.
    pub metrics: Vec<String>,
    /// What each entrant that varies something is first tuned to.
    pub targets: Vec<TuneTarget>,
    /// How near a point target must be met, as in [`TuneRequest`].
    pub tolerance: Option<f64>,
    /// Whether to leave out the entrants' `[variants]`.
    pub without_variants: bool,
    /// Whether to find how each fight feels.
    pub feel: bool,
}

/// A scenario to compare. What is varied in it is varied in each of its variants too.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// The scenario.
    pub scenario: Scenario,
    /// The values to tune to the targets. With none, it is left as it is.
    pub vary: Vec<Vary>,
    /// Tactics of which it gets the best, as in [`best_tactics`].
    pub best_over: Vec<Vary>,
}

impl From<Scenario> for Entrant {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, vary: Vec::new(), best_over: Vec::new() }
    }
}

pub(super) fn check(entrants: &[Entrant], request: &CompareRequest) -> Result<(), AnalysisError> {
    let varies = entrants.iter().any(|entrant| !entrant.vary.is_empty());
    let (cause, fix) = match request.targets[..] {
        _ if entrants.is_empty() => ("there is nothing to compare", "name a scenario"),
        [] if varies => (
            "values are varied, but there is nothing to match",
            "give a target to match, such as win=0.7, or use `sweep`",
        ),
        [] if request.tolerance.is_some() => {
            ("a tolerance needs a target", "give one to match, such as win=0.7")
        }
        [_, ..] if !varies => (
            "nothing is varied, so nothing can be matched",
            "give each file a value to vary, as in duel:foes.bandit.hp=5..30",
        ),
        _ => return Ok(()),
    };
    Err(AnalysisError::request(cause, fix))
}

/// Each entrant and then its variants, with nothing measured yet.
pub(super) fn line_up<'a>(
    entrants: &'a [Entrant],
    request: &CompareRequest,
) -> Result<Vec<(Compared, &'a Entrant)>, AnalysisError> {
    let mut sides = Vec::new();
    for entrant in entrants {
        let (file, place) = (&entrant.scenario, sides.len());
        sides.push((unmeasured(file.clone(), (place > 0).then_some(0)), entrant));
        for variant in file.variants().iter().filter(|_| !request.without_variants) {
            let scenario = file.variant(&variant.name)?;
            let cautions = variant.paths().flat_map(|path| scenario.cautions(path)).collect();
            let set = variant.paths().flat_map(|path| scenario.find(path).unwrap_or_default()).collect();
            let chosen = Chosen { cautions, ..Chosen::default() };
            sides.push((
                Compared { variant: Some(set), chosen, ..unmeasured(scenario, Some(place)) },
                entrant,
            ));
        }
    }
    Ok(sides)
}

fn unmeasured(scenario: Scenario, against: Option<usize>) -> Compared {
    Compared {
        scenario,
        against,
        variant: None,
        chosen: Chosen::default(),
        figures: IndexMap::new(),
        shifts: IndexMap::new(),
        draws: 0.0,
        feel: None,
    }
}

impl Entrant {
    /// Tunes one of its scenarios and chooses its tactics. A mistake says which scenario it is in.
    pub(super) fn settle(
        &self,
        side: &mut Compared,
        request: &CompareRequest,
        options: &Options,
    ) -> Result<(), AnalysisError> {
        self.choose(side, request, options).map_err(|error| AnalysisError::In {
            scenario: side.scenario.name().to_owned(),
            error: Box::new(error),
        })
    }

    fn choose(
        &self,
        side: &mut Compared,
        request: &CompareRequest,
        options: &Options,
    ) -> Result<(), AnalysisError> {
        let Compared { scenario, chosen, .. } = side;
        let (settled, judged, seed) = if !self.vary.is_empty() {
            let request = TuneRequest {
                vary: self.vary.clone(),
                targets: request.targets.clone(),
                tolerance: request.tolerance,
                best_over: self.best_over.clone(),
                ..TuneRequest::default()
            };
            let tuned = tune(scenario, &request, options)?;
            let (best, seed) = (tuned.answers[0].best(), tuned.answers[0].confirmed_on);
            (chosen.values, chosen.tactics) =
                (tuned.grid.describe(best.combination), tuned.tactics.describe(best.judged.tactics));
            (chosen.is_met, chosen.is_close_call) = (Some(best.is_met), best.is_close_call);
            (tuned.tuned.clone(), best.judged.clone(), seed)
        } else if !self.best_over.is_empty() {
            let best = best_tactics(scenario, &self.best_over, &[lead_metric(&scenario.game()?)], options)?;
            chosen.tactics = best.description;
            (best.scenario, best.judged, None)
        } else {
            return Ok(());
        };
        chosen.is_tied = judged.is_tied;
        chosen
            .cautions
            .extend(self.vary.iter().chain(&self.best_over).flat_map(|vary| settled.cautions(&vary.path)));
        // The trials that made a choice would flatter it.
        *scenario = if seed.is_some() || !judged.point.measurements.iter().all(Measurement::is_exact) {
            let used = reseeded(settled, seed.unwrap_or(scenario.seed()))?;
            let fresh = later_seed(&used, 1);
            reseeded(used, fresh)?
        } else {
            settled
        };
        Ok(())
    }
}
