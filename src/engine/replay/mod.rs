//! Telling one trial in words.

pub(super) mod given_faces;
pub(super) mod narrator;
pub(super) mod story;
mod trial;
