//! What the `doom` rules report, and the words for it.

use super::{
    attack::Occasion,
    condition::Hindrance,
    rolls::Degree,
    sheets::{Attribute, Effect},
};
use crate::{
    dice::{self, Edge, UsageDie},
    engine::Common,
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

impl Cause {
    pub(super) const COUNTERS: [&str; 5] = [
        "doom_lost.repeats",
        "doom_lost.effects",
        "doom_lost.critical_failures",
        "doom_lost.calls",
        "doom_lost.gifts",
    ];

    /// Its place among [`Self::COUNTERS`], and its words.
    fn describe(self) -> (usize, &'static str) {
        match self {
            Self::Repeat => (0, "repeating an action"),
            Self::Effect | Self::Brutal => (1, "the effect"),
            Self::CriticalFailure => (2, "the critical failure"),
            Self::Call => (3, "the call"),
            Self::Gift => (4, "the gift"),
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
    Abandoned,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Tests {
        attribute: Attribute,
        score: i32,
        edge: Edge,
        natural: i32,
        modifier: i32,
        degree: Degree,
    },
    Calls {
        face: i32,
    },
    RollsDoom {
        cause: Cause,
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
    AttacksWithGift,
    /// A foe attacks, and is met with a parry or a dodge.
    IsMet {
        parries: bool,
    },
    Misses,
    /// A hit that `lingers` does something even if armour stops it.
    Hits {
        damage: i32,
        dealt: i32,
        lingers: bool,
    },
    Sweeps {
        damage: i32,
    },
    TakesEffect(Effect),
    Heals {
        points: i32,
        oneself: bool,
    },
    ShieldBreaks,
    IsAfflicted(UsageDie),
    SuffersOngoing {
        damage: i32,
        steps_down: bool,
        left: UsageDie,
    },
    Douses,
    Moves {
        gap: u8,
    },
    HasNoActions,
    Rearms,
    IsHeld,
    Flees,
    IsHelpless(Mishap),
    GetsUp,
    Rests {
        long: bool,
        doom: UsageDie,
    },
    RestsInVain,
}

impl dice::Event for Event {
    fn counter(&self) -> Option<usize> {
        match *self {
            Self::Attacks { .. } | Self::AttacksWithGift | Self::IsMet { .. } => {
                Some(Common::Attacks as usize)
            }
            Self::Misses | Self::Hits { dealt: 0, lingers: false, .. } => Some(Common::IdleAttacks as usize),
            Self::HasNoActions | Self::Rearms | Self::IsHeld => Some(Common::TurnsLost as usize),
            Self::LosesDoom { cause, .. } => Some(Common::NAMES.len() + cause.describe().0),
            _ => None,
        }
    }

    fn words(&self, who: &str, other: &str) -> String {
        match *self {
            Self::Tests { attribute, score, edge, natural, modifier, degree } => {
                let sum = match modifier {
                    0 => natural.to_string(),
                    1.. => format!("{natural} + {modifier} = {}", natural + modifier),
                    _ => format!("{natural} − {} = {}", -modifier, natural + modifier),
                };
                let result = match degree {
                    Degree::CriticalSuccess => format!("a natural {natural}, a critical success"),
                    Degree::Success if natural + modifier >= score => "a natural 1, a success".to_owned(),
                    Degree::Success => format!("{sum} is under {score}, a success"),
                    Degree::Failure => format!("{sum} is not under {score}, a failure"),
                    Degree::CriticalFailure => "a natural 20, a critical failure".to_owned(),
                };
                format!("{who} tests {}{}: {result}.", lower_case(attribute), with(edge, Edge::KeepLower))
            }
            Self::Calls { face } => format!("{who} calls on Doom, and takes {face} off the test."),
            Self::RollsDoom { cause, edge, face, steps_down } => {
                let holds = if steps_down { "" } else { ", and the die holds" };
                format!(
                    "{who} rolls Doom{} for {}: {face}{holds}.",
                    with(edge, Edge::KeepHigher),
                    cause.describe().1
                )
            }
            Self::LosesDoom { left: UsageDie::Depleted, .. } => {
                format!("{who}'s Doom die is depleted: {who} is Doomed.")
            }
            Self::LosesDoom { left, .. } => format!("{who}'s Doom die steps down to a {left}."),
            Self::TakesPlace { early, surprise, actions } => format!(
                "{who} acts {} the foes{}, with {actions} action{} in round one.",
                if early { "before" } else { "after" },
                if surprise { " because of the surprise" } else { "" },
                if actions == 1 { "" } else { "s" },
            ),
            Self::Attacks { occasion, effect } => {
                let when = match occasion {
                    Occasion::First => "",
                    Occasion::Repeated => " again",
                    Occasion::Free => " with the flurry's free attack",
                };
                match effect {
                    Effect::None => format!("{who} attacks {other}{when}."),
                    _ => format!("{who} attacks {other}{when}, declaring {}.", lower_case(effect)),
                }
            }
            Self::AttacksWithGift => format!("{who} turns a gift on {other}."),
            Self::IsMet { parries } => {
                format!("{who} attacks {other}, who tries to {}.", if parries { "parry" } else { "dodge" })
            }
            Self::Misses => format!("{who} misses."),
            Self::Hits { damage, dealt, .. } if dealt == damage.max(0) => format!("{who} hits for {dealt}."),
            Self::Hits { damage, dealt, .. } if dealt > damage => {
                format!("{who} hits for {dealt}, the least that a hit does.")
            }
            Self::Hits { damage, dealt, .. } => format!("{who} hits for {damage}, or {dealt} after armour."),
            Self::Sweeps { damage } => {
                format!("{who} hits everyone close for {}, less armour.", damage.max(0))
            }
            Self::TakesEffect(effect) => effect_words(effect, who, other),
            Self::Heals { points, oneself: true } => {
                format!("{who} uses a gift to recover {}.", points.max(0))
            }
            Self::Heals { points, .. } => format!("{who} uses a gift to heal {other} by {}.", points.max(0)),
            Self::ShieldBreaks => format!("{who}'s shield breaks."),
            Self::IsAfflicted(die) => format!("{who} now suffers a {die} of ongoing damage."),
            Self::SuffersOngoing { damage, steps_down, left } => match (steps_down, left) {
                (false, _) => format!("{who} takes {damage} ongoing damage."),
                (true, UsageDie::Depleted) => format!("{who} takes {damage} ongoing damage, and it ends."),
                (true, _) => format!("{who} takes {damage} ongoing damage, and it eases to a {left}."),
            },
            Self::Douses => format!("{who} spends an action ending the ongoing damage."),
            Self::Moves { gap: 0 } => format!("{who} closes with {other}."),
            Self::Moves { gap: 1 } => format!("{who} moves towards {other}, and is now nearby."),
            Self::Moves { .. } => format!("{who} moves towards {other}, and is still far off."),
            Self::HasNoActions => format!("{who} has no actions this turn."),
            Self::Rearms => format!("{who} spends the turn rearming."),
            Self::IsHeld => format!("{who} is pinned, and cannot move."),
            Self::Flees => format!("{who} flees."),
            Self::IsHelpless(mishap) => format!("{who} is Helpless, and {}.", mishap_words(mishap)),
            Self::GetsUp => format!("{who} gets up."),
            Self::Rests { long, doom } => {
                format!("{who} takes a {} rest. Doom die: {doom}.", if long { "long" } else { "short" })
            }
            Self::RestsInVain => format!("{who} gains nothing from another short rest today."),
        }
    }
}

fn lower_case(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn with(edge: Edge, better: Edge) -> &'static str {
    match edge {
        Edge::Plain => "",
        _ if edge == better => " with advantage",
        _ => " with disadvantage",
    }
}

fn effect_words(effect: Effect, who: &str, other: &str) -> String {
    match effect {
        Effect::Break => format!("{who} breaks {other}'s weapon."),
        Effect::Disarm => format!("{who} disarms {other}."),
        Effect::Entangle => format!("{who} entangles {other} until the round ends."),
        Effect::Flurry => format!("{who} earns a free attack."),
        Effect::Pin => format!("{who} pins {other}."),
        Effect::Sacrifice => format!("{who}'s weapon breaks."),
        Effect::Shove => format!("{who} shoves {other} away."),
        Effect::Vicious => format!("{other} now suffers ongoing damage."),
        Effect::None | Effect::Brutal | Effect::Sweep => format!("{who} hits {other}."),
    }
}

fn mishap_words(mishap: Mishap) -> &'static str {
    match mishap {
        Mishap::Scarred => "is left with a scar",
        Mishap::LosesItem => "loses an item",
        Mishap::Hindered(Hindrance::DexTests) => "has disadvantage on dex tests until a long rest",
        Mishap::Hindered(_) => "has disadvantage on all tests until a long rest",
        Mishap::LosesStr => "loses a point of str for good",
        Mishap::LosesDex => "loses a point of dex for good",
        Mishap::Killed => "dies",
        Mishap::Abandoned => "dies, with nobody left to help",
    }
}
