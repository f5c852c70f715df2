//! Finds one run's figures by their kind.

use crate::{
    analysis::{Measurement, Run},
    engine::{CombatantId, Metric, MetricKind, Scope},
    report::{Cell, Chart, Figure, Plot},
};

/// One run's figures.
pub(super) struct Results<'a> {
    pub(super) run: &'a Run,
    pub(super) figures: Vec<(Metric, Measurement)>,
    /// Tells the run from any others in the report.
    pub(super) prefix: String,
}

impl<'a> Results<'a> {
    pub(super) fn new(run: &'a Run, has_company: bool) -> Self {
        Self {
            run,
            figures: run.measurements(),
            prefix: if has_company { format!("{}: ", run.scenario.name()) } else { String::new() },
        }
    }

    pub(super) fn is_fight(&self) -> bool {
        self.whole(&MetricKind::Win).is_some()
    }

    /// The mean or the chance of something.
    pub(super) fn find(
        &self,
        kind: &MetricKind,
        step: Option<usize>,
        who: Option<&CombatantId>,
    ) -> Option<&(Metric, Measurement)> {
        self.figures
            .iter()
            .find(|(own, _)| own.step == step && own.kind == *kind && own.combatant.as_ref() == who)
    }

    pub(super) fn get(
        &self,
        kind: &MetricKind,
        step: Option<usize>,
        who: Option<&CombatantId>,
    ) -> Option<&Measurement> {
        self.find(kind, step, who).map(|(_, measurement)| measurement)
    }

    /// A metric of the whole fight or day.
    pub(super) fn whole(&self, kind: &MetricKind) -> Option<&Metric> {
        self.find(kind, None, None).map(|(metric, _)| metric)
    }

    pub(super) fn value(&self, kind: &MetricKind) -> f64 {
        value(self.get(kind, None, None))
    }

    pub(super) fn figure(&self, kind: &MetricKind) -> Figure {
        figure(self.get(kind, None, None))
    }

    pub(super) fn percentile(&self, kind: &MetricKind, percent: f64) -> Option<u64> {
        self.whole(kind)?.percentile(percent)?.value(&self.run.tally).map(|value| value as u64)
    }

    pub(super) fn distribution(&self, kind: &MetricKind) -> Option<Vec<(u32, f64)>> {
        self.whole(kind)?.distribution(&self.run.tally)
    }

    /// The figures of one scope, without percentiles.
    pub(super) fn of_scope(&self, scope: Scope) -> impl Iterator<Item = &(Metric, Measurement)> {
        self.figures.iter().filter(move |(metric, _)| metric.scope == scope && metric.share().is_none())
    }

    /// A number's path, label and mean, and its 10th, 50th and 90th percentiles.
    pub(super) fn summary(
        &self,
        (metric, mean): &(Metric, Measurement),
    ) -> impl Iterator<Item = Cell> + use<> {
        let percentiles = [10.0, 50.0, 90.0].map(|percent| self.percentile(&metric.kind, percent).into());
        [(&metric.name).into(), (*mean.label).into(), mean.into()].into_iter().chain(percentiles)
    }

    pub(super) fn chart(&self, name: &str, title: &str, plot: impl Into<Plot>) -> Chart {
        Chart::new(format!("{}-{name}", self.run.scenario.name()), format!("{}{title}", self.prefix), plot)
    }
}

pub(super) fn value(found: Option<&Measurement>) -> f64 {
    found.map_or(0.0, |measurement| measurement.estimate.value)
}

pub(super) fn figure(found: Option<&Measurement>) -> Figure {
    found.map_or(Figure::number(f64::NAN), Figure::from)
}
