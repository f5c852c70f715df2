//! Traits and actions that are legal key by key, but cannot be played as written.

mod actions;
mod traits;
