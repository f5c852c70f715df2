//! One handful of like dice, such as `4d6kh3`: how it rolls, and the distribution that follows.

use super::Distribution;
use std::fmt;
use std::ops::RangeInclusive;

/// An exploding die stops at the first roll where its chance of going on is no more than this.
pub const EXPLOSION_TAIL: f64 = 1e-12;

/// The faces that a reroll or a count of successes applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Faces {
    Exactly(u32),
    AtMost(u32),
    AtLeast(u32),
}

impl Faces {
    fn on(self, sides: u32) -> RangeInclusive<u32> {
        match self {
            Self::Exactly(face) => face..=face,
            Self::AtMost(face) => 1..=face,
            Self::AtLeast(face) => face..=sides,
        }
    }

    /// How many there are on a die that has the named face.
    pub fn count_on(self, sides: u32) -> u32 {
        let faces = self.on(sides);
        faces.end() - faces.start() + 1
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(face) => write!(f, "={face}"),
            Self::AtMost(face) => write!(f, "<={face}"),
            Self::AtLeast(face) => write!(f, ">={face}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Reroll {
    pub faces: Faces,
    /// The second roll stands, whatever it shows.
    pub once: bool,
}

/// One die, with all that happens to it before it meets the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Die {
    pub sides: u32,
    pub reroll: Option<Reroll>,
    pub explodes: bool,
    /// With this, a roll scores 1 or 0 rather than its face.
    pub success: Option<Faces>,
}

impl Die {
    /// The chance that a roll ends on `face`, after any reroll.
    pub fn chance_of(self, face: u32) -> f64 {
        let sides = f64::from(self.sides);
        let Some(Reroll { faces, once }) = self.reroll else { return 1.0 / sides };
        let rerolled = f64::from(faces.count_on(self.sides));
        match (once, faces.on(self.sides).contains(&face)) {
            (true, true) => rerolled / (sides * sides),
            (true, false) => (sides + rerolled) / (sides * sides),
            (false, true) => 0.0,
            (false, false) => 1.0 / (sides - rerolled),
        }
    }

    fn roll_face(self, face: &mut impl FnMut(u32) -> u32) -> u32 {
        let Some(Reroll { faces, once }) = self.reroll else { return face(self.sides) };
        if once {
            let first = face(self.sides);
            return if faces.on(self.sides).contains(&first) { face(self.sides) } else { first };
        }
        // Choosing among the other faces has the same odds as rerolling until one shows, and always ends.
        let skipped = faces.count_on(self.sides);
        let choice = face(self.sides - skipped);
        if choice < *faces.on(self.sides).start() { choice } else { choice + skipped }
    }

    fn score(self, face: u32) -> u32 {
        self.success.map_or(face, |faces| faces.on(self.sides).contains(&face).into())
    }

    /// The most rolls that the die makes, and the chance that it is stopped there while still exploding.
    pub fn cut_off(self) -> (u32, f64) {
        if !self.explodes {
            return (1, 0.0);
        }
        let again = self.chance_of(self.sides);
        let (mut rolls, mut still_going) = (1, again);
        while still_going > EXPLOSION_TAIL {
            rolls += 1;
            still_going *= again;
        }
        (rolls, still_going)
    }

    fn roll(self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        let mut shown = self.roll_face(face);
        let mut total = self.score(shown);
        if shown == self.sides {
            for _ in 1..self.cut_off().0 {
                shown = self.roll_face(face);
                total += self.score(shown);
                if shown != self.sides {
                    break;
                }
            }
        }
        total as i32
    }

    pub fn distribution(self) -> Distribution {
        let (rolls, _) = self.cut_off();
        let mut chances = vec![0.0; (rolls * self.sides + 1) as usize];
        let mut reached = 1.0;
        for roll in 1..=rolls {
            let so_far = (roll - 1) * self.score(self.sides);
            let highest_that_stops = if roll == rolls { self.sides } else { self.sides - 1 };
            for face in 1..=highest_that_stops {
                chances[(so_far + self.score(face)) as usize] += reached * self.chance_of(face);
            }
            reached *= self.chance_of(self.sides);
        }
        Distribution::trimmed(0, &chances)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Keep {
    Highest(u32),
    Lowest(u32),
}

/// Dice that are rolled together, and added to the total or taken from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub subtracted: bool,
    pub count: u32,
    pub die: Die,
    pub keep: Option<Keep>,
}

impl Term {
    /// How many of the dice count towards the total.
    pub fn kept(&self) -> u32 {
        self.keep.map_or(self.count, |(Keep::Highest(kept) | Keep::Lowest(kept))| kept)
    }

    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        let rolls = (0..self.count).map(|_| self.die.roll(face));
        let total: i32 = match self.keep {
            None => rolls.sum(),
            Some(keep) => {
                let mut rolls: Vec<i32> = rolls.collect();
                rolls.sort_unstable();
                match keep {
                    Keep::Highest(kept) => rolls.iter().rev().take(kept as usize).sum(),
                    Keep::Lowest(kept) => rolls.iter().take(kept as usize).sum(),
                }
            }
        };
        if self.subtracted { -total } else { total }
    }

    /// The distribution of `total` once this term is added to it.
    pub fn added_to(&self, total: Distribution) -> Distribution {
        let die = self.die.distribution();
        let (part, times) = match self.keep {
            None => (die, self.count),
            Some(Keep::Highest(kept)) => (die.highest(self.count, kept), 1),
            Some(Keep::Lowest(kept)) => (die.lowest(self.count, kept), 1),
        };
        let part = if self.subtracted { part.negated() } else { part };
        (0..times).fold(total, |total, _| total.plus(&part))
    }

    /// The least and the most that it adds to a total.
    pub fn totals(&self) -> RangeInclusive<i32> {
        let (die, kept) = (self.die.distribution(), self.kept() as i32);
        let (least, most) = (kept * die.min(), kept * die.max());
        if self.subtracted { -most..=-least } else { least..=most }
    }

    /// The most that the term adds to the total when nothing explodes.
    pub fn highest_unexploded(&self) -> i32 {
        let die = Die { explodes: false, ..self.die }.distribution();
        self.kept() as i32 * if self.subtracted { -die.min() } else { die.max() }
    }
}

/// Writes the term without its sign.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "d{}", self.die.sides)?;
        if let Some(Reroll { faces, once }) = self.die.reroll {
            f.write_str(if once { "ro" } else { "r" })?;
            match faces {
                Faces::Exactly(face) => write!(f, "{face}")?,
                _ => write!(f, "{faces}")?,
            }
        }
        if self.die.explodes {
            f.write_str("!")?;
        }
        match self.keep {
            Some(Keep::Highest(kept)) => write!(f, "kh{kept}")?,
            Some(Keep::Lowest(kept)) => write!(f, "kl{kept}")?,
            None => {}
        }
        self.die.success.map_or(Ok(()), |faces| write!(f, "{faces}"))
    }
}
