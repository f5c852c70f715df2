//! The analyses, through the library.

mod compare;
mod matrix;
mod proofs;
mod readings;
mod separately;
mod sweep;
mod tune;
mod weights;
mod check;
