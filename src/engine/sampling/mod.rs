//! Playing trials: die by die, from a table for each action, or from a table for each round.

pub(super) mod action_tables;
pub(super) mod alias;
mod chunk;
mod costs;
pub(super) mod die_by_die;
mod flock;
mod luck;
pub(super) mod player;
pub(super) mod progress;
pub(super) mod round_tables;
mod row_index;
pub(super) mod sampler;
mod spells;
pub(super) mod stream;
pub(super) mod walk;
