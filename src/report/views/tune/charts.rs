//! Pictures of a tuning.

use super::answer::{first_figure, in_brief, is_unsure, what_is_found};
use crate::{
    analysis::{Candidate, CaseAnswer, Dimension, Judged, TargetRange, Tuned},
    report::{
        Axis, Bars, Chart, Figure, HeatCell, HeatMap, Lines, Plot,
        views::shared::varied::{axis, heat_cells, paths, values},
    },
};

fn label_of<'a>(tuned: &'a Tuned, range: &TargetRange) -> &'a str {
    &tuned.answers[0].best().judged.point.measurements[range.column].label
}

/// The answer of each case, coloured by its size if it has one.
pub(super) fn of_cases(tuned: &Tuned) -> Chart {
    let title = what_is_found(tuned) + " in each case";
    let sizes = if let [only] = &tuned.grid.dimensions[..] { only.sizes() } else { None };
    let cell = |answer: &CaseAnswer| {
        let best = answer.best();
        let size = sizes.as_ref().map(|sizes| Figure::number(sizes[best.combination]));
        let text = if best.is_met { in_brief(tuned, best) } else { "none".to_owned() };
        let figure = best.is_met.then(|| size.unwrap_or_else(|| first_figure(tuned, best)));
        HeatCell { figure, text: Some(text + if is_unsure(answer) { "?" } else { "" }) }
    };
    let label = match sizes {
        Some(_) => &tuned.grid.dimensions[0].path,
        None => label_of(tuned, &tuned.ranges[0]),
    };
    let (last, others) = tuned.by.dimensions.split_last().unzip();
    let (columns, others) = (last.map_or_else(|| Axis::names("", [""]), axis), others.unwrap_or_default());
    let names = others.iter().fold(vec![Vec::new()], |names, own| {
        names
            .iter()
            .flat_map(|name| own.values.iter().map(|value| [&name[..], &[value.as_str()]].concat()))
            .collect()
    });
    let heading = paths(&tuned.by).take(others.len()).collect::<Vec<_>>().join(", ");
    let rows = Axis::names(heading, names.iter().map(|name| name.join(", ")));
    let cells = heat_cells(&tuned.by, tuned.answers.iter().map(cell));
    Chart::new("tune-grid", title, HeatMap::new(columns, rows, label, cells))
}

/// Each target's metric over all that was tried, or over the runners-up if that has no picture.
pub(super) fn of_search(tuned: &Tuned) -> Vec<Chart> {
    let answer = &tuned.answers[0];
    let chart = |range: &TargetRange| {
        let (metric, label) = (&tuned.metrics[range.column], label_of(tuned, range));
        let figure = |judged: &Judged| Figure::from(&judged.point.measurements[range.column]);
        let latest = |(at, judged)| {
            figure(
                answer.candidates.iter().find(|own| own.combination == at).map_or(judged, |own| &own.judged),
            )
        };
        let all: Vec<_> = answer.tried.iter().enumerate().map(latest).collect();
        let best = answer.best();
        let mark = if best.is_met { "Answer" } else { "Nearest" };
        let place = |dimension: usize, order: &[usize]| {
            order.iter().position(|&at| at == tuned.grid.position(best.combination, dimension)).unwrap_or(0)
        };
        let plot: Plot = match &tuned.grid.dimensions[..] {
            [only] if only.sizes().is_some() => {
                let (x, order) = ascending(only);
                let lines = Lines::new(x, label).series("", order.iter().map(|&at| all[at]));
                lines.target(range.low, range.high).mark(mark, place(0, &order)).into()
            }
            [rows, columns] => {
                let ((y, down), (x, across)) = (ascending(rows), ascending(columns));
                let (cells, width) = (&heat_cells(&tuned.grid, all.into_iter()), across.len());
                let sorted =
                    down.iter().flat_map(|row| across.iter().map(move |at| cells[row * width + at].clone()));
                let map = HeatMap::new(x, y, label, sorted).target(range.low, range.high);
                map.mark(mark, place(0, &down) * width + place(1, &across)).into()
            }
            _ => {
                let bar = |own: &Candidate| {
                    let name = values(&tuned.grid, own.combination);
                    let is_best = own.combination == best.combination;
                    (if is_best { format!("{mark}: {name}") } else { name }, figure(&own.judged))
                };
                Bars::new(label, answer.candidates.iter().map(bar)).target(range.low, range.high).into()
            }
        };
        Chart::new(format!("tune-{metric}"), format!("{label}, for the values tried"), plot)
    };
    tuned.ranges.iter().map(chart).collect()
}

/// An axis from the smallest value to the largest, dice by their mean, and the positions that they were given in.
fn ascending(dimension: &Dimension) -> (Axis, Vec<usize>) {
    let (mut sorted, order) = (dimension.clone(), dimension.ascending());
    sorted.values = order.iter().map(|&at| dimension.values[at].clone()).collect();
    (axis(&sorted), order)
}
