//! Searches for a few traits that play well: adds the most promising, improves it step by step, and adds the next.

use super::{
    candidates::{Candidate, Space},
    measure,
    players::{Players, SuggestedTrait},
    solved::SolvedPlay,
};
use crate::{
    analysis::{
        AnalysisError, Difference, Measurement, Method, Options,
        shared::{evidence::Plan, seeds::later_seed},
    },
    engine::EngineError,
    scenario::Side,
};
use indexmap::IndexSet;
use rayon::prelude::*;

const MAX_TRAITS: usize = 4;
/// It gives up when so many openings have come to nothing.
const MAX_MISSES: usize = 2;
/// How often a new trait may be improved.
const MAX_STEPS: usize = 4;
/// The contests that it may hold, each of which is a task for the progress bar.
pub(super) const TASKS: usize = MAX_TRAITS * (1 + MAX_STEPS);
/// Each heat of a sampled contest has a seed of its own.
const HEATS: u32 = 3;
pub(super) const SEEDS_USED: u64 = TASKS as u64 * HEATS as u64;

/// Candidates are solved rather than sampled if the habit takes at most this many nominal seconds.
const QUICK: f64 = 0.01;
/// The nominal seconds for which each candidate is sampled in a first heat.
const FIRST_HEAT: f64 = 0.002;
/// A trait has to gain this much, and this share of what there is to gain, to be worth writing down.
const LEAST_GAIN: f64 = 0.001;
const LEAST_SHARE: f64 = 0.03;

struct Search<'a> {
    players: &'a Players<'a>,
    space: Space<'a>,
    options: Options,
    /// In a first heat.
    trials: u64,
    contests: usize,
    found: Vec<Candidate>,
}

/// What a contest gives.
struct Ranking {
    /// The best first.
    candidates: Vec<Candidate>,
    /// What the best gains over the holder, and the standard error of that.
    gain: f64,
    error: f64,
}

pub(super) fn search(
    players: &Players<'_>,
    solved: Option<&SolvedPlay>,
    options: &Options,
) -> Result<Vec<SuggestedTrait>, AnalysisError> {
    let (habit, mut options) = (players.by_habit(&[])?, options.clone());
    let plan = Plan { solving_seconds: QUICK, ..Plan::new(players.scenario.seed(), 10_000, &[], 1) };
    options.method = if options.method == Method::Sample { Method::Sample } else { Method::Auto };
    options.method = if plan.solve(&habit, &options)?.is_some() { Method::Exact } else { Method::Sample };
    let trials = match options.method {
        Method::Sample => FIRST_HEAT / plan.sampler(&habit, 1, &options)?.seconds_per_trial(),
        _ => 0.0,
    };
    let worths = solved.iter().flat_map(|solved| &solved.choices);
    let most = worths.clone().map(|choice| choice.alone.max(choice.taken_away)).fold(0.0, f64::max);
    let is_worth_trying = |name: &str| {
        let is_worth = |worth: f64| worth > LEAST_GAIN.max(LEAST_SHARE * most);
        solved.is_none()
            || worths.clone().any(|own| own.name == name && is_worth(own.alone.max(own.taken_away)))
    };
    let (space, trials) = (Space::new(players, is_worth_trying), (trials as u64).clamp(500, 20_000));
    let mut search = Search { players, space, options, trials, contests: 0, found: Vec::new() };
    search.run(most)?;
    (search.contests..TASKS).try_for_each(|_| search.options.progress.finish_task())?;
    Ok(search.found.iter().map(|found| search.space.to_trait(found)).collect())
}

