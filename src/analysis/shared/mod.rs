//! What the questions share. None of it knows of any one question.

// What every analysis takes, and how it fails.
mod error;
pub(super) mod options;

// Measuring one game, or many on shared seeds.
pub(super) mod budget;
pub(super) mod evidence;
mod measurement;
pub(super) mod metric_list;
pub(super) mod points;
pub(super) mod seeds;

// Varying a scenario.
pub(super) mod best_over;
mod dimension;
pub(super) mod grid;
pub(super) mod legal;

// Telling a finding from noise.
pub(super) mod dominance;
pub(super) mod shift;
pub(super) mod standings;

pub use best_over::{BestTactics, Judged, best_tactics};
pub use dimension::{Dimension, Vary};
pub use error::AnalysisError;
pub use grid::{Changes, Grid};
pub use legal::LeftOut;
pub use measurement::{Difference, Measurement};
pub use options::{Method, Options};
pub(crate) use points::MAX_POINTS;
pub use points::{Point, measure_points};
pub use shift::{Finding, Shift};
pub use standings::Standing;
