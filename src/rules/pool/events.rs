//! What the `pool` rules report, and the words for it.

use super::{sheets::Characteristic, wounds::Wound};
use crate::{dice, engine::Common};

#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    Initiative,
    Attack,
    Dodge,
    Parry,
    Blow,
    Block,
    Hazard,
    Recover,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Rolls { characteristic: Characteristic, purpose: Purpose, target: u32, successes: i32 },
    TestsSkill { skill: &'static str, score: i32, face: i32 },
    Surprises,
    Outpaces { always: bool },
    Attacks { shoots: bool, charges: bool },
    Misses,
    IsDodged { countered: bool },
    Strikes { force: i32, bonus: i32, blocked: i32, armor: i32, damage: i32 },
    IsStaggered,
    FallsUnconscious,
    LosesTurn,
    Guards,
    Flees,
    Dies { abandoned: bool },
    Wakes,
    Rests { wound: Wound, first_aid: bool },
}

impl dice::Event for Event {
    fn counter(&self) -> Option<usize> {
        match self {
            Self::Attacks { .. } => Some(Common::Attacks as usize),
            Self::Misses | Self::IsDodged { countered: false } | Self::Strikes { damage: 0, .. } => {
                Some(Common::IdleAttacks as usize)
            }
            Self::LosesTurn => Some(Common::TurnsLost as usize),
            _ => None,
        }
    }

    fn words(&self, who: &str, other: &str) -> String {
        match *self {
            Self::Rolls { characteristic, purpose, target, successes } => format!(
                "{who} rolls {} {}, on {target}+: {successes} success{}.",
                format!("{characteristic:?}").to_lowercase(),
                purpose_words(purpose),
                if successes == 1 { "" } else { "es" },
            ),
            Self::TestsSkill { skill, score, face } if face <= score => {
                format!("{who} tests {skill}: {face} is at or under {score}, a success.")
            }
            Self::TestsSkill { skill, score, face } => {
                format!("{who} tests {skill}: {face} is over {score}, a failure.")
            }
            Self::Surprises => format!("{who} has the surprise, and acts before every enemy."),
            Self::Outpaces { always } => {
                let when = if always { "every round" } else { "round one" };
                format!("{who} doubles every enemy's roll, and has two actions in {when}.")
            }
            Self::Attacks { shoots: true, .. } => format!("{who} shoots at {other}."),
            Self::Attacks { charges: true, .. } => format!("{who} charges {other}."),
            Self::Attacks { .. } => format!("{who} attacks {other}."),
            Self::Misses => format!("{who} misses."),
            Self::IsDodged { countered: false } => format!("{other} dodges."),
            Self::IsDodged { countered: true } => format!("{other} doubles the attack, dodges and counters."),
            Self::Strikes { force, bonus, blocked, armor, damage } => {
                let parts = [(bonus, "for the weapon"), (-blocked, "blocked"), (-armor, "for armour")];
                let term = |&(points, why): &(i32, &str)| {
                    format!(" {} {} {why}", if points < 0 { '−' } else { '+' }, points.abs())
                };
                let terms: String = parts.iter().filter(|part| part.0 != 0).map(term).collect();
                let sum = if terms.is_empty() { terms } else { format!(" ({force}{terms})") };
                format!("{who} hits {other} for {damage}{sum}.")
            }
            Self::IsStaggered => format!("{who} is staggered."),
            Self::FallsUnconscious => format!("{who} falls unconscious."),
            Self::LosesTurn => format!("{who} loses the turn."),
            Self::Guards => format!("{who} guards."),
            Self::Flees => format!("{who} flees."),
            Self::Dies { abandoned: true } => format!("{who} dies, with nobody left to help."),
            Self::Dies { abandoned: false } => format!("{who} is dead."),
            Self::Wakes => format!("{who} wakes."),
            Self::Rests { wound, first_aid } => match (wound, first_aid) {
                (Wound::None | Wound::Fatal, _) => format!("{who} is unhurt."),
                (Wound::Bruises, _) => format!("{who} rests with bruises."),
                (Wound::Minor, _) => format!("{who} rests with a minor wound."),
                (Wound::Open, true) => format!("{who} gets first aid for an open wound."),
                (Wound::Grave, true) => format!("{who} gets first aid for a grave wound."),
                (Wound::Open, false) => format!("{who} has an open wound and no first aid, and bleeds."),
                (Wound::Grave, false) => format!("{who} has a grave wound and no first aid, which is fatal."),
            },
        }
    }
}

fn purpose_words(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Initiative => "for initiative",
        Purpose::Attack => "to attack",
        Purpose::Dodge => "to dodge",
        Purpose::Parry => "to parry",
        Purpose::Blow => "for damage",
        Purpose::Block => "to block",
        Purpose::Hazard => "against the hazard",
        Purpose::Recover => "to recover",
    }
}
