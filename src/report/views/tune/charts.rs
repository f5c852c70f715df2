//! Pictures of a tuning.

use super::{
    answer::{in_brief, what_is_found},
    first_figure, is_unsure,
};
use crate::{
    analysis::{Answer, Candidate, Goal, Judged, Tuned},
    report::{
        Axis, Bars, Chart, Figure, HeatCell, HeatMap, Lines, Plot,
        views::shared::varied::{axis, heat_cells, paths, values},
    },
};

fn label_of<'a>(tuned: &'a Tuned, goal: &Goal) -> &'a str {
    &tuned.answers[0].best().judged.point.measurements[goal.column].label
}

/// The answer of each case, coloured by its size if it has one.
pub(super) fn of_cases(tuned: &Tuned) -> Chart {
    let title = what_is_found(tuned) + " in each case";
    let sizes = if let [only] = &tuned.grid.dimensions[..] { only.sizes() } else { None };
    let cell = |answer: &Answer| {
        let best = answer.best();
        let size = sizes.as_ref().map(|sizes| Figure::number(sizes[best.combination]));
        let text = if best.is_met { in_brief(tuned, best) } else { "none".to_owned() };
        let figure = best.is_met.then(|| size.unwrap_or_else(|| first_figure(tuned, best)));
        HeatCell { figure, text: Some(text + if is_unsure(answer) { "?" } else { "" }) }
    };
    let label = match sizes {
        Some(_) => &tuned.grid.dimensions[0].path,
        None => label_of(tuned, &tuned.goals[0]),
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
    let chart = |goal: &Goal| {
        let (metric, label) = (&tuned.metrics[goal.column], label_of(tuned, goal));
        let figure = |judged: &Judged| Figure::from(&judged.point.measurements[goal.column]);
        let latest = |(at, judged)| {
            figure(
                answer.candidates.iter().find(|own| own.combination == at).map_or(judged, |own| &own.judged),
            )
        };
        let all = answer.tried.iter().enumerate().map(latest);
        let plot: Plot = match &tuned.grid.dimensions[..] {
            [only] if only.sizes().is_some() => {
                Lines::new(axis(only), label).series("", all).target(goal.low, goal.high).into()
            }
            [rows, columns] => {
                HeatMap::new(axis(columns), axis(rows), label, heat_cells(&tuned.grid, all)).into()
            }
            _ => {
                let bar = |own: &Candidate| (values(&tuned.grid, own.combination), figure(&own.judged));
                let ends = [goal.low, goal.high].map(|end| Some(end).filter(|end| end.is_finite()));
                let middle = f64::midpoint(ends[0].unwrap_or(goal.high), ends[1].unwrap_or(goal.low));
                Bars::new(label, answer.candidates.iter().map(bar)).reference("Target", middle).into()
            }
        };
        Chart::new(format!("tune-{metric}"), format!("{label}, for the values tried"), plot)
    };
    tuned.goals.iter().map(chart).collect()
}
