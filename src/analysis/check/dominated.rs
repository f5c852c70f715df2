//! Counts the weapons that are dominated, from what is known so far of each duel.

use super::{estimator::Estimated, subject::MetricIndex};
use crate::{
    analysis::{Dominance, shared::dominance::Lead},
    engine::Estimate,
};

/// The chance to win of every duel, by build, then weapon, then foe.
pub(super) struct WeaponDuels {
    pub(super) wins: Vec<MetricIndex>,
    builds: Vec<String>,
    weapons: Vec<String>,
    foes: usize,
}

pub(super) struct DominatedCount {
    /// From the pairs of a build and a weapon that are shown to be dominated, to all that may be.
    pub(super) estimated: Estimated,
    /// The duels of which more must be known to settle the rest.
    pub(super) open: Vec<MetricIndex>,
    /// Each that is shown, in words.
    pub(super) cases: Vec<String>,
}

impl WeaponDuels {
    pub(super) fn new(wins: Vec<MetricIndex>, builds: &[&str], weapons: &[&str], foes: usize) -> Self {
        let [builds, weapons] =
            [builds, weapons].map(|names| names.iter().map(|&name| name.to_owned()).collect());
        Self { wins, builds, weapons, foes }
    }

    /// Sampled chances that are surely within `slack` of each other count as equal.
    pub(super) fn count(&self, read: impl Fn(MetricIndex) -> Estimated, slack: f64) -> DominatedCount {
        let wins: Vec<_> = self.wins.iter().map(|&index| read(index)).collect();
        let row = |build: usize, weapon: usize| {
            let first = (build * self.weapons.len() + weapon) * self.foes;
            first..first + self.foes
        };
        let lead = |(own, other): (usize, usize)| Lead {
            estimate: wins[own].estimate.less(wins[other].estimate),
            slack: if wins[own].trials.or(wins[other].trials).is_some() { slack } else { 0.0 },
        };
        let (mut cases, mut open, mut undecided) = (Vec::new(), Vec::new(), 0);
        for (build, hero) in self.builds.iter().enumerate() {
            for (own, weapon) in self.weapons.iter().enumerate() {
                let against = |rival| Dominance::of(row(build, rival).zip(row(build, own)).map(lead));
                let rivals = |wanted| {
                    (0..self.weapons.len()).filter(move |&rival| rival != own && against(rival) == wanted)
                };
                if let Some(rival) = rivals(Dominance::Shown).next() {
                    cases.push(format!("{weapon} by {} for {hero}", self.weapons[rival]));
                } else if rivals(Dominance::Undecided).next().is_some() {
                    undecided += 1;
                    let duels =
                        rivals(Dominance::Undecided).chain([own]).flat_map(|weapon| row(build, weapon));
                    open.extend(duels.map(|duel| self.wins[duel]));
                }
            }
        }
        let (low, high) = (cases.len() as f64, (cases.len() + undecided) as f64);
        let estimated = Estimated {
            estimate: Estimate { value: low, low, high },
            trials: wins.iter().filter_map(|win| win.trials).max(),
            ..Estimated::exact(0.0)
        };
        DominatedCount { estimated, open, cases }
    }
}
