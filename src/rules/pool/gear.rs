//! What weapons and armour add and take away.

use super::sheets::{Fighter, FighterState, Pool, Weapon};
use crate::{
    dice::{Chance, Dice, Edge},
    rules::values::number_or_word,
};
use serde::Deserialize;

/// A number of points, or dice that are rolled for it each time.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub(super) enum Points {
    Fixed(i32),
    Rolled(Dice),
}

impl Points {
    pub(super) fn roll(&self, chance: &mut impl Chance) -> i32 {
        match self {
            Self::Fixed(points) => *points,
            Self::Rolled(dice) => chance.total(dice, Edge::Plain),
        }
    }

    fn highest(&self) -> i32 {
        match self {
            Self::Fixed(points) => *points,
            Self::Rolled(dice) => *dice.totals().end(),
        }
    }
}

/// The keys of a sheet that describe its weapon, and are lost with it.
#[derive(Debug, Deserialize)]
#[serde(default)]
pub(super) struct WeaponKeys {
    pub(super) bonus: Points,
    /// None if it pierces any armour.
    #[serde(deserialize_with = "number_or_word")]
    pierce: Option<f64>,
    pub(super) attack_dice: i32,
    pub(super) parry_dice: i32,
    pub(super) damage_dice: i32,
    pub(super) block_dice: i32,
}

impl Default for WeaponKeys {
    fn default() -> Self {
        Self::NONE
    }
}

impl WeaponKeys {
    /// What is left to one who has no use of the weapon.
    pub(super) const NONE: Self = Self {
        bonus: Points::Fixed(0),
        pierce: Some(0.0),
        attack_dice: 0,
        parry_dice: 0,
        damage_dice: 0,
        block_dice: 0,
    };
}

impl Pool {
    pub(super) fn weapon(&self, fighter: &FighterState) -> Weapon {
        if fighter.condition.abilities.weapon_lost { Weapon::Unarmed } else { self.sheet(fighter).weapon }
    }

    pub(super) fn weapon_in_hand(&self, fighter: &FighterState) -> &WeaponKeys {
        let sheet = self.sheet(fighter);
        if self.weapon(fighter) == sheet.weapon { &sheet.weapon_keys } else { &WeaponKeys::NONE }
    }

    /// The most that its armour can stop.
    pub(super) fn highest_armor(&self, fighter: &FighterState) -> i32 {
        (self.sheet(fighter).armor.highest() - i32::from(fighter.condition.abilities.armor_lost)).max(0)
    }

    /// What its armour stops of one blow from this weapon.
    pub(super) fn roll_armor(&self, victim: &Fighter, weapon: &WeaponKeys, chance: &mut impl Chance) -> i32 {
        weapon.pierce.map_or(0, |pierced| {
            let lost = i32::from(victim.condition.abilities.armor_lost);
            (self.sheet(victim).armor.roll(chance) - lost - pierced as i32).max(0)
        })
    }
}
