//! Scenarios side by side.

mod answer;
mod feel;
mod tables;

use super::shared::{
    figures::{COLUMNS, columns, columns_of, method},
    shifts::{CHANGE_COLUMNS, change_columns, noise},
    words::listed,
};
use crate::{
    analysis::{Compared, SideBySide, Worth},
    report::{Report, Table},
};
use tables::{abreast, bars, worths};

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
    for metric in found.leading_metrics() {
        section.chart(bars(found, metric, found.label(metric)));
    }
    let rows: Vec<_> = found.metrics.iter().map(|metric| (found.label(metric), metric.as_str())).collect();
    abreast(section, found, &rows);
    let mut systems = files.iter().map(|file| file.system()).filter(|system| system.combat.is_some());
    if systems.next().is_some_and(|first| systems.any(|other| other.name != first.name)) {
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

fn warn(report: &mut Report, found: &SideBySide) {
    for Compared { scenario, chosen, .. } in &found.sides {
        let name = scenario.name();
        report.warn_all(chosen.cautions.iter().map(|caution| format!("{name}: {caution}")));
        if chosen.is_met == Some(false) {
            report.warn(format!(
                "{name} is not matched: no value meets the target. Vary more widely, or widen the tolerance."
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
