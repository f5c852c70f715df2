//! The points that a chart plots, as a table.

use super::{Axis, Bars, HeatMap, Lines, Stacked, Tornado};
use crate::report::{Cell, Figure, Table};

/// Each plotted figure, with the cells that say which it is.
pub(in crate::report) struct Points {
    keys: Vec<String>,
    label: String,
    rows: Vec<(Vec<Cell>, Option<Figure>)>,
}

impl Points {
    pub(super) fn new(keys: &[&str], label: &str) -> Self {
        Self { keys: keys.iter().map(|&key| key.into()).collect(), label: label.into(), rows: Vec::new() }
    }

    pub(super) fn push(&mut self, keys: impl Into<Vec<Cell>>, figure: impl Into<Option<Figure>>) {
        self.rows.push((keys.into(), figure.into()));
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Rounded beside their intervals, and without a column that names nothing.
    pub fn for_people(&self) -> Table {
        let is_blank = |cell: &Cell| *cell == Cell::Empty || *cell == Cell::from("");
        let shown: Vec<_> = (0..self.keys.len())
            .filter(|&key| !self.rows.iter().all(|(keys, _)| is_blank(&keys[key])))
            .collect();
        let rows = self
            .rows
            .iter()
            .map(|(keys, figure)| shown.iter().map(|&key| keys[key].clone()).chain([(*figure).into()]));
        Table::new(shown.iter().map(|&key| &self.keys[key]).chain([&self.label])).rows(rows)
    }

    /// In full, under `value`, `low` and `high`.
    pub fn for_programs(&self) -> Table {
        let row = |(keys, figure): &(Vec<Cell>, Option<Figure>)| {
            let numbers = figure.iter().flat_map(|figure| [figure.value, figure.low, figure.high]);
            keys.iter().cloned().chain(numbers.map(Cell::from)).collect::<Vec<_>>()
        };
        Table::new(self.keys.iter().map(String::as_str).chain(["value", "low", "high"]))
            .rows(self.rows.iter().map(row))
    }
}

impl Axis {
    fn cells(&self) -> Vec<Cell> {
        let number =
            |&place: &f64| if place.fract() == 0.0 { Cell::Integer(place as i128) } else { place.into() };
        match &self.names {
            Some(names) => names.iter().map(Cell::from).collect(),
            None => self.places.iter().map(number).collect(),
        }
    }
}

impl Bars {
    pub(super) fn points(&self) -> Points {
        let mut points = Points::new(&["name"], &self.label);
        self.bars.iter().for_each(|(name, figure)| points.push([name.into()], *figure));
        points
    }
}

impl Tornado {
    pub(super) fn points(&self) -> Points {
        let mut points = Points::new(&["name", "step"], &self.label);
        for (name, figures) in &self.rows {
            for (step, figure) in
                ["down", "up"].into_iter().zip(figures).filter(|(_, figure)| figure.is_some())
            {
                points.push([name.into(), step.into()], *figure);
            }
        }
        points
    }
}

impl Lines {
    pub(super) fn points(&self) -> Points {
        along(&self.x, &self.label, &self.series, |&figure| figure)
    }
}

impl Stacked {
    pub(super) fn points(&self) -> Points {
        along(&self.x, &self.label, &self.layers, |&share| Figure::chance(share))
    }
}

fn along<T>(x: &Axis, label: &str, series: &[(String, Vec<T>)], figure: fn(&T) -> Figure) -> Points {
    let (mut points, places) = (Points::new(&["series", &x.label], label), x.cells());
    let visible = x.visible();
    for (name, values) in series {
        for &index in visible.iter().filter(|&&index| index < values.len()) {
            points.push([name.into(), places[index].clone()], figure(&values[index]));
        }
    }
    points
}

impl HeatMap {
    pub(super) fn points(&self) -> Points {
        let mut points = Points::new(&[&self.rows.label, &self.columns.label, "text"], &self.label);
        let (rows, columns) = (self.rows.cells(), self.columns.cells());
        let places = rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)));
        for ((row, column), cell) in places.zip(&self.cells) {
            points.push([row.clone(), column.clone(), cell.text.as_ref().into()], cell.figure);
        }
        points
    }
}
