//! Legends, and the looks that tell series apart.

use plotters::style::{Color, RGBColor};

use super::canvas::{Anchor, Canvas, GAP, MARGIN, Mark, Position, TextStyle};
use super::font::Font;
use super::palette::{INK, PAPER, SERIES, VERMILION};

const SHAPES: [&[Position]; 4] = [
    &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
    &[(0.0, -4.6), (4.3, 3.2), (-4.3, 3.2)],
    &[(0.0, -4.6), (4.2, 0.0), (0.0, 4.6), (-4.2, 0.0)],
    &[(0.0, 4.6), (4.3, -3.2), (-4.3, -3.2)],
];
/// No two of this many series share both colour and shape, since the two counts have no common factor.
pub(super) const MAX_SERIES: usize = SERIES.len() * (SHAPES.len() + 1);
const SWATCH_WIDTH: f64 = 18.0;
const BETWEEN_ENTRIES: f64 = 14.0;

pub(super) fn series_colour(index: usize) -> RGBColor {
    SERIES[index % SERIES.len()]
}

/// The sample beside a name.
#[derive(Clone, Copy)]
pub(super) enum Swatch {
    Fill(RGBColor),
    /// The line and marker of the series with this index.
    Series(usize),
    Dashes,
    Band,
    Outline,
    Answer,
}

impl Canvas {
    pub(super) fn marker(&mut self, series: usize, (x, y): Position) {
        let colour = series_colour(series);
        match (series % (SHAPES.len() + 1)).checked_sub(1) {
            Some(shape) => self.polygon(SHAPES[shape].iter().map(|(dx, dy)| (x + dx, y + dy)), colour),
            None => self.marks.push(Mark::Disc { centre: (x, y), radius: 3.4, colour }),
        }
    }

    /// The shading for a range of targets.
    pub(super) fn band(&mut self, from: Position, to: Position) {
        self.rectangle(from, to, INK.mix(0.1));
    }

    /// The border of what meets a target.
    pub(super) fn outline(&mut self, from: Position, to: Position) {
        self.border(from, to, INK, 1.3);
    }

    /// The border of the one thing that is singled out.
    pub(super) fn frame(&mut self, from: Position, to: Position) {
        self.border(from, to, VERMILION, 3.0);
    }

    /// It is edged with paper, to show on any colour.
    fn border(&mut self, from: Position, to: Position, colour: RGBColor, width: f64) {
        let (left, right, top, bottom) =
            (from.0.min(to.0), from.0.max(to.0), from.1.min(to.1), from.1.max(to.1));
        for (colour, half) in [(PAPER, width / 2.0 + 0.75), (colour, width / 2.0)] {
            for (a, b) in [
                ((left, top), (right, top)),
                ((left, bottom), (right, bottom)),
                ((left, top), (left, bottom)),
                ((right, top), (right, bottom)),
            ] {
                self.rectangle((a.0 - half, a.1 - half), (b.0 + half, b.1 + half), colour);
            }
        }
    }

    /// Lists the entries below everything so far: on one line if they fit, else in columns.
    pub(super) fn legend(&mut self, entries: &[(Swatch, &str)]) {
        if entries.is_empty() {
            return;
        }
        let font = Font::LABEL;
        let room = self.right() - MARGIN + BETWEEN_ENTRIES;
        let extra = SWATCH_WIDTH + GAP / 2.0 + BETWEEN_ENTRIES;
        let mut widths: Vec<_> = entries.iter().map(|(_, name)| font.widest([name]) + extra).collect();
        if widths.iter().sum::<f64>() > room {
            let columns = (room / widths.iter().copied().fold(0.0, f64::max)).floor().max(1.0);
            widths = vec![room / columns; columns as usize];
        }
        let names: Vec<_> = entries.iter().map(|(_, name)| name).collect();
        let fitted = font.fit_apart(&names, widths.iter().copied().fold(0.0, f64::max) - extra, 2);
        let entries: Vec<_> = entries.iter().map(|&(swatch, _)| swatch).zip(fitted).collect();
        self.bottom += GAP;
        for row in entries.chunks(widths.len()) {
            let (mut x, top) = (MARGIN, self.bottom + 2.0);
            for ((swatch, lines), width) in row.iter().cloned().zip(&widths) {
                let height = lines.len() as f64 * font.line_height();
                self.swatch(swatch, (x, top + font.line_height() / 2.0));
                self.text_block(
                    lines,
                    (x + SWATCH_WIDTH + GAP / 2.0, top + height / 2.0),
                    TextStyle::name(Anchor::Start),
                );
                self.bottom = self.bottom.max(top + height);
                x += width;
            }
        }
    }

    fn swatch(&mut self, swatch: Swatch, (left, y): Position) {
        let right = left + SWATCH_WIDTH;
        let corners = ((left + 2.0, y - 5.5), (right - 2.0, y + 5.5));
        match swatch {
            Swatch::Fill(colour) => self.rectangle(corners.0, corners.1, colour),
            Swatch::Band => self.band(corners.0, corners.1),
            Swatch::Outline => self.outline(corners.0, corners.1),
            Swatch::Answer => self.frame(corners.0, corners.1),
            Swatch::Dashes => self.dashes((left, y), (right, y)),
            Swatch::Series(index) => {
                self.line([(left, y), (right, y)], series_colour(index), 2.0);
                self.marker(index, (left.midpoint(right), y));
            }
        }
    }
}
