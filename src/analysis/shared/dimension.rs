//! One path and the list of values to give it.

use super::AnalysisError;
use crate::{
    dice::Dice,
    rules::common_keys::{TACTICS, TITLE, TRIALS},
    scenario::{Owner, Scenario, ScenarioError, Side, parse_number},
};

/// A path and the values to give it, as a user writes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    /// Such as `foes.bandit.level` or `heroes.*.armor`.
    pub path: String,
    /// Such as `1..6`, `0..20:5`, `d4,d6,2d4` or `all`.
    pub values: String,
}

impl Vary {
    /// Varies `path` over the list `values`.
    pub fn new(path: impl Into<String>, values: impl Into<String>) -> Self {
        Self { path: path.into(), values: values.into() }
    }
}

/// One varied path of a [`Grid`](super::Grid).
#[derive(Clone, Debug)]
pub struct Dimension {
    /// The path as it was given.
    pub path: String,
    /// Its values, each canonical and legal, in the order given.
    pub values: Vec<String>,
    /// The side whose combatants it belongs to, if any.
    pub side: Option<Side>,
    /// Whether it is one of a combatant's `tactics`.
    pub is_tactic: bool,
    /// The canonical paths of all that it sets.
    pub(super) settings: Vec<String>,
}

impl Dimension {
    pub(super) fn read(scenario: &Scenario, vary: &Vary) -> Result<Self, AnalysisError> {
        let found = scenario.find(&vary.path)?;
        if let Some(idle) = found.iter().find(|setting| [TITLE.name, TRIALS.name].contains(&&*setting.path)) {
            let cause = format!("`{}` is no part of the game, so varying it shows nothing", idle.path);
            return Err(AnalysisError::request(cause, "vary a value of a combatant, a step or the rules"));
        }
        if let Some(mistake) = found.iter().find_map(|setting| scenario.idle_count(setting)) {
            return Err(ScenarioError::from(mistake).into());
        }
        Ok(Self {
            path: vary.path.trim().to_owned(),
            values: scenario.values(&vary.path, &vary.values)?,
            side: found.iter().find_map(|setting| match setting.owner {
                Owner::Combatant(side, _) => Some(side),
                Owner::Scenario | Owner::Step(_) => None,
            }),
            is_tactic: found.iter().all(|setting| setting.label.split('.').next() == Some(TACTICS)),
            settings: found.into_iter().map(|setting| setting.path).collect(),
        })
    }

    /// How large each value is, if all are numbers or dice. Dice count as their mean.
    pub fn sizes(&self) -> Option<Vec<f64>> {
        let mean = |value: &str| Some(value.parse::<Dice>().ok()?.distribution().mean());
        self.values.iter().map(|value| parse_number(value).or_else(|| mean(value))).collect()
    }

    /// The positions of the values from the smallest to the largest. Words stay in the order given.
    pub fn ascending(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.values.len()).collect();
        if let Some(sizes) = self.sizes() {
            order.sort_by(|&a, &b| sizes[a].total_cmp(&sizes[b]));
        }
        order
    }
}
