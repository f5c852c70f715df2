//! Chooses a way to play a game, and spreads its trials over the threads.

use super::{
    actions::{
        block::BLOCK,
        die_by_die::DieByDie,
        player::{Trials, blocks},
        tables::ActionTables,
    },
    costs::Costs,
    random::Stream,
    rounds::{self, ranks::RankTables, tables::RoundTables, walkers::MAX_WALKERS},
};
use crate::engine::{
    Effort, EngineError, Progress, Tally,
    depletion::Depletion,
    exact::budget::Budget,
    game::{Game, Kind},
    prepared::PreparedDay,
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

/// The most batches that [`Sampler::play_batches`] gives.
const BATCHES: u64 = 32;

/// Enough to tell how long a trial is, and too few to be worth any table.
const PILOT_TRIALS: u64 = 32;

/// Below this, rolling every die may be quicker than building tables.
const FEW_TRIALS: u64 = 4_000;

/// A way to play trials. All give the same distribution, but each uses the random streams differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    /// Every die is rolled through the rules.
    DieByDie,
    /// One draw for each action.
    ActionTables,
    /// One draw for each round, or for each rank of a usage die.
    RoundTables,
}

/// How to sample.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// Equal seeds give equal results.
    pub seed: u64,
    /// About how many trials will be played in all, which decides what tables are worth building.
    pub expected_trials: u64,
    /// Whether to gather the metrics of [`Scope::Detail`](crate::engine::Scope::Detail).
    pub detail: bool,
    /// An engine to use in place of the fastest.
    pub engine: Option<Engine>,
}

/// Plays trials of one game. The same settings and ranges give the same tallies on any number of threads.
pub struct Sampler<'a> {
    seed: u64,
    way: Player<'a>,
    progress: &'a Progress,
    seconds_per_trial: f64,
}

