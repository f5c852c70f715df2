//! What was written, and where: changing it by path, and resolving it.

mod build;
mod change;
pub(super) mod day;
pub(super) mod difficulty;
pub(super) mod expect;
mod levels;
pub(super) mod like;
mod opponents;
pub(super) mod path;
pub(super) mod resolve;
mod sheets;
pub(super) mod traits;
pub(super) mod variants;
pub(super) mod vary;
pub(super) mod written;
