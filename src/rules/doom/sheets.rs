//! What never changes during a day: character sheets, tactics and house rules. `keys.rs` describes each value.

use crate::{
    dice::{Dice, UsageDie},
    engine::Targeting,
    rules::cast::{self, Agenda, Defeat},
};
use serde::Deserialize;

/// A whole `doom` scenario.
pub(super) struct Doom {
    pub(super) heroes: Vec<Hero>,
    pub(super) foes: Vec<Foe>,
    pub(super) rules: HouseRules,
    pub(super) agenda: Agenda<HazardTest, Rest>,
    /// Whether anyone can ever be out of reach.
    pub(super) has_distances: bool,
}

#[derive(Debug, Deserialize)]
pub(super) struct Hero {
    pub(super) level: i32,
    pub(super) str: i32,
    pub(super) dex: i32,
    pub(super) con: i32,
    pub(super) int: i32,
    pub(super) wis: i32,
    pub(super) cha: i32,
    pub(super) hp: i32,
    pub(super) doom: UsageDie,
    pub(super) weapon: Weapon,
    pub(super) damage: Dice,
    pub(super) bonus: i32,
    pub(super) unarmed: Dice,
    pub(super) armor: i32,
    pub(super) shield: bool,
    pub(super) crit_on: i32,
    pub(super) advantage: Vec<Roll>,
    pub(super) disadvantage: Vec<Roll>,
    pub(super) gift: Gift,
    pub(super) tactics: Tactics,
}

#[derive(Debug, Deserialize)]
pub(super) struct Gift {
    pub(super) damage: Option<Dice>,
    pub(super) heal: Option<Dice>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Tactics {
    pub(super) target: Targeting,
    pub(super) repeat: bool,
    pub(super) effect: Effect,
    pub(super) call_doom: Roll,
    pub(super) douse: bool,
    pub(super) min_doom: UsageDie,
    pub(super) defence: DefenceTactic,
}

#[derive(Debug, Deserialize)]
pub(super) struct Foe {
    pub(super) level: i32,
    pub(super) hp: i32,
    pub(super) damage: Dice,
    pub(super) attacks: u8,
    pub(super) armor: i32,
    pub(super) weapon: Weapon,
    pub(super) unarmed: Dice,
    pub(super) ongoing: UsageDie,
    #[serde(deserialize_with = "cast::number_or_word")]
    pub(super) flee_at: Option<f64>,
    pub(super) tactics: FoeTactics,
}

#[derive(Debug, Deserialize)]
pub(super) struct FoeTactics {
    pub(super) target: Targeting,
}

#[derive(Debug, Deserialize)]
pub(super) struct HouseRules {
    pub(super) doom_before_test: bool,
    pub(super) doomed_damage: bool,
    pub(super) shields_break: bool,
    pub(super) move_is_action: bool,
    pub(super) defeat: Defeat,
    pub(super) doom_step_on: i32,
    pub(super) ongoing_step_on: i32,
    pub(super) difficulty: i32,
    pub(super) actions: u8,
    pub(super) critical_actions: u8,
    pub(super) fumble_actions: u8,
    pub(super) threat_per_level: i32,
    pub(super) min_damage: i32,
    pub(super) helpless_dies_on: i32,
    pub(super) helpless_hp: Dice,
    pub(super) vicious_die: UsageDie,
    pub(super) sacrifice_times: i32,
    pub(super) sacrifice_critical_times: i32,
    pub(super) heal_at: f64,
    pub(super) group_passes_at: f64,
    pub(super) short_rests: u8,
    pub(super) short_rest_hp: f64,
    pub(super) short_rest_doom: usize,
    pub(super) long_rest_hp: f64,
    pub(super) long_rest_doom: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Attribute {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Weapon {
    #[serde(alias = "melee")]
    OneHanded,
    TwoHanded,
    Ranged,
    Unarmed,
}

/// The kinds of roll that a sheet can single out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Roll {
    Never,
    Initiative,
    Attack,
    Defence,
    Hazard,
    Damage,
    Doom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Effect {
    None,
    Break,
    Brutal,
    Disarm,
    Entangle,
    Flurry,
    Pin,
    Sacrifice,
    Shove,
    Sweep,
    Vicious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DefenceTactic {
    Best,
    Parry,
    Dodge,
}

#[derive(Debug, Deserialize)]
pub(super) struct HazardTest {
    #[serde(rename = "test")]
    pub(super) attribute: Attribute,
}

#[derive(Debug, Deserialize)]
pub(super) struct Rest {
    rest: RestLength,
    safe: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RestLength {
    Short,
    Long,
}

impl Rest {
    /// Anywhere unsafe, a long rest counts as a short one.
    pub(super) fn is_long(&self) -> bool {
        self.rest == RestLength::Long && self.safe
    }
}

impl cast::Rest for Rest {
    fn periods(&self) -> u16 {
        1
    }

    fn label(&self) -> String {
        match self.rest {
            RestLength::Short => "short rest",
            RestLength::Long if self.safe => "long rest",
            RestLength::Long => "unsafe long rest",
        }
        .to_owned()
    }
}
