//! The figure of every duel under every value that it depends on.
//!
//! A duel depends only on the weapon in the hero's hand, and on any that the foe holds. So six weapons with seven
//! values each take 42 rows of duels, and not 7⁶. The values nearest to the scenario's are fought first.

use super::{Armoury, armoury::Duel};
use crate::{
    analysis::{
        AnalysisError, Dimension, Grid, Options,
        shared::points::{MAX_POINTS, too_many_points},
    },
    scenario::Side,
};

/// The distance of a change by one point.
pub(super) const POINT: u64 = 100;

/// One duel's figure, signed so that more is better.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub(super) value: f64,
    /// Half the width of its 95% interval.
    pub(super) margin: f64,
}

/// A *choice* is a combination of one weapon's grid, and `choices` has one for each weapon.
pub(super) struct Candidates<'a> {
    armoury: &'a Armoury<'a>,
    grids: &'a [Grid],
    pub(super) builds: usize,
    pub(super) foes: usize,
    /// For each weapon and choice, how much further it is from the scenario's values than the weapon's nearest choice.
    pub(super) distances: Vec<Vec<u64>>,
    /// For each weapon, whether some foe holds it.
    pub(super) is_held: Vec<bool>,
    /// By weapon and then foe.
    blocks: Vec<Block>,
    /// Of each duel that has been fought.
    scores: Vec<Score>,
    /// The least distance of a choice that has not been fought yet.
    pub(super) horizon: u64,
}

/// The duels of one weapon against one foe: for each combination of the choices that matter, those of each build.
struct Block {
    start: usize,
    /// The weapons whose choices matter. The last changes fastest.
    weapons: Vec<usize>,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(armoury: &'a Armoury<'a>, grids: &'a [Grid]) -> Result<Self, AnalysisError> {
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
        Ok(Self {
            armoury,
            grids,
            builds,
            foes,
            distances: grids.iter().map(|grid| distances(armoury, grid)).collect::<Result<_, _>>()?,
            is_held: (0..grids.len()).map(|weapon| held.iter().flatten().any(|&own| own == weapon)).collect(),
            blocks,
            scores: vec![Score::default(); count],
            horizon: 0,
        })
    }

    /// Fights the duels of every choice up to this distance.
    pub(super) fn widen(&mut self, distance: u64, options: &Options) -> Result<(), AnalysisError> {
        let is_new = |&index: &usize| {
            let furthest = self.duel(index).1.map(|(weapon, choice)| self.distances[weapon][choice]).max();
            (self.horizon..=distance).contains(&furthest.unwrap_or(0))
        };
        let new: Vec<_> = (0..self.scores.len()).filter(is_new).collect();
        let scenario = |at: usize| {
            let (duel, choices) = self.duel(new[at]);
            let changes = choices.flat_map(|(weapon, choice)| self.grids[weapon].changes(choice));
            self.armoury.scenario_of(duel, changes.collect())
        };
        for (point, index) in self.armoury.measure(new.len(), scenario, options)?.into_iter().zip(new) {
            let found = point.measurements[0].estimate;
            self.scores[index] = Score { value: self.armoury.sign() * found.value, margin: found.margin() };
        }
        let further = self.distances.iter().flatten().filter(|&&own| own > distance);
        self.horizon = further.copied().min().unwrap_or(u64::MAX);
        Ok(())
    }

    /// The duel of a score, and the choice of each weapon that matters to it.
    fn duel(&self, index: usize) -> (Duel, impl Iterator<Item = (usize, usize)>) {
        let place = self.blocks.partition_point(|block| block.start <= index) - 1;
        let within = index - self.blocks[place].start;
        let choices = self.blocks[place].weapons.iter().rev().scan(within / self.builds, |rest, &weapon| {
            let count = self.grids[weapon].count();
            Some((weapon, std::mem::replace(rest, *rest / count) % count))
        });
        (Duel { build: within % self.builds, weapon: place / self.foes, foe: place % self.foes }, choices)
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
        [Some(size), Some(now)] => ((POINT as f64 * (size - now).abs()).round() as u64).max(1),
        _ => POINT,
    };
    let of_choice = |choice| grid.changes(choice).into_iter().zip(&now).map(apart).sum::<u64>();
    let nearest = (0..grid.count()).map(of_choice).min().unwrap_or(0);
    Ok((0..grid.count()).map(|choice| of_choice(choice) - nearest).collect())
}

impl Armoury<'_> {
    fn held_by(&self, foe: usize) -> Result<Vec<usize>, AnalysisError> {
        let duel = self.lists.duel(0, foe, Vec::new())?;
        let held: Vec<_> =
            duel.combatants(Side::Foes).into_iter().flat_map(|foe| duel.traits_of(Side::Foes, foe)).collect();
        Ok((0..self.weapons.len()).filter(|&weapon| held.contains(&self.weapons[weapon])).collect())
    }
}
