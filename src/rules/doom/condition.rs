//! What can change about a combatant during a day.

use super::sheets::{Attribute, Doom, Foe, Hero, Weapon};
use crate::{
    dice::UsageDie,
    engine::{Armor, Side},
};

pub(super) type Fighter = crate::engine::Fighter<Condition>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    pub(super) turn: Turn,
    pub(super) ongoing: UsageDie,
    pub(super) weapon_broken: bool,

    // Foes only.
    pub(super) disarmed: bool,
    pub(super) pinned: bool,

    // Heroes only.
    pub(super) doom: UsageDie,
    pub(super) has_been_doomed: bool,
    pub(super) shield_broken: bool,
    pub(super) injuries: Injuries,
    pub(super) short_rests: u8,
    pub(super) dead: bool,
}

/// The turn in progress, or else the one to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    /// A hero's actions, or a foe's attacks, that are left.
    pub(super) actions: u8,
    pub(super) ongoing_rolled: bool,
    pub(super) attacked: bool,
    pub(super) used_gift: bool,
    pub(super) moved: bool,
    pub(super) doused: bool,
    /// A flurry has earned one.
    pub(super) free_attack: bool,
}

/// The lasting results of the Helpless table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Injuries {
    pub(super) hindrance: Hindrance,
    pub(super) str_lost: u8,
    pub(super) dex_lost: u8,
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

    /// Ongoing dice don't stack: the larger stays.
    pub(super) fn afflict(&mut self, ongoing: UsageDie) {
        self.ongoing = self.ongoing.max(ongoing);
    }
}

impl Turn {
    pub(super) fn has_acted(&self) -> bool {
        self.attacked || self.used_gift || self.moved || self.doused
    }
}

/// A sheet, as the day has left it.
impl Doom {
    pub(super) fn hero(&self, hero: &Fighter) -> &Hero {
        &self.heroes[hero.sheet]
    }

    pub(super) fn foe(&self, foe: &Fighter) -> &Foe {
        &self.foes[foe.sheet]
    }

    pub(super) fn fresh_turn(&self, side: Side, sheet: usize) -> Turn {
        let actions = if side == Side::Heroes { self.rules.actions } else { self.foes[sheet].attacks };
        Turn { actions, ..Turn::default() }
    }

    pub(super) fn score(&self, hero: &Fighter, attribute: Attribute) -> i32 {
        let (sheet, injuries) = (self.hero(hero), hero.condition.injuries);
        match attribute {
            Attribute::Str => sheet.str - i32::from(injuries.str_lost),
            Attribute::Dex => sheet.dex - i32::from(injuries.dex_lost),
            Attribute::Con => sheet.con,
            Attribute::Int => sheet.int,
            Attribute::Wis => sheet.wis,
            Attribute::Cha => sheet.cha,
        }
    }

    pub(super) fn weapon(&self, hero: &Fighter) -> Weapon {
        if hero.condition.weapon_broken { Weapon::Unarmed } else { self.hero(hero).weapon }
    }

    pub(super) fn has_shield(&self, hero: &Fighter) -> bool {
        self.hero(hero).shield && !hero.condition.shield_broken
    }

    /// Whether the hero will risk Doom.
    pub(super) fn is_willing(&self, hero: &Fighter) -> bool {
        hero.condition.doom >= self.hero(hero).tactics.min_doom
    }

    pub(super) fn threat(&self, hero: &Fighter, foe: &Fighter) -> i32 {
        (self.foe(foe).level - self.hero(hero).level).max(0) * self.rules.threat_per_level
    }

    pub(super) fn armor(&self, points: i32) -> Armor {
        Armor { points, least_damage: self.rules.min_damage }
    }
}
