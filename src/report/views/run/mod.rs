//! The report of one or more runs.

mod actions;
mod combatants;
mod day;
mod fight;
mod results;
mod usage;

use super::shared::figures::{COLUMNS, columns, method};
use crate::{
    analysis::{Measurement, Run},
    engine::MetricKind,
    report::{Report, Table},
};
use results::Results;

/// The report of these runs. Any `metrics` get a table of their own, and the data has only them.
pub fn run(runs: &[Run], metrics: &[impl AsRef<str>]) -> Report {
    let results: Vec<_> = runs.iter().map(|run| Results::new(run, runs.len() > 1)).collect();
    let title = if let [only] = runs {
        only.scenario.title().to_owned()
    } else {
        format!("{} scenarios", runs.len())
    };
    let answers: Vec<_> = results.iter().map(Results::answer).collect();
    let mut report = Report::new(title, answers.join("\n"));
    report.introduce(runs.iter().map(|run| &run.scenario));
    let mut summary = Table::new(["scenario"].into_iter().chain(COLUMNS));
    for results in &results {
        let asked: Vec<_> =
            metrics.iter().filter_map(|metric| results.run.measure(metric.as_ref()).ok()).collect();
        results.fill(&mut report, &asked);
        let listed: Vec<_> = if metrics.is_empty() {
            results.figures.iter().map(|(_, found)| found).collect()
        } else {
            asked.iter().collect()
        };
        for measurement in listed {
            summary.row([results.run.scenario.name().into()].into_iter().chain(columns(measurement)));
        }
    }
    report.data("summary", summary).data("distributions", distributions(&results));
    report
}

fn distributions(results: &[Results<'_>]) -> Table {
    let mut table = Table::new(["scenario", "metric", "value", "probability"]);
    for Results { run, figures, .. } in results {
        for (metric, _) in figures.iter() {
            for (value, chance) in metric.distribution(&run.tally).into_iter().flatten() {
                table.row([run.scenario.name().into(), (&metric.name).into(), value.into(), chance.into()]);
            }
        }
    }
    table
}

impl Results<'_> {
    fn answer(&self) -> String {
        let sentences =
            if self.is_fight() { fight::answer(self) + &day::answer(self) } else { usage::answer(self) };
        format!("{}{sentences}", self.prefix)
    }

    fn fill(&self, report: &mut Report, asked: &[Measurement]) {
        let heading = if self.prefix.is_empty() {
            String::new()
        } else {
            format!("{}{}", self.prefix, self.run.scenario.title())
        };
        let section = report.section(heading);
        if !asked.is_empty() {
            let rows = asked.iter().map(|found| [(&found.metric).into(), found.into()]);
            section.table(Table::new(["Metric", "Value"]).rows(rows));
        }
        if self.is_fight() {
            fight::fill(self, section)
        } else {
            usage::fill(self, section)
        }
        let seed = self.run.tally.trials().map(|_| format!(" The seed is {}.", self.run.scenario.seed()));
        section.note(method([self.run.tally.trials()]) + &seed.unwrap_or_default());
        day::fill(self, report);
        combatants::fill(self, report);
        actions::fill(self, report);
        report.explain_draws(&self.prefix, self.run, self.value(&MetricKind::Draw));
    }
}
