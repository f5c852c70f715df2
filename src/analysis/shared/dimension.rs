//! One path and the list of values to give it.

use super::AnalysisError;
use crate::{
    dice::Dice,
    rules::{
        Kind,
        common_keys::{COUNT, TACTICS, TITLE, TRIALS},
    },
    scenario::{Owner, Scenario, Side, parse_number},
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
    /// Its values, each canonical and legal.
    pub values: Vec<String>,
    /// The side whose combatants it belongs to, if any.
    pub(crate) side: Option<Side>,
    /// Whether it is one of a combatant's `tactics`.
    pub(crate) is_tactic: bool,
    /// The canonical paths of all that it sets.
    pub(super) settings: Vec<String>,
    /// Whether nothing below its values is legal, and whether nothing above them is.
    is_closed: [bool; 2],
}

impl Dimension {
    pub(super) fn read(scenario: &Scenario, vary: &Vary) -> Result<Self, AnalysisError> {
        let found = scenario.find(&vary.path)?;
        if let Some(idle) = found.iter().find(|setting| [TITLE.name, TRIALS.name].contains(&&*setting.path)) {
            let cause = format!("`{}` is no part of the game, so varying it shows nothing", idle.path);
            return Err(AnalysisError::request(cause, "vary a value of a combatant, a step or the rules"));
        }
        if found.iter().any(|setting| setting.key.name == COUNT.name) {
            scenario.check_reach([&*vary.path])?;
        }
        let values = scenario.values(&vary.path, &vary.values)?;
        let is_closed = match found.first().map(|setting| setting.key.kind) {
            Some(Kind::Whole(min, max)) => [min, max].map(|limit| values.contains(&limit.to_string())),
            _ => [false; 2],
        };
        Ok(Self {
            path: vary.path.trim().to_owned(),
            values,
            side: found.iter().find_map(|setting| match setting.owner {
                Owner::Combatant(side, _) => Some(side),
                Owner::Scenario | Owner::Trait(_) | Owner::Step(_) => None,
            }),
            is_tactic: found.iter().all(|setting| setting.label.split('.').next() == Some(TACTICS)),
            is_closed,
            settings: found.into_iter().map(|setting| setting.path).collect(),
        })
    }

    /// How large each value is, if all are numbers or dice. Dice count as their mean.
    pub fn sizes(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| Self::size_of(value)).collect()
    }

    pub(crate) fn size_of(value: &str) -> Option<f64> {
        parse_number(value).or_else(|| Some(value.parse::<Dice>().ok()?.distribution().mean()))
    }

    /// The positions of the smallest value and of the largest, each unless nothing could lie beyond it.
    pub(crate) fn open_ends(&self) -> [Option<usize>; 2] {
        let (ends, has_sizes) = (self.ends(), self.sizes().is_some());
        [0, 1].map(|end| ends[end].filter(|_| has_sizes && !self.is_closed[end]))
    }

    fn ends(&self) -> [Option<usize>; 2] {
        let order = self.ascending();
        [order.first().copied(), order.last().copied()]
    }

    /// The same with only the values at these positions, the others being illegal.
    pub(super) fn only(&self, positions: &[usize]) -> Self {
        let is_lost = self.ends().map(|end| end.is_some_and(|end| !positions.contains(&end)));
        Self {
            values: positions.iter().map(|&at| self.values[at].clone()).collect(),
            is_closed: [0, 1].map(|end| self.is_closed[end] || is_lost[end]),
            ..self.clone()
        }
    }

    /// Puts numbers and dice in order of size, unless they already run one way.
    pub(crate) fn sort(&mut self) {
        if self.sizes().is_some_and(|sizes| !sizes.is_sorted_by(|a, b| a >= b)) {
            self.values = self.ascending().into_iter().map(|at| self.values[at].clone()).collect();
        }
    }

    /// The positions of the values from the smallest to the largest. Words stay in the order given.
    pub(crate) fn ascending(&self) -> Vec<usize> {
        let mut order: Vec<_> = (0..self.values.len()).collect();
        if let Some(sizes) = self.sizes() {
            order.sort_by(|&a, &b| sizes[a].total_cmp(&sizes[b]));
        }
        order
    }
}
