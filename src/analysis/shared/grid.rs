//! All the combinations of the values of some paths.

use super::{AnalysisError, Dimension, MAX_POINTS, Vary, points::too_many_points};
use crate::{
    rules::common_keys::SEED,
    scenario::{Mistake, Scenario, ScenarioError},
};
use std::collections::{BTreeSet, HashMap};

/// Every combination of the values of some paths, numbered so that the last path changes fastest. A grid with no
/// paths has one combination, which changes nothing. Combinations that were [left out](super::LeftOut) have no
/// number.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The paths.
    pub dimensions: Vec<Dimension>,
    /// If some are left out, the cell of each that remains. Cells number the whole cross of the values.
    kept: Option<Vec<usize>>,
}

/// Values to set, as (path, value).
pub type Changes<'a> = Vec<(&'a str, &'a str)>;

impl Grid {
    pub(crate) fn read(scenario: &Scenario, varied: &[Vary]) -> Result<Self, AnalysisError> {
        let dimensions = varied.iter().map(|vary| Dimension::read(scenario, vary));
        Ok(Self { dimensions: dimensions.collect::<Result<_, _>>()?, kept: None })
    }

    /// For paths of which the best value will be picked.
    pub(crate) fn read_choices(scenario: &Scenario, varied: &[Vary]) -> Result<Self, AnalysisError> {
        let grid = Self::read(scenario, varied)?;
        if grid.dimensions.iter().any(|dimension| dimension.settings == [SEED.name]) {
            let cause = "the best `seed` would only be the luckiest";
            return Err(AnalysisError::request(cause, "use `sweep` to see how much the seed matters"));
        }
        Ok(grid)
    }

    /// This grid's paths and then the other's, with each of its combinations beside each of the other's.
    pub(crate) fn and(&self, other: &Self) -> Self {
        let beside = |own| (0..other.count()).map(move |at| self.cell(own) * other.cells() + other.cell(at));
        let has_gaps = self.kept.is_some() || other.kept.is_some();
        Self {
            dimensions: [&self.dimensions[..], &other.dimensions].concat(),
            kept: has_gaps.then(|| (0..self.count()).flat_map(beside).collect()),
        }
    }

    /// The grid of these combinations alone, which are in ascending order, without any value that none of them has.
    pub(crate) fn only(&self, combinations: &[usize]) -> Self {
        if combinations.len() == self.count() {
            return self.clone();
        }
        let (mut grid, mut cells) = (Self::default(), vec![0; combinations.len()]);
        for (at, dimension) in self.dimensions.iter().enumerate() {
            let used: BTreeSet<_> = combinations.iter().map(|&own| self.position(own, at)).collect();
            let used = Vec::from_iter(used);
            for (cell, &own) in cells.iter_mut().zip(combinations) {
                *cell = *cell * used.len() + used.partition_point(|&value| value < self.position(own, at));
            }
            grid.dimensions.push(dimension.only(&used));
        }
        grid.kept = (cells.len() < grid.cells()).then_some(cells);
        grid
    }

    /// Whether it has no paths.
    pub fn is_empty(&self) -> bool {
        self.dimensions.is_empty()
    }

    /// How many combinations there are.
    pub fn count(&self) -> usize {
        self.kept.as_ref().map_or_else(|| self.cells(), Vec::len)
    }

    /// The whole cross of the values in order, with the number of each combination that is not left out.
    pub(crate) fn layout(&self) -> impl Iterator<Item = Option<usize>> {
        (0..self.cells()).map(|cell| self.combination_in(cell))
    }

    /// Each row of combinations that differ in this dimension alone, unless one of its values is left out there.
    pub(crate) fn rows_along(&self, dimension: usize) -> impl Iterator<Item = Vec<usize>> {
        let (stride, values) = (self.stride(dimension), self.dimensions[dimension].values.len());
        let firsts = (0..self.count()).filter(move |&own| self.position(own, dimension) == 0);
        firsts.filter_map(move |first| {
            (0..values).map(|value| self.combination_in(self.cell(first) + value * stride)).collect()
        })
    }

    fn cell(&self, combination: usize) -> usize {
        self.kept.as_ref().map_or(combination, |kept| kept[combination])
    }

