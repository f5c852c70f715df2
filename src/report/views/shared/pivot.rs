//! Results in rows and columns.

use super::varied::{MAX_ROWS, any_draws, best_tactics, draws};
use crate::{
    analysis::{Grid, Judged},
    engine::MetricKind,
    report::{Cell, Figure, Section, Table},
};

const MAX_COLUMNS: usize = 20;
/// With more columns than this, a grid has no room for intervals.
const ROOMY: usize = 6;

/// One side of a [`Pivot`]: its name and its labels.
type Labels<'a> = (&'a str, &'a [String]);

/// Lays out things that are numbered along each row in turn as a grid, on its side if that fits better.
pub(crate) struct Pivot<'a> {
    rows: Labels<'a>,
    columns: Labels<'a>,
    is_turned: bool,
    /// The number of the thing in each cell, if it has one.
    layout: Vec<Option<usize>>,
}

impl<'a> Pivot<'a> {
    /// None if it would be too large to read.
    pub(crate) fn new(rows: Labels<'a>, columns: Labels<'a>) -> Option<Self> {
        let is_turned = columns.1.len() > ROOMY && rows.1.len() < columns.1.len();
        let (rows, columns) = if is_turned { (columns, rows) } else { (rows, columns) };
        let fits = rows.1.len() <= MAX_ROWS && columns.1.len() <= MAX_COLUMNS;
        fits.then(|| Self {
            rows,
            columns,
            is_turned,
            layout: (0..rows.1.len() * columns.1.len()).map(Some).collect(),
        })
    }

    /// None unless the grid has two paths.
    pub(crate) fn of(grid: &'a Grid) -> Option<Self> {
        let [rows, columns] = &grid.dimensions[..] else { return None };
        let whole = Self::new((&rows.path, &rows.values), (&columns.path, &columns.values))?;
        Some(Self { layout: grid.layout().collect(), ..whole })
    }

    pub(crate) fn show(&self, section: &mut Section, what: &str, cell: impl Fn(usize) -> Cell) {
        let (height, width) = (self.rows.1.len(), self.columns.1.len());
        let number = |row, column| if self.is_turned { column * height + row } else { row * width + column };
        let mut table =
            Table::new([self.rows.0].into_iter().chain(self.columns.1.iter().map(String::as_str)));
        for (row, label) in self.rows.1.iter().enumerate() {
            let cells = (0..width).map(|column| self.layout[number(row, column)].map(&cell).into());
            table.row([label.into()].into_iter().chain(cells));
        }
        section.note(format!("{what}, with a column for each {}:", self.columns.0)).table(table);
    }

    /// A grid for each of these metrics, then for any draws, and then for the best tactics.
    pub(crate) fn show_points(
        &self,
        section: &mut Section,
        points: &[Judged],
        shown: &[usize],
        tactics: &Grid,
    ) {
        let is_roomy = self.columns.1.len() <= ROOMY;
        let cell = |figure: Figure| match figure.unit.scale() {
            _ if is_roomy => figure.into(),
            scale => format!("{:>5}", figure.brief(usize::from(scale == 1.0))).into(),
        };
        let first = &points[0].point.measurements;
        for &column in shown {
            self.show(section, &first[column].label, |at| {
                cell((&points[at].point.measurements[column]).into())
            });
        }
        if any_draws(points) && shown.iter().all(|&column| first[column].kind != Some(MetricKind::Draw)) {
            self.show(section, &MetricKind::Draw.label(), |at| cell(draws(&points[at])));
        }
        if !tactics.is_empty() {
            self.show(section, "Best tactics", |at| best_tactics(tactics, &points[at]).into());
        }
        if !is_roomy && points.iter().any(|judged| !judged.point.measurements[0].is_exact()) {
            section.note("A grid this wide has no room for intervals; the CSV has them.");
        }
    }
}
