//! What never changes during a day: character sheets, tactics and house rules. `keys.rs` describes each value.

use crate::{
    dice::{Dice, UsageDie},
    rules::{
        abilities::{self, Abilities, Amount},
        setup::{self, Defeat, Steps},
    },
};
use serde::Deserialize;

/// A whole `doom` scenario.
pub(super) struct Doom {
    pub(super) abilities: Abilities<Self>,
    pub(super) rules: HouseRules,
    pub(super) steps: Steps<HazardTest, Rest>,
}

/// A hero or a foe. What one side lacks is never read for it.
#[derive(Debug, Deserialize)]
pub(super) struct SheetKeys {
    pub(super) level: i32,
    pub(super) weapon: Weapon,
    pub(super) damage: Dice,
    pub(super) unarmed: Dice,
    pub(super) armor: i32,
    #[serde(default = "one")]
    pub(super) moves: u8,
    #[serde(default)]
    pub(super) attacks: u8,
    #[serde(default)]
    pub(super) cannot_defend: bool,
    #[serde(flatten)]
    hero: HeroKeys,
}

fn one() -> u8 {
    1
}

impl std::ops::Deref for SheetKeys {
    type Target = HeroKeys;

    fn deref(&self) -> &HeroKeys {
        &self.hero
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct HeroKeys {
    pub(super) str: i32,
    pub(super) dex: i32,
    pub(super) con: i32,
    pub(super) int: i32,
    pub(super) wis: i32,
    pub(super) cha: i32,
    pub(super) doom: UsageDie,
    pub(super) bonus: i32,
    pub(super) shield: bool,
    pub(super) attack_with: Attribute,
    pub(super) crit_on: i32,
    pub(super) critical_damage: Option<Amount>,
    pub(super) advantage: Vec<Roll>,
    pub(super) disadvantage: Vec<Roll>,
    pub(super) advantage_against: Vec<String>,
    pub(super) reroll: bool,
    pub(super) helpless_bonus: Option<Amount>,
    pub(super) meditates: bool,
    pub(super) rests_anywhere: bool,
    pub(super) tactics: Tactics,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tactics {
    pub(super) repeat: bool,
    pub(super) effect: Effect,
    pub(super) call_doom: Roll,
    pub(super) douse: bool,
    pub(super) min_doom: UsageDie,
    pub(super) defence: DefenceTactic,
}

pub(super) type Action = abilities::Action<ActionKeys>;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ActionKeys {
    pub(super) test: Option<ActionTest>,
    pub(super) defence: Option<Vec<Defence>>,
    pub(super) cost: Cost,
    pub(super) doom_roll: bool,
    pub(super) deadly: bool,
}

/// What a hero rolls for an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ActionTest {
    None,
    Attack,
    #[serde(untagged)]
    Attribute(Attribute),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cost {
    #[default]
    None,
    Doom,
    Spell,
    Demon,
    Spirit,
}

#[derive(Debug, Deserialize)]
pub(super) struct HouseRules {
    pub(super) doom_before_test: bool,
    pub(super) doomed_damage: bool,
    pub(super) shields_break: bool,
    pub(super) move_is_action: bool,
    pub(super) break_deals_damage: bool,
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
    pub(super) group_passes_at: f64,
    pub(super) short_rests: u8,
    pub(super) short_rest_hp: f64,
    pub(super) short_rest_doom: usize,
    pub(super) long_rest_hp: f64,
    pub(super) long_rest_doom: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Attribute {
    #[default]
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
    /// Claws and teeth, which cannot be lost.
    Natural,
}

/// The kinds of roll that a sheet can single out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Roll {
    #[default]
    Never,
    Initiative,
    Attack,
    Defence,
    Hazard,
    Damage,
    Doom,
    Spell,
    Helpless,
    /// A test that no sheet can single out.
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Effect {
    #[default]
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

impl Effect {
    pub(super) const ALL: [Self; 10] = [
        Self::Break,
        Self::Brutal,
        Self::Disarm,
        Self::Entangle,
        Self::Flurry,
        Self::Pin,
        Self::Sacrifice,
        Self::Shove,
        Self::Sweep,
        Self::Vicious,
    ];

    pub(super) fn name(self) -> &'static str {
        super::keys::EFFECTS[self as usize].name
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum DefenceTactic {
    #[default]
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
    pub(super) fn is_long(&self, rests_anywhere: bool) -> bool {
        self.rest == RestLength::Long && (self.safe || rests_anywhere)
    }
}

impl setup::Rest for Rest {
    fn periods(&self) -> Option<u16> {
        Some(0)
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

/// A way to avoid an action. Of two that are as likely to pass, the earlier is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Defence {
    Parry,
    Dodge,
    None,
    #[serde(untagged)]
    Attribute(Attribute),
}
