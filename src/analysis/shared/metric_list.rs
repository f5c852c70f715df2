//! Which metrics to measure when many variants are set side by side, and which way is better.

use super::AnalysisError;
use crate::engine::{Direction, Game, Scope};

/// Beyond so many variants only the leading metric is kept unasked, which bounds memory.
const MAX_WITH_HEADLINE: usize = 10_000;

/// `win`, or `uses` for a usage die.
pub(crate) fn lead_metric(game: &Game) -> String {
    game.metrics(false).into_iter().next().map(|metric| metric.name).unwrap_or_default()
}

/// Where a metric is in the list, to which it is added if need be.
pub(crate) fn place_of(metrics: &mut Vec<String>, metric: &str) -> usize {
    metrics.iter().position(|known| known == metric).unwrap_or_else(|| {
        metrics.push(metric.to_owned());
        metrics.len() - 1
    })
}

/// The metrics that were asked for, each once and in its own spelling; or else the game's headline.
pub(crate) fn asked_or_usual(
    game: &Game,
    asked: &[String],
    variants: usize,
) -> Result<Vec<String>, AnalysisError> {
    let mut found = game.metrics_named(asked)?;
    if found.is_empty() {
        found.extend(game.metrics(false).into_iter().filter(|metric| metric.scope == Scope::Headline));
        found.truncate(if variants > MAX_WITH_HEADLINE { 1 } else { found.len() });
    }
    let mut metrics = Vec::new();
    found.iter().for_each(|metric| _ = place_of(&mut metrics, &metric.name));
    Ok(metrics)
}

/// The metric by which options are ranked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RankingMetric {
    pub(crate) column: usize,
    pub(crate) heroes_want_more: bool,
}

impl RankingMetric {
    /// The first metric; or, if like `rounds` it is neither good nor bad, the leading one, which is then added.
    pub(crate) fn among(metrics: &mut Vec<String>, game: &Game) -> Self {
        let first = metrics.first().and_then(|first| game.metric(first).ok());
        match first.map_or(Direction::Neither, |first| first.direction()) {
            Direction::Neither => {
                Self { column: place_of(metrics, &lead_metric(game)), heroes_want_more: true }
            }
            direction => Self { column: 0, heroes_want_more: direction == Direction::Higher },
        }
    }
}
