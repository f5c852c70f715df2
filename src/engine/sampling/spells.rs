//! Draws how long each stage of a wearing thing lasts, rather than each use.

use super::{
    alias::{AliasTables, Row},
    flock::{FILE, FLOCK, draw_file},
    stream::{Noise, Stream},
};
use crate::engine::{Tally, wear::Wear};
use fearless_simd::{Level, dispatch};
use std::ops::Range;

pub(crate) struct SpellTables {
    /// Gives the uses that pass, plus [`Self::HOLDS`] if the stage outlasts them.
    tables: AliasTables<u16>,
    /// By stage and place in the pattern.
    rows: Vec<Vec<Row>>,
}

impl SpellTables {
    const HOLDS: u16 = 1 << 15;
    const LONGEST: usize = 512;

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
        for first in trials.clone().step_by(FLOCK) {
            let mut clocks = vec![0; (trials.end - first).min(FLOCK as u64) as usize];
            for (stage, (rows, counts)) in self.rows.iter().zip(&mut counts).enumerate() {
                let luck = (Noise::new(seed, stage, first), Stream::new(seed, stage, first));
                let latest = dispatch!(Level::new(), _simd => match rows[..] {
                    [row] => self.play_stage(&mut clocks, |_| row, luck),
                    _ => self.play_stage(&mut clocks, |clock| rows[(clock % rows.len() as u32) as usize], luck),
                });
                counts.resize(counts.len().max(latest as usize + 1), 0_u32);
                clocks.iter().for_each(|&clock| counts[clock as usize] += 1);
            }
        }
        for (series, counts) in tally.series.iter_mut().zip(counts) {
            (0..)
                .zip(counts)
                .filter(|&(_, count)| count > 0)
                .for_each(|(uses, count)| series.add(uses, count.into()));
        }
    }

    /// Moves each clock on to the use that ends the stage, and returns the latest.
    #[inline(always)]
    fn play_stage(
        &self,
        clocks: &mut [u32],
        row: impl Fn(u32) -> Row,
        (noise, mut further): (Noise, Stream),
    ) -> u32 {
        let mut spells = [0; FILE];
        for (file, clocks) in clocks.chunks_mut(FILE).enumerate() {
            let spells = &mut spells[..clocks.len()];
            draw_file(&self.tables, clocks.iter().map(|&clock| row(clock)), (noise, 0, file), spells);
            if spells.iter().fold(0, |any, spell| any | spell) >= Self::HOLDS {
                for (clock, spell) in clocks.iter_mut().zip(&mut *spells) {
                    while *spell >= Self::HOLDS {
                        *clock += u32::from(*spell - Self::HOLDS);
                        *spell = self.tables.draw(row(*clock), further.noise());
                    }
                }
            }
            clocks.iter_mut().zip(spells).for_each(|(clock, spell)| *clock += u32::from(*spell));
        }
        clocks.iter().fold(0, |latest, &clock| clock.max(latest))
    }
}
