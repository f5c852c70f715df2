//! Picks a choice for each weapon, by branch and bound.
//!
//! Every aim is about two weapons at a time, so a pair that fails rules out all the lists that hold it.

use super::{
    WeaponTuning,
    candidates::{Candidates, POINT, Score},
};
use crate::analysis::{AnalysisError, Difference, Options};

/// The most pairs of duels that one search compares: a second or two's worth.
const MAX_WORK: u64 = 250_000_000;
/// A sampled lead must be this many times its margin of error, so that other trials are likely to confirm it.
const MARGINS: f64 = 2.0;

/// Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Cost {
    /// The aims that are missed, counted for each build and each pair of weapons.
    faults: usize,
    distance: u64,
    /// The narrowest lead, negated.
    narrowness: f64,
}

struct Search<'a> {
    candidates: &'a Candidates<'a>,
    aims: &'a WeaponTuning,
    options: &'a Options,
    /// The weapons in the order in which they get their choices, and the choices of each from the nearest.
    order: Vec<(usize, Vec<usize>)>,
    /// How many weapons, at the head of the order, the foes hold. No duel is known until they all have choices.
    held: usize,
    choices: Vec<usize>,
    best: (Cost, Vec<usize>),
    work: u64,
}

/// The choices with the fewest faults and then the least change, and whether all others were ruled out.
pub(super) fn search(
    candidates: &mut Candidates<'_>,
    aims: &WeaponTuning,
    options: &Options,
) -> Result<(Vec<usize>, bool), AnalysisError> {
    // Allowing no fault rules out so much that it is tried first.
    while candidates.horizon < u64::MAX {
        // Doubling keeps the rounds few where the distances are many.
        candidates.widen(candidates.horizon.max(2 * candidates.horizon.saturating_sub(POINT)), options)?;
        let (cost, choices, is_whole) = best_so_far(candidates, aims, options, 0)?;
        if cost.faults == 0 && cost.distance < candidates.horizon {
            return Ok((choices, is_whole));
        }
    }
    best_so_far(candidates, aims, options, usize::MAX).map(|(_, choices, is_whole)| (choices, is_whole))
}

/// The best of the choices that have been fought, and whether all others were ruled out.
fn best_so_far(
    candidates: &Candidates<'_>,
    aims: &WeaponTuning,
    options: &Options,
    max_faults: usize,
) -> Result<(Cost, Vec<usize>, bool), AnalysisError> {
    let nearest_first = |(weapon, distances): (usize, &Vec<u64>)| {
        let mut choices: Vec<_> =
            (0..distances.len()).filter(|&choice| distances[choice] < candidates.horizon).collect();
        choices.sort_by_key(|&choice| distances[choice]);
        (weapon, choices)
    };
    let mut order: Vec<_> = candidates.distances.iter().enumerate().map(nearest_first).collect();
    let choices: Vec<_> = order.iter().map(|(_, choices)| choices[0]).collect();
    order.sort_by_key(|(weapon, choices)| (!candidates.is_held[*weapon], choices.len()));
    let held = candidates.is_held.iter().filter(|&&is_held| is_held).count();
    let best = (Cost { faults: usize::MAX, ..Cost::default() }, choices.clone());
    let mut search = Search { candidates, aims, options, order, held, choices, best, work: 0 };
    search.choose(0, Cost { narrowness: f64::NEG_INFINITY, ..Cost::default() }, max_faults)?;
    Ok((search.best.0, search.best.1, search.work < MAX_WORK))
}

impl Search<'_> {
    /// Tries each choice of the weapon at this place in the order, those before it having theirs.
    fn choose(&mut self, place: usize, so_far: Cost, max_faults: usize) -> Result<(), AnalysisError> {
        let Some(&(weapon, _)) = self.order.get(place) else {
            self.best = (so_far, self.choices.clone());
            return Ok(());
        };
        self.options.progress.check()?;
        for rank in 0..self.order[place].1.len() {
            self.choices[weapon] = self.order[place].1[rank];
            let distance = so_far.distance + self.candidates.distances[weapon][self.choices[weapon]];
            let mut cost = Cost { distance, ..so_far };
            if self.work >= MAX_WORK || cost >= self.best.0 {
                break;
            }
            self.work += 1;
            let newly_known =
                if place + 1 == self.held { 0..place + 1 } else { place.max(self.held)..place + 1 };
            let mut pairs = newly_known.flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            let is_hopeful = pairs.all(|(earlier, later)| {
                self.compare(self.order[earlier].0, self.order[later].0, &mut cost);
                cost.faults <= max_faults && cost < self.best.0
            });
            if is_hopeful {
                self.choose(place + 1, cost, max_faults)?;
            }
        }
        Ok(())
    }

    /// Adds what two weapons cost beside each other.
    fn compare(&mut self, one: usize, other: usize, cost: &mut Cost) {
        let (candidates, min_lead) = (self.candidates, self.aims.min_lead.unwrap_or(0.0));
        self.work += (candidates.builds * candidates.foes) as u64;
        for build in 0..candidates.builds {
            let (mut leads, mut total_gap, mut are_equal) = ([f64::NEG_INFINITY; 2], 0.0, true);
            for foe in 0..candidates.foes {
                let [one, other]: [Score; 2] =
                    [one, other].map(|own| candidates.scores(own, foe, &self.choices)[build]);
                let (gap, noise) = (one.value - other.value, MARGINS * one.margin.max(other.margin));
                leads = [leads[0].max(gap - noise), leads[1].max(-gap - noise)];
                total_gap += gap;
                are_equal &= gap.abs() <= Difference::ROUNDING;
            }
            let is_short = |lead: &&f64| {
                **lead < min_lead - Difference::ROUNDING || !are_equal && **lead <= Difference::ROUNDING
            };
            let gap = (total_gap / candidates.foes as f64).abs();
            let is_uneven = self.aims.max_spread.is_some_and(|max| gap > max + Difference::ROUNDING);
            cost.faults += leads.iter().filter(is_short).count() + usize::from(is_uneven);
            cost.narrowness = cost.narrowness.max(-leads[0].min(leads[1]));
        }
    }
}
