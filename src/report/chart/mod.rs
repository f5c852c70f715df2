//! Charts. Each kind lays itself out as marks on a canvas, which plotters then paints as SVG or PNG.
//!
//! The layout is ours because plotters neither wraps labels nor makes room for them. Here every text is
//! measured first, and a chart grows downwards until everything fits.

mod axes;
mod bars;
mod canvas;
mod font;
mod heat_map;
mod histogram;
mod labels;
mod legend;
mod lines;
mod paint;
mod palette;
mod plots;
mod points;
mod scale;
mod stacked;

use canvas::{Canvas, USUAL_WIDTH};
pub use plots::{Axis, Bars, HeatCell, HeatMap, Histogram, Lines, Plot, Stacked, Tornado};
use points::Points;

/// A titled picture.
#[derive(Debug, Clone)]
pub struct Chart {
    pub(super) name: String,
    pub(super) title: String,
    plot: Plot,
}

impl Chart {
    /// `name` suggests the file's name, less the extension. Saving makes it safe and unique.
    #[doc(hidden)]
    pub fn new(name: impl Into<String>, title: impl Into<String>, plot: impl Into<Plot>) -> Self {
        Self { name: name.into(), title: title.into(), plot: plot.into() }
    }

    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        self.lay_out().to_svg(&self.title)
    }

    /// The chart as a PNG file, at several pixels for each of the SVG's.
    pub fn to_png(&self) -> Vec<u8> {
        self.lay_out().to_png()
    }

    pub(super) fn points(&self) -> Points {
        match &self.plot {
            Plot::Bars(plot) => plot.points(),
            Plot::Tornado(plot) => plot.points(),
            Plot::Histogram(plot) => plot.points(),
            Plot::Lines(plot) => plot.points(),
            Plot::Stacked(plot) => plot.points(),
            Plot::HeatMap(plot) => plot.points(),
        }
    }

    pub(super) fn lay_out(&self) -> Canvas {
        let width = match &self.plot {
            Plot::HeatMap(plot) => plot.width(),
            Plot::Lines(Lines { x, .. }) | Plot::Stacked(Stacked { x, .. }) => x.chart_width(),
            _ => USUAL_WIDTH,
        };
        let mut canvas = Canvas::titled(&self.title, width);
        let drawn = match &self.plot {
            Plot::Bars(plot) => plot.draw(&mut canvas),
            Plot::Tornado(plot) => plot.draw(&mut canvas),
            Plot::Histogram(plot) => plot.draw(&mut canvas),
            Plot::Lines(plot) => plot.draw(&mut canvas),
            Plot::Stacked(plot) => plot.draw(&mut canvas),
            Plot::HeatMap(plot) => plot.draw(&mut canvas),
        };
        if drawn.is_none() {
            canvas.footnote("There is nothing to show.");
        }
        canvas.finished()
    }
}
