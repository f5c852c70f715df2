//! One function for each of the designer's questions. They return data and print nothing.

pub mod check;
mod compare;
mod dice;
mod matrix;
mod readings;
mod replay;
mod run;
mod sweep;
mod tune;
mod weights;

mod best_over;
mod error;
mod evidence;
mod grid;
mod legal;
mod measurement;
mod metric_list;
mod options;
mod points;
mod record;
mod shift;
mod standings;

pub use compare::{Chosen, CompareRequest, Compared, Entrant, Feel, SideBySide, Worth, compare};

pub use dice::{Cut, DiceError, DiceOdds, MAX_ROLLS, PairOdds, RollOdds, dice};

pub use readings::{Reading, Readings, UnclearRule, readings};

pub use replay::{Replay, replay};

pub use run::{Run, run};

pub use matrix::{Matrix, MatrixRequest, Opposition, SPREAD, matrix};

pub use sweep::{Effect, Sweep, SweepRequest, Trend, sweep};

pub use tune::{Aim, Answer, Candidate, Goal, Prefer, Target, TuneRequest, Tuned, tune};

pub use weights::{Weighing, Weight, WeightStep, Weights, weights};

pub use best_over::{BestTactics, Judged, best_tactics};
pub use grid::{Changes, Dimension, Grid, Vary};
pub use legal::LeftOut;
pub use standings::Standing;

pub use error::AnalysisError;
pub use measurement::{Difference, Measurement};
pub use options::{Method, Options};
pub use points::{MAX_POINTS, Point, measure_points};
pub use record::Record;
pub use shift::{Finding, Shift};
