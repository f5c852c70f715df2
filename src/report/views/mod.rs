//! One report for each analysis: its answer in a sentence or two, then the evidence.

mod best;
mod check;
mod compare;
mod dice;
mod encounters;
mod library;
mod matrix;
mod readings;
mod replay;
mod run;
mod shared;
mod sweep;
mod tune;
mod weapons;
mod weights;

pub use best::best;
pub use check::{check, check_as_junit};
pub use compare::compare;
pub use dice::dice;
pub use encounters::encounters;
pub use library::library;
pub use matrix::matrix;
pub use readings::readings;
pub use replay::replay;
pub use run::run;
pub use sweep::sweep;
pub use tune::tune;
pub use weapons::weapons;
pub use weights::weights;
