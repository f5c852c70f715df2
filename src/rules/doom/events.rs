//! What the `doom` rules report.

use super::{
    attack::Occasion,
    condition::Hindrance,
    narration,
    rolls::{Degree, Test},
    sheets::Effect,
};
use crate::{
    dice::{self, Chance, Dice, Edge, UsageDie},
    engine::{Common, Direction, Term},
};

/// Why the Doom die was rolled or lost a rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Repeat,
    Effect,
    /// The effect that uses the face.
    Brutal,
    CriticalFailure,
    Call,
    Gift,
}

const fn loss(name: &'static str, label: &'static str) -> Term {
    Term { name, label, direction: Direction::Lower }
}

impl Cause {
    pub(super) const COUNTERS: [Term; 5] = [
        loss("doom_lost.repeats", "Doom steps lost to repeats"),
        loss("doom_lost.effects", "Doom steps lost to effects"),
        loss("doom_lost.critical_failures", "Doom steps lost to critical failures"),
        loss("doom_lost.calls", "Doom steps lost to calls"),
        loss("doom_lost.gifts", "Doom steps lost to gifts"),
    ];

    /// Its place among [`Self::COUNTERS`].
    fn counter(self) -> usize {
        match self {
            Self::Repeat => 0,
            Self::Effect | Self::Brutal => 1,
            Self::CriticalFailure => 2,
            Self::Call => 3,
            Self::Gift => 4,
        }
    }
}

/// What becomes of a Helpless hero.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mishap {
    Scarred,
    LosesItem,
    Hindered(Hindrance),
    LosesStr,
    LosesDex,
    Killed,
}

/// What is added to the d20 of a test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Modifier {
    pub(super) threat: i32,
    pub(super) difficulty: i32,
    pub(super) called: i32,
}

impl Modifier {
    pub(super) fn total(self) -> i32 {
        self.threat + self.difficulty - self.called
    }
}

/// The parts of a hit's damage, before armour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Damage {
    pub(super) rolled: i32,
    pub(super) edge: Edge,
    pub(super) critical: i32,
    pub(super) bonus: i32,
    pub(super) brutal: i32,
    /// Above 1 only for a sacrifice.
    pub(super) times: i32,
}

impl Damage {
    pub(super) fn roll(dice: &Dice, edge: Edge, chance: &mut impl Chance) -> Self {
        Self { rolled: chance.total(dice, edge), edge, critical: 0, bonus: 0, brutal: 0, times: 1 }
    }

    pub(super) fn total(self) -> i32 {
        (self.rolled + self.critical + self.bonus + self.brutal) * self.times
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Tests { test: Test, score: i32, edge: Edge, natural: i32, modifier: Modifier, degree: Degree },
    Calls { face: i32 },
    RollsDoom { cause: Cause, die: UsageDie, edge: Edge, face: i32, steps_down: bool },
    LosesDoom { cause: Cause, left: UsageDie },
    TakesPlace { early: bool, surprise: bool, actions: u8 },
    Attacks { occasion: Occasion, effect: Effect },
    AttacksWithGift,
    Misses,
    // A foe's attack, and the hero's parry or dodge.
    IsMet { parries: bool },
    IsFoiled { parried: bool },
    // A hit that `lingers` does something even if armour stops it.
    Hits { damage: Damage, armor: i32, dealt: i32, lingers: bool },
    PiercesArmor,
    Sweeps(Damage),
    TakesEffect(Effect),
    ShovesInVain,
    HealsWithGift { oneself: bool },
    Heals { points: i32 },
    ShieldBreaks,
    IsAfflicted(UsageDie),
    SuffersOngoing { damage: i32, steps_down: bool, left: UsageDie },
    Douses,
    Moves { gap: u8 },
    HasNoActions,
    Rearms,
    IsHeld,
    Flees,
    IsHelpless { roll: i32, mishap: Mishap },
    IsAbandoned,
    GetsUp,
    Rests { long: bool, doom: UsageDie },
    RestsInVain,
}

impl dice::Event for Event {
    fn counter(&self) -> Option<usize> {
        match *self {
            Self::Attacks { .. } | Self::AttacksWithGift | Self::IsMet { .. } => {
                Some(Common::Attacks as usize)
            }
            Self::Misses
            | Self::IsFoiled { .. }
            | Self::ShovesInVain
            | Self::Hits { dealt: 0, lingers: false, .. } => Some(Common::IdleAttacks as usize),
            Self::HasNoActions | Self::Rearms | Self::IsHeld => Some(Common::TurnsLost as usize),
            Self::LosesDoom { cause, .. } => Some(Common::KINDS.len() + cause.counter()),
            _ => None,
        }
    }

    fn words(&self, who: &str, other: &str) -> String {
        narration::sentence(*self, who, other)
    }
}