    fn combination_in(&self, cell: usize) -> Option<usize> {
        self.kept.as_ref().map_or(Some(cell), |kept| kept.binary_search(&cell).ok())
    }

    fn cells(&self) -> usize {
        self.dimensions.iter().fold(1, |count, dimension| count.saturating_mul(dimension.values.len()))
    }

    /// How far apart two cells are that differ by one step of this dimension alone.
    fn stride(&self, dimension: usize) -> usize {
        self.dimensions[dimension + 1..].iter().map(|later| later.values.len()).product()
    }

    /// Which value of a dimension a combination has.
    pub fn position(&self, combination: usize, dimension: usize) -> usize {
        self.cell(combination) / self.stride(dimension) % self.dimensions[dimension].values.len()
    }

    /// What a combination sets.
    pub fn changes(&self, combination: usize) -> Changes<'_> {
        let dimensions = self.dimensions.iter().enumerate();
        dimensions.map(|(at, own)| (&*own.path, &*own.values[self.position(combination, at)])).collect()
    }

    /// A combination in words: `foes.bandit.level = 2, foes.bandit.count = 3`.
    pub fn describe(&self, combination: usize) -> String {
        in_words(&self.changes(combination))
    }

    /// Refuses a value that is varied twice, and too many combinations.
    pub(crate) fn check(&self) -> Result<(), AnalysisError> {
        self.refuse_repeats()?;
        if self.count() > MAX_POINTS {
            let lengths: Vec<_> = self.dimensions.iter().map(|own| own.values.len().to_string()).collect();
            return Err(too_many_points(lengths.join(" × ")));
        }
        Ok(())
    }

    /// Refuses at once what cannot be measured at the ends of the lists, where that most often shows. The other
    /// combinations are checked when their turn comes.
    pub(crate) fn check_ends(&self, scenario: &Scenario, metrics: &[String]) -> Result<(), AnalysisError> {
        let ends = self.corners().into_iter().filter_map(|corner| self.combination_in(corner));
        let mut legal = ends.filter_map(|end| Some((end, scenario.set_all(self.changes(end)).ok()?)));
        legal.try_for_each(|(corner, changed)| {
            let game = changed.game();
            game.and_then(|game| game.metrics_named(metrics)).map(drop).map_err(|error| {
                let cause =
                    format!("the scenario cannot be measured with {}", self.describe(corner).escape_debug());
                AnalysisError::request(cause, error.to_string())
            })
        })
    }

    fn refuse_repeats(&self) -> Result<(), AnalysisError> {
        let mut seen = HashMap::new();
        for dimension in &self.dimensions {
            for setting in &dimension.settings {
                let Some(earlier) = seen.insert(setting, &dimension.path) else { continue };
                let [setting, earlier, later] = [setting, earlier, &dimension.path].map(|p| p.escape_debug());
                return Err(AnalysisError::request(
                    format!("`{setting}` is varied twice, by `{earlier}` and by `{later}`"),
                    "give it one list of values, as in `1..3,10`",
                ));
            }
        }
        Ok(())
    }

    fn corners(&self) -> Vec<usize> {
        const MAX: usize = 64;
        let mut corners = vec![0];
        for (at, dimension) in self.dimensions.iter().enumerate().filter(|(_, own)| own.values.len() > 1) {
            let span = self.stride(at) * (dimension.values.len() - 1);
            corners = corners.iter().flat_map(|&corner| [corner, corner + span]).take(MAX).collect();
        }
        corners
    }
}

/// The scenario with these changes, or a mistake that names them all, since each may be legal by itself.
pub(crate) fn changed(scenario: &Scenario, changes: Changes<'_>) -> Result<Scenario, ScenarioError> {
    scenario.set_all(changes.iter().copied()).map_err(|error| match error.mistakes().first() {
        Some(first) => {
            Mistake { cause: format!("with {}, {}", in_words(&changes), first.cause), ..first.clone() }.into()
        }
        None => error,
    })
}

fn in_words(changes: &[(&str, &str)]) -> String {
    changes.iter().map(|(path, value)| format!("{path} = {value}")).collect::<Vec<_>>().join(", ")
}
