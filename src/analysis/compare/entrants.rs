//! Who is compared, and what is chosen for each before that.

use super::{CompareRequest, Compared};
use crate::{
    analysis::{
        AnalysisError, Measurement, Options, TuneRequest, Vary, best_tactics,
        shared::{
            metric_list::lead_metric,
            seeds::{later_seed, reseeded},
        },
        tune,
    },
    scenario::Scenario,
};
use indexmap::IndexMap;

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

/// What tuning and the choice of tactics set in a scenario.
#[derive(Clone, Debug, Default)]
pub struct Chosen {
    /// The tuned values in words, such as `foes.bandit.hp = 12`; empty if it wasn't tuned.
    pub values: String,
    /// Whether they meet the targets, if it was tuned. If not, they are the nearest.
    pub is_met: Option<bool>,
    /// Whether more trials might say otherwise.
    pub is_close_call: bool,
    /// The best tactics in words; empty if there were none to choose from.
    pub tactics: String,
    /// Whether other tactics are as good, or not clearly worse.
    pub is_tied: bool,
    /// What its reader may not expect of the paths that were set or varied.
    pub cautions: Vec<String>,
}

pub(super) fn check(entrants: &[Entrant], request: &CompareRequest) -> Result<(), AnalysisError> {
    let varies = entrants.iter().any(|entrant| !entrant.vary.is_empty());
    let (cause, fix) = match request.targets[..] {
        _ if entrants.is_empty() => ("there is nothing to compare", "name a scenario"),
        [] if varies => {
            ("values are varied, but there is nothing to match", "add --match win=0.7, or use `sweep`")
        }
        [] if request.tolerance.is_some() => ("a tolerance needs a target", "add --match win=0.7"),
        [_, ..] if !varies => (
            "nothing is varied, so nothing can be matched",
            "add --vary for each file, as in --vary duel:foes.bandit.hp=5..30",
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
