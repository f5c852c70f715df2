//! One model of tables and charts, and its renderings.
//!
//! A [`Report`] is built once and then shown in any form. Text may come straight from a user's file: each
//! rendering does its own escaping.
//!
//! ```
//! use doomdie::report::{Bars, Chart, CsvDialect, Figure, Report, Table};
//!
//! let win = Figure::chance(0.7324).within(0.7315, 0.7333);
//! let mut report = Report::new("A duel", format!("The heroes win {win} of fights."));
//! report
//!     .section("Outcomes")
//!     .table(Table::new(["Outcome", "Chance"]).rows([["win".into(), win.into()]]))
//!     .chart(Chart::new("duel-outcomes", "Who wins", Bars::new("Chance", [("win", win)])));
//! report.data("summary", Table::new(["metric", "value"]).rows([["win".into(), win.into()]]));
//!
//! assert!(report.to_markdown().contains("The heroes win 73.2% of fights."));
//! assert_eq!(report.to_csv(CsvDialect::Comma), "metric,value\nwin,0.7324\n");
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
pub mod views;
mod wrap;

pub use crate::text::printable;
pub use chart::{Axis, Bars, Chart, HeatCell, HeatMap, Histogram, Lines, Plot, Stacked, Tornado};
pub use data::CsvDialect;
pub use figure::{Figure, grouped};
pub use html::STYLESHEET;
pub use model::{Report, Section};
pub use table::{Cell, Table, Tone};
pub use terminal::Terminal;
