//! Dice: their notation, their exact distributions, and the source of chance that rules roll against.

mod canonical;
mod chance;
mod die;
mod distribution;
mod enumerate;
mod error;
mod expression;
mod faces;
mod first_format;
mod handful;
mod limits;
mod notation;
mod operator;
mod roller;
mod scored_pool;
mod size;
mod sum;
mod usage;
mod words;

pub(crate) use chance::{Chance, Counter, Edge, Event, Halt, Hit, Notes, Role, SortedFaces, roll_usage};
pub use distribution::{Comparison, Distribution};
pub(crate) use enumerate::{Known, enumerate};
pub(crate) use error::Cause;
pub use error::NotationError;
pub use expression::{CutOff, Dice};
pub(crate) use faces::Face;
pub(crate) use first_format::from_first_format;
pub use roller::Line;
pub(crate) use roller::Roller;
pub(crate) use scored_pool::ScoredPool;
pub(crate) use usage::UsageDie;
