//! The figures that a question can be about, in plain words and in groups.

use crate::engine::{Game, Metric, Scope, Unit};
use serde::Serialize;

const PERCENTILES: [(f64, &str); 3] = [
    (10.0, "at the low end (1 in 10)"),
    (50.0, "typically (the median)"),
    (90.0, "at the high end (1 in 10)"),
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Offered {
    name: String,
    label: String,
    group: String,
    is_chance: bool,
}

pub(super) fn offered(game: &Game) -> Vec<Offered> {
    let steps = game.steps();
    let mut all = game.metrics(true);
    // One copy of a combatant is much like another, and each hero at each step would bury the rest.
    all.retain(|metric| {
        metric.combatant.as_ref().is_none_or(|who| who.copy.is_none() && metric.step.is_none())
    });
    let group = |metric: &Metric| match (metric.step, &metric.combatant, metric.scope) {
        (Some(step), ..) => format!("Step {step}: {}", steps.get(step - 1).unwrap_or(&"")),
        (_, Some(who), _) => who.name(),
        (_, _, Scope::Headline) => "Main figures".into(),
        _ => "Finer figures".into(),
    };
    let offer = |metric: &Metric, label, group| Offered {
        name: metric.name.clone(),
        label,
        group,
        is_chance: metric.unit == Unit::Chance,
    };
    let (headline, rest) = all.split_at(all.partition_point(|metric| metric.scope == Scope::Headline));
    let plain = |metric: &Metric| offer(metric, metric.label().into(), group(metric));
    let spread = headline.iter().flat_map(|metric| {
        PERCENTILES.into_iter().filter_map(move |(percent, words)| {
            Some(offer(
                &metric.percentile(percent)?,
                format!("{}, {words}", metric.label()),
                "Good and bad luck".into(),
            ))
        })
    });
    headline.iter().map(plain).chain(spread).chain(rest.iter().map(plain)).collect()
}
