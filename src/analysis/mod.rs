//! One function for each of the designer's questions. They return data and print nothing.
//!
//! | Question | Function |
//! |---|---|
//! | Who wins, how fast, at what cost? | [`run()`] |
//! | What does such a fight look like, roll by roll? | [`replay()`] |
//! | How do results move with these values? | [`sweep()`] |
//! | Which value gives the balance that I want? | [`tune()`] |
//! | What is one more point of each thing worth? | [`weights()`] |
//! | Which unclear rule matters most? | [`readings()`] |
//! | What does choosing well gain, and how should one play? | [`best()`] |
//! | How does every hero fare against every foe? | [`matrix()`] |
//! | Which weapons are dominated, and which values mend that? | [`weapons()`] |
//! | How many foes are easy, hard or deadly at each level? | [`encounters()`] |
//! | How do these files or variants, or the two systems, differ? | [`compare()`] |
//! | Is the balance still as promised? | [`check::check()`] |
//! | What are the odds of this roll? | [`dice()`] |
//!
//! For a question of your own, [`measure_points`] measures any variants on shared seeds, and [`Measurement::minus`]
//! gives their paired differences.

mod best;
pub mod check;
mod compare;
mod dice;
mod encounters;
mod matrix;
mod readings;
mod replay;
mod run;
mod shared;
mod sweep;
mod tune;
mod weapons;
mod weights;

#[doc(inline)]
pub use crate::engine::{Direction, EngineError, Estimate, Metric, Progress, Scene, Story, Unit};
pub use best::{BestPlay, ChoiceWorth, OptionUse, SolvedPlay, SuggestedTrait, best};
pub use compare::{Chosen, CompareRequest, Compared, Entrant, Feel, SideBySide, Worth, compare};
pub use dice::{Cut, DiceError, DiceOdds, PairOdds, RollKind, RollOdds, dice};
pub use encounters::{Creatures, Encounter, Encounters, EncountersRequest, Fight, Party, Rating, encounters};
pub use matrix::{Matrix, MatrixRequest, Opposition, matrix};
pub use readings::{Reading, Readings, UnclearRule, readings};
pub use replay::{Replay, replay};
pub use run::{Run, run, run_with_metrics};
pub use shared::dominance::Dominance;
pub use shared::{
    AnalysisError, BestTactics, Changes, Difference, Dimension, Finding, Grid, Judged, LeftOut, Measurement,
    Method, Options, Point, Shift, Standing, Vary, best_tactics, measure_points,
};
pub use sweep::{MainEffect, Sweep, SweepRequest, Trend, sweep};
pub use tune::{Candidate, CaseAnswer, Prefer, TuneRequest, TuneTarget, Tuned, tune};
pub(crate) use tune::{Goal, TargetRange};
pub use weapons::{
    BuildStandings, TunedValue, TunedWeapons, WeaponStanding, WeaponTuning, Weapons, WeaponsRequest, weapons,
};
pub use weights::{Weight, WeightStep, Weights, WeightsRequest, weights};
#[doc(hidden)]
pub use {dice::MAX_ROLLS, matrix::SPREAD, run::Record};
