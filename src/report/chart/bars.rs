//! Horizontal bars: one to a row, or a tornado's two.

use plotters::style::RGBColor;

use super::axes::horizontal_ticks;
use super::canvas::{Anchor, Canvas, GAP, MARGIN, TextStyle};
use super::font::Font;
use super::legend::Swatch;
use super::palette::{GRID, INK, MUTED, ORANGE, PAPER, SKY};
use super::scale::{Scale, Span};
use super::{Bars, Tornado};
use crate::report::Figure;
use crate::report::figure::DisplayUnit;

const MAX_ROWS: usize = 60;
const THIN: f64 = 15.0;
const THICK: f64 = 22.0;
const WIDEST_NAME: f64 = 190.0;
const MAX_DECIMALS: usize = 4;
const VALUE_FONT: Font = Font::SMALL;

struct Row<'a> {
    name: Vec<String>,
    bars: Vec<(&'a Figure, RGBColor)>,
}

impl<'a> Row<'a> {
    fn new(name: Vec<String>, bars: impl IntoIterator<Item = (Option<&'a Figure>, RGBColor)>) -> Self {
        let bars = bars
            .into_iter()
            .filter_map(|(figure, colour)| Some((figure.filter(|figure| figure.value.is_finite())?, colour)));
        Self { name, bars: bars.collect() }
    }

    /// Two bars share a lane if they point clean away from each other.
    fn lanes(&self) -> usize {
        let apart = |left: &Figure, right: &Figure| left.high < 0.0 && right.low >= 0.0;
        match self.bars[..] {
            [(a, _), (b, _)] if !apart(a, b) && !apart(b, a) => 2,
            _ => 1,
        }
    }

    fn height(&self, thickness: f64) -> f64 {
        (self.name.len() as f64 * Font::LABEL.line_height()).max(thickness).max(THIN * self.lanes() as f64)
            + 8.0
    }
}

impl Bars {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let colour = |figure: &Figure| if figure.value < 0.0 { ORANGE } else { SKY };
        let bars = with_fitted_names(canvas, &self.bars);
        let rows: Vec<_> =
            bars.map(|(name, figure)| Row::new(name, [(Some(figure), colour(figure))])).collect();
        draw_rows(canvas, &self.label, &rows, self.reference.as_ref().map(|&(_, value)| value), self.target)?;
        let reference = self.reference.iter().map(|(name, _)| (Swatch::Dashes, name.as_str()));
        let target =
            self.target.map(|(low, high)| (if low < high { Swatch::Band } else { Swatch::Dashes }, "Target"));
        canvas.legend(&reference.chain(target).collect::<Vec<_>>());
        Some(())
    }
}

impl Tornado {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let rows = with_fitted_names(canvas, &self.rows);
        let rows: Vec<_> = rows
            .map(|(name, [down, up])| Row::new(name, [(down.as_ref(), ORANGE), (up.as_ref(), SKY)]))
            .collect();
        draw_rows(canvas, &self.label, &rows, None, None)?;
        canvas.legend(&[(Swatch::Fill(ORANGE), "One step down"), (Swatch::Fill(SKY), "One step up")]);
        Some(())
    }
}

fn with_fitted_names<'a, T>(
    canvas: &mut Canvas,
    rows: &'a [(String, T)],
) -> impl Iterator<Item = (Vec<String>, &'a T)> + use<'a, T> {
    let (names, values): (Vec<_>, Vec<_>) =
        canvas.at_most(MAX_ROWS, rows).iter().map(|(name, value)| (name, value)).unzip();
    Font::LABEL.fit_apart(&names, WIDEST_NAME, 3).into_iter().zip(values)
}

fn draw_rows(
    canvas: &mut Canvas,
    label: &str,
    rows: &[Row],
    reference: Option<f64>,
    target: Option<(f64, f64)>,
) -> Option<()> {
    let figures: Vec<_> = rows.iter().flat_map(|row| &row.bars).map(|&(figure, _)| figure).collect();
    let ends = figures.iter().flat_map(|figure| [figure.low, figure.value, figure.high]);
    let unit = figures.first()?.unit;
    // The parts of a whole are drawn against the whole, so that one result can be held beside another.
    let total: f64 = figures.iter().map(|figure| figure.value).sum();
    let whole = (unit == DisplayUnit::Chance && (total - 1.0).abs() < 1e-9).then_some(1.0);
    let ends = ends.chain(target.into_iter().flat_map(<[f64; 2]>::from));
    let span = Span::over(ends.chain([0.0]).chain(reference).chain(whole), unit)?;

    let names_end = MARGIN + Font::LABEL.widest(rows.iter().flat_map(|row| &row.name));
    let room_for_values = |negative: bool| {
        let figures = figures.iter().filter(|figure| (figure.value < 0.0) == negative);
        VALUE_FONT.widest(figures.map(|figure| figure.brief(MAX_DECIMALS))).min(80.0) + GAP
    };
    let scale =
        span.onto(names_end + room_for_values(true) + GAP / 2.0, canvas.right() - room_for_values(false));

    let thickness = if rows.len() <= 8 { THICK } else { THIN };
    let top = canvas.bottom;
    let bottom = top + rows.iter().map(|row| row.height(thickness)).sum::<f64>();
    let ticks = horizontal_ticks(scale, false);
    for &(value, _) in &ticks {
        canvas.line([(scale.at(value), top), (scale.at(value), bottom)], GRID, 1.0);
    }
    if let Some((low, high)) = target {
        canvas.band((scale.at(low), top), (scale.at(high), bottom));
    }
    if let Some(value) = reference.or(target.filter(|(low, high)| low == high).map(|(low, _)| low)) {
        canvas.dashes((scale.at(value), top), (scale.at(value), bottom));
    }
    for row in rows {
        let middle = canvas.bottom + row.height(thickness) / 2.0;
        canvas.bottom += row.height(thickness);
        canvas.text_block(row.name.clone(), (names_end, middle), TextStyle::name(Anchor::End));
        for (index, &(figure, colour)) in row.bars.iter().enumerate() {
            let (y, thickness) = match row.lanes() {
                1 => (middle, thickness),
                _ => (middle + (index as f64 - 0.5) * THIN, THIN),
            };
            draw_bar(canvas, figure, scale, (y, thickness / 2.0 - 0.5), colour);
        }
    }
    canvas.line([(scale.at(0.0), top), (scale.at(0.0), bottom)], MUTED, 1.0);
    canvas.number_axis(label, ticks, scale);
    Some(())
}

fn draw_bar(canvas: &mut Canvas, figure: &Figure, scale: Scale, (y, half): (f64, f64), colour: RGBColor) {
    let [low, end, high] = [figure.low, figure.value, figure.high].map(|value| scale.at(value));
    canvas.rectangle((scale.at(0.0), y - half), (end, y + half), colour);
    if figure.has_interval() {
        canvas.line([(low, y), (high, y)], INK, 1.0);
        for x in [low, high] {
            canvas.line([(x, y - 3.0), (x, y + 3.0)], INK, 1.0);
        }
    }
    let value = figure.brief(MAX_DECIMALS);
    let width = VALUE_FONT.width(&value);
    let left = if figure.value < 0.0 { low.min(end) - GAP / 2.0 - width } else { high.max(end) + GAP / 2.0 };
    // A patch of paper keeps the grid from striking through the value.
    canvas.rectangle((left - 1.0, y - 6.0), (left + width + 1.0, y + 6.0), PAPER);
    canvas.text(value, (left, y), TextStyle { font: VALUE_FONT, ..TextStyle::name(Anchor::Start) });
}
