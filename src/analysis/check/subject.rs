//! One game that a check plays.

use crate::{
    engine::{Game, Metric, Scope},
    rules::common_keys::COUNT,
    scenario::{Scenario, Side},
};

/// The scenario, or one of its variants.
pub(super) struct Subject {
    pub(super) variant: Option<String>,
    pub(super) scenario: Scenario,
    pub(super) game: Game,
    pub(super) metrics: Vec<Metric>,
}

/// One metric of one subject, by their positions.
#[derive(Clone, Copy)]
pub(super) struct MetricIndex {
    pub(super) subject: usize,
    pub(super) metric: usize,
}

impl Subject {
    pub(super) fn combatants(&self) -> u64 {
        let sheets = [Side::Heroes, Side::Foes].map(|side| self.scenario.resolved()[side.name()].as_object());
        let sheets = sheets.into_iter().flatten().flat_map(|sheets| sheets.values());
        sheets.map(|sheet| sheet[COUNT.name].as_u64().unwrap_or(1)).sum()
    }

    /// The figures that a baseline holds, with their names in it.
    pub(super) fn headline(&self) -> Vec<(String, Metric)> {
        let headline = self.game.metrics(false).into_iter().filter(|metric| metric.scope == Scope::Headline);
        headline.map(|metric| (figure_name(self.variant.as_deref(), &metric.name), metric)).collect()
    }
}

/// The name in a baseline of a figure or input of a scenario, or of one of its variants.
pub(super) fn figure_name(variant: Option<&str>, path: &str) -> String {
    variant.map_or_else(|| path.to_owned(), |variant| format!("variants.{variant}.{path}"))
}
