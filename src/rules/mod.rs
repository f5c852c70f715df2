//! The game systems, each written once against a source of chance.

pub(crate) mod abilities;
pub(crate) mod advice;
pub(crate) mod common_keys;
pub(crate) mod keys;
pub(crate) mod levels;
pub(crate) mod registry;
pub(crate) mod script;
pub(crate) mod spelling;

mod doom;
mod hazard;
mod pool;
mod setup;
pub(crate) mod usage;
mod values;
mod wording;

pub use keys::{Category, Fallback, Key, Kind, Known, Word};
pub use registry::{Combat, SYSTEMS, System};
