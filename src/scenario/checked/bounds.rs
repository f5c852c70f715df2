//! Holds each expectation against the metrics that its game really has.

use super::{cells::Topic, scenario::Scenario};
use crate::engine::{EngineError, Game, Metric, Unit};
use crate::scenario::draft::expect::{Bound, Expectation};
use crate::scenario::error::{Mistake, ScenarioError};

impl Scenario {
    /// Every expectation that names no metric, or whose bounds make no sense for it. A game that cannot be built
    /// is left for whoever plays it to report.
    pub(crate) fn with_checked_expectations(self) -> Result<Self, ScenarioError> {
        let mut mistakes = ScenarioError::default();
        let mut check = |expectations: &[Expectation], scenario: &dyn Fn() -> Option<Self>| {
            let Some(scenario) = expectations.first().and_then(|_| scenario()) else { return };
            let game = scenario.game().ok();
            for expectation in expectations {
                mistakes.keep(expectation.check_against(&scenario, game.as_ref()));
            }
        };
        check(self.expectations(), &|| Some(self.clone()));
        for variant in self.variants() {
            check(&variant.expectations, &|| self.variant(&variant.name).ok());
        }
        mistakes.or(self)
    }

    /// A scenario with other mistakes has no game. Metrics that name no step or combatant are the same in every
    /// game of a system, so its starter's will do for those.
    pub(crate) fn check_expectations_of_unsound(&self, mistakes: &mut ScenarioError) {
        let of_variants = self.variants().iter().flat_map(|variant| &variant.expectations);
        let is_general =
            |expectation: &&Expectation| !expectation.metric.contains('.') && !expectation.is_of_table();
        let general: Vec<_> = self.expectations().iter().chain(of_variants).filter(is_general).collect();
        let starter = general.first().and_then(|_| Self::parse(self.system().starter, "").ok()?.game().ok());
        if let Some(game) = starter {
            general.into_iter().for_each(|expectation| _ = mistakes.keep(expectation.metric_of(&game)));
        }
    }
}

impl Expectation {
    /// One cell stands for all that a `*` names, since building each would slow every command.
    fn check_against(&self, scenario: &Scenario, game: Option<&Game>) -> Result<(), Mistake> {
        match self.topic(scenario)? {
            Topic::Metric => game.map_or(Ok(()), |game| self.metric_of(game).map(drop)),
            Topic::Dominated => Ok(()),
            Topic::Cells(cells) => cells.iter().take(1).try_for_each(|cell| {
                cell.scenario(scenario)?
                    .game()
                    .map_or(Ok(()), |game| cell.expectation.metric_of(&game).map(drop))
            }),
        }
    }

    /// The metric that it bounds.
    pub(crate) fn metric_of(&self, game: &Game) -> Result<Metric, Mistake> {
        let metric = game.metric(&self.metric).map_err(|error| match error {
            EngineError::UnknownMetric { name, advice } => {
                self.place.mistake(format!("there is no metric `{name}`"), advice)
            }
            other => self.place.mistake(other.to_string(), "name another metric"),
        })?;
        self.min.iter().chain(&self.max).try_for_each(|bound| check_bound(bound, &metric, self.change))?;
        Ok(metric)
    }
}

fn check_bound(bound: &Bound, metric: &Metric, is_change: bool) -> Result<(), Mistake> {
    let (name, value) = (&metric.name, bound.value);
    let (cause, fix) = match metric.unit {
        Unit::Number if bound.percent => (
            format!("`{name}` is a number and not a chance, so its bound cannot be a percentage"),
            "write a plain number, such as 5".to_owned(),
        ),
        Unit::Chance if value.abs() > 1.0 => (
            format!("`{name}` is a chance, so its bound cannot be {value}"),
            if value.abs() <= 100.0 && !bound.percent {
                format!("it is a share of 1; did you mean \"{value}%\"?")
            } else {
                "write a share of 1, such as 0.75 or \"75%\"".to_owned()
            },
        ),
        _ if value < 0.0 && !is_change => (
            format!("`{name}` is never below 0, so its bound cannot be {value}"),
            format!("to bound a difference, write `{name}_change` in the `expect` of a variant"),
        ),
        _ => return Ok(()),
    };
    Err(bound.place.mistake(cause, fix))
}
