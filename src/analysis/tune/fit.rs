//! Orders candidates by how well they meet the ranges, with and without the benefit of the doubt.

use super::{request::Prefer, target::TargetRange};
use crate::{
    analysis::{Grid, Point},
    engine::critical_value,
};

/// Lower is better. Distances are in whole steps, so that rounding error doesn't part equals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// With its distance from the ideal, or its place in the order of size.
    Met(u64),
    /// With how far it misses.
    Missed(u64),
}

impl Fit {
    pub(super) fn is_met(self) -> bool {
        matches!(self, Self::Met(_))
    }
}

/// A candidate's fit by its figures, and by the kindest and harshest ends of their intervals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fits {
    pub(super) best: Fit,
    pub(super) likely: Fit,
    pub(super) worst: Fit,
}

pub(super) struct Ranker<'a> {
    ranges: &'a [TargetRange],
    /// Each combination's place in the preferred order of size, if there is one.
    pub(super) places: Option<Vec<u64>>,
}

impl<'a> Ranker<'a> {
    pub(super) fn new(ranges: &'a [TargetRange], grid: &Grid, prefer: Prefer) -> Self {
        if prefer == Prefer::Nearest {
            return Self { ranges, places: None };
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
        Self { ranges, places: Some(kept.collect()) }
    }

    /// How much to widen 95% intervals so that those of so many candidates hold all together.
    pub(super) fn widening(&self, candidates: usize) -> f64 {
        let risk = 0.05 / (candidates * self.ranges.len()) as f64;
        critical_value(risk, f64::INFINITY) / critical_value(0.05, f64::INFINITY)
    }

    pub(super) fn fits(&self, combination: usize, point: &Point, widening: f64) -> Fits {
        let interval = |range: &TargetRange| {
            let found = point.measurements[range.column].estimate;
            [found.low, found.high].map(|end| found.value + (end - found.value) * widening)
        };
        let likely = |range: &TargetRange, _: f64| point.measurements[range.column].estimate.value;
        let nearest = |range: &TargetRange, to: f64| {
            let [low, high] = interval(range);
            to.max(low).min(high)
        };
        let furthest = |range: &TargetRange, from: f64| {
            let [low, high] = interval(range);
            if from - low > high - from { low } else { high }
        };
        Fits {
            best: self.fit(combination, nearest),
            likely: self.fit(combination, likely),
            worst: self.fit(combination, furthest),
        }
    }

    /// Whether some figure may be on either side of its target's end, by more than the target's usual tolerance.
    pub(super) fn is_too_rough(&self, point: &Point) -> bool {
        self.ranges.iter().any(|range| {
            let found = point.measurements[range.column].estimate;
            let is_sure = if range.is_met_by(found.value) {
                range.is_met_by(found.low) && range.is_met_by(found.high)
            } else {
                found.high < range.low || found.low > range.high
            };
            !is_sure && found.margin() > range.step
        })
    }

    /// `figure` gives the value to take for a range, when it would best be at the given one.
    fn fit(&self, combination: usize, figure: impl Fn(&TargetRange, f64) -> f64) -> Fit {
        let safest = |range: &TargetRange| f64::midpoint(range.low, range.high);
        let misses = self.ranges.iter().map(|range| range.miss(figure(range, safest(range))) / range.step);
        if misses.clone().any(|miss| miss > 0.0) {
            return Fit::Missed(length(misses));
        }
        Fit::Met(self.places.as_ref().map_or_else(
            || {
                let max = self.ranges.iter().map(|range| range.definiteness).max();
                let deciding = self.ranges.iter().filter(|range| Some(range.definiteness) == max);
                length(deciding.map(|range| (figure(range, range.ideal) - range.ideal) / range.step))
            },
            |places| places[combination],
        ))
    }
}

fn length(sides: impl Iterator<Item = f64>) -> u64 {
    const PARTS: f64 = 1e8;
    (sides.map(|side| side * side).sum::<f64>().sqrt() * PARTS).round() as u64
}
