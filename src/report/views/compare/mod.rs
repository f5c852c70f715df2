//! Scenarios side by side.

mod answer;
mod feel;

use super::shared::{
    figures::{COLUMNS, columns, columns_of, method},
    shifts::{CHANGE_COLUMNS, change_columns, noise},
    words::listed,
};
use crate::{
    analysis::{Compared, Measurement, SideBySide, Worth},
    report::{Bars, Cell, Chart, Figure, Report, Section, Table},
};

/// More scenarios than this go on in a further table.
const MOST_ABREAST: usize = 3;

/// The report of this comparison.
pub fn compare(found: &SideBySide) -> Report {
    let files = found.sides.iter().filter(|side| side.variant.is_none());
    let files: Vec<_> = files.map(|side| &side.scenario).collect();
    let title = match files[..] {
        [only] => only.title().to_owned(),
        _ => listed(files.iter().map(|file| file.name())),
    };
    let mut report = Report::new(title, answer::answer(found));
    report.introduce(files.iter().copied());
    for Compared { scenario, variant, .. } in &found.sides {
        let Some(settings) = variant else { continue };
        let set = listed(settings.iter().map(|setting| format!("{} = {}", setting.path, setting.text())));
        report.setting(format!(
            "{} sets {}.",
            scenario.name(),
            if set.is_empty() { "nothing" } else { &set }
        ));
    }
    let section = report.section("Results");
    for metric in found.metrics.iter().take(1) {
        section.chart(bars(found, metric, found.label(metric)));
    }
    let rows: Vec<_> = found.metrics.iter().map(|metric| (found.label(metric), metric.as_str())).collect();
    abreast(section, found, &rows);
    if files.iter().any(|file| file.system().name != files[0].system().name) {
        section.note("Hit points are on each system's own scale, so their differences say little.");
    }
    feel::fill(&mut report, found);

    let worths = || found.sides.iter().flat_map(worths);
    let figures = found.sides.iter().flat_map(|side| side.figures.values());
    let method = method(figures.map(|figure| figure.trials).chain(worths().map(|worth| worth.trials)));
    let shifts =
        found.sides.iter().flat_map(|side| side.shifts.values()).chain(worths().map(|worth| &worth.shift));
    report.section("").note(method + &noise(shifts, found.comparisons).unwrap_or_default());
    warn(&mut report, found);
    report.data("compare", data(found));
    report
}

fn worths(side: &Compared) -> &[Worth] {
    side.feel.as_ref().map_or(&[], |feel| &feel.worths)
}

/// A column for each scenario and one for how it differs, and a row for each (label, metric).
fn abreast(section: &mut Section, found: &SideBySide, rows: &[(&str, &str)]) {
    for sides in found.sides.chunks(MOST_ABREAST) {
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

fn bars(found: &SideBySide, metric: &str, label: &str) -> Chart {
    let bars = found
        .sides
        .iter()
        .filter_map(|side| Some((side.scenario.name(), Figure::from(side.figures.get(metric)?))));
    Chart::new(format!("compare-{metric}"), label, Bars::new(metric, bars))
}

fn warn(report: &mut Report, found: &SideBySide) {
    for Compared { scenario, chosen, .. } in &found.sides {
        let name = scenario.name();
        report.warn_all(chosen.cautions.iter().map(|caution| format!("{name}: {caution}")));
        if chosen.is_met == Some(false) {
            report.warn(format!(
                "{name} is not matched: no value meets the target. Widen --vary, or --tolerance."
            ));
        } else if chosen.is_close_call {
            report.warn(format!("{name} is only just matched, and more trials might say otherwise."));
        }
    }
    let own = found.sides.iter().map(|side| (side.scenario.name(), side.draws));
    report.warn_of_draws(own, |name| format!("in {name}"));
    let what_ifs = found.sides.iter().flat_map(|side| {
        worths(side).iter().map(|worth| ((side.scenario.name(), worth.name), worth.shift.draws))
    });
    report.warn_of_draws(what_ifs, |(name, worth)| format!("in {name}'s {worth}"));
}

fn data(found: &SideBySide) -> Table {
    let headings = ["scenario"].into_iter().chain(COLUMNS).chain(CHANGE_COLUMNS);
    let mut table = Table::new(headings.chain(["against", "tuned", "tactics"]));
    for side in &found.sides {
        let figures = side
            .figures
            .iter()
            .map(|(metric, figure)| (columns(figure), side.shifts.get(metric), side.draws));
        let worths = worths(side).iter().map(|Worth { name, shift, trials }| {
            (columns_of(name, shift.difference.estimate(), *trials), None, shift.draws)
        });
        for (figure, shift, draws) in figures.chain(worths) {
            let against = shift.and(side.against).map(|place| found.sides[place].scenario.name());
            let chosen = [&side.chosen.values, &side.chosen.tactics]
                .map(|words| Some(words).filter(|words| !words.is_empty()).into());
            let cells =
                [side.scenario.name().into()].into_iter().chain(figure).chain(change_columns(shift, draws));
            table.row(cells.chain([against.into()]).chain(chosen));
        }
    }
    table
}
