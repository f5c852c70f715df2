//! The ways in: a file, a text, a `run.json` or a built-in example.

pub(super) mod assemble;
pub(super) mod examples;
mod excerpt;
pub(super) mod fragments;
pub(super) mod open;
pub(super) mod record;
pub(super) mod system;
