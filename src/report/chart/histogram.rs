//! Distributions as columns: a few side by side, or many in rows of their own.

use super::Histogram;
use super::axes::{PLOT_HEIGHT, horizontal_ticks};
use super::canvas::{Anchor, Canvas, GAP, MARGIN, TextStyle};
use super::font::Font;
use super::legend::{MAX_SERIES, Swatch, series_colour};
use super::palette::{BLUE, GRID};
use super::points::Points;
use super::scale::{Scale, Span, round_step};
use crate::report::figure::DisplayUnit;
use crate::report::{Cell, Figure, grouped};

const MAX_SIDE_BY_SIDE: usize = 4;
const MAX_COLUMNS: usize = 140;
/// A tail with less chance than this is too faint to see, and only squeezes the rest.
const FAINT_TAIL: f64 = 0.0005;
/// Distributions this narrow are always shown whole.
const NEVER_TRIMMED: i128 = 20;
const ROW_HEIGHT: f64 = 52.0;
const WIDEST_ROW_NAME: f64 = 150.0;

type Series = (String, Vec<(i64, f64)>);

/// Each series gathered into equal runs of values.
struct Bins {
    first: i128,
    width: i128,
    /// The mean chance of the values in each run, so that a run which a series only partly reaches is no lower.
    chances: Vec<Vec<f64>>,
    /// The lowest and highest value of each series.
    ranges: Vec<(i128, i128)>,
    is_trimmed: bool,
}

impl Bins {
    fn of(series: &[Series], max: usize) -> Option<Self> {
        let sorted: Vec<_> = series.iter().map(|(_, chances)| possible_values(chances)).collect();
        let whole = extent(&sorted, 0.0)?;
        let is_wide = whole.1 - whole.0 > NEVER_TRIMMED;
        let (low, high) = extent(&sorted, FAINT_TAIL).filter(|_| is_wide).unwrap_or(whole);
        let width = round_step((high - low + 1) as f64 / max as f64).max(1.0) as i128;
        let first = low - low.rem_euclid(width);
        let range = |values: &Vec<(i128, f64)>| Some((values.first()?.0, values.last()?.0));
        let mut bins = Self {
            first,
            width,
            chances: vec![vec![0.0; ((high - first) / width + 1) as usize]; sorted.len()],
            ranges: sorted.iter().map(|values| range(values).unwrap_or_default()).collect(),
            is_trimmed: (low, high) != whole,
        };
        for (index, values) in sorted.iter().enumerate() {
            for (value, chance) in values.iter().filter(|(value, _)| *value >= first) {
                let bin = ((value - first) / width) as usize;
                if bin < bins.count() {
                    let (from, to) = bins.run(index, bin);
                    bins.chances[index][bin] += chance / (to - from + 1) as f64;
                }
            }
        }
        Some(bins)
    }

    /// The first and last of a series' values in one bin.
    fn run(&self, series: usize, bin: usize) -> (i128, i128) {
        let (from, (low, high)) = (self.first + bin as i128 * self.width, self.ranges[series]);
        (from.max(low), (from + self.width - 1).min(high))
    }

    fn label(&self) -> &'static str {
        if self.width > 1 { "Mean chance of a value" } else { "Chance" }
    }

    fn count(&self) -> usize {
        self.chances.first().map_or(0, Vec::len)
    }

    fn span(&self) -> Option<Span> {
        let low = self.first as f64 - 0.5;
        // Spare places on either side keep one or two values from filling the chart.
        let spare = if self.count() < 3 { 1.0 } else { 0.0 };
        Span::over([low - spare, low + self.count() as f64 * self.width as f64 + spare], DisplayUnit::Number)
    }

    /// Draws series `index` in the given one of `lanes` equal parts of each bin.
    fn draw(&self, canvas: &mut Canvas, index: usize, (lane, lanes): (usize, usize), x: Scale, y: Scale) {
        let pitch = x.pitch() * self.width as f64;
        let used = pitch * if lanes == 1 { 0.86 } else { 0.8 };
        let thickness = used / lanes as f64;
        let start = x.at(self.first as f64 - 0.5) + (pitch - used) / 2.0 + lane as f64 * thickness;
        for (bin, &chance) in self.chances[index].iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            let left = start + bin as f64 * pitch;
            let colour = if lanes == 1 { BLUE } else { series_colour(lane) };
            canvas.rectangle((left, y.at(chance)), (left + thickness, y.from), colour);
        }
    }
}

fn possible_values(chances: &[(i64, f64)]) -> Vec<(i128, f64)> {
    let possible = chances.iter().filter(|(_, chance)| *chance > 0.0);
    let mut values: Vec<_> = possible.map(|&(value, chance)| (value.into(), chance)).collect();
    values.sort_by_key(|&(value, _)| value);
    values
}

