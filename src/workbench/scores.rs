//! The few figures that stay in view, and how they differ from a pinned result.

use super::{Project, Refusal, values};
use crate::{
    analysis::{Measurement, Run},
    engine::{Estimate, Unit},
    report::Figure,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A game shows those of these metrics that it has.
const USUAL: [(&str, &str); 8] = [
    ("win", "Heroes win"),
    ("killed", "A hero dies"),
    ("rounds", "Rounds"),
    ("damage_taken", "HP lost"),
    ("uses", "Mean uses"),
    ("uses.p10", "Unlucky 1 in 10"),
    ("uses.p50", "Typical"),
    ("uses.p90", "Lucky 1 in 10"),
];

const NO_CHANGE: &str = "no change";

/// One figure, in words and in the numbers that a later one is compared with.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Score {
    metric: String,
    label: String,
    value: String,
    interval: Option<String>,
    is_chance: bool,
    /// The bottom of the interval, the figure and the top.
    estimate: [f64; 3],
}

pub(super) fn of(run: &Run, watched: &[String]) -> Vec<Score> {
    let usual = USUAL.iter().map(|&(metric, label)| (metric, Some(label)));
    let watched = watched.iter().filter(|name| USUAL.iter().all(|(usual, _)| usual != name));
    let score = |(metric, label): (&str, Option<&str>)| {
        let found = run.measure(metric).ok()?;
        let (figure, Estimate { low, value, high }) = (Figure::from(&found), found.estimate);
        Some(Score {
            metric: metric.into(),
            label: label.unwrap_or(&found.label).into(),
            // A percentile is a whole number, and reads best as one.
            value: if found.is_percentile { value.to_string() } else { figure.to_string() },
            interval: figure.interval(),
            is_chance: found.unit == Unit::Chance,
            estimate: [low, value, high].map(|number| number.min(f64::MAX)),
        })
    };
    usual.chain(watched.map(|name| (name.as_str(), None))).filter_map(score).collect()
}

#[derive(Deserialize)]
pub(super) struct Request {
    now: Scored,
    pinned: Scored,
}

#[derive(Deserialize)]
struct Scored {
    project: Project,
    scores: Vec<Score>,
}

/// For each score its change, if it was pinned, and the values that differ.
pub(super) fn since(Request { now, pinned }: &Request) -> Result<Value, Refusal> {
    let (before, after) = (pinned.project.scenario()?, now.project.scenario()?);
    let is_same = before.resolved() == after.resolved();
    let moved = |score: &Score| {
        let then = pinned.scores.iter().find(|then| then.metric == score.metric)?;
        let change = match score.measurement().minus(&then.measurement()) {
            _ if is_same => NO_CHANGE.into(),
            change if change.is_clear(now.scores.len()) => Figure::from(change).to_string(),
            change if change.error == 0.0 => NO_CHANGE.into(),
            _ => "no clear change".into(),
        };
        Some(json!({ "pinned": then.value, "change": change }))
    };
    let changes: Vec<_> = now.scores.iter().map(moved).collect();
    Ok(json!({ "changes": changes, "differences": values::differences(&before, &after) }))
}

impl Score {
    fn measurement(&self) -> Measurement {
        let ([low, value, high], unit) =
            (self.estimate, if self.is_chance { Unit::Chance } else { Unit::Number });
        Measurement::named(&self.metric, unit, Estimate { value, low, high }, None)
    }
}
