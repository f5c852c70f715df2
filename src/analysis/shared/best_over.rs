//! Judges variants of a scenario, each under the best of some tactics.

use super::{
    AnalysisError, Difference, Options, Point, Vary,
    grid::{Changes, Grid, changed},
    measure_points,
    metric_list::{lead_metric, place_of},
    seeds::{later_seed, reseeded},
    standings::pairs,
};
use crate::scenario::{Scenario, ScenarioError, Side};

/// A variant's figures under the best tactics.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    /// The figures. Sampled ones come from other trials than those that chose the tactics, so luck in the
    /// choosing doesn't flatter them.
    pub point: Point,
    /// The best combination of the grid of tactics; 0 if there were none to choose from.
    pub tactics: usize,
    /// Whether some other combination is as good, or not clearly worse.
    pub is_tied: bool,
}

/// One scenario under the best of some tactics.
#[derive(Clone, Debug)]
pub struct BestTactics {
    /// The scenario with the best tactics set.
    pub scenario: Scenario,
    /// Those tactics in words, as [`Grid::describe`] gives them.
    pub description: String,
    /// Its figures.
    pub judged: Judged,
}

/// Finds the best of some tactics, and measures the scenario under them.
///
/// The best are those that win most often, or for a usage die last longest. Tactics of the foes are chosen
/// against the heroes, in reply to theirs.
///
/// ```
/// use doomdie::{analysis::{Options, Vary, best_tactics}, scenario::Scenario};
///
/// let duel = Scenario::parse("system = 'doom'\nheroes.knight.str = 16\nfoes.bandit.level = 2", "duel")?;
/// let defences = [Vary::new("heroes.knight.tactics.defence", "dodge,parry")];
/// let best = best_tactics(&duel, &defences, &["win"], &Options::default())?;
/// assert_eq!(best.description, "heroes.knight.tactics.defence = parry");
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn best_tactics(
    scenario: &Scenario,
    best_over: &[Vary],
    metrics: &[impl AsRef<str>],
    options: &Options,
) -> Result<BestTactics, AnalysisError> {
    let tactics = read_tactics(scenario, best_over)?;
    tactics.check()?;
    let metrics: Vec<_> = metrics.iter().map(|metric| metric.as_ref().to_owned()).collect();
    let measurer = Measurer::new(scenario, &tactics, &metrics, options)?;
    let judged = measurer.combinations(&Grid::default(), &[0])?.swap_remove(0);
    let scenario = changed(scenario, tactics.changes(judged.tactics))?;
    Ok(BestTactics { scenario, description: tactics.describe(judged.tactics), judged })
}

/// The foes' paths go last, so that their replies to each choice of the heroes lie together.
pub(crate) fn read_tactics(scenario: &Scenario, best_over: &[Vary]) -> Result<Grid, AnalysisError> {
    let mut tactics = Grid::read_choices(scenario, best_over)?;
    tactics.dimensions.sort_by_key(|dimension| dimension.side == Some(Side::Foes));
    Ok(tactics)
}

/// Measures variants of one scenario.
#[derive(Clone)]
pub(crate) struct Measurer<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) tactics: &'a Grid,
    pub(crate) metrics: Vec<String>,
    pub(crate) options: Options,
    /// How far past the scenario's seed to start.
    seeds_on: u64,
    lead: String,
}

impl<'a> Measurer<'a> {
    /// One to choose tactics and one to measure them.
    pub(crate) const SEEDS_USED: u64 = 2;

    pub(crate) fn new(
        scenario: &'a Scenario,
        tactics: &'a Grid,
        metrics: &[String],
        options: &Options,
    ) -> Result<Self, AnalysisError> {
        let lead = lead_metric(&changed(scenario, tactics.changes(0))?.game()?);
        Ok(Self { scenario, tactics, metrics: metrics.to_vec(), options: options.clone(), seeds_on: 0, lead })
    }

    /// The same, with so many trials on the seeds from `seeds_on`.
    pub(crate) fn with(&self, trials: u64, seeds_on: u64) -> Self {
        Self { options: Options { trials: Some(trials), ..self.options.clone() }, seeds_on, ..self.clone() }
    }

