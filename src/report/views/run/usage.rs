//! How long a usage die lasted.

use super::results::Results;
use crate::{
    engine::{MetricKind, Scope},
    report::{Axis, Figure, Histogram, Lines, Section, Stacked, Table},
};

/// The most positions along a chart.
const MAX_POSITIONS: usize = 200;

pub(super) fn answer(results: &Results<'_>) -> String {
    let percentile = |percent| results.percentile(&MetricKind::Uses, percent).unwrap_or(0);
    let (mean, low, high) = (results.figure(&MetricKind::Uses), percentile(10.0), percentile(90.0));
    format!(
        "The die lasts {} uses on average, and at least four dice in five last from {low} to {high}.",
        mean.in_full()
    )
}

pub(super) fn fill(results: &Results<'_>, section: &mut Section) {
    let ranks: Vec<_> = results.of_scope(Scope::Grade).collect();
    // The last rank goes when the die is depleted.
    let listed =
        results.of_scope(Scope::Headline).chain(ranks[..ranks.len().saturating_sub(1)].iter().copied());
    let table = Table::new(["Metric", "Meaning", "Mean", "p10", "Median", "p90"]);
    section.table(table.rows(listed.map(|figure| results.summary(figure))));

    let last = results.percentile(&MetricKind::Uses, 99.0).unwrap_or(0) as usize;
    let positions: Vec<_> = (0..=last as u32).step_by(last / MAX_POSITIONS + 1).collect();
    let axis = || Axis::numbers("Uses so far", positions.iter().copied());
    let outlasting = |kind: &MetricKind| -> Vec<f64> {
        let chances = results.distribution(kind).unwrap_or_default();
        positions
            .iter()
            .map(|&uses| chances.iter().filter(|(end, _)| *end > uses).map(|(_, chance)| chance).sum())
            .collect()
    };
    let survival = Lines::new(axis(), "Chance that the die is not depleted")
        .series("", outlasting(&MetricKind::Uses).into_iter().map(Figure::chance));
    section.chart(results.chart("survival", "How long the die survives", survival));

    let (mut layers, mut better) = (Stacked::new(axis(), "Share of dice"), vec![0.0; positions.len()]);
    let reached = ranks.iter().filter_map(|(metric, _)| match &metric.kind {
        MetricKind::UsesThrough(rank) => Some((&**rank, outlasting(&metric.kind))),
        _ => None,
    });
    for (rank, as_good) in reached.chain([("depleted", vec![1.0; positions.len()])]) {
        layers = layers
            .layer(rank, as_good.iter().zip(&better).map(|(as_good, better)| (as_good - better).max(0.0)));
        better = as_good;
    }
    section.chart(results.chart("ranks", "The rank that the die has reached", layers));
    let uses = Histogram::new(MetricKind::Uses.label())
        .series("", results.distribution(&MetricKind::Uses).unwrap_or_default());
    section.chart(results.chart("uses", "How many uses it gives", uses));
}
