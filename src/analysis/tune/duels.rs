//! Measures candidates by a duel between each hero and each foe.

use crate::{
    analysis::{
        AnalysisError, Grid, Judged, Measurement, Point,
        matrix::{Lists, spread},
        shared::{best_over::Measurer, grid::changed},
    },
    scenario::{Scenario, ScenarioError, Side},
};
use indexmap::IndexMap;
use rayon::prelude::*;

/// How many candidates are resolved at a time, which bounds memory.
const CHUNK: usize = 1024;

/// For each wanted combination, the mean of each metric over its duels and then the spread of the first.
///
/// A change to one hero leaves the others' duels as they were, so each distinct row of duels is fought once.
pub(super) fn measure(
    measurer: &Measurer<'_>,
    lists: &Lists<'_>,
    grid: &Grid,
    wanted: &[usize],
) -> Result<Vec<Judged>, AnalysisError> {
    let (mut distinct, mut rows) = (IndexMap::new(), Vec::new());
    for chunk in wanted.chunks(CHUNK) {
        measurer.options.progress.check()?;
        let identify = |&at: &usize| Ok(identities(&changed(measurer.scenario, grid.changes(at))?, lists));
        let found: Vec<Result<_, ScenarioError>> = chunk.par_iter().map(identify).collect();
        for (&combination, identities) in chunk.iter().zip(found) {
            for (hero, identity) in identities?.into_iter().enumerate() {
                let entry = distinct.entry((hero, identity));
                rows.push(entry.index());
                entry.or_insert((hero, combination));
            }
        }
    }
    let foes = lists.foes.len();
    let duels = measurer.variants(distinct.len() * foes, |at, tactics| {
        let (hero, combination) = distinct[at / foes];
        lists.duel(hero, at % foes, [grid.changes(combination), tactics].concat())
    })?;
    let averages: Vec<_> = duels.chunks(foes).map(|row| mean(row.iter().map(|duel| &duel.point))).collect();
    let candidate = |rows: &[usize]| {
        let mut point = mean(rows.iter().map(|&row| &averages[row]));
        let firsts: Vec<_> = rows.iter().map(|&row| &averages[row].measurements[0]).collect();
        point.measurements.push(spread(&firsts));
        Judged { point, tactics: 0, is_tied: false }
    };
    Ok(rows.par_chunks(lists.heroes.len()).map(candidate).collect())
}

/// For each hero, all that its duels depend on.
fn identities(scenario: &Scenario, lists: &Lists<'_>) -> Vec<String> {
    let (resolved, heroes) = (scenario.resolved(), Side::Heroes.name());
    let others = resolved.as_object().into_iter().flatten().filter(|(key, _)| *key != heroes);
    let shared: String = others.map(|(key, value)| format!("{key}{value}")).collect();
    lists.heroes.iter().map(|&hero| format!("{}{shared}", resolved[heroes][hero])).collect()
}

/// The draws are those of the worst duel, which a mean would hide.
fn mean<'a>(points: impl Iterator<Item = &'a Point>) -> Point {
    let points: Vec<_> = points.collect();
    let of =
        |column| Measurement::mean(&points.iter().map(|own| &own.measurements[column]).collect::<Vec<_>>());
    Point {
        measurements: (0..points[0].measurements.len()).map(of).collect(),
        draws: points.iter().map(|point| point.draws).fold(0.0, f64::max),
    }
}
