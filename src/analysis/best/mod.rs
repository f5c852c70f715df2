//! How much does choosing well gain, which choices matter, and how should one play?

mod candidates;
mod players;
mod search;
mod solved;

use super::{
    AnalysisError, Measurement, Method, Options,
    shared::{
        evidence::{Evidence, Plan},
        seeds::later_seed,
    },
};
use crate::{
    engine::{EngineError, Game},
    scenario::{Scenario, Side},
};
use players::Players;
pub use players::SuggestedTrait;
use rayon::prelude::*;
pub use solved::{ChoiceWorth, OptionUse, SolvedPlay};

/// The trials of each figure that cannot be solved, unless others are asked for.
const TRIALS: u64 = 200_000;

/// One side's play, by habit and at its best. Every figure is the heroes' chance to win.
#[derive(Clone, Debug)]
pub struct BestPlay {
    /// What was played.
    pub scenario: Scenario,
    /// Who chooses.
    pub side: Side,
    /// The names of those on that side who do.
    pub players: Vec<String>,
    /// With their fixed tactics.
    pub habit: Measurement,
    /// The chance of a draw by habit.
    pub draws: f64,
    /// Best play itself. None if it is too large to solve, or sampling was asked for.
    pub solved: Option<SolvedPlay>,
    /// Traits that play better than the habit, each with the result of having it and all before it. Sampled
    /// results come from other seeds than the search did.
    pub traits: Vec<(SuggestedTrait, Measurement)>,
}

impl BestPlay {
    /// With all the suggested traits. Best play does at least as well.
    pub fn with_traits(&self) -> &Measurement {
        self.traits.last().map_or(&self.habit, |(_, result)| result)
    }

    /// The share of best play's gain that a result keeps. None unless that is solved, and gains anything.
    pub fn share_kept(&self, result: &Measurement) -> Option<f64> {
        let gain = self.solved.as_ref()?.win.minus(&self.habit);
        gain.is_clear(1).then(|| result.minus(&self.habit).value / gain.value)
    }
}

/// Solves best play for a side where that can be done, and searches for a few traits that come near it.
///
/// Those choose whose `tactics.play` is `best`, or all of the side if nobody's is. The other side plays as the
/// scenario says.
///
/// ```
/// use doomdie::{analysis::{Options, best}, scenario::{Scenario, Side}};
///
/// let text = "system = 'doom'\nheroes.knight = { str = 13, tactics.choices = ['repeat'] }\nfoes.bandit.level = 2";
/// let found = best(&Scenario::parse(text, "duel")?, Side::Heroes, &Options::default())?;
/// assert!(found.solved.unwrap().win.estimate.value > found.habit.estimate.value);
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn best(scenario: &Scenario, side: Side, options: &Options) -> Result<BestPlay, AnalysisError> {
    let players = Players::of(scenario, side)?;
    let is_told = options.trials.is_some() || options.precision.is_some();
    let trials = if is_told { options.trials_for_each_point()? } else { TRIALS };
    options.progress.plan_tasks(search::TASKS);
    let (solve, search) = (|| SolvedPlay::of(&players, options), || search::search(&players, options));
    let (solved, rules) = match options.method {
        Method::Sample => (None, search()?),
        Method::Exact => (Some(solve()?.ok_or(EngineError::TooLarge)?), search()?),
        // Finding the states of best play takes only one thread.
        Method::Auto => {
            let (solved, rules) = rayon::join(solve, search);
            (solved?, rules?)
        }
    };

    // Whatever is solved with every choice can be solved with none.
    let method = if solved.is_some() { Method::Exact } else { options.method };
    let (options, seed) = (Options { method, ..options.clone() }, later_seed(scenario, search::SEEDS_USED));
    let mut results = (0..=rules.len())
        .into_par_iter()
        .map(|count| {
            let game = players.by_habit(&rules[..count])?;
            measure(&game, Plan::new(seed, trials, &[], 1), &options)
        })
        .collect::<Result<Vec<_>, _>>()?;
    let (habit, draws) = results.remove(0);
    let traits =
        players.named(&rules).into_iter().zip(results.into_iter().map(|(result, _)| result)).collect();
    Ok(BestPlay { scenario: scenario.clone(), side, players: players.names, habit, draws, solved, traits })
}

/// The chance to win, and of a draw.
fn measure(game: &Game, plan: Plan, options: &Options) -> Result<(Measurement, f64), AnalysisError> {
    let win = [game.metric("win")?];
    let evidence = Evidence::gather(game, &win, &plan, options)?;
    Ok((evidence.measure(&win[0])?, game.draws(&evidence.tally)))
}

fn exactly(game: &Game, win: f64) -> Result<Measurement, EngineError> {
    Ok(Measurement::exact(&game.metric("win")?, win))
}
