//! Searches for a few traits that play well: adds the most promising, improves it step by step, and adds the next.

use super::{
    candidates::{Candidate, Space},
    exactly, measure,
    players::{Players, SuggestedTrait},
    solved::NOTHING,
};
use crate::{
    analysis::{
        AnalysisError, Measurement, Method, Options,
        shared::{evidence::Plan, seeds::later_seed},
    },
    engine::{Effort, EngineError, Game},
    scenario::Side,
};
use indexmap::IndexSet;
use rayon::prelude::*;

const MAX_TRAITS: usize = 4;
/// It gives up when so many openings have come to nothing.
const MAX_MISSES: usize = 2;
/// How many openings are tried again for the next trait.
const KEPT_OPENINGS: usize = 16;
/// Of the parts of a trait that a step tries to change, how many the next tries again.
const KEPT_PARTS: usize = 6;
/// How often a new trait may be improved.
const MAX_STEPS: usize = 4;
/// The contests that it may hold, each of which is a task for the progress bar.
pub(super) const TASKS: usize = 1 + MAX_TRAITS * (1 + MAX_STEPS);
/// Each heat of a sampled contest has a seed of its own.
const HEATS: u32 = 3;
pub(super) const SEEDS_USED: u64 = TASKS as u64 * HEATS as u64;

/// Candidates are solved rather than sampled if the habit takes at most this many nominal seconds.
const QUICK: f64 = 0.01;
/// The nominal seconds that one of them may then take, and that all may if each takes as long as the habit.
const SLOWEST: f64 = 0.5;
const ALL_SOLVING: f64 = 20.0;
/// The nominal seconds for which each candidate is sampled in a first heat.
const FIRST_HEAT: f64 = 0.001;
const FEWEST_TRIALS: u64 = 500;
const MOST_TRIALS: u64 = 10_000;
/// A trait has to gain this much, and this share of what those before it do, to be worth writing down.
const LEAST_GAIN: f64 = 0.001;
const LEAST_SHARE: f64 = 0.03;
/// What each of its clauses and changes has to gain.
const PRICE: f64 = 0.0004;

struct Search<'a> {
    players: &'a Players<'a>,
    space: Space<'a>,
    options: Options,
    judging: Judging,
    contests: usize,
    found: Vec<Candidate>,
}

#[derive(Clone, Copy)]
enum Judging {
    /// With this effort each, for so many more candidates.
    Solved { effort: Effort, left: usize },
    /// With so many trials in a first heat.
    Sampled { trials: u64 },
}

impl Judging {
    fn of(habit: &Game, options: &Options) -> Result<Self, AnalysisError> {
        // Where the other side plays best, even sampling would begin by solving that.
        if habit.has_choices() || options.method != Method::Sample {
            let within = |seconds| if habit.has_choices() { Effort::Full } else { Effort::Within(seconds) };
            match habit.solve_win(within(QUICK), &options.progress) {
                Ok((_, seconds)) => {
                    return Ok(Self::Solved {
                        effort: within(SLOWEST),
                        left: (ALL_SOLVING / seconds) as usize,
                    });
                }
                Err(EngineError::TooLarge) => {}
                Err(error) => return Err(error.into()),
            }
        }
        let seconds = Plan::new(0, MOST_TRIALS, &[], 1).sampler(habit, 1, options)?.seconds_per_trial();
        Ok(Self::Sampled { trials: ((FIRST_HEAT / seconds) as u64).clamp(FEWEST_TRIALS, MOST_TRIALS) })
    }
}

/// What a contest gives.
struct Ranking {
    /// The best first.
    candidates: Vec<Candidate>,
    /// Those that changed nothing.
    idle: Vec<Candidate>,
    /// What the best gains over the holder, and the standard error of that.
    gain: f64,
    error: f64,
}

