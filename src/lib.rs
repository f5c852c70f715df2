//! A Monte Carlo balance toolkit for tabletop role-playing games.
//!
//! Read a [`Scenario`](scenario::Scenario), put a question to it with a function of [`analysis`], and use the data
//! or turn it into a [`Report`](report::Report).
//!
//! ```
//! use doomdie::{analysis::{Options, run}, report::views, scenario::Scenario};
//!
//! let text = "
//!     system = 'doom'
//!     heroes.knight = { str = 13, armor = 1 }
//!     foes.bandit.level = 2
//! ";
//! let duel = Scenario::parse(text, "duel")?;
//! let armed = duel.set("heroes.knight.bonus", "2")?;
//!
//! let runs = [run(&duel, false, &Options::default())?, run(&armed, false, &Options::default())?];
//! let gain = runs[1].measure("win")?.minus(&runs[0].measure("win")?);
//! assert!(gain.value > 0.0 && gain.is_clear(1));
//!
//! println!("{}", views::run(&runs, &["rounds.p90"]).to_markdown());
//! # Ok::<(), doomdie::analysis::AnalysisError>(())
//! ```
//!
//! The library prints nothing, and does its work on rayon's current thread pool.

#![warn(clippy::disallowed_methods)]

pub mod analysis;
pub mod dice;
pub mod report;
pub mod scenario;
mod text;

// What is hidden, here and elsewhere, is there for the program, the tests and the benchmarks, and may change at any time.
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod shell;
#[doc(hidden)]
pub mod workbench;
