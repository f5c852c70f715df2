//! How do these files or variants, or the two systems, differ?

mod compared;
mod entrants;
mod feel;
mod pace;

pub use compared::{Chosen, Compared, Feel, Worth};
pub use entrants::{CompareRequest, Entrant};

use super::{
    AnalysisError, Options, Point, Shift, TuneTarget, measure_points,
    shared::{
        metric_list::{asked_or_usual, place_of},
        standings::standings,
    },
};
use indexmap::IndexMap;

/// Some scenarios side by side.
#[derive(Clone, Debug)]
pub struct SideBySide {
    /// Each entrant, followed by its variants.
    pub sides: Vec<Compared>,
    /// The metrics that were asked for, or the usual ones. A scenario may lack some of them.
    pub metrics: Vec<String>,
    /// What they were tuned to.
    pub targets: Vec<TuneTarget>,
    /// The places of the scenario that is highest in the first metric, and of any that is not clearly lower.
    pub(crate) highest: Vec<usize>,
    /// How many comparisons the findings allow for.
    pub(crate) comparisons: usize,
}

impl SideBySide {
    /// The first metric that each scenario has, without repeats: `win` for fights, and `uses` for usage dice.
    pub(crate) fn leading_metrics(&self) -> impl Iterator<Item = &String> {
        let first_of =
            |side: &Compared| self.metrics.iter().find(|&metric| side.figures.contains_key(metric));
        self.metrics
            .iter()
            .filter(move |&metric| self.sides.iter().any(|side| first_of(side) == Some(metric)))
    }

    /// One of the metrics in plain words.
    pub(crate) fn label<'a>(&'a self, metric: &'a str) -> &'a str {
        self.sides.iter().find_map(|side| side.figures.get(metric)).map_or(metric, |figure| &figure.label)
    }

    /// Whether all that were tuned meet the targets.
    pub fn is_matched(&self) -> bool {
        self.sides.iter().all(|side| side.chosen.is_met != Some(false))
    }
}

/// Sets scenarios and their variants side by side, after tuning each to the targets if there are any.
///
/// ```
/// use doomdie::{analysis::{CompareRequest, Options, compare}, scenario::Scenario};
///
/// let text = "system = 'usage'\nusage.die = 'd6'\nvariants.lantern.set = { 'usage.die' = 'd8' }";
/// let torch = Scenario::parse(text, "torch")?;
/// let found = compare(&[torch.into()], &CompareRequest::default(), &Options::default())?;
/// assert_eq!(found.sides[1].scenario.name(), "torch:lantern");
/// assert!((found.sides[1].shifts["uses"].difference.value - 4.0).abs() < 1e-9);
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn compare(
    entrants: &[Entrant],
    request: &CompareRequest,
    options: &Options,
) -> Result<SideBySide, AnalysisError> {
    entrants::check(entrants, request)?;
    let mut sides = entrants::line_up(entrants, request)?;
    // A misspelt metric is reported before any time goes into tuning.
    metrics_of(sides.iter().map(|(side, _)| side), &request.metrics)?;
    sides.iter_mut().try_for_each(|(side, entrant)| entrant.settle(side, request, options))?;
    let mut sides: Vec<_> = sides.into_iter().map(|(side, _)| side).collect();
    let (metrics, lists) = metrics_of(sides.iter(), &request.metrics)?;
    for (list, places) in lists {
        let points =
            measure_points(places.len(), |at| Ok(sides[places[at]].scenario.clone()), &list, options)?;
        for (place, Point { measurements, draws }) in places.into_iter().zip(points) {
            sides[place].add(measurements);
            sides[place].draws = draws;
        }
    }
    if request.feel {
        feel::add(&mut sides, options)?;
    }
    let comparisons = add_shifts(&mut sides);
    let highest = metrics.first().map(|metric| highest(&sides, metric)).unwrap_or_default();
    Ok(SideBySide { sides, metrics, targets: request.targets.clone(), highest, comparisons })
}

/// The places of the scenarios that have each list of metrics.
type PlacesByMetrics = IndexMap<Vec<String>, Vec<usize>>;

/// All the metrics, and who has which. One that was asked for must be had by someone.
fn metrics_of<'a>(
    sides: impl Iterator<Item = &'a Compared>,
    asked: &[String],
) -> Result<(Vec<String>, PlacesByMetrics), AnalysisError> {
    let games: Vec<_> = sides.map(|side| side.scenario.game()).collect::<Result<_, _>>()?;
    let (mut all, mut lists) = (Vec::new(), PlacesByMetrics::new());
    for name in asked {
        let found = games.iter().map(|game| game.metric(name)).reduce(Result::or).transpose()?;
        found.into_iter().for_each(|metric| _ = place_of(&mut all, &metric.name));
    }
    for (place, game) in games.iter().enumerate() {
        let own: Vec<_> = asked.iter().filter(|name| game.metric(name).is_ok()).cloned().collect();
        let own = if own.is_empty() && !asked.is_empty() { own } else { asked_or_usual(game, &own, 1)? };
        own.iter().for_each(|metric| _ = place_of(&mut all, metric));
        lists.entry(own).or_default().push(place);
    }
    Ok((all, lists))
}

/// Returns how many comparisons that took.
fn add_shifts(sides: &mut [Compared]) -> usize {
    let pairs: Vec<_> = (0..sides.len()).filter_map(|place| Some((place, sides[place].against?))).collect();
    let shared = |&(place, against): &(usize, usize)| {
        sides[place].figures.keys().filter(|&metric| sides[against].figures.contains_key(metric)).count()
    };
    let comparisons = pairs.iter().map(shared).sum();
    for (place, against) in pairs {
        let (own, other) = (&sides[place], &sides[against]);
        let shifts = own.figures.iter().filter_map(|(metric, result)| {
            let before = other.figures.get(metric)?;
            Some((metric.clone(), Shift::new(before, result, own.draws, comparisons)))
        });
        sides[place].shifts = shifts.collect();
    }
    comparisons
}

fn highest(sides: &[Compared], metric: &str) -> Vec<usize> {
    let measured =
        sides.iter().enumerate().filter_map(|(place, side)| Some((place, vec![side.figures.get(metric)?])));
    let (places, results): (Vec<_>, Vec<_>) = measured.unzip();
    let level = standings(&results, true).into_iter().filter(|standing| !standing.is_behind);
    level.map(|standing| places[standing.option]).collect()
}
