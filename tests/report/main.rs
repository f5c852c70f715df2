//! Reports: their numbers, their renderings and their files.

mod charts;
mod data;
mod documents;
mod figures;
mod files;
mod samples;
mod terminal;
