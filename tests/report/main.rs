//! Reports: their numbers, their renderings and their files.

mod charts;
mod figures;
mod samples;
