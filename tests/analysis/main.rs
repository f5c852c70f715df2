//! The analyses, through the library.

mod best;
mod check;
mod compare;
mod matrix;
mod readings;
mod separately;
mod sweep;
mod tune;
mod weights;
