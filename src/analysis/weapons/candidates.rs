//! The figure of every duel under every value that it depends on.
//!
//! A duel depends only on the weapon in the hero's hand, and on any that the foe holds. So six weapons with seven
//! values each take 42 rows of duels, and not 7⁶.

use super::{Armoury, armoury::Duel};
use crate::{
    analysis::{
        AnalysisError, Dimension, Grid, Options,
        shared::points::{MAX_POINTS, too_many_points},
    },
    scenario::Side,
};

/// One duel's figure, signed so that more is better.
#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    pub(super) value: f64,
    /// Half the width of its 95% interval.
    pub(super) margin: f64,
}

/// A *choice* is a combination of one weapon's grid, and `choices` has one for each weapon.
pub(super) struct Candidates {
    pub(super) builds: usize,
    pub(super) foes: usize,
    /// For each weapon and choice, how far it is from the scenario's values, in hundredths of a point.
    pub(super) distances: Vec<Vec<u64>>,
    /// For each weapon, whether some foe holds it.
    pub(super) is_held: Vec<bool>,
    /// By weapon and then foe.
    blocks: Vec<Block>,
    scores: Vec<Score>,
}

/// The duels of one weapon against one foe: for each combination of the choices that matter, those of each build.
struct Block {
    start: usize,
    /// The weapons whose choices matter. The last changes fastest.
    weapons: Vec<usize>,
}

impl Candidates {
    pub(super) fn measure(
        armoury: &Armoury<'_>,
        grids: &[Grid],
        options: &Options,
    ) -> Result<Self, AnalysisError> {
        let (builds, foes) = (armoury.lists.heroes.len(), armoury.lists.foes.len());
        let held = (0..foes).map(|foe| armoury.held_by(foe)).collect::<Result<Vec<_>, _>>()?;
        let (mut blocks, mut count) = (Vec::new(), 0_usize);
        for weapon in 0..grids.len() {
            for held in &held {
                let weapons: Vec<_> =
                    held.iter().copied().filter(|&other| other != weapon).chain([weapon]).collect();
                let size = weapons.iter().fold(builds, |size, &own| size.saturating_mul(grids[own].count()));
                blocks.push(Block { start: count, weapons });
                count = count.saturating_add(size);
            }
        }
        if count > MAX_POINTS {
            return Err(too_many_points(count));
        }
        let duel = |index: usize| {
            let place = blocks.partition_point(|block| block.start <= index) - 1;
            let (within, mut changes) = (index - blocks[place].start, Vec::new());
            let mut rest = within / builds;
            for &own in blocks[place].weapons.iter().rev() {
                changes.extend(grids[own].changes(rest % grids[own].count()));
                rest /= grids[own].count();
            }
            armoury.scenario_of(
                Duel { build: within % builds, weapon: place / foes, foe: place % foes },
                changes,
            )
        };
        let scores = armoury.measure(count, duel, options)?.into_iter().map(|point| {
            let found = point.measurements[0].estimate;
            Score { value: armoury.sign() * found.value, margin: found.margin() }
        });
        Ok(Self {
            builds,
            foes,
            distances: grids.iter().map(|grid| distances(armoury, grid)).collect::<Result<_, _>>()?,
            is_held: (0..grids.len()).map(|weapon| held.iter().flatten().any(|&own| own == weapon)).collect(),
            scores: scores.collect(),
            blocks,
        })
    }

    /// Each build's duel with this weapon against this foe.
    pub(super) fn scores(&self, weapon: usize, foe: usize, choices: &[usize]) -> &[Score] {
        let Block { start, weapons } = &self.blocks[weapon * self.foes + foe];
        let combination =
            weapons.iter().fold(0, |number, &own| number * self.distances[own].len() + choices[own]);
        &self.scores[start + combination * self.builds..][..self.builds]
    }
}

/// Numbers and dice count by their size, and any other change as one point.
fn distances(armoury: &Armoury<'_>, grid: &Grid) -> Result<Vec<u64>, AnalysisError> {
    let now = grid.dimensions.iter().map(|own| armoury.value_at(&own.path)).collect::<Result<Vec<_>, _>>()?;
    let apart = |((_, value), now): ((&str, &str), &String)| match [value, now].map(Dimension::size_of) {
        _ if value == now => 0,
        [Some(size), Some(now)] => ((100.0 * (size - now).abs()).round() as u64).max(1),
        _ => 100,
    };
    Ok((0..grid.count()).map(|choice| grid.changes(choice).into_iter().zip(&now).map(apart).sum()).collect())
}

impl Armoury<'_> {
    fn held_by(&self, foe: usize) -> Result<Vec<usize>, AnalysisError> {
        let duel = self.lists.duel(0, foe, Vec::new())?;
        let held: Vec<_> =
            duel.combatants(Side::Foes).into_iter().flat_map(|foe| duel.traits_of(Side::Foes, foe)).collect();
        Ok((0..self.weapons.len()).filter(|&weapon| held.contains(&self.weapons[weapon])).collect())
    }
}
