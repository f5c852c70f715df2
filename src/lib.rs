//! A Monte Carlo balance toolkit for tabletop role-playing games.

pub mod dice;

pub mod engine;

pub mod rules;

pub mod scenario;

pub mod analysis;

pub mod report;
