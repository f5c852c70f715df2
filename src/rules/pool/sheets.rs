//! Character sheets, house rules, and what can change during a day. `keys.rs` describes each written value.

use super::{
    events::Purpose,
    gear::{Points, WeaponKeys},
};
use crate::{
    dice::ScoredPool,
    rules::{
        abilities::{self, Abilities, AbilityState},
        setup::{self, Defeat, Steps},
    },
};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A whole `pool` scenario.
pub(super) struct Pool {
    pub(super) abilities: Abilities<Self>,
    pub(super) rules: HouseRules,
    /// By [`Rung`], if faces have worths of their own or explode.
    pub(super) scored_pools: Vec<ScoredPool>,
    pub(super) steps: Steps<HazardTest, Rest>,
}

pub(super) type Fighter<'a> = crate::engine::Fighter<'a, Condition>;
pub(super) type FighterState = crate::engine::FighterState<Condition>;
pub(super) type Target<'b, 'a> = crate::engine::Target<'b, 'a, Condition>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    pub(super) stance: Stance,
    pub(super) has_been_unconscious: bool,
    pub(super) dead: bool,
    pub(super) abilities: AbilityState,
}

impl AsRef<AbilityState> for Condition {
    fn as_ref(&self) -> &AbilityState {
        &self.abilities
    }
}

impl AsMut<AbilityState> for Condition {
    fn as_mut(&mut self) -> &mut AbilityState {
        &mut self.abilities
    }
}

/// What lasts no longer than a step of the day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stance {
    pub(super) two_actions: bool,
    pub(super) actions_taken: u8,
    /// Kept only for one whose tactics may turn on it.
    pub(super) is_first_turn: bool,
    /// Will be guarding once this turn ends.
    pub(super) raises_guard: bool,
    pub(super) guarding: bool,
    pub(super) staggered: bool,
    /// A wound that gets no first aid in this rest.
    pub(super) untreated: Option<Wound>,
}

/// A sheet, as the day has left it.
impl Pool {
    pub(super) fn sheet(&self, fighter: &FighterState) -> &abilities::Sheet<Self> {
        self.abilities.sheet(fighter)
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct SheetKeys {
    str: u32,
    dex: u32,
    agi: u32,
    spd: u32,
    pub(super) con: u32,
    pub(super) aim: i32,
    pub(super) self_control: i32,
    pub(super) aim_penalty: i32,
    pub(super) weapon: Weapon,
    #[serde(flatten)]
    pub(super) weapon_keys: WeaponKeys,
    pub(super) armor: Points,
    pub(super) tactics: Tactics,
}

impl SheetKeys {
    pub(super) fn dice(&self, characteristic: Characteristic) -> u32 {
        [self.str, self.dex, self.agi, self.spd, self.con][characteristic as usize]
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Tactics {
    pub(super) attack: Attack,
    pub(super) defence: Defence,
    pub(super) guard: When,
}

pub(super) type Action = abilities::Action<ActionKeys>;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ActionKeys {
    pub(super) test: Option<ActionTest>,
    pub(super) defence: Option<Vec<Defence>>,
}

/// What the attacker rolls for an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ActionTest {
    None,
    Attack,
    Aim,
    #[serde(untagged)]
    Characteristic(Characteristic),
}

#[derive(Debug, Deserialize)]
pub(super) struct HouseRules {
    pub(super) die: u32,
    #[serde(default)]
    pub(super) faces: BTreeMap<String, i32>,
    #[serde(default)]
    pub(super) explodes: Vec<String>,
    pub(super) ladder: Ladder,
    pub(super) difficulty: Rung,
    pub(super) double: Double,
    pub(super) double_at: i32,
    pub(super) surprise: SurpriseGives,
    pub(super) two_actions: When,
    pub(super) dodge_ranged: bool,
    pub(super) counter_staggers: bool,
    pub(super) lose_turn: bool,
    pub(super) lose_turn_undefended: bool,
    pub(super) ties: Ties,
    pub(super) block_difficulty: Rung,
    pub(super) escape_difficulty: Rung,
    pub(super) ongoing_step_on: i32,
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

impl Rung {
    pub(super) const ALL: [Self; 5] = [Self::Ridiculous, Self::Easy, Self::Normal, Self::Hard, Self::Extreme];

    /// So many rungs down, as far as the ladder goes.
    pub(super) fn eased(self, rungs: i8) -> Self {
        Self::ALL[(self as i8 - rungs).clamp(0, 4) as usize]
    }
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
    #[serde(untagged)]
    Resist(Characteristic),
}

impl Defence {
    /// What the defender rolls, and what for.
    pub(super) fn roll(self) -> Option<(Characteristic, Purpose)> {
        match self {
            Self::Dodge => Some((Characteristic::Agi, Purpose::Dodge)),
            Self::Parry => Some((Characteristic::Dex, Purpose::Parry)),
            Self::Resist(characteristic) => Some((characteristic, Purpose::Resist)),
            Self::None => None,
        }
    }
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
    #[serde(deserialize_with = "crate::rules::values::number_or_word")]
    rest: Option<f64>,
    pub(super) first_aid: bool,
}

impl setup::Rest for Rest {
    fn periods(&self) -> Option<u16> {
        self.rest.map(|periods| periods as u16)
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

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Wound {
    None,
    Bruises,
    Minor,
    Open,
    Grave,
    Fatal,
}

impl Wound {
    pub(super) const NAMES: [&str; 6] = ["none", "bruises", "minor", "open", "grave", "fatal"];
}
