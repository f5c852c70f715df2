//! Searches for a few traits that play well: adds the most promising, improves it step by step, and adds the next.

use super::{
    candidates::{Candidate, Space},
    exactly, measure,
    players::{Players, SuggestedTrait},
    solved::{NOTHING, SolvedPlay},
};
use crate::{
    analysis::{
        AnalysisError, Measurement, Method, Options,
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
/// How many openings are tried again for the next trait.
const KEPT_OPENINGS: usize = 50;
/// How often a new trait may be improved.
const MAX_STEPS: usize = 4;
/// The contests that it may hold, each of which is a task for the progress bar.
pub(super) const TASKS: usize = MAX_TRAITS * (1 + MAX_STEPS);
/// Each heat of a sampled contest has a seed of its own.
const HEATS: u32 = 3;
pub(super) const SEEDS_USED: u64 = TASKS as u64 * HEATS as u64;

/// Candidates are solved rather than sampled if the habit takes at most this many nominal seconds.
const QUICK: f64 = 0.02;
/// The nominal seconds for which each candidate is sampled in a first heat.
const FIRST_HEAT: f64 = 0.001;
/// A trait has to gain this much, and this share of what there is to gain, to be worth writing down.
const LEAST_GAIN: f64 = 0.001;
const LEAST_SHARE: f64 = 0.03;
/// What each of its clauses and changes has to gain.
const PRICE: f64 = 0.0004;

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
    let (space, trials) = (Space::new(players, is_worth_trying), (trials as u64).clamp(500, 10_000));
    let mut search = Search { players, space, options, trials, contests: 0, found: Vec::new() };
    search.run(most)?;
    (search.contests..TASKS).try_for_each(|_| search.options.progress.finish_task())?;
    Ok(search.found.iter().map(|found| search.space.to_trait(found)).collect())
}

impl Search<'_> {
    /// `known_gain` is some of what there is to gain.
    fn run(&mut self, known_gain: f64) -> Result<(), AnalysisError> {
        let probes = self.space.probes();
        let mut results = self.measure_all(probes.iter().map(Some).collect(), 0)?;
        let unchanged = results.pop().flatten();
        self.space.drop_idle(|change| is_same(results[change].as_ref(), unchanged.as_ref()));

        let (mut openings, mut total, mut misses) = (self.space.openings(), 0.0, 0);
        while self.found.len() < MAX_TRAITS && self.contests + 1 < TASKS && misses < MAX_MISSES {
            let Ranking { candidates, mut gain, mut error } = self.contest(openings, None)?;
            let Some((first, others)) = candidates.split_first() else { break };
            let (mut best, mut tried) = (first.clone(), IndexSet::from([first.clone()]));
            // What did worst so far is seldom of use beside one more trait.
            openings = others[..others.len().min(KEPT_OPENINGS)].to_vec();
            for _ in 0..MAX_STEPS.min(TASKS - self.contests) {
                let mut neighbours = self.space.neighbours(&best);
                neighbours.retain(|neighbour| tried.insert(neighbour.clone()));
                let step = self.contest(neighbours, Some(&best))?;
                let Some(next) = step.candidates.into_iter().next() else { break };
                let surplus = step.gain - PRICE * (next.size() as f64 - best.size() as f64);
                if surplus <= if next.size() < best.size() { 0.0 } else { step.error.max(PRICE) } {
                    break;
                }
                (best, gain, error) = (next, gain + step.gain, libm::hypot(error, step.error));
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
            let holder = holder.filter(|_| heat + 1 == heats);
            let entries = candidates[..entered].iter().map(Some).chain([None]).chain(holder.map(Some));
            let mut results = self.measure_all(entries.collect(), heat)?;
            let yardsticks = results.split_off(entered);
            // One that changes nothing would outrank those that only need a better condition.
            let results = results
                .into_iter()
                .map(|result| result.filter(|own| !is_same(Some(own), yardsticks[0].as_ref())));
            let mut ranked: Vec<_> = results
                .zip(candidates.drain(..entered))
                .filter_map(|(result, own)| Some((result?, own)))
                .collect();
            let score = |(result, own): &(Measurement, Candidate)| {
                sign * result.estimate.value - PRICE * own.size() as f64
            };
            ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
            let lead = ranked
                .first()
                .zip(yardsticks.last().and_then(Option::as_ref))
                .map(|((best, _), held)| best.minus(held));
            (gain, error) = lead.map_or((-1.0, 0.0), |lead| (sign * lead.value, lead.error));
            entered = ranked.len().div_ceil(4);
            candidates.splice(..0, ranked.into_iter().map(|(_, candidate)| candidate));
        }
        self.contests += 1;
        self.options.progress.finish_task()?;
        Ok(Ranking { candidates, gain, error })
    }

    /// The result of each as the next trait, in a heat of the contest in hand.
    fn measure_all(
        &self,
        entries: Vec<Option<&Candidate>>,
        heat: u32,
    ) -> Result<Vec<Option<Measurement>>, AnalysisError> {
        let seed =
            later_seed(self.players.scenario, self.contests as u64 * u64::from(HEATS) + u64::from(heat));
        let plan = Plan::new(seed, self.trials << (2 * heat), &[], 1);
        entries.into_par_iter().with_max_len(1).map(|entry| self.measure(entry, plan)).collect()
    }

    /// None for a trait that cannot be played, as when its clauses exclude each other or it draws a fight out.
    fn measure(&self, next: Option<&Candidate>, plan: Plan) -> Result<Option<Measurement>, AnalysisError> {
        let traits: Vec<_> = self.found.iter().chain(next).map(|found| self.space.to_trait(found)).collect();
        let Ok(game) = self.players.by_habit(&traits) else { return Ok(None) };
        let is_solved = self.options.method == Method::Exact;
        let measured = match is_solved.then(|| game.solve_win(&self.options.progress)).flatten() {
            Some(win) => win.and_then(|win| exactly(&game, win)).map_err(Into::into),
            None => measure(&game, plan, &self.options).map(|(win, _)| win),
        };
        match measured {
            Err(AnalysisError::Engine(error)) if error != EngineError::Cancelled => Ok(None),
            measured => measured.map(Some),
        }
    }
}

/// On a shared seed, sampled results are the same too if the play is.
fn is_same(one: Option<&Measurement>, other: Option<&Measurement>) -> bool {
    one.zip(other).is_some_and(|(one, other)| {
        one.has_same_trials(other) || (one.is_exact() && one.minus(other).value.abs() < NOTHING)
    })
}
