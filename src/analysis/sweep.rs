//! How do results move with these values?

use super::{
    AnalysisError, Dimension, Grid, Judged, LeftOut, Measurement, Options, Standing, Vary,
    shared::{
        best_over::{Measurer, read_tactics},
        grid::changed,
        legal::with_legal,
        metric_list::{RankingMetric, asked_or_usual},
        standings::{pairs, standings},
    },
};
use crate::scenario::{Scenario, Side};

/// What to sweep.
#[derive(Clone, Debug, Default)]
pub struct SweepRequest {
    /// The paths and their values: at least one.
    pub vary: Vec<Vary>,
    /// Tactics, of which each point gets the best, as in [`best_tactics`](super::best_tactics).
    pub best_over: Vec<Vary>,
    /// What to measure; if none, the headline figures.
    pub metrics: Vec<String>,
}

/// The figures of every combination of some values.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The scenario before any change.
    pub scenario: Scenario,
    /// What was varied.
    pub grid: Grid,
    /// The combinations that are not legal, and so are not in the grid.
    pub left_out: Option<LeftOut>,
    /// The tactics that each point chose from.
    pub tactics: Grid,
    /// What each point's measurements are of.
    pub metrics: Vec<String>,
    /// Whether the request named the metrics.
    pub(crate) metrics_were_asked: bool,
    /// One for each combination of the grid.
    pub points: Vec<Judged>,
    /// One for each dimension of the grid.
    pub effects: Vec<MainEffect>,
}

/// What one path does.
#[derive(Clone, Debug)]
pub struct MainEffect {
    /// The first metric at each of its values, averaged over those values of the other paths that are legal with
    /// them all. It is empty if there are none.
    pub averages: Vec<Measurement>,
    /// How that moves from the smallest value to the largest.
    pub trend: Trend,
    /// For a tactic, its options from the best to the worst for its own side; otherwise nothing.
    pub ranking: Vec<Standing>,
}

/// How a row of figures moves, noise aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// No two clearly differ.
    Flat,
    /// It ends higher than it began, and never clearly falls.
    Rising,
    /// It ends lower than it began, and never clearly rises.
    Falling,
    /// Anything else.
    Uneven,
}

/// Measures every combination of some values.
///
/// ```
/// use doomdie::{analysis::{Options, SweepRequest, Trend, Vary, sweep}, scenario::Scenario};
///
/// let duel = Scenario::parse("system = 'doom'\nheroes.knight.str = 13\nfoes.bandit.level = 1", "duel")?;
/// let request = SweepRequest { vary: vec![Vary::new("foes.bandit.level", "1..4")], ..Default::default() };
/// let swept = sweep(&duel, &request, &Options::default())?;
/// assert_eq!((swept.points.len(), &*swept.metrics[0]), (4, "win"));
/// assert_eq!(swept.effects[0].trend, Trend::Falling);
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn sweep(scenario: &Scenario, request: &SweepRequest, options: &Options) -> Result<Sweep, AnalysisError> {
    if request.vary.is_empty() {
        return Err(AnalysisError::request("nothing is varied", "give a path and its values"));
    }
    let (mut grid, tactics) =
        (Grid::read(scenario, &request.vary)?, read_tactics(scenario, &request.best_over)?);
    grid.dimensions.iter_mut().for_each(Dimension::sort);
    grid.and(&tactics).check()?;
    with_legal(scenario, &grid, options, |legal, left_out| {
        let grid = grid.only(legal);
        let whole = grid.and(&tactics);
        whole.check_ends(scenario, &[])?;
        let game = changed(scenario, whole.changes(whole.count() - 1))?.game()?;
        let mut metrics = asked_or_usual(&game, &request.metrics, whole.count())?;
        let metrics_were_asked = !request.metrics.is_empty();
        if metrics_were_asked {
            whole.check_ends(scenario, &metrics)?;
        }
        let merit = grid
            .dimensions
            .iter()
            .any(|own| own.is_tactic)
            .then(|| RankingMetric::among(&mut metrics, &game));
        let all: Vec<_> = (0..grid.count()).collect();
        let points = Measurer::new(scenario, &tactics, &metrics, options)?.combinations(&grid, &all)?;
        let effects = (0..grid.dimensions.len()).map(|at| effect(&grid, at, &points, merit)).collect();
        let (scenario, tactics) = (scenario.clone(), tactics.clone());
        Ok(Sweep { scenario, grid, left_out, tactics, metrics, metrics_were_asked, points, effects })
    })
}

fn effect(grid: &Grid, at: usize, points: &[Judged], merit: Option<RankingMetric>) -> MainEffect {
    let dimension = &grid.dimensions[at];
    let situations: Vec<_> = grid.rows_along(at).collect();
    if situations.is_empty() {
        return MainEffect { averages: Vec::new(), trend: Trend::Flat, ranking: Vec::new() };
    }
    let by_value = |column: usize| -> Vec<Vec<_>> {
        let of =
            |value: usize| situations.iter().map(move |row| &points[row[value]].point.measurements[column]);
        (0..dimension.values.len()).map(|value| of(value).collect()).collect()
    };
    let averages: Vec<_> = by_value(0).iter().map(|row| Measurement::mean(row)).collect();
    let trend = Trend::of(&dimension.ascending().iter().map(|&value| &averages[value]).collect::<Vec<_>>());
    let rank = |merit: RankingMetric| {
        standings(&by_value(merit.column), merit.heroes_want_more != (dimension.side == Some(Side::Foes)))
    };
    MainEffect {
        averages,
        trend,
        ranking: merit.filter(|_| dimension.is_tactic).map(rank).unwrap_or_default(),
    }
}

impl Trend {
    /// The trend of figures in this order. Any two might be the ones to differ, so all pairs are allowed for.
    pub fn of(figures: &[&Measurement]) -> Self {
        let ever_moves = |sign: f64| {
            let Some(mut furthest_back) = figures.first() else { return false };
            figures.iter().any(|figure| {
                if sign * (figure.estimate.value - furthest_back.estimate.value) <= 0.0 {
                    furthest_back = figure;
                    return false;
                }
                figure.minus(furthest_back).is_clear(pairs(figures.len()))
            })
        };
        let overall = figures.last().zip(figures.first()).map(|(last, first)| last.minus(first));
        let overall = overall.filter(|change| change.is_clear(1)).map_or(0.0, |change| change.value);
        match (ever_moves(1.0), ever_moves(-1.0)) {
            (false, false) => Self::Flat,
            (true, false) if overall > 0.0 => Self::Rising,
            (false, true) if overall < 0.0 => Self::Falling,
            _ => Self::Uneven,
        }
    }
}
