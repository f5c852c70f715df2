//! What the reports of varied values share: their tables, their axes and their warnings.

use super::{
    draws::are_noticeable,
    figures::{COLUMNS, columns, method},
};
use crate::{
    analysis::{Dimension, Grid, Judged, LeftOut, Measurement},
    engine::{Estimate, MetricKind, Unit},
    report::{Axis, Cell, Figure, HeatCell, Report, Section, Table, grouped},
    scenario::Scenario,
};

/// The most rows that a table for people has.
pub(crate) const MAX_ROWS: usize = 200;

/// A metric as the subject of a sentence: "the chance that the heroes win".
pub(crate) fn subject(measurement: &Measurement) -> String {
    let (first, rest) = measurement.label.split_at_checked(1).unwrap_or_default();
    let words = first.to_lowercase() + rest;
    match measurement.unit {
        _ if measurement.label == measurement.metric => words,
        Unit::Chance => format!("the {words}"),
        Unit::Number if measurement.is_percentile => format!("the number of {words}"),
        Unit::Number => format!("the average number of {words}"),
    }
}

/// The columns to show people: all that they asked for, or else the few that tell most.
pub(crate) fn shown_columns(points: &[Judged], were_asked: bool) -> Vec<usize> {
    let measurements = &points[0].point.measurements;
    let is_telling = |at: usize| {
        matches!(
            measurements[at].kind,
            Some(MetricKind::Rounds | MetricKind::DamageTaken | MetricKind::Killed)
        )
    };
    (0..measurements.len()).filter(|&at| were_asked || at == 0 || is_telling(at)).collect()
}

pub(crate) fn paths(grid: &Grid) -> impl Iterator<Item = &str> {
    grid.dimensions.iter().map(|dimension| dimension.path.as_str())
}

/// A combination's values, with whole numbers as numbers.
pub(crate) fn value_cells(grid: &Grid, combination: usize) -> impl Iterator<Item = Cell> {
    let cell = |(_, value): (_, &str)| value.parse::<i64>().map_or_else(|_| value.into(), Cell::from);
    grid.changes(combination).into_iter().map(cell)
}

/// The same for programs, with fractions as numbers too.
pub(crate) fn data_cells(grid: &Grid, combination: usize) -> impl Iterator<Item = Cell> {
    value_cells(grid, combination).map(|cell| match &cell {
        Cell::Text(text) => {
            text.parse().ok().filter(|number: &f64| number.is_finite()).map_or(cell, Cell::from)
        }
        _ => cell,
    })
}

/// A combination's values alone: `3, d8`.
pub(crate) fn values(grid: &Grid, combination: usize) -> String {
    grid.changes(combination).into_iter().map(|(_, value)| value).collect::<Vec<_>>().join(", ")
}

/// The best tactics of a point, marked if others may be as good.
pub(crate) fn best_tactics(tactics: &Grid, judged: &Judged) -> String {
    values(tactics, judged.tactics) + if judged.is_tied { " (tie)" } else { "" }
}

/// A number line if every value is a number, and otherwise names.
pub(crate) fn axis(dimension: &Dimension) -> Axis {
    match dimension.values.iter().map(|value| value.parse().ok()).collect::<Option<Vec<f64>>>() {
        Some(numbers) => Axis::numbers(&dimension.path, numbers),
        None => Axis::names(&dimension.path, &dimension.values),
    }
}

/// The table for programs: a row for each measurement of each point.
pub(crate) struct Data<'a> {
    pub(crate) table: Table,
    tactics: &'a Grid,
}

impl<'a> Data<'a> {
    pub(crate) fn new<'h>(leading: impl Iterator<Item = &'h str>, tactics: &'a Grid, last: &[&str]) -> Self {
        let mut headings: Vec<_> = leading.map(str::to_owned).collect();
        headings.extend(COLUMNS.into_iter().chain(paths(tactics)).map(str::to_owned));
        headings.extend(["draws"].iter().chain(last).map(|&heading| heading.to_owned()));
        Self { table: Table::new(headings), tactics }
    }

    pub(crate) fn add(&mut self, leading: &[Cell], judged: &Judged, last: &[Cell]) {
        let chosen = data_cells(self.tactics, judged.tactics);
        let further: Vec<_> = chosen.chain([judged.point.draws.into()]).chain(last.iter().cloned()).collect();
        for found in &judged.point.measurements {
            self.table.row(leading.iter().cloned().chain(columns(found)).chain(further.iter().cloned()));
        }
    }
}