impl Search<'_> {
    /// `known_gain` is some of what there is to gain.
    fn run(&mut self, known_gain: f64) -> Result<(), AnalysisError> {
        let (mut openings, mut total, mut misses) = (self.space.openings(), 0.0, 0);
        while self.found.len() < MAX_TRAITS
            && self.contests + 1 < TASKS
            && misses < MAX_MISSES
            && !openings.is_empty()
        {
            let Ranking { candidates, mut gain, mut error } = self.contest(openings, None)?;
            let Some((first, others)) = candidates.split_first() else { break };
            let (mut best, mut tried) = (first.clone(), IndexSet::from([first.clone()]));
            // What did worst so far is seldom of use beside one more trait.
            openings = others[..others.len().min(12.max(2 * others.len() / 3))].to_vec();
            for _ in 0..MAX_STEPS.min(TASKS - self.contests) {
                let mut neighbours = self.space.neighbours(&best);
                neighbours.retain(|neighbour| tried.insert(neighbour.clone()));
                let step = self.contest(neighbours, Some(&best))?;
                if step.gain
                    <= step.error.max(LEAST_SHARE / 4.0 * known_gain.max(total + gain)).max(LEAST_GAIN / 4.0)
                {
                    break;
                }
                (best, gain, error) =
                    (step.candidates[0].clone(), gain + step.gain, libm::hypot(error, step.error));
            }
            if gain > LEAST_GAIN.max(LEAST_SHARE * known_gain.max(total)).max(1.5 * error) {
                self.found.push(best);
                total += gain;
            } else {
                openings.retain(|opening| !opening.changes_the_same(first));
                misses += 1;
            }
        }
        Ok(())
    }

    /// Ranks candidates for the next trait, against the holder of that place if there is one. When they are sampled,
    /// the best quarter of each heat go on to one with four times the trials.
    fn contest(
        &mut self,
        mut candidates: Vec<Candidate>,
        holder: Option<&Candidate>,
    ) -> Result<Ranking, AnalysisError> {
        let sign = if self.players.side == Side::Heroes { 1.0 } else { -1.0 };
        let heats = if self.options.method == Method::Sample { HEATS } else { 1 };
        let (mut entered, mut gain, mut error) = (candidates.len(), 0.0, 0.0);
        for heat in 0..heats {
            let seed =
                later_seed(self.players.scenario, self.contests as u64 * u64::from(HEATS) + u64::from(heat));
            let plan = Plan::new(seed, self.trials << (2 * heat), &[], 1);
            let is_last = heat + 1 == heats;
            let entries = candidates[..entered].iter().map(Some).chain(is_last.then_some(holder));
            let results = entries.collect::<Vec<_>>().into_par_iter().map(|entry| self.measure(entry, plan));
            let mut results = results.collect::<Result<Vec<_>, _>>()?;
            let held = is_last.then(|| results.pop().flatten()).flatten();
            let mut ranked: Vec<_> = results
                .into_iter()
                .zip(candidates.drain(..entered))
                .filter_map(|(result, own)| Some((result?, own)))
                .collect();
            ranked.sort_by(|(a, _), (b, _)| (sign * b.estimate.value).total_cmp(&(sign * a.estimate.value)));
            // One that changes nothing would outrank those that only need a better condition.
            ranked.retain(|(result, _)| {
                held.as_ref().is_none_or(|held| result.minus(held).value.abs() > Difference::ROUNDING)
            });
            if let Some(((best, _), held)) = ranked.first().zip(held) {
                (gain, error) = (sign * best.minus(&held).value, best.minus(&held).error);
            }
            entered = ranked.len().div_ceil(4);
            candidates.splice(..0, ranked.into_iter().map(|(_, candidate)| candidate));
        }
        self.contests += 1;
        self.options.progress.finish_task()?;
        Ok(Ranking { candidates, gain, error })
    }

    /// None for a trait that cannot be played, as when its clauses exclude each other or it draws a fight out.
    fn measure(&self, next: Option<&Candidate>, plan: Plan) -> Result<Option<Measurement>, AnalysisError> {
        let traits: Vec<_> = self.found.iter().chain(next).map(|found| self.space.to_trait(found)).collect();
        let Ok(game) = self.players.by_habit(&traits) else { return Ok(None) };
        match measure(&game, plan, &self.options) {
            Err(AnalysisError::Engine(error)) if error != EngineError::Cancelled => Ok(None),
            measured => measured.map(|(win, _)| Some(win)),
        }
    }
}