    /// The first seed that it uses.
    pub(crate) fn seed(&self) -> u64 {
        later_seed(self.scenario, self.seeds_on)
    }

    /// Judges these combinations of a grid.
    pub(crate) fn combinations(&self, grid: &Grid, wanted: &[usize]) -> Result<Vec<Judged>, AnalysisError> {
        self.variants(wanted.len(), |at, tactics| {
            changed(self.scenario, [grid.changes(wanted[at]), tactics].concat())
        })
    }

    /// Judges `count` variants, each of which `build` makes with the tactics that it is given.
    pub(crate) fn variants(
        &self,
        count: usize,
        build: impl Fn(usize, Changes<'a>) -> Result<Scenario, ScenarioError> + Sync,
    ) -> Result<Vec<Judged>, AnalysisError> {
        let choices = self.tactics.count();
        let variant = |at, choice, fresh: bool| {
            let built = build(at, self.tactics.changes(choice))?;
            let seed = later_seed(&built, self.seeds_on + u64::from(fresh));
            reseeded(built, seed)
        };
        let under_each = |index| variant(index / choices, index % choices, false);
        if choices == 1 {
            let points = self.measure(count, under_each, &self.metrics)?;
            return Ok(points
                .into_iter()
                .map(|point| Judged { point, tactics: 0, is_tied: false })
                .collect());
        }
        let mut metrics = self.metrics.clone();
        let lead = place_of(&mut metrics, &self.lead);
        let tried = self.measure(count.saturating_mul(choices), under_each, &metrics)?;
        let mut judged: Vec<_> = tried.chunks(choices).map(|points| self.choose(points, lead)).collect();

        let is_sampled = |&at: &usize| !judged[at].point.is_exact();
        let sampled: Vec<_> = (0..count).filter(is_sampled).collect();
        let afresh = |index: usize| variant(sampled[index], judged[sampled[index]].tactics, true);
        let points = measure_points(sampled.len(), afresh, &self.metrics, &self.options)?;
        sampled.into_iter().zip(points).for_each(|(at, point)| judged[at].point = point);
        Ok(judged)
    }

    /// Points share the time that is allowed for solving, so a few that it didn't stretch to get a second go.
    fn measure(
        &self,
        count: usize,
        variant: impl Fn(usize) -> Result<Scenario, ScenarioError> + Sync,
        metrics: &[String],
    ) -> Result<Vec<Point>, AnalysisError> {
        const MAX_RETRIED: usize = 16;
        let mut points = measure_points(count, &variant, metrics, &self.options)?;
        let sampled: Vec<_> = (0..count).filter(|&at| !points[at].is_exact()).collect();
        if sampled.len() <= MAX_RETRIED.min(count / 4) {
            let retried = measure_points(sampled.len(), |at| variant(sampled[at]), metrics, &self.options)?;
            sampled.into_iter().zip(retried).for_each(|(at, point)| points[at] = point);
        }
        Ok(points)
    }

    /// The heroes' choice that does best against the foes' best reply to it.
    fn choose(&self, points: &[Point], lead: usize) -> Judged {
        let of_foes = self.tactics.dimensions.iter().filter(|own| own.side == Some(Side::Foes));
        let replies: usize = of_foes.map(|own| own.values.len()).product();
        let merit = |choice: usize| &points[choice].measurements[lead];
        let pick = |choices: &[usize], sign: f64| {
            let improves = |best, other| {
                let gain = sign * (merit(other).estimate.value - merit(best).estimate.value);
                if gain > Difference::ROUNDING { other } else { best }
            };
            let best = choices.iter().copied().reduce(improves).unwrap_or_default();
            let ties = |&other: &usize| !merit(best).minus(merit(other)).is_clear(pairs(choices.len()));
            (best, choices.iter().filter(|&&other| other != best).any(ties))
        };
        let all: Vec<_> = (0..points.len()).collect();
        let (answered, tied): (Vec<_>, Vec<_>) = all.chunks(replies).map(|own| pick(own, -1.0)).unzip();
        let (tactics, is_tied) = pick(&answered, 1.0);
        let mut point = points[tactics].clone();
        point.measurements.truncate(self.metrics.len());
        Judged { point, tactics, is_tied: is_tied || tied[tactics / replies] }
    }
}