/// The columns that follow a point's values in a table for people.
pub(crate) struct Figures<'a> {
    columns: &'a [usize],
    tactics: &'a Grid,
    pub(crate) headings: Vec<String>,
    has_draws: bool,
}

impl<'a> Figures<'a> {
    pub(crate) fn new<'p>(
        metrics: &[String],
        columns: &'a [usize],
        tactics: &'a Grid,
        points: impl IntoIterator<Item = &'p Judged>,
    ) -> Self {
        let mut headings: Vec<_> = columns.iter().map(|&column| metrics[column].clone()).collect();
        let has_draws = !headings.iter().any(|heading| heading == "draw") && any_draws(points);
        headings.extend(has_draws.then(|| "draw".to_owned()));
        headings.extend((!tactics.is_empty()).then(|| "Best tactics".to_owned()));
        Self { columns, tactics, headings, has_draws }
    }

    pub(crate) fn cells(&self, judged: &Judged) -> Vec<Cell> {
        let point = &judged.point;
        let mut cells: Vec<Cell> = self.columns.iter().map(|&at| (&point.measurements[at]).into()).collect();
        cells.extend(self.has_draws.then(|| draws(judged).into()));
        cells.extend((!self.tactics.is_empty()).then(|| best_tactics(self.tactics, judged).into()));
        cells
    }
}

/// Whether a table of these should show draws.
pub(crate) fn any_draws<'a>(points: impl IntoIterator<Item = &'a Judged>) -> bool {
    points.into_iter().any(|judged| are_noticeable(judged.point.draws))
}

pub(crate) fn draws(judged: &Judged) -> Figure {
    let share = judged.point.draws;
    let estimate = match judged.point.measurements.first().and_then(|found| found.trials) {
        Some(trials) => Estimate::of_chance((share * trials as f64).round(), trials as f64),
        None => return Figure::chance(share),
    };
    Figure::chance(share).within(estimate.low, estimate.high)
}

pub(crate) fn note_rows_left_out(section: &mut Section, rows: usize) {
    if rows > MAX_ROWS {
        section.note(format!("These are the first {MAX_ROWS} of {}; the CSV has all.", grouped(rows as u64)));
    }
}

/// How the points were found.
pub(crate) fn method_of<'a>(points: impl IntoIterator<Item = &'a Judged>, tactics: &Grid) -> String {
    let trials: Vec<_> = points.into_iter().map(|judged| judged.point.measurements[0].trials).collect();
    let is_chosen_apart = !tactics.is_empty() && trials.iter().any(Option::is_some);
    let apart = " Tactics were chosen on other trials, so that luck doesn't flatter them.";
    method(trials) + if is_chosen_apart { apart } else { "" }
}

impl Report {
    /// Says what each point chose from, and passes on the cautions of every path that was varied.
    pub(crate) fn qualify(&mut self, scenario: &Scenario, varied: &[&Grid], tactics: &Grid) {
        if !tactics.is_empty() {
            let choice = |own: &Dimension| format!("{} ({})", own.path, own.values.join(", "));
            let choices: Vec<_> = tactics.dimensions.iter().map(choice).collect();
            let aim =
                if scenario.system().combat.is_some() { "wins most for its side" } else { "lasts longest" };
            self.setting(format!("Each result takes whichever {} {aim}.", choices.join(" and ")));
        }
        let all: Vec<_> = varied.iter().chain([&tactics]).flat_map(|grid| paths(grid)).collect();
        let is_varied = |caution: &String| all.iter().any(|path| caution.starts_with(&format!("{path} ")));
        self.warn_all(all.iter().flat_map(|path| scenario.cautions(path)).filter(|own| !is_varied(own)));
    }

    /// Says which combinations are missing, and why.
    pub(crate) fn warn_of_left_out(&mut self, left_out: Option<&LeftOut>) {
        self.warn_all(left_out.map(|LeftOut { count, among, first, cause }| {
            let (among, many) = (grouped(*among as u64), grouped(*count as u64));
            match count {
                1 => format!("1 of the {among} combinations is left out: with {first}, {cause}."),
                _ => format!(
                    "{many} of the {among} combinations are left out. For one, with {first}, {cause}."
                ),
            }
        }));
    }
}

/// The cells of a heat map, from one for each combination. Those that were left out stay grey.
pub(crate) fn heat_cells(grid: &Grid, cells: impl Iterator<Item = impl Into<HeatCell>>) -> Vec<HeatCell> {
    let mut cells = cells.map(Into::into);
    grid.layout().map(|combination| combination.and_then(|_| cells.next()).unwrap_or_default()).collect()
}
