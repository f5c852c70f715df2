//! Draws how long each rank of a usage die lasts, rather than each use.

use super::{
    group::{GROUP, Group, UNROLLED},
    walkers::MAX_WALKERS,
};
use crate::engine::{
    Tally,
    depletion::Depletion,
    outcomes::index::Row,
    sampling::{
        alias::AliasTables,
        random::{BlockKey, Noise, Stream},
    },
};
use fearless_simd::{Level, dispatch};
use std::ops::Range;

pub(crate) struct RankTables {
    /// Gives the uses that pass, plus [`Self::HOLDS`] if the rank outlasts them.
    tables: AliasTables,
    /// By rank and place in the pattern.
    rows: Vec<Vec<Row>>,
}

impl RankTables {
    const HOLDS: u16 = 1 << 15;
    const LONGEST: usize = 512;

    pub(crate) fn new(depletion: &Depletion) -> Self {
        let mut tables = AliasTables::default();
        let mut row = |risks: &[f64], place: usize| {
            let (mut durations, mut holds) = (Vec::new(), 1.0);
            // A second draw is slow but rare, and a short table stays in the cache.
            while holds > 1e-4 && durations.len() < Self::LONGEST {
                let stepped = holds * risks[(place + durations.len()) % risks.len()];
                durations.push((durations.len() as u16 + 1, stepped));
                holds -= stepped;
            }
            durations.push((durations.len() as u16 | Self::HOLDS, holds));
            tables.push(durations.into_iter().filter(|&(_, chance)| chance > 0.0))
        };
        let rows = depletion
            .risks
            .iter()
            .map(|risks| (0..risks.len()).map(|place| row(risks, place)).collect())
            .collect();
        Self { tables, rows }
    }

    pub(crate) fn play(&self, seed: u64, trials: Range<u64>, tally: &mut Tally) {
        let (mut counts, group) = (vec![Vec::new(); self.rows.len()], &mut *Group::new());
        for first in trials.clone().step_by(MAX_WALKERS) {
            let len = (trials.end - first).min(MAX_WALKERS as u64) as usize;
            let mut totals = vec![0; len.next_multiple_of(UNROLLED)];
            for (rank, (rows, counts)) in self.rows.iter().zip(&mut counts).enumerate() {
                let key = BlockKey::new(seed, rank, first);
                let rngs = (key.at(0).noise(), key.at(1));
                let latest = dispatch!(Level::new(), _simd => match rows[..] {
                    [row] => self.play_rank(group, &mut totals, |_| row, rngs),
                    _ => self.play_rank(group, &mut totals, |total| rows[(total % rows.len() as u32) as usize], rngs),
                });
                counts.resize(counts.len().max(latest as usize + 1), 0_u32);
                totals[..len].iter().for_each(|&total| counts[total as usize] += 1);
            }
        }
        for (series, counts) in tally.series.iter_mut().zip(counts) {
            (0..)
                .zip(counts)
                .filter(|&(_, count)| count > 0)
                .for_each(|(uses, count)| series.add(uses, count.into()));
        }
    }

    /// Moves each total on to the use that ends the rank, and returns the latest.
    #[inline(always)]
    fn play_rank(
        &self,
        group: &mut Group,
        totals: &mut [u32],
        row: impl Fn(u32) -> Row,
        (noise, mut further): (Noise, Stream),
    ) -> u32 {
        let mut durations = [0; GROUP];
        for (number, totals) in totals.chunks_mut(GROUP).enumerate() {
            let durations = &mut durations[..totals.len()];
            group.find_rows(totals, &row);
            group.draw(&self.tables, noise, number, durations);
            if durations.iter().fold(0, |any, duration| any | duration) >= Self::HOLDS {
                for (total, duration) in totals.iter_mut().zip(&mut *durations) {
                    while *duration >= Self::HOLDS {
                        *total += u32::from(*duration - Self::HOLDS);
                        *duration = self.tables.draw(row(*total), further.bits());
                    }
                }
            }
            totals.iter_mut().zip(durations).for_each(|(total, duration)| *total += u32::from(*duration));
        }
        totals.iter().fold(0, |latest, &total| total.max(latest))
    }
}
