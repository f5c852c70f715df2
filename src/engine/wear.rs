//! Something that wears down through stages as it is used, such as a usage die.

use super::{
    EngineError, MetricKind,
    results::{
        metric::{Metric, Scope},
        tally::Tally,
    },
    story::Scene,
};
use crate::dice::{Chance, Roller, enumerate};

/// The longest mean life that is accepted.
pub const MOST_MEAN_USES: f64 = 10_000.0;

pub(crate) trait WearRules: Send + Sync + 'static {
    /// The name of each stage, from the first.
    fn stages(&self) -> Vec<String>;

    /// The number of uses after which their pattern repeats.
    fn pattern_len(&self) -> usize;

    /// Plays the use at this place in the pattern, and says whether it ends the stage.
    fn wears(&self, stage: usize, place: usize, chance: &mut impl Chance) -> bool;
}

type RollUse = dyn Fn(usize, usize, &mut Roller<'_>) -> bool + Send + Sync;

/// A tally of this game has a series for each stage: the use that ended it.
pub(crate) struct Wear {
    pub(super) stages: Vec<String>,
    /// The chance that a use ends the stage, by stage and place in the pattern.
    pub(super) risks: Vec<Vec<f64>>,
    roll: Box<RollUse>,
}

impl Wear {
    pub(crate) fn new(rules: impl WearRules) -> Result<Self, EngineError> {
        let stages = rules.stages();
        let risk = |stage, place| {
            let outcomes = enumerate(false, |chance| rules.wears(stage, place, chance));
            outcomes.iter().find(|((wears, _), _)| *wears).map_or(0.0, |&(_, chance)| chance.min(1.0))
        };
        let risks: Vec<Vec<_>> = (0..stages.len())
            .map(|stage| (0..rules.pattern_len()).map(|place| risk(stage, place)).collect())
            .collect();
        let rough_life: f64 = risks.iter().map(|risks| risks.len() as f64 / risks.iter().sum::<f64>()).sum();
        if rough_life > MOST_MEAN_USES {
            return Err(EngineError::Everlasting(rough_life));
        }
        Ok(Self {
            stages,
            risks,
            roll: Box::new(move |stage, place, roller| rules.wears(stage, place, roller)),
        })
    }

    pub(super) fn tally(&self, trials: Option<u64>) -> Tally {
        Tally::new(self.stages.len(), trials)
    }

    pub(super) fn metrics(&self) -> Vec<Metric> {
        let ends = self.stages.iter().enumerate().map(|(stage, name)| Metric {
            scope: Scope::Grade,
            ..Metric::number(MetricKind::UsesThrough(name.as_str().into()), stage, f64::INFINITY)
        });
        std::iter::once(Metric::number(MetricKind::Uses, self.stages.len() - 1, f64::INFINITY))
            .chain(ends)
            .collect()
    }

    pub(super) fn solve(&self) -> Tally {
        let (mut tally, mut held) = (self.tally(None), vec![0.0; self.stages.len() + 1]);
        held[0] = 1.0;
        for uses in 1.. {
            for (stage, risks) in self.risks.iter().enumerate().rev() {
                let worn = held[stage] * risks[(uses - 1) % risks.len()];
                tally.series[stage].add(uses as u32, worn);
                // The cut keeps spent stages out of slow subnormal arithmetic.
                held[stage] = Some(held[stage] - worn).filter(|&left| left > 1e-30).unwrap_or(0.0);
                held[stage + 1] += worn;
            }
            if held[..self.stages.len()].iter().sum::<f64>() < 1e-29 {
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
        for (stage, risks) in self.risks.iter().enumerate() {
            loop {
                let name = scene.as_ref().map(|_| format!("Use {}", uses + 1)).unwrap_or_default();
                let mut roller = Roller::new(face);
                if let Some(scene) = &mut scene {
                    roller.narrate(&name, "", &mut scene.lines);
                }
                uses += 1;
                if (self.roll)(stage, (uses - 1) % risks.len(), &mut roller) {
                    break;
                }
            }
            tally.series[stage].add(uses as u32, 1.0);
        }
    }
}
