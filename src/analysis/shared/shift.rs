//! What a change does to a figure, and whether that is a finding.

use super::{
    AnalysisError, Difference, Measurement, Method, Options, Point, budget, evidence::Plan,
    metric_list::lead_metric, points::measure_points_solving, standings::pairs,
};
use crate::{
    engine::{Game, Metric},
    rules::advice::Change,
    scenario::{Scenario, Setting},
};
use rayon::prelude::*;
use std::cmp::Reverse;

/// Exact figures that agree to this share of their size, or of 1, are the same.
const SAME: f64 = 1e-12;

/// What may be said of a difference, from the surest that there is one to the surest that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    /// It is more than noise, allowing for how many comparisons were made.
    Clear,
    /// It may be noise. That does not make it nothing.
    Unclear,
    /// The same trials came out alike with and without the change. It may still matter too rarely to be seen.
    Identical,
    /// There is none: the exact answers agree.
    Nothing,
}

/// A figure after a change, beside the figure before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    /// The figure after the change.
    pub result: Measurement,
    /// That less the figure before.
    pub difference: Difference,
    /// What may be said of the difference.
    pub finding: Finding,
    /// The chance of a draw after the change.
    pub draws: f64,
}

impl Shift {
    /// The shift from `before` to `result`, as one of so many comparisons.
    pub(crate) fn new(before: &Measurement, result: &Measurement, draws: f64, comparisons: usize) -> Self {
        let mut difference = result.minus(before);
        let is_same = difference.value.abs() <= SAME * before.estimate.value.max(1.0);
        let finding = if before.is_exact() && result.is_exact() && is_same {
            difference = Difference::none(result.unit);
            Finding::Nothing
        } else if result.has_same_trials(before) {
            Finding::Identical
        } else if difference.is_clear(comparisons) {
            Finding::Clear
        } else {
            Finding::Unclear
        };
        Self { result: result.clone(), difference, finding, draws }
    }

    /// Whether the difference is more than noise.
    pub fn is_clear(&self) -> bool {
        self.finding == Finding::Clear
    }

    /// Whether the exact answers agree, or the trials came out alike.
    pub fn is_unchanged(&self) -> bool {
        self.finding >= Finding::Identical
    }

    /// Sorts the clear first and the largest of them foremost, and lets no rounding part equals.
    pub(crate) fn rank(&self) -> (Finding, Reverse<u128>) {
        let size = (self.difference.value.abs() / Difference::ROUNDING).round() as u128;
        (self.finding, Reverse(size))
    }

    /// Whether it clearly goes further than another shift from the same figure, in either direction.
    fn outweighs(&self, other: &Self, comparisons: usize) -> bool {
        let (own, others) = (self.difference, other.difference);
        let lead = own.value.abs() - others.value.abs();
        if own.value * others.value > 0.0 {
            return lead > 0.0 && self.result.minus(&other.result).is_clear(comparisons);
        }
        lead > own.among(comparisons).margin() + others.among(comparisons).margin() + Difference::ROUNDING
    }
}

/// Of ranked shifts, the places of the first and of any that it does not clearly outweigh; none unless it is clear.
pub(crate) fn leaders<'a>(
    ranked: impl IntoIterator<Item = (usize, &'a Shift)>,
    measured: usize,
) -> Vec<usize> {
    let ranked: Vec<_> = ranked.into_iter().collect();
    let Some(&(_, first)) = ranked.first().filter(|(_, first)| first.is_clear()) else { return Vec::new() };
    let rivals = ranked.iter().filter(|(_, shift)| !shift.is_unchanged());
    rivals.filter(|(_, shift)| !first.outweighs(shift, pairs(measured))).map(|&(place, _)| place).collect()
}

/// Those of a scenario's settings that pass a test and may be given a value, as a weapon that nobody holds may not.
pub(crate) fn settable(scenario: &Scenario, test: impl Fn(&Setting) -> bool + Sync) -> Vec<Setting> {
    let is_settable =
        |setting: &Setting| test(setting) && scenario.set(&setting.path, &setting.text()).is_ok();
    scenario.settings().into_par_iter().filter(is_settable).collect()
}

/// Gives new values to some of the settings with a label. The rest are held, lest `like` carry a change to them.
pub(crate) fn changing(
    settings: &[Setting],
    label: &str,
    value: impl Fn(&Setting) -> Option<String>,
) -> Vec<Change> {
    let labelled = settings.iter().filter(|setting| setting.label == label);
    labelled.map(|setting| (setting.path.clone(), value(setting).unwrap_or_else(|| setting.text()))).collect()
}

/// One metric of a scenario, and what each of some changes does to it.
pub(crate) struct Shifts {
    pub(crate) base: Measurement,
    pub(crate) draws: f64,
    /// None for a change that is not legal.
    pub(crate) each: Vec<Option<Shift>>,
    /// How many of the changes left a difference to judge.
    pub(crate) comparisons: usize,
}

impl Shifts {
    /// Measures `changes(0)` to `changes(count - 1)`. With no `metric`, it is the system's first.
    pub(crate) fn measure(
        scenario: &Scenario,
        count: usize,
        changes: impl Fn(usize) -> Vec<Change> + Sync,
        metric: Option<&str>,
        options: &Options,
    ) -> Result<Self, AnalysisError> {
        let game = scenario.game()?;
        let metric = game.metric(metric.unwrap_or(&lead_metric(&game)))?;
        let is_legal =
            |&index: &usize| scenario.set_all(changes(index)).is_ok_and(|changed| changed.game().is_ok());
        let legal: Vec<_> = (0..count).into_par_iter().filter(is_legal).collect();
        let variant = |point: usize| match point.checked_sub(1) {
            Some(place) => scenario.set_all(changes(legal[place])),
            None => Ok(scenario.clone()),
        };
        let seconds = time_to_solve(&game, &metric, legal.len() + 1, options)?;
        let mut points =
            measure_points_solving(seconds, legal.len() + 1, &variant, &[&metric.name], options)?;
        let Point { mut measurements, draws } = points.remove(0);
        let base = measurements.remove(0);
        let shift =
            |point: &Point, comparisons| Shift::new(&base, &point.measurements[0], point.draws, comparisons);
        let comparisons = points.iter().filter(|point| !shift(point, 1).is_unchanged()).count();
        let mut each = vec![None; count];
        legal.iter().zip(&points).for_each(|(&index, point)| each[index] = Some(shift(point, comparisons)));
        Ok(Self { base, draws, each, comparisons })
    }
}

/// The variants get more time than usual only if it proves enough for the game itself.
fn time_to_solve(
    game: &Game,
    metric: &Metric,
    points: usize,
    options: &Options,
) -> Result<f64, AnalysisError> {
    let solving_seconds = budget::for_small_change(points);
    let plan = Plan { solving_seconds, ..Plan::new(0, 1, std::slice::from_ref(metric), points) };
    let is_cheap = options.method == Method::Auto && plan.solve(game, options)?.is_some();
    Ok(if is_cheap { budget::VARIANT_FACTOR * solving_seconds } else { 0.0 })
}
