//! Tables and charts with a place for each scenario.

use crate::{
    analysis::{Compared, Measurement, SideBySide, Worth},
    report::{Bars, Cell, Chart, Figure, Section, Table},
};

/// More scenarios than this go on in a further table.
pub(super) const MAX_ABREAST: usize = 3;

pub(super) fn worths(side: &Compared) -> &[Worth] {
    side.feel.as_ref().map_or(&[], |feel| &feel.worths)
}

/// A column for each scenario and one for how it differs, and a row for each (label, metric).
pub(super) fn abreast(section: &mut Section, found: &SideBySide, rows: &[(&str, &str)]) {
    for sides in found.sides.chunks(MAX_ABREAST) {
        let headings = sides.iter().flat_map(|side| {
            let against = side.against.map(|place| format!("vs {}", found.sides[place].scenario.name()));
            [side.scenario.name().to_owned()].into_iter().chain(against)
        });
        let row = |&(label, metric): &(&str, &str)| {
            let cells = sides.iter().flat_map(move |side| {
                let shift = side.against.map(|_| side.shifts.get(metric).into());
                [side.figures.get(metric).map(cell).into()].into_iter().chain(shift)
            });
            [label.into()].into_iter().chain(cells).collect::<Vec<Cell>>()
        };
        let had =
            rows.iter().filter(|(_, metric)| sides.iter().any(|side| side.figures.contains_key(*metric)));
        section.table(Table::new([String::new()].into_iter().chain(headings)).rows(had.map(row)));
    }
}

/// A percentile that is beyond doubt is a whole number.
fn cell(figure: &Measurement) -> Cell {
    if figure.is_percentile && figure.estimate.margin() == 0.0 {
        (figure.estimate.value as u64).into()
    } else {
        figure.into()
    }
}

pub(super) fn bars(found: &SideBySide, metric: &str, label: &str) -> Chart {
    let bars = found
        .sides
        .iter()
        .filter_map(|side| Some((side.scenario.name(), Figure::from(side.figures.get(metric)?))));
    Chart::new(format!("compare-{metric}"), label, Bars::new(metric, bars))
}