pub(super) fn search(players: &Players<'_>, options: &Options) -> Result<Vec<SuggestedTrait>, AnalysisError> {
    let judging = Judging::of(&players.by_habit(&[])?, options)?;
    let options = Options { method: Method::Sample, ..options.clone() };
    let (space, found) = (Space::new(players), Vec::new());
    let mut search = Search { players, space, options, judging, contests: 0, found };
    search.run()?;
    (search.contests..TASKS).try_for_each(|_| search.options.progress.finish_task())?;
    Ok(search.found.iter().map(|found| search.space.to_trait(found)).collect())
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), AnalysisError> {
        let probes = self.space.probes();
        let mut results = self.measure_all(probes.iter().map(Some).collect(), 0)?;
        let unchanged = results.pop().flatten();
        self.space.drop_idle(|change| is_same(results[change].as_ref(), unchanged.as_ref()));

        let first_openings = self.space.first_openings();
        let ranked = self.contest(first_openings.clone(), None)?.candidates;
        self.space.keep_changes_of(&ranked);
        let mut openings = self.space.openings();
        openings.retain(|opening| !first_openings.contains(opening));
        openings.extend(ranked.into_iter().take(KEPT_OPENINGS / 2));

        let (mut total, mut misses) = (0.0, 0);
        while self.found.len() < MAX_TRAITS && self.contests + 1 < TASKS && misses < MAX_MISSES {
            let Ranking { candidates, idle, gain, error } = self.contest(openings, None)?;
            let Some((first, others)) = candidates.split_first() else { break };
            if gain < 0.0 && !self.found.is_empty() {
                break;
            }
            let (best, gain, error) = self.improve(first.clone(), gain, error)?;
            // What did worst so far is seldom of use beside one more trait.
            if gain > LEAST_GAIN.max(LEAST_SHARE * total).max(1.5 * error) {
                openings = self.space.offshoots(&best);
                openings.extend(others.iter().take(KEPT_OPENINGS).cloned());
                // The new trait may bring about what their conditions wait for.
                openings.extend(idle.into_iter().take(KEPT_OPENINGS));
                self.found.push(best);
                total += gain;
            } else {
                let different = others.iter().filter(|opening| !opening.changes_the_same(first));
                openings = different.take(KEPT_OPENINGS / 4).cloned().collect();
                misses += 1;
            }
        }
        Ok(())
    }

    /// Changes one part of a candidate at a time while that pays, and adds what it gains to what the candidate did.
    fn improve(
        &mut self,
        mut best: Candidate,
        mut gain: f64,
        mut error: f64,
    ) -> Result<(Candidate, f64, f64), AnalysisError> {
        let (mut tried, mut unpromising) = (IndexSet::from([best.clone()]), IndexSet::new());
        for _ in 0..MAX_STEPS.min(TASKS - self.contests) {
            let mut neighbours = self.space.neighbours(&best);
            neighbours
                .retain(|next| !unpromising.contains(&next.difference(&best)) && tried.insert(next.clone()));
            let parts: IndexSet<_> = neighbours.iter().map(|next| next.difference(&best)).collect();
            let step = self.contest(neighbours, Some(&best))?;
            let leaders = step.candidates.iter().map(|next| next.difference(&best)).collect::<IndexSet<_>>();
            unpromising.extend(
                parts
                    .into_iter()
                    .filter(|part| leaders.get_index_of(part).is_none_or(|rank| rank >= KEPT_PARTS)),
            );
            let Some(next) = step.candidates.into_iter().next() else { break };
            let surplus = step.gain - PRICE * (next.size() as f64 - best.size() as f64);
            if surplus <= if next.size() < best.size() { 0.0 } else { step.error.max(PRICE) } {
                break;
            }
            (best, gain, error) = (next, gain + step.gain, libm::hypot(error, step.error));
        }
        Ok((best, gain, error))
    }

    /// Ranks candidates for the next trait, against the holder of that place if there is one. When they are sampled,
    /// the best quarter of each heat go on to one with four times the trials.
    fn contest(
        &mut self,
        mut candidates: Vec<Candidate>,
        holder: Option<&Candidate>,
    ) -> Result<Ranking, AnalysisError> {
        let sign = if self.players.side == Side::Heroes { 1.0 } else { -1.0 };
        let heats = match &mut self.judging {
            Judging::Solved { left, .. } => {
                candidates.truncate(left.div_ceil(2));
                *left -= candidates.len();
                1
            }
            Judging::Sampled { .. } => HEATS,
        };
        let (mut entered, mut idle, mut gain, mut error) = (candidates.len(), Vec::new(), 0.0, 0.0);
        for heat in 0..heats {
            let holder = holder.filter(|_| heat + 1 == heats);
            let entries = candidates[..entered].iter().map(Some).chain([None]).chain(holder.map(Some));
            let mut results = self.measure_all(entries.collect(), heat)?;
            let yardsticks = results.split_off(entered);
            let mut ranked = Vec::new();
            for (result, own) in results.into_iter().zip(candidates.drain(..entered)) {
                // One that changes nothing would outrank those that only need a better condition.
                if is_same(result.as_ref(), yardsticks[0].as_ref()) {
                    idle.push(own);
                } else {
                    ranked.extend(result.map(|result| (result, own)));
                }
            }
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
        Ok(Ranking { candidates, idle, gain, error })
    }

    /// The result of each as the next trait, in a heat of the contest in hand.
    fn measure_all(
        &self,
        entries: Vec<Option<&Candidate>>,
        heat: u32,
    ) -> Result<Vec<Option<Measurement>>, AnalysisError> {
        let seed =
            later_seed(self.players.scenario, self.contests as u64 * u64::from(HEATS) + u64::from(heat));
        entries.into_par_iter().with_max_len(1).map(|entry| self.measure(entry, seed, heat)).collect()
    }

    /// None for a trait that cannot be played, as when its clauses exclude each other or it draws a fight out.
    fn measure(
        &self,
        next: Option<&Candidate>,
        seed: u64,
        heat: u32,
    ) -> Result<Option<Measurement>, AnalysisError> {
        let traits: Vec<_> = self.found.iter().chain(next).map(|found| self.space.to_trait(found)).collect();
        let Ok(game) = self.players.by_habit(&traits) else { return Ok(None) };
        let measured = match self.judging {
            Judging::Solved { effort, .. } => game
                .solve_win(effort, &self.options.progress)
                .and_then(|(win, _)| exactly(&game, win))
                .map_err(Into::into),
            Judging::Sampled { trials } => {
                measure(&game, Plan::new(seed, trials << (2 * heat), &[], 1), &self.options)
                    .map(|(win, _)| win)
            }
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
