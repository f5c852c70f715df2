//! Best play: the choices that give each side its best chance, found by working back from the end of the day.
//!
//! The day is explored into a [`graph::Graph`] with every option of every choice, and solved into a
//! [`policy::Policy`]. From then on the policy answers the rules' choices as one more fact, so that exact figures,
//! sampling and replays need to know nothing of it.

mod block;
mod components;
mod explore;
mod graph;
mod plan;
pub(super) mod policy;
mod procedures;
pub(super) mod usage;
mod values;