enum Player<'a> {
    DieByDie(PreparedDay<'a>),
    /// With the tables that no thread is using.
    Actions(PreparedDay<'a>, Mutex<Vec<ActionTables<'a>>>),
    Rounds(PreparedDay<'a>, Vec<RoundTables>),
    Uses(&'a Depletion),
    Ranks(&'a Depletion, RankTables),
}

impl<'a> Sampler<'a> {
    /// Builds the tables that the expected trials will repay. A forced engine may be [`EngineError::TooLarge`].
    pub fn new(game: &'a Game, sampling: Sampling, progress: &'a Progress) -> Result<Self, EngineError> {
        let (way, nanoseconds) = match (&*game.kind, sampling.engine) {
            (Kind::Depletion(depletion), Some(Engine::DieByDie)) => (Player::Uses(depletion), 1000.0),
            (Kind::Depletion(depletion), _) => {
                (Player::Ranks(depletion, RankTables::new(depletion)), 2.0 * depletion.ranks.len() as f64)
            }
            (Kind::Day(day, rules), _) => {
                Self::way_for_day(game.prepare((day, &**rules), sampling.detail, progress)?, sampling)?
            }
        };
        Ok(Self { seed: sampling.seed, way, progress, seconds_per_trial: nanoseconds * 1e-9 })
    }

    /// The way, and the nominal nanoseconds that a trial will take.
    fn way_for_day(day: PreparedDay<'a>, sampling: Sampling) -> Result<(Player<'a>, f64), EngineError> {
        let (trials, pilot) = (sampling.expected_trials, PILOT_TRIALS);
        let mut tables = ActionTables::new(&day);
        let mut by_dice = f64::INFINITY;
        if sampling.engine.map_or(trials < FEW_TRIALS, |engine| engine == Engine::DieByDie) {
            let mut source = DieByDie::new(day.evaluator());
            by_dice =
                Costs::from_pilot(&day, 1, |trials, tally| source.play(&day, trials, tally))?.die_by_die;
            if sampling.engine.is_some() || trials < pilot {
                return Ok((Player::DieByDie(day), by_dice));
            }
        }
        // A short run of large dice may be over before its tables would be built.
        tables.allowance = (by_dice * trials as f64 / 2.0).max(2e6);
        let costs = match Costs::from_pilot(&day, pilot, |trials, tally| tables.play(&day, trials, tally)) {
            Err(EngineError::TooLarge) => return Ok((Player::DieByDie(day), by_dice)),
            costs => costs?,
        };
        tables.allowance = f64::INFINITY;
        let effort = match sampling.engine {
            Some(Engine::RoundTables) if sampling.detail => return Err(EngineError::TooLarge),
            Some(Engine::RoundTables) => Some(Effort::Full),
            None if !sampling.detail => Some(costs.effort_on_round_tables(sampling.expected_trials)),
            _ => None,
        };
        let build = |effort| RoundTables::of_day(&day, &mut Budget::new(day.day, effort, day.progress)?);
        match effort.map(build) {
            Some(Ok(steps)) => Ok((Player::Rounds(day, steps), costs.round_tables)),
            Some(Err(error)) if error != EngineError::TooLarge || sampling.engine.is_some() => Err(error),
            _ => Ok((Player::Actions(day, Mutex::new(vec![tables])), costs.action_tables)),
        }
    }

    /// The engine in use.
    pub fn engine(&self) -> Engine {
        match self.way {
            Player::DieByDie(..) | Player::Uses(_) => Engine::DieByDie,
            Player::Actions(..) => Engine::ActionTables,
            Player::Rounds(..) | Player::Ranks(..) => Engine::RoundTables,
        }
    }

    /// Roughly what a trial takes on one core, from the length of a pilot run and not from a clock.
    pub fn seconds_per_trial(&self) -> f64 {
        self.seconds_per_trial
    }

    /// Plays the trials with these numbers. Ranges that don't overlap are independent.
    pub fn play(&self, trials: Range<u64>) -> Result<Tally, EngineError> {
        self.progress.plan(trials.end.saturating_sub(trials.start));
        // Pieces are whole blocks, so their size changes no result.
        let block = match self.way {
            Player::Rounds(..) | Player::Ranks(..) => MAX_WALKERS as u64,
            _ => BLOCK,
        };
        let len = trials.end.saturating_sub(trials.start);
        let fair_share = len / (8 * rayon::current_num_threads() as u64);
        let piece = fair_share.min((0.005 / self.seconds_per_trial) as u64).max(1).next_multiple_of(block);
        let pieces = (0..len.div_ceil(piece)).into_par_iter().map(|index| {
            let first = trials.start + index * piece;
            self.play_piece(first..trials.end.min(first.saturating_add(piece)))
        });
        pieces.try_reduce(Tally::default, |mut sum, more| {
            sum.merge(&more);
            Ok(sum)
        })
    }

    /// Plays the trials in up to 32 batches of nearly equal size. Variants of a game that play the same range
    /// with the same seed share some luck batch by batch, so their differences can be paired.
    pub(crate) fn play_batches(&self, trials: Range<u64>) -> Result<Vec<Tally>, EngineError> {
        let len = trials.end.saturating_sub(trials.start);
        let batches = len.min(BATCHES);
        let edge =
            |batch: u64| trials.start + (u128::from(len) * u128::from(batch) / u128::from(batches)) as u64;
        (0..batches).into_par_iter().map(|batch| self.play(edge(batch)..edge(batch + 1))).collect()
    }

    fn play_piece(&self, trials: Range<u64>) -> Result<Tally, EngineError> {
        let (seed, len) = (self.seed, trials.end - trials.start);
        let mut tally = match &self.way {
            Player::DieByDie(day) | Player::Actions(day, _) | Player::Rounds(day, _) => day.tally(Some(len)),
            Player::Uses(depletion) | Player::Ranks(depletion, _) => depletion.tally(Some(len)),
        };
        let of = |numbers| Trials { seed, numbers, cut_after: None };
        let blocks = blocks(trials.clone()).map(of);
        match &self.way {
            Player::DieByDie(day) => {
                for block in blocks {
                    DieByDie::new(day.evaluator()).play(day, &block, &mut tally)?;
                }
            }
            Player::Actions(day, idle) => {
                let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
                let spare = idle().pop();
                let mut tables = spare.unwrap_or_else(|| ActionTables::new(day));
                match tables.play(day, &of(trials), &mut tally) {
                    Ok(_) => idle().push(tables),
                    // Earlier blocks have used up numbers, so only a block that runs out by itself is refused.
                    Err(EngineError::TooVaried) => {
                        tally = day.tally(Some(len));
                        for block in blocks {
                            ActionTables::new(day).play(day, &block, &mut tally)?;
                        }
                    }
                    Err(error) => return Err(error),
                }
            }
            Player::Rounds(day, steps) => rounds::player::play(day.day, steps, seed, trials, &mut tally)?,
            Player::Uses(depletion) => {
                for mut stream in trials.map(|trial| Stream::new(seed, 0, trial)) {
                    depletion.play_die_by_die(&mut |sides| stream.face(sides), None, &mut tally);
                }
            }
            Player::Ranks(_, tables) => tables.play(seed, trials, &mut tally),
        }
        self.progress.advance(len).map(|()| tally)
    }
}
