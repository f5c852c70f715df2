//! The report of one or more runs.

mod combatants;
mod day;
mod fight;
mod usage;

use super::shared::figures::{COLUMNS, columns, method};
use crate::{
    analysis::{Measurement, Run},
    engine::{Metric, Scope},
    report::{Cell, Chart, Figure, Plot, Report, Table},
};
use indexmap::IndexMap;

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
            results.figures.values().map(|(_, found)| found).collect()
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
        for (metric, _) in figures.values() {
            for (value, chance) in metric.distribution(&run.tally).into_iter().flatten() {
                table.row([run.scenario.name().into(), (&metric.name).into(), value.into(), chance.into()]);
            }
        }
    }
    table
}

/// One run's figures, by path.
struct Results<'a> {
    run: &'a Run,
    figures: IndexMap<String, (Metric, Measurement)>,
    /// Tells the run from any others in the report.
    prefix: String,
}

impl<'a> Results<'a> {
    fn new(run: &'a Run, has_company: bool) -> Self {
        let figures = run.measurements().into_iter().map(|found| (found.0.name.clone(), found)).collect();
        Self {
            run,
            figures,
            prefix: if has_company { format!("{}: ", run.scenario.name()) } else { String::new() },
        }
    }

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
        report.explain_draws(&self.prefix, self.run, self.value("draw"));
    }

    fn is_fight(&self) -> bool {
        self.figures.contains_key("win")
    }

    fn get(&self, metric: &str) -> Option<&Measurement> {
        self.figures.get(metric).map(|(_, measurement)| measurement)
    }

    fn value(&self, metric: &str) -> f64 {
        self.get(metric).map_or(0.0, |measurement| measurement.estimate.value)
    }

    fn figure(&self, metric: &str) -> Figure {
        self.get(metric).map_or(Figure::number(f64::NAN), Figure::from)
    }

    fn cell(&self, metric: &str) -> Cell {
        self.get(metric).into()
    }

    /// The figures of one scope, without percentiles.
    fn of_scope(&self, scope: Scope) -> impl Iterator<Item = &Measurement> {
        let within = self
            .figures
            .values()
            .filter(move |(metric, _)| metric.scope == scope && metric.share().is_none());
        within.map(|(_, measurement)| measurement)
    }

    /// A mean with its 10th, 50th and 90th percentiles.
    fn spread(&self, metric: &str) -> [Cell; 4] {
        let percentile = |percent| {
            let percentile = self.figures.get(metric)?.0.percentile(percent)?;
            percentile.value(&self.run.tally).map(|value| value as u64)
        };
        [self.cell(metric), percentile(10.0).into(), percentile(50.0).into(), percentile(90.0).into()]
    }

    fn chart(&self, name: &str, title: &str, plot: impl Into<Plot>) -> Chart {
        Chart::new(format!("{}-{name}", self.run.scenario.name()), format!("{}{title}", self.prefix), plot)
    }
}
