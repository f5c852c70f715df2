//! One function for each of the designer's questions. They return data and print nothing.

mod dice;
mod replay;
mod run;

mod error;
mod evidence;
mod measurement;
mod options;
mod points;
mod record;

pub use dice::{Cut, DiceError, DiceOdds, MAX_ROLLS, PairOdds, RollOdds, dice};

pub use replay::{Replay, replay};

pub use run::{Run, run};

pub use error::AnalysisError;
pub use measurement::{Difference, Measurement};
pub use options::{Method, Options};
pub use points::{MAX_POINTS, Point, measure_points};
pub use record::Record;
