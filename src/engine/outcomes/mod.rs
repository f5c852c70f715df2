//! From a procedure's inputs, which are numbers, to its outcomes, by way of the rules.

pub(super) mod cache;
pub(super) mod evaluator;
pub(super) mod index;
mod numbering;
pub(super) mod splits;
pub(super) mod stalemate;
