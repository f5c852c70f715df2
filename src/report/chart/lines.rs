//! Lines with their intervals as bands.

use plotters::style::{Color, RGBColor};

use super::Lines;
use super::axes::PLOT_HEIGHT;
use super::canvas::{Canvas, GAP};
use super::legend::{MAX_SERIES, Swatch, series_colour};
use super::scale::{Scale, Span};
use crate::report::Figure;

/// Longer lines are marked only here and there, and a lone one not at all.
const MAX_MARKERS: usize = 24;
const SPARSE_MARKERS: usize = 8;
/// More lines than this get a taller plot, thinner strokes and fainter bands.
const CROWD: usize = 8;

impl Lines {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let series = canvas.at_most(MAX_SERIES, &self.series);
        let (across, heights) = (self.x.span()?, self.heights(series)?);
        let is_crowded = series.len() > CROWD;
        let (y, left) =
            canvas.vertical_axis(&self.label, heights, PLOT_HEIGHT * if is_crowded { 2.0 } else { 1.0 });
        let x = across.onto(left + GAP, canvas.right() - GAP);
        let target = self.target.map(|bounds| draw_target(canvas, bounds, left, y));

        let visible = self.x.visible();
        let placed = |(_, figures): &(String, Vec<Figure>)| {
            let points =
                visible.iter().filter_map(|&index| Some((x.at(self.x.places[index]), *figures.get(index)?)));
            points.filter(|(_, figure)| figure.value.is_finite()).collect::<Vec<_>>()
        };
        let lines: Vec<_> = series.iter().map(placed).collect();
        for (index, points) in lines.iter().enumerate() {
            draw_band(canvas, series_colour(index), if is_crowded { 0.06 } else { 0.2 }, points, y);
        }
        for (index, points) in lines.iter().enumerate() {
            let points = points.iter().map(|&(x, figure)| (x, y.at(figure.value)));
            canvas.line(points.clone(), series_colour(index), if is_crowded { 1.3 } else { 2.0 });
            if points.len() <= MAX_MARKERS {
                points.for_each(|point| canvas.marker(index, point));
            } else if lines.len() > 1 {
                let stride = points.len() / SPARSE_MARKERS;
                points
                    .skip(index * stride / lines.len())
                    .step_by(stride)
                    .for_each(|point| canvas.marker(index, point));
            }
        }

        let mark = self.mark.as_ref().and_then(|(name, at)| {
            let (x, y) = (x.at(*self.x.places.get(*at)?), y.at(series.first()?.1.get(*at)?.value));
            canvas.frame((x - 7.0, y - 7.0), (x + 7.0, y + 7.0));
            Some((Swatch::Answer, name.as_str()))
        });

        canvas.horizontal_axis(&self.x, x);
        let named = series.iter().enumerate().filter(|_| series.len() > 1);
        let entries = named.map(|(index, (name, _))| (Swatch::Series(index), name.as_str()));
        canvas.legend(&entries.chain(target.map(|key| (key, "Target"))).chain(mark).collect::<Vec<_>>());
        Some(())
    }

    fn heights(&self, series: &[(String, Vec<Figure>)]) -> Option<Span> {
        let figures = || series.iter().flat_map(|(_, figures)| figures);
        let unit = figures().next()?.unit;
        let ends = figures().flat_map(|figure| [figure.low, figure.value, figure.high]);
        let span = Span::over(ends.chain(self.target.into_iter().flat_map(<[f64; 2]>::from)), unit)?;
        // Zero belongs on the axis unless it would flatten the lines.
        let shows_zero = unit.is_signed() || span.low < span.high / 2.0;
        Span::over([span.low, span.high].into_iter().chain(shows_zero.then_some(0.0)), unit)
            .map(Span::in_proportion)
    }
}

fn draw_target(canvas: &mut Canvas, (low, high): (f64, f64), left: f64, y: Scale) -> Swatch {
    let (from, to) = ((left, y.at(low)), (canvas.right(), y.at(high)));
    if (from.1 - to.1).abs() < 2.0 {
        canvas.dashes(from, (to.0, from.1));
        Swatch::Dashes
    } else {
        canvas.band(from, to);
        Swatch::Band
    }
}

fn draw_band(canvas: &mut Canvas, colour: RGBColor, opacity: f64, points: &[(f64, Figure)], y: Scale) {
    if let &[(x, figure)] = points {
        canvas.line([(x, y.at(figure.low)), (x, y.at(figure.high))], colour, 1.3);
    } else if points.iter().any(|(_, figure)| y.at(figure.low) - y.at(figure.high) > 1.0) {
        let upper = points.iter().map(|&(x, figure)| (x, y.at(figure.high)));
        let lower = points.iter().rev().map(|&(x, figure)| (x, y.at(figure.low)));
        canvas.polygon(upper.chain(lower), colour.mix(opacity));
    }
}
