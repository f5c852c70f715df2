//! Plays trials one procedure at a time.

mod chunk;
pub(crate) mod die_by_die;
pub(crate) mod player;
mod source;
pub(super) mod tables;
