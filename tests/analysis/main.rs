//! The analyses, through the library.

mod matrix;
mod separately;
mod sweep;
mod tune;
