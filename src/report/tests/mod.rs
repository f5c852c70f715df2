//! Each rendering, on made-up reports.

mod data;
mod documents;
mod files;
mod terminal;
