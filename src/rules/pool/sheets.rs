//! Character sheets, house rules, and what can change during a day. `keys.rs` describes each written value.

use crate::{
    engine::Targeting,
    rules::cast::{self, Agenda, Defeat},
};
use serde::Deserialize;

/// A whole `pool` scenario.
pub(super) struct Pool {
    /// By side.
    pub(super) sheets: [Vec<Sheet>; 2],
    pub(super) rules: HouseRules,
    pub(super) agenda: Agenda<HazardTest, Rest>,
}

pub(super) type Fighter = crate::engine::Fighter<Condition>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    pub(super) stance: Stance,
    pub(super) has_been_unconscious: bool,
    pub(super) dead: bool,
}

/// What lasts no longer than a step of the day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stance {
    pub(super) two_actions: bool,
    /// Means to guard in its next turn.
    pub(super) will_guard: bool,
    pub(super) guarding: bool,
    pub(super) staggered: bool,
    /// Is resting with an open wound and no first aid.
    pub(super) bleeding: bool,
}

impl Pool {
    pub(super) fn sheet(&self, fighter: &Fighter) -> &Sheet {
        &self.sheets[fighter.side as usize][fighter.sheet]
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Sheet {
    str: u32,
    dex: u32,
    agi: u32,
    spd: u32,
    pub(super) con: u32,
    pub(super) aim: i32,
    pub(super) self_control: i32,
    pub(super) aim_penalty: i32,
    pub(super) hp: i32,
    pub(super) weapon: Weapon,
    pub(super) bonus: i32,
    pub(super) armor: i32,
    #[serde(default, deserialize_with = "cast::number_or_word")]
    pub(super) flee_at: Option<f64>,
    pub(super) tactics: Tactics,
}

impl Sheet {
    pub(super) fn dice(&self, characteristic: Characteristic) -> u32 {
        [self.str, self.dex, self.agi, self.spd, self.con][characteristic as usize]
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Tactics {
    pub(super) target: Targeting,
    pub(super) attack: Attack,
    pub(super) defence: Defence,
    pub(super) guard: When,
}

#[derive(Debug, Deserialize)]
pub(super) struct HouseRules {
    pub(super) die: u32,
    pub(super) ladder: Ladder,
    pub(super) difficulty: Rung,
    pub(super) double: Double,
    pub(super) double_at: i32,
    pub(super) surprise: SurpriseGives,
    pub(super) two_actions: When,
    pub(super) dodge_ranged: bool,
    pub(super) counter_staggers: bool,
    pub(super) lose_turn: bool,
    pub(super) ties: Ties,
    pub(super) block_difficulty: Rung,
    pub(super) wounds: WoundLimits,
    pub(super) bleed: i32,
    pub(super) group_passes_at: f64,
    pub(super) defeat: Defeat,
}

#[derive(Debug, Deserialize)]
pub(super) struct Ladder {
    ridiculous: u32,
    easy: u32,
    normal: u32,
    hard: u32,
    extreme: u32,
}

impl Ladder {
    pub(super) fn target(&self, rung: Rung) -> u32 {
        [self.ridiculous, self.easy, self.normal, self.hard, self.extreme][rung as usize]
    }
}

/// The most hit points at which each kind of wound is found.
#[derive(Debug, Deserialize)]
pub(super) struct WoundLimits {
    pub(super) minor: i32,
    pub(super) open: i32,
    pub(super) grave: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Characteristic {
    Str,
    Dex,
    Agi,
    Spd,
    Con,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rung {
    Ridiculous,
    Easy,
    Normal,
    Hard,
    Extreme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Weapon {
    Melee,
    Ranged,
    Unarmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Attack {
    Strike,
    Charge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Defence {
    Dodge,
    Parry,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum When {
    Never,
    FirstRound,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Double {
    AtLeast,
    MoreThan,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum SurpriseGives {
    First,
    Easier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ties {
    Attacker,
    Defender,
}

#[derive(Debug, Deserialize)]
pub(super) struct HazardTest {
    #[serde(rename = "test")]
    pub(super) characteristic: Characteristic,
    pub(super) difficulty: Rung,
}

#[derive(Debug, Deserialize)]
pub(super) struct Rest {
    /// None for a rest until healed.
    #[serde(deserialize_with = "cast::number_or_word")]
    rest: Option<f64>,
    pub(super) first_aid: bool,
}

impl cast::Rest for Rest {
    fn periods(&self) -> u16 {
        self.rest.map_or(super::keys::MAX_PERIODS, |periods| periods as u16)
    }

    fn label(&self) -> String {
        let length = match self.rest {
            None => "full rest".to_owned(),
            Some(1.0) => "rest of 1 period".to_owned(),
            Some(periods) => format!("rest of {periods} periods"),
        };
        if self.first_aid { length } else { format!("{length}, no first aid") }
    }
}
