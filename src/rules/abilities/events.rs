//! What traits and actions report, and the words for it.

use super::action::Gear;
use crate::{
    dice::{self, Counter, UsageDie},
    engine::Common,
    rules::wording::{counted, hit_points},
};

pub(super) enum Event<'a> {
    Uses { action: &'a str, on_other: bool, counter: Counter },
    LeavesUnused { action: &'a str, reason: Reason<'a> },
    Suffers(i32),
    Softens(i32),
    IsImmune,
    IsHealed(i32),
    Gains { name: &'a str, turns: Option<u8> },
    IsRid(&'a str),
    Loses(Gear),
    IsAfflicted(UsageDie),
    SuffersOngoing { damage: i32, steps_down: bool, left: UsageDie },
    CannotAct,
    Arrives,
    Rises,
    Flees,
    IsSpent,
}

/// Why an action is passed over.
#[derive(Clone, Copy)]
pub(super) enum Reason<'a> {
    Price(&'static str),
    NoUses,
    NoTarget { when: Option<&'a str> },
    Choice,
    Chance,
}

impl std::fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Price(words) => f.write_str(words),
            Self::NoUses => f.write_str("it has no uses left"),
            Self::NoTarget { when: Some(when) } => write!(f, "it needs {when}, within its reach"),
            Self::NoTarget { when: None } => f.write_str("nobody in its reach calls for it"),
            Self::Choice => f.write_str("that is the better play"),
            Self::Chance => f.write_str("its chance did not come up"),
        }
    }
}

impl dice::Event for Event<'_> {
    fn counter(&self) -> Option<Counter> {
        match self {
            Self::Uses { counter, .. } => Some(*counter),
            Self::CannotAct => Some(Common::TurnsLost.counter()),
            _ => None,
        }
    }

    fn words(&self, who: &str, other: &str) -> String {
        match *self {
            Self::Uses { action, on_other: true, .. } => format!("{who} uses {action} on {other}."),
            Self::Uses { action, .. } => format!("{who} uses {action}."),
            Self::LeavesUnused { action, reason } => format!("{who} leaves {action} unused: {reason}."),
            Self::Suffers(damage) => format!("{who} takes {damage} damage."),
            Self::Softens(damage) => format!("{who} takes only {damage} of that."),
            Self::IsImmune => format!("{who} is immune to that."),
            Self::IsHealed(points) => format!("{who} is healed of up to {}.", hit_points(points)),
            Self::Gains { name, turns: None } => format!("{who} now has the trait {name}."),
            Self::Gains { name, turns: Some(turns) } => {
                format!("{who} has the trait {name} for {}.", counted(turns, "turn", "turns"))
            }
            Self::IsRid(name) => format!("{who} is rid of {name}."),
            Self::Loses(Gear::Weapon) => format!("{who} loses the weapon."),
            Self::Loses(Gear::Shield) => format!("{who} loses the shield."),
            Self::Loses(Gear::Armor) => format!("{who} loses a point of armour."),
            Self::IsAfflicted(die) => format!("{who} now suffers a {die} of ongoing damage."),
            Self::SuffersOngoing { damage, steps_down, left } => match (steps_down, left) {
                (false, _) => format!("{who} takes {damage} ongoing damage."),
                (true, UsageDie::Depleted) => format!("{who} takes {damage} ongoing damage, and it ends."),
                (true, _) => format!("{who} takes {damage} ongoing damage, and it eases to a {left}."),
            },
            Self::CannotAct => format!("{who} cannot act, and loses the turn."),
            Self::Arrives => format!("{who} joins the fight."),
            Self::Rises => format!("{who} gets up."),
            Self::Flees => format!("{who} flees."),
            Self::IsSpent => format!("That takes {who} out of the fight."),
        }
    }
}
