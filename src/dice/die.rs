//! One die, with all that happens to it before it meets the others.

use super::Distribution;
use super::error::{Cause, check_total};
use super::faces::{Face, FaceRange, Faces, pick};
use super::limits;

/// An exploding die stops at the first roll where its chance of going on is no more than this.
pub(super) const EXPLOSION_TAIL: f64 = 1e-12;

/// What was written after a die's faces.
#[derive(Clone, Default)]
pub(super) struct Modifiers {
    /// A face that meets any of these is rerolled.
    pub reroll: Vec<FaceRange>,
    /// The second roll stands, whatever it shows.
    pub reroll_once: bool,
    pub explosion: Option<Explosion>,
    /// With this, a roll scores 1 or 0 rather than its face.
    pub success: Option<FaceRange>,
    /// These faces take a success away.
    pub failure: Option<FaceRange>,
    /// A lower face counts as this.
    pub min: Option<i32>,
    /// A higher face counts as this.
    pub max: Option<i32>,
    /// What each face from 1 does, where no notation can say it. It takes the place of the conditions.
    pub listed: Vec<Face>,
}

#[derive(Clone, Copy)]
pub(super) struct Explosion {
    pub kind: ExplosionKind,
    /// `None` is the highest face, whatever the size of the die.
    pub on: Option<FaceRange>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExplosionKind {
    Repeating,
    Once,
    /// Each extra roll counts one less.
    Penetrating,
}

impl Modifiers {
    pub fn rerolls(&self, face: i32) -> bool {
        self.reroll.iter().any(|condition| condition.holds(face))
    }

    fn listed(&self, face: i32) -> Option<&Face> {
        self.listed.get(usize::try_from(face - 1).ok()?)
    }

    fn score(&self, face: i32) -> i32 {
        if let Some(listed) = self.listed(face) {
            return listed.worth;
        }
        let meets = |condition: Option<FaceRange>| i32::from(condition.is_some_and(|own| own.holds(face)));
        match self.success {
            Some(_) => meets(self.success) - meets(self.failure),
            None => face.max(self.min.unwrap_or(i32::MIN)).min(self.max.unwrap_or(i32::MAX)),
        }
    }
}

#[derive(Clone)]
pub(super) struct Die {
    pub faces: Faces,
    pub modifiers: Modifiers,
    /// The faces that are not rerolled.
    standing: Vec<i32>,
    /// The most rolls that the die makes, the first included.
    pub max_rolls: u32,
    /// The chance that it is stopped there while it should still explode.
    pub chance_cut_off: f64,
    pub distribution: Distribution,
}

impl Die {
    /// Some face must escape the rerolls.
    pub fn new(faces: Faces, modifiers: Modifiers) -> Result<Self, Cause> {
        let standing: Vec<_> =
            faces.values.iter().copied().filter(|&face| !modifiers.rerolls(face)).collect();
        let distribution = Distribution::constant(0);
        let mut die = Self { faces, modifiers, standing, max_rolls: 1, chance_cut_off: 0.0, distribution };
        let (exploding, stopping): (Vec<_>, Vec<_>) =
            die.chances().partition(|&(face, _)| die.explodes(face));
        match die.modifiers.explosion.map(|explosion| explosion.kind) {
            None => {}
            Some(_) if exploding.is_empty() => return Err(Cause::NeverExplodes),
            Some(ExplosionKind::Once) => die.max_rolls = 2,
            Some(_) if stopping.is_empty() => return Err(Cause::AlwaysExplodes),
            Some(_) => {
                let again: f64 = exploding.iter().map(|(_, chance)| chance).sum();
                die.chance_cut_off = again;
                while die.chance_cut_off > EXPLOSION_TAIL && die.max_rolls <= limits::MAX_EXPLODING_ROLLS {
                    die.max_rolls += 1;
                    die.chance_cut_off *= again;
                }
            }
        }
        let (min, max) = die.scores();
        let (_, spread) = span(exploding.iter().map(|&(face, _)| die.modifiers.score(face)));
        check_size(die.max_rolls, die.faces.values.len(), max.max(-min), spread)?;
        die.distribution = die.add_up_rolls();
        Ok(die)
    }

