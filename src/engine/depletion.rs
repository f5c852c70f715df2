//! Something that steps down through ranks as it is used, such as a usage die.

use super::{
    EngineError, MetricKind,
    error::MAX_MEAN_USES,
    replay::story::Scene,
    results::{
        metric::{Metric, Scope},
        tally::Tally,
    },
};
use crate::dice::{Chance, Roller, enumerate};

pub(crate) trait DepletionRules: Send + Sync + 'static {
    /// The name of each rank, from the first.
    fn ranks(&self) -> Vec<String>;

    /// The number of uses after which their pattern repeats.
    fn pattern_len(&self) -> usize;

    /// Plays the use at this place in the pattern, and says whether it ends the rank.
    fn steps_down(&self, rank: usize, place: usize, chance: &mut impl Chance) -> bool;
}

type RollUse = dyn Fn(usize, usize, &mut Roller<'_>) -> bool + Send + Sync;

/// A tally of this game has a series for each rank: the use that ended it.
pub(crate) struct Depletion {
    pub(super) ranks: Vec<String>,
    /// The chance that a use ends the rank, by rank and place in the pattern.
    pub(super) risks: Vec<Vec<f64>>,
    roll: Box<RollUse>,
}

impl Depletion {
    pub(crate) fn new(rules: impl DepletionRules) -> Result<Self, EngineError> {
        let ranks = rules.ranks();
        let risk = |rank, place| {
            let outcomes = enumerate(false, usize::MAX, |chance| rules.steps_down(rank, place, chance))
                .unwrap_or_default();
            outcomes
                .iter()
                .find(|((steps_down, _), _)| *steps_down)
                .map_or(0.0, |&(_, chance)| chance.min(1.0))
        };
        let risks: Vec<Vec<_>> = (0..ranks.len())
            .map(|rank| (0..rules.pattern_len()).map(|place| risk(rank, place)).collect())
            .collect();
        let rough_life: f64 = risks.iter().map(|risks| risks.len() as f64 / risks.iter().sum::<f64>()).sum();
        if rough_life > MAX_MEAN_USES {
            return Err(EngineError::Everlasting(rough_life));
        }
        Ok(Self {
            ranks,
            risks,
            roll: Box::new(move |rank, place, roller| rules.steps_down(rank, place, roller)),
        })
    }

    pub(super) fn tally(&self, trials: Option<u64>) -> Tally {
        Tally::new(self.ranks.len(), trials)
    }

    pub(super) fn metrics(&self) -> Vec<Metric> {
        let ends = self.ranks.iter().enumerate().map(|(rank, name)| Metric {
            scope: Scope::Grade,
            ..Metric::number(MetricKind::UsesThrough(name.as_str().into()), rank, f64::INFINITY)
        });
        std::iter::once(Metric::number(MetricKind::Uses, self.ranks.len() - 1, f64::INFINITY))
            .chain(ends)
            .collect()
    }

    pub(super) fn solve(&self) -> Tally {
        let (mut tally, mut held) = (self.tally(None), vec![0.0; self.ranks.len() + 1]);
        held[0] = 1.0;
        for uses in 1.. {
            for (rank, risks) in self.risks.iter().enumerate().rev() {
                let stepped = held[rank] * risks[(uses - 1) % risks.len()];
                tally.series[rank].add(uses as u32, stepped);
                // The cut keeps spent ranks out of slow subnormal arithmetic.
                held[rank] = Some(held[rank] - stepped).filter(|&left| left > 1e-30).unwrap_or(0.0);
                held[rank + 1] += stepped;
            }
            if held[..self.ranks.len()].iter().sum::<f64>() < 1e-29 {
                break;
            }
        }
        tally
    }

    /// Plays one trial, and tells it if there is a `scene`.
    pub(super) fn play_die_by_die(
        &self,
        face: &mut dyn FnMut(u32) -> u32,
        mut scene: Option<&mut Scene>,
        tally: &mut Tally,
    ) {
        let mut uses = 0;
        for (rank, risks) in self.risks.iter().enumerate() {
            loop {
                let name = scene.as_ref().map(|_| format!("Use {}", uses + 1)).unwrap_or_default();
                let mut roller = Roller::new(face);
                if let Some(scene) = &mut scene {
                    roller.narrate(&name, "", &mut scene.lines);
                }
                uses += 1;
                if (self.roll)(rank, (uses - 1) % risks.len(), &mut roller) {
                    break;
                }
            }
            tally.series[rank].add(uses as u32, 1.0);
        }
    }
}
