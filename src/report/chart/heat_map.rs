//! A grid of coloured cells, with its key.

use plotters::style::RGBColor;

use super::axes::{horizontal_ticks, thinned};
use super::canvas::{Anchor, Canvas, GAP, MARGIN, TextStyle, USUAL_WIDTH};
use super::font::Font;
use super::legend::Swatch;
use super::palette::{GRID, diverging, ink_on, sequential};
use super::scale::{Scale, Span};
use super::{Axis, HeatCell, HeatMap};
use crate::report::figure::DisplayUnit;

/// A map widens as far as this to keep its values, or the names of its columns.
const WIDEST_CHART: f64 = 960.0;
const WIDEST_ROW_NAME: f64 = 150.0;
const WIDEST_CELL_TEXT: f64 = 90.0;
const CELL_FONT: Font = Font::SMALL;
const CELL_PADDING: f64 = 5.0;
/// A map with more rows or columns than this is read by its colours alone.
const MAX_LABELLED: usize = 40;
/// A map with more rows or columns than this is averaged down, or its SVG would be enormous.
const MAX_PATCHES: usize = 100;
/// Up to this many rows have room for long names, and this many columns for another decimal.
const ROOMY: usize = 6;
const DENSE_HEIGHT: f64 = 360.0;
const KEY_STEPS: u32 = 48;
/// Shapes that merely touch leave a pale seam between them.
const OVERLAP: f64 = 0.7;

impl HeatMap {
    fn text_of(&self, cell: &HeatCell) -> Option<String> {
        let decimals =
            |unit: DisplayUnit| usize::from(self.size().0 <= ROOMY) + usize::from(unit.scale() == 1.0);
        cell.text.clone().or_else(|| cell.figure.map(|figure| figure.brief(decimals(figure.unit))))
    }

    fn size(&self) -> (usize, usize) {
        (self.columns.places.len(), self.rows.places.len())
    }

    fn grid_left(&self) -> f64 {
        MARGIN + Font::LABEL.widest(self.rows.labels()).min(WIDEST_ROW_NAME) + GAP
    }

    /// The width at which every cell can show its text, if there is one.
    fn labelled_width(&self) -> Option<f64> {
        let (columns, rows) = self.size();
        if columns.max(rows) > MAX_LABELLED {
            return None;
        }
        let cell =
            CELL_FONT.widest(self.cells.iter().filter_map(|cell| self.text_of(cell))).min(WIDEST_CELL_TEXT)
                + CELL_PADDING;
        Some(self.width_with(cell.max(Font::LABEL.line_height()))).filter(|&width| width <= WIDEST_CHART)
    }

    fn width_with(&self, cell_width: f64) -> f64 {
        (self.grid_left() + cell_width * self.size().0 as f64 + MARGIN).ceil().max(USUAL_WIDTH)
    }

    pub(super) fn width(&self) -> f64 {
        let for_names = self.width_with(Font::LABEL.line_height());
        let has_names = self.size().0 <= MAX_LABELLED || self.columns.needs_every_label();
        self.labelled_width().unwrap_or(if has_names { for_names } else { USUAL_WIDTH })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let (columns, rows) = self.size();
        if columns == 0 || rows == 0 {
            return None;
        }
        let shades = self.shades();
        canvas.paragraph(&self.rows.label, TextStyle::muted(Anchor::Start));
        let x = self.columns.slots().onto(self.grid_left(), canvas.right());
        let top = canvas.bottom + GAP;
        canvas.bottom = top + self.height(x.pitch());
        let y = self.rows.slots().onto(top, canvas.bottom);

        if self.labelled_width().is_some() {
            self.draw_labelled_cells(canvas, x, y, shades);
        } else {
            self.draw_patches(canvas, x, y, shades);
        }
        let legend = self.draw_marks(canvas, x, y);
        let lines = (y.pitch() / Font::LABEL.line_height()) as usize;
        let names = self.rows.labels();
        let fitted = Font::LABEL.fit_apart(&names, WIDEST_ROW_NAME, lines);
        for row in thinned(&names, Font::LABEL.line_height(), y.pitch()) {
            canvas.text_block(
                fitted[row].clone(),
                (x.from - GAP, y.at(row as f64)),
                TextStyle::muted(Anchor::End),
            );
        }
        canvas.name_axis(&self.columns.label, &self.columns.labels(), x);
        if let Some(shades) = shades {
            draw_key(canvas, &self.label, shades.onto(x.from, x.to), self.target);
        }
        canvas.legend(&legend);
        Some(())
    }

    /// Outlines the cells that meet the target, if they are large enough, and frames the marked one.
    fn draw_marks(&self, canvas: &mut Canvas, x: Scale, y: Scale) -> Vec<(Swatch, &str)> {
        let corner = |cell: usize, side: f64| {
            let (column, row) = ((cell % self.size().0) as f64, (cell / self.size().0) as f64);
            (x.at(column) + side * (x.pitch() / 2.0 - 1.0), y.at(row) + side * (y.pitch() / 2.0 - 1.0))
        };
        let mut legend = Vec::new();
        if let Some((low, high)) = self.target {
            let is_met = |cell: &HeatCell| {
                cell.figure.is_some_and(|figure| (low - 1e-9..=high + 1e-9).contains(&figure.value))
            };
            let has_room = self.size().0.max(self.size().1) <= MAX_LABELLED;
            for (at, _) in self.cells.iter().enumerate().filter(|(_, cell)| has_room && is_met(cell)) {
                canvas.outline(corner(at, -1.0), corner(at, 1.0));
            }
            legend.push((Swatch::Outline, "Target"));
        }
        if let Some((name, at)) = &self.mark {
            canvas.frame(corner(*at, -1.0), corner(*at, 1.0));
            legend.push((Swatch::Answer, name));
        }
        legend
    }

