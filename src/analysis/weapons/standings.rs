//! How the weapons compare in the hands of one build.

use crate::{
    analysis::{
        Difference, Dominance, Measurement, Point,
        matrix::spread,
        shared::standings::{lead, pairs},
    },
    engine::Estimate,
};
use std::cmp::Reverse;

/// The weapons of one build. The findings of all the builds hold together 95% of the time.
#[derive(Clone, Debug)]
pub struct BuildStandings {
    /// In the order of the scenario's list.
    pub weapons: Vec<WeaponStanding>,
    /// The gap between the highest and the lowest of their averages.
    pub spread: Measurement,
}

/// How one weapon fares against the others.
#[derive(Clone, Debug)]
pub struct WeaponStanding {
    /// Its mean over the foes.
    pub average: Measurement,
    /// Whether another weapon dominates it.
    pub dominance: Dominance,
    /// The weapon that dominates it by most, or else that comes nearest to doing so.
    pub rival: usize,
    /// The foe against whom it does best beside that rival.
    pub foe: usize,
    /// Its narrowest lead: for each other weapon, the most that it is ahead against any foe, and then the least of
    /// those. It is above 0 for a weapon that is sometimes the better of any pair.
    pub lead: Estimate,
}

impl WeaponStanding {
    /// Whether it was shown to be dominated.
    pub fn is_dominated(&self) -> bool {
        self.dominance == Dominance::Shown
    }
}

impl BuildStandings {
    /// `duels` go by weapon and then by foe, and there are at least two weapons.
    pub(super) fn new(duels: &[Point], foes: usize, builds: usize, sign: f64) -> Self {
        let rows: Vec<Vec<_>> =
            duels.chunks(foes).map(|row| row.iter().map(|duel| &duel.measurements[0]).collect()).collect();
        let comparisons = builds * pairs(rows.len()) * foes;
        let leads = |own: usize, other: usize| {
            rows[own].iter().zip(&rows[other]).map(move |(own, other)| lead(own, other, sign, comparisons))
        };
        let standing = |weapon: usize| {
            let against = |rival: usize| {
                let ahead: Vec<_> = leads(weapon, rival).map(|lead| lead.estimate).collect();
                let foe = (0..foes).rev().max_by(|&a, &b| ahead[a].value.total_cmp(&ahead[b].value));
                (Dominance::of(leads(rival, weapon)), rival, foe.unwrap_or(0), extreme(ahead, f64::max))
            };
            let mut rivals: Vec<_> = (0..rows.len()).filter(|&rival| rival != weapon).map(against).collect();
            // In whole steps, so that rounding error doesn't part equals. Of those, the stronger comes first.
            let steps = |value: f64| (value / Difference::ROUNDING).round() as i64;
            let total = |rival| steps(leads(weapon, rival).map(|lead| lead.estimate.value).sum());
            rivals.sort_by_cached_key(|&(dominance, rival, _, best)| {
                (Reverse(dominance), steps(best.value), total(rival))
            });
            let (dominance, rival, foe, _) = rivals[0];
            let lead = extreme(rivals.iter().map(|rival| rival.3), f64::min);
            WeaponStanding { average: Measurement::mean(&rows[weapon]), dominance, rival, foe, lead }
        };
        let weapons: Vec<_> = (0..rows.len()).map(standing).collect();
        Self { spread: spread(&weapons.iter().map(|own| &own.average).collect::<Vec<_>>()), weapons }
    }
}

/// The highest or the lowest of some figures, with an interval that holds if all of theirs do.
fn extreme(figures: impl IntoIterator<Item = Estimate>, pick: fn(f64, f64) -> f64) -> Estimate {
    let both = |a: Estimate, b: Estimate| Estimate {
        value: pick(a.value, b.value),
        low: pick(a.low, b.low),
        high: pick(a.high, b.high),
    };
    figures.into_iter().reduce(both).unwrap_or(Estimate::exact(0.0))
}
