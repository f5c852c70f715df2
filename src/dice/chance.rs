//! The source of chance that rules are written against.

use super::Dice;
use std::hash::Hash;

/// Answers whole rolls for a rule, which never learns whether they are sampled, scripted or enumerated.
pub(crate) trait Chance: Sized {
    /// The kept face of a die.
    fn die(&mut self, sides: u32, edge: Edge) -> i32;

    /// How many of `dice` dice show `target` or more.
    fn successes(&mut self, dice: u32, sides: u32, target: u32) -> i32;

    /// The kept total of an expression.
    fn total(&mut self, dice: &Dice, edge: Edge) -> i32;

    /// Rolls whose result is all that the rest of the rule sees, so that paths to equal results can merge.
    fn stage<T: Copy + Eq + Hash + 'static>(&mut self, rolls: impl Fn(&mut Self) -> T) -> T;

    /// Reports what happened to `who`, for replays and for counting.
    fn tell(&mut self, who: Role, event: impl Event);
}

/// Whether a roll is made twice, and which result is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Plain,
    KeepHigher,
    KeepLower,
}

impl Edge {
    /// The edge when there may be reasons for both: any of each cancel out.
    pub(crate) fn of(keep_higher: bool, keep_lower: bool) -> Self {
        match (keep_higher, keep_lower) {
            (true, false) => Self::KeepHigher,
            (false, true) => Self::KeepLower,
            _ => Self::Plain,
        }
    }

    pub(super) fn times_rolled(self) -> u32 {
        if self == Self::Plain { 1 } else { 2 }
    }
}

/// The two parties to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Actor,
    Target,
}

/// Something that a rule reports.
pub(crate) trait Event {
    /// The event as a sentence about `who`, whose opposite number is `other`.
    fn words(&self, who: &str, other: &str) -> String;

    /// Which of its subject's counters, below [`Notes::COUNTERS`], the event adds one to.
    fn counter(&self) -> Option<usize>;

    /// How many of the dice behind it nobody would roll for a subject at 0 hit points. A table serves all
    /// hit points alike, so it rolls them regardless.
    fn dice_for_the_living(&self) -> u8 {
        0
    }
}

/// What one action adds to the counts that are gathered only on request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Notes {
    pub(crate) dice_rolled: u32,
    /// Of those, by [`Role`], the ones that count only if it has hit points left.
    pub(crate) dice_for_the_living: [u8; 2],
    counters: [[u8; Self::COUNTERS]; 2],
}

impl Notes {
    pub(crate) const COUNTERS: usize = 8;

    pub(crate) fn of(&self, who: Role) -> [u8; Self::COUNTERS] {
        self.counters[who as usize]
    }

    pub(super) fn count(&mut self, who: Role, event: &impl Event) {
        self.dice_for_the_living[who as usize] += event.dice_for_the_living();
        if let Some(counter) = event.counter() {
            self.counters[who as usize][counter] += 1;
        }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.dice_rolled += other.dice_rolled;
        for (own, more) in self.dice_for_the_living.iter_mut().zip(other.dice_for_the_living) {
            *own += more;
        }
        for (own, more) in self.counters.as_flattened_mut().iter_mut().zip(other.counters.as_flattened()) {
            *own += more;
        }
    }
}
