//! What was written, and where: changing it by path, and resolving it.

pub(super) mod day;
pub(super) mod expect;
pub(super) mod like;
pub(super) mod path;
pub(super) mod resolve;
mod sheets;
pub(super) mod traits;
pub(super) mod vary;
pub(super) mod written;
