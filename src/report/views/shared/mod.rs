//! What the views share. None of it knows of any one analysis.

pub(super) mod draws;
pub(super) mod figures;
pub(super) mod introduction;
pub(super) mod pivot;
pub(super) mod ranking;
pub(super) mod shifts;
pub(super) mod varied;
pub(super) mod words;
