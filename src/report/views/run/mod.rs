//! The report of one or more runs.

mod combatants;
mod day;
mod fight;
mod usage;

use super::shared::figures::{COLUMNS, columns, method};
use crate::{
    analysis::{Measurement, Run},
    engine::{CombatantId, Metric, MetricKind, Scope},
    report::{Cell, Chart, Figure, Plot, Report, Table},
};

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

/// One run's figures.
struct Results<'a> {
    run: &'a Run,
    figures: Vec<(Metric, Measurement)>,
    /// Tells the run from any others in the report.
    prefix: String,
}

impl<'a> Results<'a> {
    fn new(run: &'a Run, has_company: bool) -> Self {
        Self {
            run,
            figures: run.measurements(),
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
        report.explain_draws(&self.prefix, self.run, self.value(&MetricKind::Draw));
    }

    fn is_fight(&self) -> bool {
        self.whole(&MetricKind::Win).is_some()
    }

    /// The mean or the chance of something.
    fn find(
        &self,
        kind: &MetricKind,
        step: Option<usize>,
        who: Option<&CombatantId>,
    ) -> Option<&(Metric, Measurement)> {
        self.figures
            .iter()
            .find(|(own, _)| own.step == step && own.kind == *kind && own.combatant.as_ref() == who)
    }

    fn get(&self, kind: &MetricKind, step: Option<usize>, who: Option<&CombatantId>) -> Option<&Measurement> {
        self.find(kind, step, who).map(|(_, measurement)| measurement)
    }

    /// A metric of the whole fight or day.
    fn whole(&self, kind: &MetricKind) -> Option<&Metric> {
        self.find(kind, None, None).map(|(metric, _)| metric)
    }

    fn value(&self, kind: &MetricKind) -> f64 {
        value(self.get(kind, None, None))
    }

    fn figure(&self, kind: &MetricKind) -> Figure {
        figure(self.get(kind, None, None))
    }

    fn percentile(&self, kind: &MetricKind, percent: f64) -> Option<u64> {
        self.whole(kind)?.percentile(percent)?.value(&self.run.tally).map(|value| value as u64)
    }

    fn distribution(&self, kind: &MetricKind) -> Option<Vec<(u32, f64)>> {
        self.whole(kind)?.distribution(&self.run.tally)
    }

    /// The figures of one scope, without percentiles.
    fn of_scope(&self, scope: Scope) -> impl Iterator<Item = &(Metric, Measurement)> {
        self.figures.iter().filter(move |(metric, _)| metric.scope == scope && metric.share().is_none())
    }

    /// A number's path, label and mean, and its 10th, 50th and 90th percentiles.
    fn summary(&self, (metric, mean): &(Metric, Measurement)) -> impl Iterator<Item = Cell> + use<> {
        let percentiles = [10.0, 50.0, 90.0].map(|percent| self.percentile(&metric.kind, percent).into());
        [(&metric.name).into(), (*mean.label).into(), mean.into()].into_iter().chain(percentiles)
    }

    fn chart(&self, name: &str, title: &str, plot: impl Into<Plot>) -> Chart {
        Chart::new(format!("{}-{name}", self.run.scenario.name()), format!("{}{title}", self.prefix), plot)
    }
}

fn value(found: Option<&Measurement>) -> f64 {
    found.map_or(0.0, |measurement| measurement.estimate.value)
}

fn figure(found: Option<&Measurement>) -> Figure {
    found.map_or(Figure::number(f64::NAN), Figure::from)
}
