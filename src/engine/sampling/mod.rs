//! Playing trials: an action at a time, by dice or by tables, or a round at a time.

pub(super) mod actions;
mod alias;
mod costs;
pub(super) mod random;
mod rounds;
pub(super) mod sampler;
