//! Reports: their numbers, their renderings and their files.

mod charts;
mod data;
mod documents;
mod figures;
mod samples;
mod saving;
mod terminal;