/// The least and greatest values once each series has lost up to `tail` from either end.
fn extent(series: &[Vec<(i128, f64)>], tail: f64) -> Option<(i128, i128)> {
    let past_tail = |values: &mut dyn Iterator<Item = &(i128, f64)>| {
        let mut passed = 0.0;
        for &(value, chance) in values {
            passed += chance;
            if passed > tail {
                return Some(value);
            }
        }
        None
    };
    let low = series.iter().filter_map(|values| past_tail(&mut values.iter())).min()?;
    let high = series.iter().filter_map(|values| past_tail(&mut values.iter().rev())).max()?;
    Some((low.min(high), high.max(low)))
}

/// How many series stand side by side, and their bins.
fn lanes_and_bins(series: &[Series]) -> Option<(usize, Bins)> {
    let lanes = if series.len() <= MAX_SIDE_BY_SIDE { series.len() } else { 1 };
    Some((lanes, Bins::of(series, MAX_COLUMNS.checked_div(lanes)?)?))
}

impl Histogram {
    pub(super) fn points(&self) -> Points {
        let series = &self.series[..self.series.len().min(MAX_SERIES)];
        let Some((_, bins)) = lanes_and_bins(series) else { return Points::new(&[], "Chance") };
        let mut points = Points::new(&["series", &self.label, "up to"], bins.label());
        for (index, (name, _)) in series.iter().enumerate() {
            for (bin, &chance) in bins.chances[index].iter().enumerate().filter(|(_, chance)| **chance > 0.0)
            {
                let (from, to) = bins.run(index, bin);
                let to = (bins.width > 1).then_some(Cell::Integer(to));
                points.push([name.into(), Cell::Integer(from), to.into()], Figure::chance(chance));
            }
        }
        points
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let series = canvas.at_most(MAX_SERIES, &self.series);
        let (lanes, bins) = lanes_and_bins(series)?;
        let heights = Span::over(bins.chances.iter().flatten().copied().chain([0.0]), DisplayUnit::Chance)?;
        let x = if lanes == series.len() {
            let (y, left) = canvas.vertical_axis(bins.label(), heights, PLOT_HEIGHT);
            let x = bins.span()?.onto(left, canvas.right());
            (0..lanes).for_each(|lane| bins.draw(canvas, lane, (lane, lanes), x, y));
            x
        } else {
            draw_in_rows(canvas, series, &bins, heights)?
        };
        canvas.number_axis(&self.label, horizontal_ticks(x, true), x);
        if lanes > 1 {
            let entries = series
                .iter()
                .enumerate()
                .map(|(index, (name, _))| (Swatch::Fill(series_colour(index)), &**name));
            canvas.legend(&entries.collect::<Vec<_>>());
        }
        if bins.width > 1 {
            canvas.footnote(format!("Each column gathers {} values.", grouped(bins.width)));
        }
        if bins.is_trimmed {
            canvas.footnote(format!("Tails of under {}% are not shown.", FAINT_TAIL * 100.0));
        }
        Some(())
    }
}

fn draw_in_rows(canvas: &mut Canvas, series: &[Series], bins: &Bins, heights: Span) -> Option<Scale> {
    let label = format!("{}, up to {} in every row", bins.label(), Figure::chance(heights.high).brief(1));
    canvas.paragraph(&label, TextStyle::muted(Anchor::Start));
    let names: Vec<_> = series.iter().map(|(name, _)| name).collect();
    let names = Font::LABEL.fit_apart(&names, WIDEST_ROW_NAME, 3);
    let names_end = MARGIN + Font::LABEL.widest(names.iter().flatten());
    let x = bins.span()?.onto(names_end + GAP, canvas.right());
    let (top, bottom) = (canvas.bottom + GAP, canvas.bottom + ROW_HEIGHT * series.len() as f64);
    for (value, _) in horizontal_ticks(x, true) {
        canvas.line([(x.at(value), top), (x.at(value), bottom)], GRID, 1.0);
    }
    for (index, lines) in names.into_iter().enumerate() {
        let y = heights.onto(canvas.bottom + ROW_HEIGHT, canvas.bottom + GAP);
        canvas.text_block(lines, (names_end, y.from - ROW_HEIGHT / 2.0), TextStyle::name(Anchor::End));
        canvas.line([(x.from, y.from), (x.to, y.from)], GRID, 1.0);
        bins.draw(canvas, index, (0, 1), x, y);
        canvas.bottom = y.from;
    }
    Some(x)
}
