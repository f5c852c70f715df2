//! How long a usage die lasted.

use super::Results;
use crate::{
    engine::Scope,
    report::{Axis, Cell, Figure, Histogram, Lines, Section, Stacked, Table, views::shared::words::meaning},
};

/// The most positions along a chart.
const MOST_POSITIONS: usize = 200;

pub(super) fn answer(results: &Results<'_>) -> String {
    let (mean, low, high) = (results.figure("uses"), results.value("uses.p10"), results.value("uses.p90"));
    format!(
        "The die lasts {} uses on average, and at least four dice in five last from {low} to {high}.",
        mean.in_full()
    )
}

pub(super) fn fill(results: &Results<'_>, section: &mut Section) {
    let ranks: Vec<_> =
        results.of_scope(Scope::Grade).filter_map(|found| found.metric.split_once('.')).collect();
    let row = |metric: &str, meaning: String| {
        [Cell::from(metric), meaning.into()].into_iter().chain(results.spread(metric))
    };
    let mut table = Table::new(["Metric", "Meaning", "Mean", "p10", "Median", "p90"]);
    table.row(row("uses", meaning("uses").into()));
    for (stem, rank) in &ranks[..ranks.len().saturating_sub(1)] {
        table.row(row(&format!("{stem}.{rank}"), format!("Uses until the {rank} has gone")));
    }
    section.table(table);

    let last = results.value("uses.p99") as usize;
    let positions: Vec<_> = (0..=last as u32).step_by(last / MOST_POSITIONS + 1).collect();
    let axis = || Axis::numbers("Uses so far", positions.iter().copied());
    let outlasting = |metric: &str| -> Vec<f64> {
        let chances = results.run.distribution(metric).unwrap_or_default();
        positions
            .iter()
            .map(|&uses| chances.iter().filter(|(end, _)| *end > uses).map(|(_, chance)| chance).sum())
            .collect()
    };
    let survival = Lines::new(axis(), "Chance that the die is not depleted")
        .series("", outlasting("uses").into_iter().map(Figure::chance));
    section.chart(results.chart("survival", "How long the die survives", survival));

    let (mut layers, mut better) = (Stacked::new(axis(), "Share of dice"), vec![0.0; positions.len()]);
    let reached = ranks.iter().map(|(stem, rank)| (*rank, outlasting(&format!("{stem}.{rank}"))));
    for (rank, as_good) in reached.chain([("depleted", vec![1.0; positions.len()])]) {
        layers = layers
            .layer(rank, as_good.iter().zip(&better).map(|(as_good, better)| (as_good - better).max(0.0)));
        better = as_good;
    }
    section.chart(results.chart("ranks", "The rank that the die has reached", layers));
    let uses =
        Histogram::new(meaning("uses")).series("", results.run.distribution("uses").unwrap_or_default());
    section.chart(results.chart("uses", "How many uses it gives", uses));
}
