//! What the `pool` rules report, and the words for it.

use super::sheets::{Characteristic, Ties, Wound};
use crate::{
    dice::{self, Counter},
    engine::Common,
    rules::wording::{counted, lower_case, signed, terms},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Purpose {
    Initiative,
    Attack { with_weapon: bool },
    Dodge,
    Parry,
    Blow { with_weapon: bool },
    Block,
    Hazard,
    Recover,
    Resist,
    Escape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Skill {
    Aim,
    SelfControl,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Rolls {
        characteristic: Characteristic,
        purpose: Purpose,
        dice: u32,
        sides: u32,
        target: u32,
        successes: i32,
    },
    TestsSkill {
        skill: Skill,
        score: i32,
        face: i32,
    },
    Surprises,
    Outpaces {
        always: bool,
    },
    Attacks {
        shoots: bool,
        charges: bool,
    },
    Misses,
    IsDodged {
        countered: bool,
    },
    IsParried,
    IsResisted,
    Ties(Ties),
    // Told of the attacker, who is the victim of a counter.
    EndsInBlow {
        counter: bool,
        force: i32,
        bonus: i32,
        blocked: i32,
        armor: i32,
        damage: i32,
        is_idle: bool,
    },
    IsStaggered,
    FallsUnconscious,
    LosesTurn,
    Guards,
    Dies {
        abandoned: bool,
    },
    Wakes,
    Rests {
        wound: Wound,
        first_aid: bool,
    },
}

impl dice::Event for Event {
    fn counter(&self) -> Option<Counter> {
        match self {
            Self::Attacks { .. } => Some(Common::Attacks.counter()),
            Self::Misses
            | Self::IsDodged { countered: false }
            | Self::IsResisted
            | Self::EndsInBlow { is_idle: true, .. } => Some(Common::IdleAttacks.counter()),
            Self::LosesTurn => Some(Common::TurnsLost.counter()),
            _ => None,
        }
    }

    fn words(&self, who: &str, other: &str) -> String {
        match *self {
            Self::Rolls { characteristic, purpose, dice, sides, target, successes } => format!(
                "{who} rolls {} {}, {dice}d{sides} on {target}+: {}.",
                lower_case(characteristic),
                purpose_words(purpose),
                counted(successes, "success", "successes"),
            ),
            Self::TestsSkill { skill, score, face } => {
                let skill = if skill == Skill::Aim { "aim" } else { "self-control" };
                let (side, result) =
                    if face <= score { ("at or under", "success") } else { ("over", "failure") };
                format!("{who} tests {skill}: {face} is {side} {}, a {result}.", signed(score))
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
            Self::IsParried => format!("{other} parries."),
            Self::IsResisted => format!("{other} resists."),
            Self::Ties(winner) => format!("A tie goes to the {}.", lower_case(winner)),
            Self::EndsInBlow { counter, force, bonus, blocked, armor, damage, .. } => {
                let (striker, victim) = if counter { (other, who) } else { (who, other) };
                let added =
                    terms(&[(bonus, "for the weapon"), (-blocked, "blocked"), (-armor, "for armour")]);
                let working = if added.is_empty() { added } else { format!(": {force}{added}") };
                format!("{striker} hits {victim} for {damage}{working}.")
            }
            Self::IsStaggered => format!("{who} is staggered by the blow."),
            Self::FallsUnconscious => format!("{who} falls unconscious."),
            Self::LosesTurn => format!("{who} is staggered, and loses the turn."),
            Self::Guards => format!("{who} guards."),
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
        Purpose::Attack { .. } => "to attack",
        Purpose::Dodge => "to dodge",
        Purpose::Parry => "to parry",
        Purpose::Blow { .. } => "for damage",
        Purpose::Block => "to block",
        Purpose::Hazard => "against the hazard",
        Purpose::Recover => "to recover",
        Purpose::Resist => "to resist",
        Purpose::Escape => "to get free",
    }
}
