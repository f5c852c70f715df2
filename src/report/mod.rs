//! One model of tables and charts, and its renderings.
//!
//! A function of [`views`] makes a [`Report`] of an analysis, which is then shown in any form. Text may come straight
//! from a user's file: each rendering does its own escaping.
//!
//! ```
//! use doomdie::{analysis, report::{CsvDialect, views}};
//!
//! let report = views::dice(&analysis::dice(&["d4"])?, false);
//! assert!(report.to_csv(CsvDialect::Comma).contains("d4,1,0.25"));
//! assert!(report.to_html().contains("<svg"));
//! # Ok::<(), doomdie::analysis::DiceError>(())
//! ```

mod chart;
mod data;
mod figure;
mod files;
mod html;
mod markdown;
mod model;
mod names;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
pub mod views;
mod wrap;

pub use chart::Chart;
pub use data::CsvDialect;
pub use model::Report;
use model::Section;
use table::{Cell, Table, Tone};
pub use terminal::Terminal;
#[doc(hidden)]
pub use {
    crate::text::printable,
    chart::{Axis, Bars, HeatCell, HeatMap, Histogram, Lines, Plot, Stacked, Tornado},
    figure::{Figure, grouped},
    html::STYLESHEET,
};