    /// The values that the colours cover, even about zero for differences.
    fn shades(&self) -> Option<Span> {
        let figures = || self.cells.iter().filter_map(|cell| cell.figure);
        let unit = figures().next()?.unit;
        let values = figures()
            .flat_map(|figure| [figure.value, if unit.is_signed() { -figure.value } else { figure.value }]);
        Some(Span::over(values, unit)?.in_proportion().with_round_ends(11).0)
    }

    fn height(&self, cell_width: f64) -> f64 {
        let rows = self.size().1;
        if rows > MAX_LABELLED && !self.rows.needs_every_label() {
            return DENSE_HEIGHT;
        }
        let max_lines = if rows <= ROOMY { 4 } else { 2 };
        let name_lines = self
            .rows
            .labels()
            .iter()
            .map(|name| Font::LABEL.fit(name, WIDEST_ROW_NAME, max_lines).len())
            .max();
        let texts = self.cells.iter().filter_map(|cell| cell.text.as_ref());
        let lines =
            texts.map(|text| CELL_FONT.fit(text, cell_width - CELL_PADDING, 2).len()).max().max(name_lines);
        let needed = lines.unwrap_or(1) as f64 * Font::LABEL.line_height() + 4.0;
        rows as f64 * needed.max((240.0 / rows as f64).min(44.0))
    }

    fn draw_labelled_cells(&self, canvas: &mut Canvas, x: Scale, y: Scale, shades: Option<Span>) {
        let (columns, rows) = self.size();
        let (half_width, half_height) = (x.pitch() / 2.0 - 0.5, y.pitch() / 2.0 - 0.5);
        for (index, cell) in self.cells.iter().enumerate().take(columns * rows) {
            let (across, down) = (x.at((index % columns) as f64), y.at((index / columns) as f64));
            let fill = shade(shades, cell.figure.map_or(f64::NAN, |figure| figure.value));
            canvas.rectangle(
                (across - half_width, down - half_height),
                (across + half_width, down + half_height),
                fill,
            );
            if let Some(label) = self.text_of(cell) {
                let style = TextStyle { font: CELL_FONT, colour: ink_on(fill), anchor: Anchor::Middle };
                canvas.text_block(CELL_FONT.fit(&label, x.pitch() - CELL_PADDING, 2), (across, down), style);
            }
        }
    }

    fn draw_patches(&self, canvas: &mut Canvas, x: Scale, y: Scale, shades: Option<Span>) {
        let (columns, rows) = self.size();
        let per_patch =
            |axis: &Axis| if axis.needs_every_label() { 1 } else { axis.places.len().div_ceil(MAX_PATCHES) };
        let (wide, tall) = (per_patch(&self.columns), per_patch(&self.rows));
        let edge = |scale: Scale, index: usize| scale.at(index as f64 - 0.5);
        for row in (0..rows).step_by(tall) {
            for column in (0..columns).step_by(wide) {
                let within = (row..rows.min(row + tall)).flat_map(|row| {
                    (column..columns.min(column + wide)).map(move |column| row * columns + column)
                });
                let values = within.filter_map(|index| Some(self.cells.get(index)?.figure?.value));
                let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
                let far = (edge(x, column + wide) + OVERLAP, edge(y, row + tall) + OVERLAP);
                canvas.rectangle((edge(x, column), edge(y, row)), far, shade(shades, sum / count));
            }
        }
        if wide * tall > 1 {
            canvas.footnote(format!("Each patch is the mean of {wide} × {tall} cells."));
        }
    }
}

fn shade(shades: Option<Span>, value: f64) -> RGBColor {
    match shades.filter(|_| value.is_finite()) {
        None => GRID,
        Some(shades) if shades.unit.is_signed() => diverging(shades.share(value)),
        Some(shades) => sequential(shades.share(value)),
    }
}

fn draw_key(canvas: &mut Canvas, label: &str, scale: Scale, target: Option<(f64, f64)>) {
    let top = canvas.bottom + 2.0 * GAP;
    canvas.bottom = top + 9.0;
    let Span { low, high, .. } = scale.span;
    let value = |step: f64| low + (high - low) * step / f64::from(KEY_STEPS);
    for step in (0..KEY_STEPS).map(f64::from) {
        let far = (scale.at(value(step + 1.0)) + OVERLAP, canvas.bottom);
        canvas.rectangle((scale.at(value(step)), top), far, shade(Some(scale.span), value(step + 0.5)));
    }
    if let Some((from, to)) = target.filter(|&(from, to)| from <= high && to >= low) {
        canvas.outline((scale.at(from), top), (scale.at(to), canvas.bottom));
    }
    canvas.number_axis(label, horizontal_ticks(scale, false), scale);
}
