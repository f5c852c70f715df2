//! Charts. Each kind lays itself out as marks on a canvas, which plotters then paints as SVG or PNG.

mod plots;

pub use plots::{Axis, Bars, HeatCell, HeatMap, Histogram, Lines, Plot, Stacked, Tornado};

/// A titled picture.
#[derive(Debug, Clone)]
pub struct Chart {
    pub(super) name: String,
    pub(super) title: String,
    plot: Plot,
}

impl Chart {
    /// `name` suggests the file's name, less the extension. Saving makes it safe and unique.
    pub fn new(name: impl Into<String>, title: impl Into<String>, plot: impl Into<Plot>) -> Self {
        Self { name: name.into(), title: title.into(), plot: plot.into() }
    }
}
