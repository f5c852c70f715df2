//! One report for each analysis: its answer in a sentence or two, then the evidence.

mod replay;
mod run;

mod common;
mod words;

pub use replay::replay;

pub use run::run;
