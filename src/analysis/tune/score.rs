//! Orders candidates by how well they meet the goals, with and without the benefit of the doubt.

use super::{Goal, Prefer};
use crate::{
    analysis::{Grid, Point},
    engine::critical_value,
};

/// Lower is better. Distances are in whole steps, so that rounding error doesn't part equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Score {
    /// With its distance from the ideal, or its place in the order of size.
    Met(u64),
    /// With how far it misses.
    Missed(u64),
}

impl Score {
    pub(super) fn is_met(self) -> bool {
        matches!(self, Self::Met(_))
    }
}

/// A candidate's score by its figures, and by the kindest and harshest ends of their intervals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scores {
    pub(super) best: Score,
    pub(super) likely: Score,
    pub(super) worst: Score,
}

pub(super) struct Scorer<'a> {
    goals: &'a [Goal],
    /// Each combination's place in the preferred order of size, if there is one.
    pub(super) places: Option<Vec<u64>>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(goals: &'a [Goal], grid: &Grid, prefer: Prefer) -> Self {
        if prefer == Prefer::Nearest {
            return Self { goals, places: None };
        }
        let mut places = vec![0];
        for dimension in &grid.dimensions {
            let mut own = vec![0; dimension.values.len()];
            let last = own.len() as u64 - 1;
            for (place, value) in (0..).zip(dimension.ascending()) {
                own[value] = if prefer == Prefer::Largest { last - place } else { place };
            }
            places =
                places.iter().flat_map(|outer| own.iter().map(move |own| outer * (last + 1) + own)).collect();
        }
        let kept = grid.layout().zip(places).filter_map(|(combination, place)| combination.map(|_| place));
        Self { goals, places: Some(kept.collect()) }
    }

    /// How much to widen 95% intervals so that those of so many candidates hold all together.
    pub(super) fn widening(&self, candidates: usize) -> f64 {
        let risk = 0.05 / (candidates * self.goals.len()) as f64;
        critical_value(risk, f64::INFINITY) / critical_value(0.05, f64::INFINITY)
    }

    pub(super) fn scores(&self, combination: usize, point: &Point, widening: f64) -> Scores {
        let range = |goal: &Goal| {
            let found = point.measurements[goal.column].estimate;
            [found.low, found.high].map(|end| found.value + (end - found.value) * widening)
        };
        let likely = |goal: &Goal, _: f64| point.measurements[goal.column].estimate.value;
        let nearest = |goal: &Goal, to: f64| {
            let [low, high] = range(goal);
            to.max(low).min(high)
        };
        let furthest = |goal: &Goal, from: f64| {
            let [low, high] = range(goal);
            if from - low > high - from { low } else { high }
        };
        Scores {
            best: self.score(combination, nearest),
            likely: self.score(combination, likely),
            worst: self.score(combination, furthest),
        }
    }

    /// `figure` gives the value to take for a goal, when it would best be at the given one.
    fn score(&self, combination: usize, figure: impl Fn(&Goal, f64) -> f64) -> Score {
        let safest = |goal: &Goal| f64::midpoint(goal.low, goal.high);
        let misses = self.goals.iter().map(|goal| goal.miss(figure(goal, safest(goal))) / goal.step);
        if misses.clone().any(|miss| miss > 0.0) {
            return Score::Missed(length(misses));
        }
        Score::Met(self.places.as_ref().map_or_else(
            || {
                let most = self.goals.iter().map(|goal| goal.definiteness).max();
                let deciding = self.goals.iter().filter(|goal| Some(goal.definiteness) == most);
                length(deciding.map(|goal| (figure(goal, goal.ideal) - goal.ideal) / goal.step))
            },
            |places| places[combination],
        ))
    }
}

fn length(sides: impl Iterator<Item = f64>) -> u64 {
    const PARTS: f64 = 1e8;
    (sides.map(|side| side * side).sum::<f64>().sqrt() * PARTS).round() as u64
}
