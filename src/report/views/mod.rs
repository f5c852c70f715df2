//! One report for each analysis: its answer in a sentence or two, then the evidence.

mod dice;
mod readings;
mod replay;
mod run;
mod weights;

mod common;
mod shifts;
mod words;

pub use dice::dice;

pub use readings::readings;

pub use weights::weights;

pub use replay::replay;

pub use run::run;
