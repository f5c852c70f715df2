//! From trees of text to values, each checked against its key.

pub(super) mod defaults;
pub(super) mod entries;
pub(super) mod slot;
pub(super) mod table;
pub(super) mod value;
