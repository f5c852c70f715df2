//! A day as a Markov chain of actions, and its solution without sampling.

mod advance;
pub(super) mod budget;
pub(super) mod chain;
mod explore;
mod flow;
mod shortcuts;
pub(super) mod solve;
mod states;
