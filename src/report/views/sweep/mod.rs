//! The report of a sweep.

mod answer;

use super::shared::{
    pivot::Pivot,
    ranking::Ranking,
    shifts::unclear,
    varied::{
        Data, Figures, MAX_ROWS, axis, data_cells, heat_cells, method_of, note_rows_left_out, paths,
        shown_columns, value_cells,
    },
    words::listed,
};
use crate::{
    analysis::{Difference, Dimension, Measurement, Sweep},
    report::{Bars, Cell, Chart, Figure, HeatMap, Lines, Plot, Report, Section, Table},
    scenario::Side,
};
use answer::ranking;

/// The report of a sweep: lines for one path, a heat map for two, and a ranking for each tactic.
pub fn sweep(sweep: &Sweep) -> Report {
    let Sweep { scenario, grid, tactics, points, .. } = sweep;
    let mut report = Report::new(scenario.title(), answer::answer(sweep));
    report.introduce([scenario]).setting(format!("Varying {}.", listed(paths(grid))));
    report.qualify(scenario, &[grid], tactics);
    report.warn_of_left_out(sweep.left_out.as_ref());
    let draws = points.iter().map(|judged| judged.point.draws).enumerate();
    report.warn_of_draws(draws, |at| format!("with {}", grid.describe(at)));

    let shown = shown_columns(points, sweep.metrics_were_asked);
    let section = report.section("");
    match Pivot::of(grid) {
        Some(pivot) => {
            let asked = if sweep.metrics_were_asked { &shown[..] } else { &shown[..1] };
            pivot.show_points(section, points, asked, tactics);
        }
        None => list(section, sweep, &shown),
    }
    section.note(method_of(points, tactics));
    charts(sweep, &shown).into_iter().for_each(|chart| _ = section.chart(chart));

    let mut data = Data::new(paths(grid), tactics, &[]);
    for (at, judged) in points.iter().enumerate() {
        data.add(&data_cells(grid, at).collect::<Vec<_>>(), judged, &[]);
    }
    report.data("sweep", data.table);
    let rankings: Vec<_> =
        paths(grid).enumerate().filter_map(|(at, path)| Some((path, ranking(sweep, at)?))).collect();
    for (path, ranking) in &rankings {
        let is_of_foes = grid.dimensions.iter().any(|own| own.path == *path && own.side == Some(Side::Foes));
        let whose = if is_of_foes { ", from the best for the foes" } else { "" };
        ranking.show(report.section(format!("Ranking of {path}{whose}")), "Option");
    }
    if !rankings.is_empty() {
        report.data("ranking", Ranking::data(rankings));
    }
    report
}

/// A row for each point. Along one path, each also has its change from the row above.
fn list(section: &mut Section, sweep: &Sweep, shown: &[usize]) {
    let figures = Figures::new(&sweep.metrics, shown, &sweep.tactics, &sweep.points);
    let has_steps = matches!(&sweep.grid.dimensions[..], [only] if !only.is_tactic && only.values.len() > 1);
    let mut headings: Vec<_> = figures.headings.iter().map(String::as_str).collect();
    headings.splice(1..1, has_steps.then_some("Change"));
    let mut table = Table::new(paths(&sweep.grid).chain(headings));
    let first = |at: usize| &sweep.points[at].point.measurements[0];
    for (at, judged) in sweep.points.iter().enumerate().take(MAX_ROWS) {
        let mut cells = figures.cells(judged);
        let step = || {
            at.checked_sub(1)
                .map(|above| change(first(at).minus(first(above)), sweep.points.len() - 1))
                .into()
        };
        cells.splice(1..1, has_steps.then(step));
        table.row(value_cells(&sweep.grid, at).chain(cells));
    }
    section.table(table);
    note_rows_left_out(section, sweep.points.len());
}

/// A sampled change is shown only if it stands out among so many.
fn change(difference: Difference, comparisons: usize) -> Cell {
    if difference.error == 0.0 || difference.is_clear(comparisons) {
        Figure::from(difference).into()
    } else {
        unclear()
    }
}

fn charts(sweep: &Sweep, shown: &[usize]) -> Vec<Chart> {
    let of = |column: usize| sweep.points.iter().map(move |judged| &judged.point.measurements[column]);
    let label = |column: usize| &*sweep.points[0].point.measurements[column].label;
    let chart = |column: usize, name: &str, by: &str, plot: Plot| {
        let metric = &sweep.metrics[column];
        Chart::new(format!("sweep-{metric}{name}"), format!("{}, {by}", label(column)), plot)
    };
    match &sweep.grid.dimensions[..] {
        [only] => {
            let by = format!("by {}", only.path);
            shown.iter().map(|&column| chart(column, "", &by, along(only, of(column).collect()))).collect()
        }
        [rows, columns] => {
            let by = format!("by {} and {}", rows.path, columns.path);
            let map = |at: usize| {
                let cells = heat_cells(&sweep.grid, of(at).map(Figure::from));
                HeatMap::new(axis(columns), axis(rows), label(at), cells)
            };
            shown.iter().map(|&column| chart(column, "", &by, map(column).into())).collect()
        }
        many => {
            let known = many.iter().zip(&sweep.effects).filter(|(_, effect)| !effect.averages.is_empty());
            let each = known.map(|(own, effect)| {
                let by = format!("by {}, averaged over the rest", own.path);
                chart(0, &format!("-{}", own.path), &by, along(own, effect.averages.iter().collect()))
            });
            each.collect()
        }
    }
}

/// A line over sizes, or bars for words, between which nothing lies.
fn along(dimension: &Dimension, found: Vec<&Measurement>) -> Plot {
    let (label, figures) = (&*found[0].label, found.iter().copied().map(Figure::from));
    match dimension.sizes() {
        Some(_) => Lines::new(axis(dimension), label).series("", figures).into(),
        None => Bars::new(label, dimension.values.iter().zip(figures)).into(),
    }
}