    /// Each face that a roll can end on after any reroll, with its chance.
    fn chances(&self) -> impl Iterator<Item = (i32, f64)> {
        let (sides, standing) = (self.faces.values.len() as f64, self.standing.len() as f64);
        let rerolled = sides - standing;
        self.faces.values.iter().filter_map(move |&face| {
            match (self.modifiers.reroll_once, self.modifiers.rerolls(face)) {
                (true, true) => Some((face, rerolled / (sides * sides))),
                (true, false) => Some((face, (sides + rerolled) / (sides * sides))),
                (false, true) => None,
                (false, false) => Some((face, 1.0 / standing)),
            }
        })
    }

    /// The lowest and highest scores of one roll.
    pub fn scores(&self) -> (i32, i32) {
        let (min, spread) = span(self.chances().map(|(face, _)| self.modifiers.score(face)));
        (min, min + spread)
    }

    fn explodes(&self, face: i32) -> bool {
        let applies = |Explosion { on, .. }| on.map_or(face == self.faces.max(), |on| on.holds(face));
        self.modifiers
            .listed(face)
            .map_or_else(|| self.modifiers.explosion.is_some_and(applies), |own| own.explodes)
    }

    /// What an extra roll loses.
    fn penalty(&self) -> i32 {
        self.modifiers.explosion.is_some_and(|own| own.kind == ExplosionKind::Penetrating).into()
    }

    fn add_up_rolls(&self) -> Distribution {
        let (min, max) = self.scores();
        let rolls = self.max_rolls as i32;
        let lowest = min.min(min + (rolls - 1) * (min - self.penalty()));
        let mut chances = vec![0.0; (max.max(rolls * max) - lowest + 1) as usize];
        // The totals with which the die is about to be rolled.
        let mut going = vec![(0, 1.0)];
        for roll in 1..=rolls {
            let mut next = Vec::new();
            for &(so_far, reached) in &going {
                for (face, chance) in self.chances() {
                    let total = so_far + self.modifiers.score(face);
                    if roll < rolls && self.explodes(face) {
                        next.push((total - self.penalty(), reached * chance));
                    } else {
                        chances[(total - lowest) as usize] += reached * chance;
                    }
                }
            }
            let (min, spread) = span(next.iter().map(|&(total, _)| total));
            going = Distribution::gathered(min..=min + spread, next).iter().collect();
        }
        Distribution::trimmed(lowest, &chances)
    }

    fn roll_face(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        if self.modifiers.reroll_once {
            let first = self.faces.roll(face);
            if self.modifiers.rerolls(first) { self.faces.roll(face) } else { first }
        } else if self.modifiers.reroll.is_empty() {
            self.faces.roll(face)
        } else {
            // Choosing among the other faces has the same odds as rerolling until one shows, and always ends.
            pick(&self.standing, face)
        }
    }

    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        let mut shown = self.roll_face(face);
        let mut total = self.modifiers.score(shown);
        for _ in 1..self.max_rolls {
            if !self.explodes(shown) {
                break;
            }
            shown = self.roll_face(face);
            total += self.modifiers.score(shown) - self.penalty();
        }
        total
    }
}

/// The lowest of some values, and how far the highest is above it.
fn span(values: impl Iterator<Item = i32>) -> (i32, i32) {
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    ends.map_or((0, 0), |(min, max)| (min, max - min))
}

/// Checks a die whose rolls score up to `size` either side of 0, and whose exploding faces span `spread`.
fn check_size(rolls: u32, faces: usize, size: i32, spread: i32) -> Result<(), Cause> {
    let rolls = u64::from(rolls);
    if rolls > limits::MAX_EXPLODING_ROLLS.into()
        || rolls * (1 + rolls * spread as u64 / 2) * faces as u64 > limits::MAX_DIE_WORK
    {
        return Err(Cause::ExplodesTooOften);
    }
    check_total(rolls * size as u64)
}
