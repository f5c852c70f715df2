//! The state of a day in progress, and how a procedure's outcome changes it.
//!
//! All of it is generic over [`lanes::Lanes`], so the same code serves one trial for the solver and a vector of
//! them for sampling.

pub(super) mod call;
pub(super) mod change;
pub(super) mod day_state;
pub(super) mod lane_facts;
pub(super) mod lanes;
pub(super) mod observation;
pub(super) mod program;
mod slots;
mod solo;
mod standing;
pub(super) mod status;
pub(super) mod targeting;
mod turns;
pub(super) mod vector;
pub(super) mod words;
