//! The few figures that stay in view, and how they differ from a pinned result.

use doomdie::{
    analysis::{Measurement, Run},
    report::Figure,
    scenario::Scenario,
};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

/// A game shows those of these metrics that it has.
const SHOWN: [(&str, &str); 8] = [
    ("win", "Heroes win"),
    ("killed", "A hero dies"),
    ("rounds", "Rounds"),
    ("damage_taken", "HP lost"),
    ("uses", "Mean uses"),
    ("uses.p10", "Unlucky (p10)"),
    ("uses.p50", "Median"),
    ("uses.p90", "Lucky (p90)"),
];

const NO_CHANGE: &str = "no change";

/// A scenario with its figures.
pub(super) struct Scored {
    scenario: Scenario,
    figures: Vec<(&'static str, Measurement)>,
}

/// One figure, in words.
#[derive(Serialize)]
pub(super) struct Score {
    label: &'static str,
    value: String,
    interval: Option<String>,
    pinned: Option<String>,
    change: Option<String>,
}

impl Scored {
    pub(super) fn of(run: &Run) -> Self {
        let figures = SHOWN.iter().filter_map(|&(metric, label)| Some((label, run.measure(metric).ok()?)));
        Self { scenario: run.scenario.clone(), figures: figures.collect() }
    }

    pub(super) fn is_of_same(&self, other: &Self) -> bool {
        self.scenario.resolved() == other.scenario.resolved()
    }

    pub(super) fn scores(&self, pinned: Option<&Self>) -> Vec<Score> {
        let score = |(label, now): &(&'static str, Measurement)| {
            let mut earlier = pinned.iter().flat_map(|pinned| &pinned.figures);
            let then = earlier.find(|(_, then)| then.metric == now.metric).map(|(_, then)| then);
            Score {
                label,
                value: in_words(now),
                interval: Figure::from(now).interval(),
                pinned: then.map(in_words),
                change: then.map(|then| {
                    if pinned.is_some_and(|pinned| pinned.is_of_same(self)) {
                        NO_CHANGE.into()
                    } else {
                        self.change(now, then)
                    }
                }),
            }
        };
        self.figures.iter().map(score).collect()
    }

    /// Each value that is not what it was in the pinned scenario, as `path: then → now`.
    pub(super) fn differences(&self, pinned: &Self) -> Vec<String> {
        let values = |scored: &Self| -> IndexMap<_, _> {
            scored.scenario.settings().iter().map(|setting| (setting.path.clone(), setting.text())).collect()
        };
        let (then, now) = (values(pinned), values(self));
        let paths: IndexSet<_> = now.keys().chain(then.keys()).collect();
        let difference = |path: &String| {
            let [then, now] = [&then, &now].map(|values| values.get(path).map_or("absent", String::as_str));
            (then != now).then(|| format!("{path}: {then} → {now}"))
        };
        paths.into_iter().filter_map(difference).collect()
    }

    fn change(&self, now: &Measurement, then: &Measurement) -> String {
        match now.minus(then) {
            change if change.is_clear(self.figures.len()) => Figure::from(change).to_string(),
            change if change.error == 0.0 => NO_CHANGE.into(),
            _ => "no clear change".into(),
        }
    }
}

/// A percentile is a whole number, and reads best as one.
fn in_words(measurement: &Measurement) -> String {
    if measurement.is_percentile {
        measurement.estimate.value.to_string()
    } else {
        Figure::from(measurement).to_string()
    }
}
