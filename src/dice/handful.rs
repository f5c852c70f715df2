//! Like dice that are rolled together, such as `4d6kh3`.

use super::Distribution;
use super::die::Die;

#[derive(Clone, Copy)]
pub(super) enum Keep {
    Highest(u32),
    Lowest(u32),
}

impl Keep {
    pub fn count(self) -> u32 {
        let (Self::Highest(kept) | Self::Lowest(kept)) = self;
        kept
    }
}

#[derive(Clone)]
pub(super) struct Handful {
    pub count: u32,
    pub die: Die,
    pub keep: Option<Keep>,
}

impl Handful {
    /// How many of the dice count towards the total.
    pub fn kept(&self) -> u32 {
        self.keep.map_or(self.count, Keep::count)
    }

    pub fn counts_successes(&self) -> bool {
        self.die.modifiers.success.is_some()
    }

    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        let rolls = (0..self.count).map(|_| self.die.roll(face));
        let Some(keep) = self.keep else { return rolls.sum() };
        let mut rolls: Vec<i32> = rolls.collect();
        rolls.sort_unstable();
        match keep {
            Keep::Highest(kept) => rolls.iter().rev().take(kept as usize).sum(),
            Keep::Lowest(kept) => rolls.iter().take(kept as usize).sum(),
        }
    }

    /// A distribution, and how many independent rolls of it add up to the handful.
    pub fn addends(&self) -> (Distribution, u32) {
        let die = &self.die.distribution;
        match self.keep {
            None => (die.clone(), self.count),
            Some(Keep::Highest(kept)) => (die.highest(self.count, kept), 1),
            Some(Keep::Lowest(kept)) => (die.lowest(self.count, kept), 1),
        }
    }
}
