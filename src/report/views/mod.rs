//! One report for each analysis: its answer in a sentence or two, then the evidence.

mod check;
mod compare;
mod dice;
mod readings;
mod replay;
mod run;

mod matrix;
mod sweep;
mod tune;
mod weights;

mod common;
mod draws;
mod pivot;
mod ranking;
mod shifts;
mod varied;
mod words;

pub use compare::compare;

pub use dice::dice;

pub use readings::readings;

pub use check::{check, check_as_junit};
pub use weights::weights;

pub use replay::replay;

pub use run::run;

pub use matrix::matrix;
pub use sweep::sweep;
pub use tune::tune;
