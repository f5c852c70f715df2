//! An action, as a scenario describes it. `keys.rs` says what each value means.

use crate::{
    dice::{Chance, Dice, Edge, UsageDie},
    engine::{FARTHEST, Whom},
    rules::values::{Range, number_or_word},
};
use serde::Deserialize;
use serde_json::Value;

/// The most actions that a combatant can have, those of its traits included.
pub(crate) const MAX_ACTIONS: usize = 32;

/// The most uses that an action can be limited to.
pub(super) const MAX_USES: i64 = 100;

#[derive(Debug, Default, Deserialize)]
#[serde(default, bound = "Own: Deserialize<'de> + Default")]
pub(crate) struct Action<Own> {
    #[serde(skip)]
    pub(crate) name: String,
    /// Its place among all the actions that its combatant can have. The plain attack has none.
    #[serde(skip)]
    pub(crate) id: Option<u8>,
    /// Its `when`, by number.
    #[serde(skip)]
    pub(super) condition: Option<u16>,
    pub(super) on: Option<Trigger>,
    pub(super) of: Vec<String>,
    pub(super) chance: Option<f64>,
    #[serde(deserialize_with = "number_or_word")]
    pub(super) uses: Option<f64>,
    pub(crate) affects: Affects,
    pub(crate) reach: Option<Range>,
    pub(crate) damage: Option<Amount>,
    pub(crate) pierce: bool,
    pub(super) tags: Vec<String>,
    pub(crate) ongoing: UsageDie,
    pub(super) inflicts: Option<String>,
    pub(super) lasts: Option<Amount>,
    pub(super) cures: Option<String>,
    pub(super) heal: Option<Amount>,
    pub(super) blocks: Option<Block>,
    pub(crate) takes: Option<Gear>,
    pub(super) summons: Option<String>,
    pub(super) number: Option<Amount>,
    pub(super) flees: bool,
    /// The keys that only its system has.
    #[serde(flatten)]
    pub(crate) own: Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Trigger {
    Turn,
    Fall,
    Hurt,
    Hit,
    Critical,
    Miss,
    Fumble,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Affects {
    #[default]
    Target,
    Enemies,
    Everyone,
    #[serde(rename = "self")]
    Oneself,
    Ally,
    Allies,
    Fallen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Block {
    Half,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Gear {
    Weapon,
    Shield,
    Armor,
}

/// Dice, the weapon's own damage, or the weapon's with dice added.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub(crate) struct Amount {
    pub(crate) weapon: bool,
    pub(crate) dice: Option<Dice>,
}

impl TryFrom<Value> for Amount {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let rest = text.strip_prefix("weapon").map(str::trim);
        let dice = match rest {
            Some("") => None,
            Some(added) if added.starts_with(['+', '-']) => Some(format!("0{added}")),
            _ => Some(text.clone()),
        };
        let dice = dice.map(|dice| dice.parse::<Dice>().map_err(|error| error.to_string())).transpose()?;
        Ok(Self { weapon: rest.is_some(), dice })
    }
}

impl Amount {
    /// The dice alone.
    pub(crate) fn roll(&self, edge: Edge, chance: &mut impl Chance) -> i32 {
        self.dice.as_ref().map_or(0, |dice| chance.total(dice, edge))
    }
}

impl<Own> Action<Own> {
    pub(crate) fn is_plain(&self) -> bool {
        self.id.is_none()
    }

    pub(crate) fn uses_weapon(&self) -> bool {
        self.damage.as_ref().is_some_and(|damage| damage.weapon)
    }

    /// Whether it is set off by something in the midst of another action, and so is played at once.
    pub(crate) fn is_reaction(&self) -> bool {
        self.on.is_some_and(|on| on != Trigger::Turn)
    }

    /// Whether it spends one of a turn's actions.
    pub(crate) fn is_main(&self) -> bool {
        self.on.is_none()
    }

    /// Whether nothing but reach ever keeps it from being taken on a turn. `written` are its keys, which a gift lacks.
    pub(super) fn is_sure(&self, written: &Value) -> bool {
        self.is_main()
            && self.uses.is_none()
            && self.chance.is_none_or(|chance| chance >= 1.0)
            && written
                .as_object()
                .is_some_and(|keys| ["when", "cost"].iter().all(|key| !keys.contains_key(*key)))
    }

    pub(crate) fn has_many_victims(&self) -> bool {
        matches!(self.affects, Affects::Enemies | Affects::Everyone | Affects::Allies)
            || self.summons.is_some()
    }

    /// A bit that no other action of its combatant has.
    pub(crate) fn bit(&self) -> u32 {
        self.id.map_or(0, |id| 1 << id)
    }

    pub(crate) fn whom(&self) -> Whom {
        match self.affects {
            _ if self.summons.is_some() => Whom::FallenAllies,
            Affects::Target | Affects::Enemies => Whom::Enemies,
            Affects::Everyone => Whom::Everyone,
            Affects::Oneself => Whom::Nobody,
            Affects::Ally | Affects::Allies => Whom::Allies,
            Affects::Fallen => Whom::FallenAllies,
        }
    }

    /// In range bands.
    pub(super) fn reach(&self, weapon_is_ranged: bool) -> u8 {
        let is_hostile = matches!(self.whom(), Whom::Enemies | Whom::Everyone);
        self.reach.map_or(if is_hostile && !weapon_is_ranged { 0 } else { FARTHEST }, |reach| reach as u8)
    }

    /// Whether it is of no use to one at full health.
    pub(super) fn only_heals(&self) -> bool {
        self.heal.is_some() && self.cures.is_none() && !self.changes_victim()
    }

    pub(super) fn changes_victim(&self) -> bool {
        self.damage.is_some() || self.lingers()
    }

    /// Whether a hit does something even if armour stops its damage.
    pub(crate) fn lingers(&self) -> bool {
        !self.ongoing.is_depleted() || self.inflicts.is_some() || self.takes.is_some()
    }
}
