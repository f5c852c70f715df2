//! Pools of dice whose faces each have a worth of their own.

use super::{
    Distribution,
    die::{Die, EXPLOSION_TAIL, Explosion, ExplosionKind, Modifiers},
    faces::{Face, Faces},
};
use std::sync::OnceLock;

/// Like dice whose worths are added up, to no less than 0.
///
/// A pool that explodes stops at the total that it would pass with a chance of at most 1e-12, rolled or solved.
/// That leaves a few dozen totals of the hundreds that its dice could reach.
pub(crate) struct ScoredPool {
    die: Die,
    /// By the number of dice, each worked out when it is first needed.
    distributions: Box<[OnceLock<Distribution>]>,
}

impl ScoredPool {
    /// For up to `max_dice` dice with these faces, numbered from 1. None if they explode too often.
    pub(crate) fn new(faces: Vec<Face>, max_dice: u32) -> Option<Self> {
        let explodes = faces.iter().any(|face| face.explodes);
        let explosion = explodes.then_some(Explosion { kind: ExplosionKind::Repeating, on: None });
        let numbers = Faces::listed(1..=faces.len() as i32);
        let die = Die::new(numbers, Modifiers { explosion, listed: faces, ..Modifiers::default() }).ok()?;
        Some(Self { die, distributions: (0..=max_dice).map(|_| OnceLock::new()).collect() })
    }

    pub(crate) fn distribution(&self, dice: u32) -> &Distribution {
        self.distributions[dice as usize].get_or_init(|| {
            let sum = (0..dice).fold(Distribution::constant(0), |sum, _| sum.plus(&self.die.distribution));
            let highest = self.highest(&sum).max(0);
            let clamped = sum.iter().map(|(total, chance)| (total.clamp(0, highest), chance));
            Distribution::gathered(0..=highest, clamped)
        })
    }

    fn highest(&self, sum: &Distribution) -> i32 {
        let is_reached = |&total: &i32| self.die.max_rolls == 1 || sum.at_least(total) > EXPLOSION_TAIL;
        (sum.min()..=sum.max()).rfind(is_reached).unwrap_or(0)
    }

    pub(super) fn roll(&self, dice: u32, face: &mut impl FnMut(u32) -> u32) -> i32 {
        (0..dice).map(|_| self.die.roll(face)).sum::<i32>().clamp(0, self.distribution(dice).max())
    }
}
