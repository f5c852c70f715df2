//! What can change about a combatant during a day.

use super::sheets::{Attribute, Doom, Effect, Weapon};
use crate::{
    dice::UsageDie,
    rules::abilities::{self, AbilityState},
};

pub(super) type Fighter<'a> = crate::engine::Fighter<'a, Condition>;
pub(super) type FighterState = crate::engine::FighterState<Condition>;
pub(super) type Target<'b, 'a> = crate::engine::Target<'b, 'a, Condition>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    pub(super) turn: Turn,

    // Foes only.
    pub(super) disarmed: bool,
    pub(super) entangled: bool,
    pub(super) pinned: bool,

    // Heroes only.
    pub(super) doom: UsageDie,
    pub(super) has_been_doomed: bool,
    pub(super) injuries: Injuries,
    pub(super) short_rests: u8,
    /// Since the last long rest: a demon, and a spirit.
    pub(super) has_summoned: [bool; 2],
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

/// The turn in progress, or else the one to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    /// The actions that a hero has left, or the attacks that a foe has made.
    pub(super) actions: u8,
    pub(super) attacked: bool,
    pub(super) used_gift: bool,
    /// A bit for each other action that a hero has taken.
    pub(super) taken: u32,
    pub(super) moved: bool,
    pub(super) doused: bool,
    /// A flurry has earned one.
    pub(super) free_attack: bool,
    /// Of the action in hand, until it has been paid for.
    pub(super) occasion: Occasion,
    /// An attack whose test is rolled in the next procedure.
    pub(super) declared: Option<Declared>,
    /// The damage of a sweep that has more victims to reach.
    pub(super) sweep: Option<i32>,
}

/// The lasting results of the Helpless table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Injuries {
    pub(super) hindrance: Hindrance,
    pub(super) str_lost: u8,
    pub(super) dex_lost: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Occasion {
    #[default]
    First,
    Repeated,
    /// The second attack of a flurry.
    Free,
}

/// An attack before its test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Declared {
    pub(super) occasion: Occasion,
    pub(super) effect: Effect,
    /// What a brutal attack adds, if it has been paid for.
    pub(super) doom_face: u8,
}

/// Which tests have disadvantage until a long rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Hindrance {
    #[default]
    None,
    DexTests,
    AllTests,
}

impl Condition {
    pub(super) fn is_doomed(&self) -> bool {
        self.doom.is_depleted()
    }
}

impl Turn {
    pub(super) fn has_acted(&self) -> bool {
        self.attacked || self.used_gift || self.taken != 0 || self.moved || self.doused
    }
}

/// A sheet, as the day has left it.
impl Doom {
    pub(super) fn sheet(&self, fighter: &FighterState) -> &abilities::Sheet<Self> {
        self.abilities.sheet(fighter)
    }

    pub(super) fn score(&self, hero: &FighterState, attribute: Attribute) -> i32 {
        let (sheet, injuries) = (self.sheet(hero), hero.condition.injuries);
        match attribute {
            Attribute::Str => sheet.str - i32::from(injuries.str_lost),
            Attribute::Dex => sheet.dex - i32::from(injuries.dex_lost),
            Attribute::Con => sheet.con,
            Attribute::Int => sheet.int,
            Attribute::Wis => sheet.wis,
            Attribute::Cha => sheet.cha,
        }
    }

    pub(super) fn weapon(&self, fighter: &FighterState) -> Weapon {
        match self.sheet(fighter).weapon {
            Weapon::Natural => Weapon::Natural,
            _ if fighter.condition.abilities.weapon_lost => Weapon::Unarmed,
            weapon => weapon,
        }
    }

    pub(super) fn is_armed(&self, fighter: &FighterState) -> bool {
        self.weapon(fighter) != Weapon::Unarmed
    }

    /// Whether it has a weapon that it could lose.
    pub(super) fn holds_weapon(&self, fighter: &FighterState) -> bool {
        self.is_armed(fighter) && self.weapon(fighter) != Weapon::Natural
    }

    pub(super) fn has_shield(&self, hero: &FighterState) -> bool {
        self.sheet(hero).shield && !hero.condition.abilities.shield_lost
    }

    pub(super) fn armor(&self, fighter: &FighterState) -> i32 {
        (self.sheet(fighter).armor - i32::from(fighter.condition.abilities.armor_lost)).max(0)
    }

    pub(super) fn threat(&self, hero: &FighterState, foe: &FighterState) -> i32 {
        (self.sheet(foe).level - self.sheet(hero).level).max(0) * self.rules.threat_per_level
    }
}
