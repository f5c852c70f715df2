//! What the `doom` rules report.

use super::{
    condition::{Hindrance, Occasion},
    sheets::{Attribute, Defence, Effect, Roll},
};
use crate::{
    dice::{Edge, UsageDie},
    engine::{Direction, Term},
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
    /// A gift, a demon or a spirit.
    Gift,
    /// By another's action.
    Forced,
}

const fn loss(name: &'static str, label: &'static str) -> Term {
    Term { name, label, direction: Direction::Lower }
}

impl Cause {
    pub(super) const COUNTERS: [Term; 6] = [
        loss("doom_lost.repeats", "Doom steps lost to repeats"),
        loss("doom_lost.effects", "Doom steps lost to effects"),
        loss("doom_lost.critical_failures", "Doom steps lost to critical failures"),
        loss("doom_lost.calls", "Doom steps lost to calls"),
        loss("doom_lost.gifts", "Doom steps lost to gifts"),
        loss("doom_lost.forced", "Doom steps lost to forced rolls"),
    ];

    /// Its place among [`Self::COUNTERS`].
    pub(super) fn counter(self) -> usize {
        match self {
            Self::Repeat => 0,
            Self::Effect | Self::Brutal => 1,
            Self::CriticalFailure => 2,
            Self::Call => 3,
            Self::Gift => 4,
            Self::Forced => 5,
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

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Tests {
        test: Test,
        score: i32,
        edge: Edge,
        natural: i32,
        modifier: Modifier,
        degree: Degree,
    },
    Calls {
        face: i32,
    },
    RollsDoom {
        cause: Cause,
        die: UsageDie,
        edge: Edge,
        face: i32,
        steps_down: bool,
    },
    LosesDoom {
        cause: Cause,
        left: UsageDie,
    },
    TakesPlace {
        early: bool,
        surprise: bool,
        actions: u8,
    },
    Attacks {
        occasion: Occasion,
        effect: Effect,
    },
    Rerolls,
    Fails {
        is_spell: bool,
    },
    Misses,
    // A foe's attack, and the hero's parry or dodge.
    IsMet {
        defence: Defence,
        is_plain: bool,
    },
    IsFoiled(Defence),
    Hits {
        damage: Damage,
        armor: i32,
        dealt: i32,
        is_idle: bool,
    },
    PiercesArmor,
    Sweeps(Damage),
    TakesEffect(Effect),
    ShovesInVain,
    ShieldBreaks,
    Douses,
    Moves {
        gap: u8,
    },
    HasNoActions,
    /// With the least Doom die that the hero risks, if that is the reason.
    HoldsBack {
        min_doom: Option<UsageDie>,
    },
    Rearms,
    IsHeld {
        pinned: bool,
    },
    IsSlain,
    IsHelpless {
        roll: i32,
        mishap: Mishap,
    },
    IsAbandoned,
    GetsUp,
    Rests {
        long: bool,
        doom: UsageDie,
    },
    RestsInVain,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub(super) kind: Roll,
    pub(super) attribute: Attribute,
    pub(super) threat: i32,
    /// From the situation, besides any that the sheet gives.
    pub(super) advantage: bool,
    pub(super) disadvantage: bool,
}

impl Test {
    pub(super) fn plain(kind: Roll, attribute: Attribute) -> Self {
        Self { kind, attribute, threat: 0, advantage: false, disadvantage: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Degree {
    CriticalSuccess,
    Success,
    Failure,
    CriticalFailure,
}

impl Degree {
    pub(super) fn passed(self) -> bool {
        matches!(self, Self::CriticalSuccess | Self::Success)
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
    pub(super) fn total(self) -> i32 {
        (self.rolled + self.critical + self.bonus + self.brutal) * self.times
    }
}
