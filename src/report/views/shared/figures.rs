//! Measurements as figures and as the standard columns, and how they were found.

use crate::{
    analysis::{Difference, Measurement},
    engine::{Estimate, Unit},
    report::{Cell, Figure, grouped},
};

/// The columns that every data table has after its own leading ones.
pub(crate) const COLUMNS: [&str; 6] = ["metric", "value", "low", "high", "method", "trials"];

impl From<&Measurement> for Figure {
    fn from(measurement: &Measurement) -> Self {
        let Estimate { value, low, high } = measurement.estimate;
        if measurement.unit == Unit::Chance { Self::chance(value) } else { Self::number(value) }
            .within(low, high)
    }
}

impl From<&Measurement> for Cell {
    fn from(measurement: &Measurement) -> Self {
        Figure::from(measurement).into()
    }
}

impl From<Difference> for Figure {
    fn from(difference: Difference) -> Self {
        let Estimate { value, low, high } = difference.estimate();
        if difference.unit == Unit::Chance { Self::points(value) } else { Self::change(value) }
            .within(low, high)
    }
}

/// The cells under [`COLUMNS`].
pub(crate) fn columns(measurement: &Measurement) -> [Cell; 6] {
    columns_of(&measurement.metric, measurement.estimate, measurement.trials)
}

/// The cells under [`COLUMNS`] for any figure, such as a difference. An exact one has 0 trials.
pub(crate) fn columns_of(
    metric: &str,
    Estimate { value, low, high }: Estimate,
    trials: Option<u64>,
) -> [Cell; 6] {
    let method = if trials.is_some() { "sampled" } else { "exact" };
    [metric.into(), value.into(), low.into(), high.into(), method.into(), trials.unwrap_or(0).into()]
}

/// Says how figures were found, given the trials of each.
pub(crate) fn method(trials: impl IntoIterator<Item = Option<u64>>) -> String {
    let (all, mut sampled): (Vec<_>, Vec<u64>) = (trials.into_iter().collect(), Vec::new());
    sampled.extend(all.iter().flatten());
    let (Some(&fewest), Some(&most)) = (sampled.iter().min(), sampled.iter().max()) else {
        return "Solved exactly, with no sampling.".to_owned();
    };
    let range =
        if fewest == most { grouped(most) } else { format!("{} to {}", grouped(fewest), grouped(most)) };
    let trials = format!(
        "{range} {}{}",
        if most == 1 { "trial" } else { "trials" },
        if sampled.len() > 1 { " each" } else { "" }
    );
    match all.len() - sampled.len() {
        0 => format!("Sampled, with {trials}; 95% intervals are in brackets."),
        solved => format!(
            "{} solved exactly and {} sampled, with {trials}; 95% intervals are in brackets.",
            grouped(solved as u64),
            grouped(sampled.len() as u64)
        ),
    }
}
