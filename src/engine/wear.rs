//! Something that wears down through stages as it is used, such as a usage die.

use super::{
    EngineError,
    results::{
        metric::{Metric, Scope},
        tally::Tally,
    },
    sampling::{
        alias::{AliasTables, Row},
        stream::Stream,
    },
    story::Scene,
};
use crate::dice::{Chance, Roller, enumerate};
use std::ops::Range;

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
    risks: Vec<Vec<f64>>,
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
        let metric = |name, scope, stage| Metric::number(name, scope, stage, f64::INFINITY);
        let ends = self
            .stages
            .iter()
            .enumerate()
            .map(|(stage, name)| metric(format!("uses_through.{name}"), Scope::Grade, stage));
        std::iter::once(metric("uses".to_owned(), Scope::Headline, self.stages.len() - 1))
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
            if held[..self.stages.len()].iter().sum::<f64>() < 1e-22 {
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

/// Draws how long each stage lasts, rather than each use.
pub(crate) struct SpellTables {
    /// Gives the uses that pass, plus [`Self::HOLDS`] if the stage outlasts them.
    tables: AliasTables<u16>,
    /// By stage and place in the pattern.
    rows: Vec<Vec<Row>>,
}

impl SpellTables {
    const HOLDS: u16 = 1 << 15;
    const LONGEST: usize = 512;
    pub(super) const FLOCK: usize = 1 << 11;

    pub(super) fn new(wear: &Wear) -> Self {
        let mut tables = AliasTables::default();
        let mut row = |risks: &[f64], place: usize| {
            let (mut spells, mut holds) = (Vec::new(), 1.0);
            // A second draw is slow but rare, and a short table stays in the cache.
            while holds > 1e-4 && spells.len() < Self::LONGEST {
                let worn = holds * risks[(place + spells.len()) % risks.len()];
                spells.push((spells.len() as u16 + 1, worn));
                holds -= worn;
            }
            spells.push((spells.len() as u16 | Self::HOLDS, holds));
            tables.push(spells.into_iter().filter(|&(_, chance)| chance > 0.0))
        };
        let rows = wear
            .risks
            .iter()
            .map(|risks| (0..risks.len()).map(|place| row(risks, place)).collect())
            .collect();
        Self { tables, rows }
    }

    pub(super) fn play(&self, seed: u64, trials: Range<u64>, tally: &mut Tally) {
        let mut counts = vec![Vec::new(); self.rows.len()];
        for first in trials.clone().step_by(Self::FLOCK) {
            let mut clocks = vec![0; (trials.end - first).min(Self::FLOCK as u64) as usize];
            let mut stream = Stream::new(seed, 0, first);
            for (rows, counts) in self.rows.iter().zip(&mut counts) {
                match rows[..] {
                    [row] => self.play_stage(&mut clocks, |_| row, &mut stream, counts),
                    _ => self.play_stage(
                        &mut clocks,
                        |clock| rows[(clock % rows.len() as u32) as usize],
                        &mut stream,
                        counts,
                    ),
                }
            }
        }
        for (series, counts) in tally.series.iter_mut().zip(counts) {
            (0..)
                .zip(counts)
                .filter(|&(_, count)| count > 0)
                .for_each(|(uses, count)| series.add(uses, count.into()));
        }
    }

    #[inline(never)]
    fn play_stage(
        &self,
        clocks: &mut [u32],
        row: impl Fn(u32) -> Row,
        stream: &mut Stream,
        counts: &mut Vec<u32>,
    ) {
        let mut local = stream.clone();
        let advance = |clock: &mut u32, noise: u32, stream: &mut Stream| {
            let mut spell = self.tables.draw(row(*clock), noise);
            while spell >= Self::HOLDS {
                *clock += u32::from(spell - Self::HOLDS);
                spell = self.tables.draw(row(*clock), stream.pair()[0]);
            }
            *clock += u32::from(spell);
        };
        let (pairs, odd) = clocks.as_chunks_mut();
        for [first, second] in pairs {
            let noise = local.pair();
            advance(first, noise[0], &mut local);
            advance(second, noise[1], &mut local);
        }
        if let [last] = odd {
            advance(last, local.pair()[0], &mut local);
        }
        *stream = local;
        let latest = clocks.iter().fold(0, |latest, &clock| clock.max(latest));
        counts.resize(counts.len().max(latest as usize + 1), 0);
        clocks.iter().for_each(|&clock| counts[clock as usize] += 1);
    }
}
