//! Plays trials one procedure at a time.

pub(super) mod block;
mod built;
mod chunk;
pub(crate) mod die_by_die;
mod fight;
mod filters;
mod finder;
pub(crate) mod player;
mod source;
pub(super) mod tables;
