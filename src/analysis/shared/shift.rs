//! What a change does to a figure, and whether that is a finding.

use super::{
    AnalysisError, Difference, Measurement, Method, Options, Point, evidence::Plan, metric_list::lead_metric,
    points::measure_points_solving, standings::pairs,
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

/// What may be said of a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// It is more than noise, allowing for how many comparisons were made.
    Clear,
    /// It may be noise. That does not make it nothing.
    Unclear,
    /// There is provably none, for this reason. Sampling never shows that.
    Nothing(&'static str),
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
    fn new(before: &Measurement, result: &Measurement, draws: f64, comparisons: usize) -> Self {
        let difference = result.minus(before);
        let is_same = difference.value.abs() <= SAME * before.estimate.value.max(1.0);
        if before.is_exact() && result.is_exact() && is_same {
            return Self::nothing(result, draws, "the exact answer is the same");
        }
        let finding = if difference.is_clear(comparisons) { Finding::Clear } else { Finding::Unclear };
        Self { result: result.clone(), difference, finding, draws }
    }

    /// The same, unless the rules give a reason why the two are `alike`.
    pub(crate) fn unless(
        alike: Option<&'static str>,
        before: &Measurement,
        result: &Measurement,
        draws: f64,
        comparisons: usize,
    ) -> Self {
        alike.map_or_else(
            || Self::new(before, result, draws, comparisons),
            |why| Self::nothing(result, draws, why),
        )
    }

    fn nothing(result: &Measurement, draws: f64, reason: &'static str) -> Self {
        let difference = Difference::none(result.unit);
        Self { result: result.clone(), difference, finding: Finding::Nothing(reason), draws }
    }

    /// Whether the difference is more than noise.
    pub fn is_clear(&self) -> bool {
        self.finding == Finding::Clear
    }

    /// Why there is no difference, if that is proved.
    pub fn why_nothing(&self) -> Option<&'static str> {
        if let Finding::Nothing(reason) = self.finding { Some(reason) } else { None }
    }

    /// Sorts the clear first and the largest of them foremost, and lets no rounding part equals.
    pub(crate) fn rank(&self) -> (bool, bool, Reverse<u128>) {
        let size = (self.difference.value.abs() / Difference::ROUNDING).round() as u128;
        (!self.is_clear(), self.finding != Finding::Unclear, Reverse(size))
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
    let rivals = ranked.iter().filter(|(_, shift)| shift.why_nothing().is_none());
    rivals.filter(|(_, shift)| !first.outweighs(shift, pairs(measured))).map(|&(place, _)| place).collect()
}

/// Why two scenarios must give the same results, if their rules show that they do.
pub(crate) fn why_alike(one: &Scenario, other: &Scenario) -> Option<&'static str> {
    one.system().combat.as_ref()?.advice.why_alike(one.resolved(), other.resolved())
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
    /// How many of the changes had to be measured.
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
        let examine = |index| {
            let changed = scenario.set_all(changes(index)).ok()?;
            changed.game().ok().map(|_| why_alike(scenario, &changed))
        };
        let examined: Vec<_> = (0..count).into_par_iter().map(examine).collect();
        let open: Vec<_> = (0..count).filter(|&index| examined[index] == Some(None)).collect();
        let variant = |point: usize| match point.checked_sub(1) {
            Some(place) => scenario.set_all(changes(open[place])),
            None => Ok(scenario.clone()),
        };
        let seconds = time_to_solve(&game, &metric, open.len() + 1, options)?;
        let mut points = measure_points_solving(seconds, open.len() + 1, variant, &[metric.name], options)?;
        let Point { mut measurements, draws } = points.remove(0);
        let (base, mut points) = (measurements.remove(0), points.iter());
        let shift = |examined: Option<_>| match examined? {
            Some(reason) => Some(Shift::nothing(&base, draws, reason)),
            None => {
                points.next().map(|point| Shift::new(&base, &point.measurements[0], point.draws, open.len()))
            }
        };
        let each = examined.into_iter().map(shift).collect();
        Ok(Self { base, draws, each, comparisons: open.len() })
    }
}

/// Small differences are worth a second's wait for exact answers. A game's near variants take about as long to
/// solve as it does, so they are given that time only if it proves enough for the game itself.
fn time_to_solve(
    game: &Game,
    metric: &Metric,
    points: usize,
    options: &Options,
) -> Result<f64, AnalysisError> {
    const FOR_ALL: f64 = 1.2;
    const MOST_FOR_ONE: f64 = 0.05;
    const ROOM_TO_SPARE: f64 = 2.0;
    let solving_seconds = (FOR_ALL / points as f64).min(MOST_FOR_ONE);
    let plan = Plan { solving_seconds, ..Plan::new(0, 1, std::slice::from_ref(metric), points) };
    let is_cheap = options.method == Method::Auto && plan.solve(game, options)?.is_some();
    Ok(if is_cheap { ROOM_TO_SPARE * solving_seconds } else { 0.0 })
}
