//! The analyses, through the library.

mod best;
mod check;
mod compare;
mod encounters;
mod matrix;
mod readings;
mod separately;
mod sweep;
mod tune;
mod weapons;
mod weights;
