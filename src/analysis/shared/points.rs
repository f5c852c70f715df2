//! Measures many variants of a scenario at once, on shared seeds.

use super::{
    AnalysisError, Measurement, Method, Options, budget,
    evidence::{Evidence, Plan},
    options::more_trials,
};
use crate::{
    engine::{Game, Metric, Unit},
    scenario::{Scenario, ScenarioError},
};
use rayon::prelude::*;

/// The most variants that one analysis measures.
pub(crate) const MAX_POINTS: usize = 1_000_000;

/// Beyond so many points only the first metric can be paired, which bounds memory.
const FULLY_PAIRED: usize = 10_000;

/// One variant's figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// One for each metric that was asked for, in that order.
    pub measurements: Vec<Measurement>,
    /// The chance of a draw, which no result may hide.
    pub draws: f64,
}

impl Point {
    /// Whether all its figures were solved rather than sampled.
    pub fn is_exact(&self) -> bool {
        self.measurements.iter().all(Measurement::is_exact)
    }
}

/// Measures `variant(0)` to `variant(count - 1)`. Each is built only when its turn comes.
pub fn measure_points(
    count: usize,
    variant: impl Fn(usize) -> Result<Scenario, ScenarioError> + Sync,
    metrics: &[impl AsRef<str> + Sync],
    options: &Options,
) -> Result<Vec<Point>, AnalysisError> {
    let metrics: Vec<_> = metrics.iter().map(AsRef::as_ref).collect();
    measure_points_solving(0.0, count, &variant, &metrics, options)
}

/// Builds the variant with a number. It is no generic, or each caller would compile all that follows again.
type BuildVariant<'a> = &'a (dyn Fn(usize) -> Result<Scenario, ScenarioError> + Sync);

/// The same, allowing each point at least so many nominal seconds to be solved in.
pub(crate) fn measure_points_solving(
    seconds: f64,
    count: usize,
    variant: BuildVariant<'_>,
    metrics: &[&str],
    options: &Options,
) -> Result<Vec<Point>, AnalysisError> {
    if count > MAX_POINTS {
        return Err(too_many_points(count));
    }
    let mut trials = options.trials_for_each_point()?;
    let precision = options.precision.filter(|_| options.trials.is_none());
    loop {
        let points = measure_with(trials, seconds, count, variant, metrics, options)?;
        // Those trials are enough for any chance, but how widely a number scatters must be seen.
        let numbers = points.iter().filter_map(|point| point.measurements.first());
        let numbers = numbers.filter(|first| first.unit == Unit::Number && !first.is_percentile);
        let widest = numbers.map(|first| first.estimate.margin()).fold(0.0, f64::max);
        match precision {
            Some(precision) if widest > precision => trials = more_trials(trials, widest / precision)?,
            _ => return Ok(points),
        }
    }
}

fn measure_with(
    trials: u64,
    seconds: f64,
    count: usize,
    variant: BuildVariant<'_>,
    metrics: &[&str],
    options: &Options,
) -> Result<Vec<Point>, AnalysisError> {
    let prepare = |index| -> Result<(Game, Vec<Metric>, Plan), AnalysisError> {
        let scenario = variant(index)?;
        let game = scenario.game()?;
        let metrics = game.metrics_named(metrics)?;
        let plan = Plan::new(scenario.seed(), trials, &metrics, count);
        Ok((game, metrics, Plan { solving_seconds: plan.solving_seconds.max(seconds), ..plan }))
    };
    refuse_a_long_job(count, trials, prepare, options)?;
    options.progress.plan_tasks(count);
    let measure = |index| -> Result<Point, AnalysisError> {
        let (game, metrics, plan) = prepare(index)?;
        let evidence = Evidence::gather(&game, &metrics, &plan, options)?;
        let mut measurements =
            metrics.iter().map(|metric| evidence.measure(metric)).collect::<Result<Vec<_>, _>>()?;
        if count > FULLY_PAIRED {
            measurements.iter_mut().skip(1).for_each(Measurement::forget_batches);
        }
        options.progress.finish_task()?;
        Ok(Point { measurements, draws: game.draws(&evidence.tally) })
    };
    let points: Result<_, _> = (0..count).into_par_iter().with_max_len(1).map(measure).collect();
    // Threads race to fail, so the error that is reported is looked for again, in order.
    points.map_err(|raced| {
        (0..count).into_par_iter().find_map_first(|index| prepare(index).err()).unwrap_or(raced)
    })
}

pub(crate) fn too_many_points(count: impl std::fmt::Display) -> AnalysisError {
    let cause = format!("there are {count} combinations, and the limit is {MAX_POINTS}");
    AnalysisError::request(cause, "vary fewer values, or give a range a step, as in `0..100:10`")
}

/// Estimates the whole job from a pilot of a few points, spread evenly.
fn refuse_a_long_job(
    count: usize,
    trials: u64,
    prepare: impl Fn(usize) -> Result<(Game, Vec<Metric>, Plan), AnalysisError>,
    options: &Options,
) -> Result<(), AnalysisError> {
    const PILOTS: usize = 5;
    const SURELY_SHORT: f64 = 1e7;
    if options.patience.is_none() || (count as f64 * trials as f64) < SURELY_SHORT {
        return Ok(());
    }
    let (pilots, mut seconds) = (PILOTS.min(count), 0.0);
    for pilot in 0..pilots {
        let (game, _, plan) = prepare(pilot * (count - 1) / (pilots - 1).max(1))?;
        let brief = Plan { solving_seconds: plan.solving_seconds.min(budget::PROBE), ..plan };
        let unhurried = Options { method: Method::Auto, patience: None, ..options.clone() };
        seconds += game.policy(&options.progress)?.map_or(0.0, |policy| policy.seconds);
        seconds += match options.method {
            Method::Exact | Method::Auto if brief.solve(&game, &unhurried)?.is_some() => {
                brief.solving_seconds / 2.0
            }
            Method::Exact => budget::PAST_PROBE,
            Method::Auto | Method::Sample => {
                plan.sampler(&game, 1, &unhurried)?.seconds_per_trial() * trials as f64
            }
        };
    }
    options.afford(seconds * count as f64 / pilots as f64)
}
