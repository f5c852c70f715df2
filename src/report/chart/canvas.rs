//! A chart as a list of marks, laid out from the top down in CSS pixels.

use plotters::style::{Color, RGBAColor, RGBColor};

use super::font::Font;
use super::palette::{INK, MUTED};
use crate::report::grouped;

/// Narrow enough that a phone shows the labels at about 10 pixels.
pub(super) const USUAL_WIDTH: f64 = 480.0;
pub(super) const MARGIN: f64 = 12.0;
/// The space between a label and the thing it names.
pub(super) const GAP: f64 = 7.0;

pub(super) type Position = (f64, f64);

/// Where a text lies from its point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
    /// Turned to read upwards, and ending at the point.
    Hanging,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct TextStyle {
    pub font: Font,
    pub colour: RGBColor,
    pub anchor: Anchor,
}

impl TextStyle {
    pub fn name(anchor: Anchor) -> Self {
        Self { font: Font::LABEL, colour: INK, anchor }
    }

    pub fn muted(anchor: Anchor) -> Self {
        Self { font: Font::LABEL, colour: MUTED, anchor }
    }
}

pub(super) enum Mark {
    Rectangle(Position, Position, RGBAColor),
    Polygon(Vec<Position>, RGBAColor),
    Line {
        points: Vec<Position>,
        colour: RGBColor,
        width: f64,
    },
    Disc {
        centre: Position,
        radius: f64,
        colour: RGBColor,
    },
    /// The point is level with the middle of the capitals.
    Text(String, Position, TextStyle),
}

pub(in crate::report) struct Canvas {
    pub width: f64,
    /// How far down the layout has come; in the end, the height.
    pub(super) bottom: f64,
    pub(super) marks: Vec<Mark>,
    footnotes: Vec<String>,
}

impl Canvas {
    pub(super) fn titled(title: &str, width: f64) -> Self {
        let mut canvas = Self { width, bottom: MARGIN, marks: Vec::new(), footnotes: Vec::new() };
        canvas.paragraph(title, TextStyle { font: Font::TITLE, ..TextStyle::name(Anchor::Start) });
        canvas.bottom += GAP;
        canvas
    }

    pub(super) fn finished(mut self) -> Self {
        for footnote in std::mem::take(&mut self.footnotes) {
            self.bottom += GAP / 2.0;
            self.paragraph(&footnote, TextStyle { font: Font::SMALL, ..TextStyle::muted(Anchor::Start) });
        }
        self.bottom = (self.bottom + MARGIN).ceil();
        self
    }

    pub(super) fn right(&self) -> f64 {
        self.width - MARGIN
    }

    pub(super) fn footnote(&mut self, text: impl Into<String>) {
        self.footnotes.push(text.into());
    }

    /// As many of the items as a chart can hold. A footnote owns up to any others.
    pub(super) fn at_most<'a, T>(&mut self, max: usize, items: &'a [T]) -> &'a [T] {
        if items.len() > max {
            self.footnote(format!("Only the first {max} of {} are shown.", grouped(items.len() as u64)));
        }
        &items[..items.len().min(max)]
    }

    /// Writes across the canvas, below everything so far.
    pub(super) fn paragraph(&mut self, text: &str, style: TextStyle) {
        self.paragraph_between(text, (MARGIN, self.right()), style);
    }

    pub(super) fn paragraph_between(&mut self, text: &str, (left, right): (f64, f64), style: TextStyle) {
        if text.is_empty() {
            return;
        }
        let lines = style.font.fit(text, right - left, 3);
        let height = lines.len() as f64 * style.font.line_height();
        let x = if style.anchor == Anchor::Middle { left.midpoint(right) } else { left };
        self.text_block(lines, (x, self.bottom + height / 2.0), style);
        self.bottom += height;
    }

    /// Writes lines that are centred, as a block, on the point.
    pub(super) fn text_block(&mut self, lines: Vec<String>, (x, y): Position, style: TextStyle) {
        let middle = (lines.len() as f64 - 1.0) / 2.0;
        for (index, line) in lines.into_iter().enumerate() {
            let offset = (index as f64 - middle) * style.font.line_height();
            self.text(
                line,
                if style.anchor == Anchor::Hanging { (x + offset, y) } else { (x, y + offset) },
                style,
            );
        }
    }

    pub(super) fn text(&mut self, text: String, at: Position, style: TextStyle) {
        self.marks.push(Mark::Text(text, at, style));
    }

    /// Fills the rectangle between any two opposite corners.
    pub(super) fn rectangle(&mut self, a: Position, b: Position, colour: impl Color) {
        self.marks.push(Mark::Rectangle(
            (a.0.min(b.0), a.1.min(b.1)),
            (a.0.max(b.0), a.1.max(b.1)),
            colour.to_rgba(),
        ));
    }

    pub(super) fn polygon(&mut self, corners: impl IntoIterator<Item = Position>, colour: impl Color) {
        self.marks.push(Mark::Polygon(corners.into_iter().collect(), colour.to_rgba()));
    }

    pub(super) fn line(&mut self, points: impl IntoIterator<Item = Position>, colour: RGBColor, width: f64) {
        self.marks.push(Mark::Line { points: points.into_iter().collect(), colour, width });
    }

    /// The line for a target or a reference.
    pub(super) fn dashes(&mut self, from: Position, to: Position) {
        let dashes = (libm::hypot(to.0 - from.0, to.1 - from.1) / 8.0).ceil();
        let along = |dash: f64| {
            let share = dash / (dashes - 0.4);
            (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
        };
        for dash in (0..dashes as u32).map(f64::from) {
            self.line([along(dash), along(dash + 0.6)], INK, 1.3);
        }
    }
}
