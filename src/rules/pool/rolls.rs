//! Pools of dice, and skills.

use super::{
    events::{Event, Purpose, Skill},
    faces::MAX_DICE,
    sheets::{Characteristic, Double, Fighter, Pool, Rung},
};
use crate::dice::{Chance, Edge, Role};

impl Pool {
    /// Counts the successes of a characteristic.
    pub(super) fn roll(
        &self,
        who: &Fighter,
        characteristic: Characteristic,
        rung: Rung,
        purpose: Purpose,
        chance: &mut impl Chance,
    ) -> i32 {
        let (dice, sides) = (self.dice(who, characteristic, purpose), self.rules.die);
        let target = self.rules.ladder.target(rung);
        let successes = match self.scored_pools.get(rung as usize) {
            Some(pool) => chance.score(dice, pool),
            None => chance.successes(dice, sides, target),
        };
        chance.tell(who.role, Event::Rolls { characteristic, purpose, dice, sides, target, successes });
        successes
    }

    /// A characteristic's dice, with those that the weapon adds for this purpose.
    pub(super) fn dice(&self, who: &Fighter, characteristic: Characteristic, purpose: Purpose) -> u32 {
        let added = match purpose {
            Purpose::Attack { with_weapon: true } => self.weapon_in_hand(who).attack_dice,
            Purpose::Parry => self.weapon_in_hand(who).parry_dice,
            Purpose::Blow { with_weapon: true } => self.weapon_in_hand(who).damage_dice,
            Purpose::Block => self.weapon_in_hand(who).block_dice,
            _ => 0,
        };
        self.sheet(who).dice(characteristic).saturating_add_signed(added).min(MAX_DICE)
    }

    /// The usual difficulty, or one rung down.
    pub(super) fn rung(&self, easier: bool) -> Rung {
        self.rules.difficulty.eased(easier.into())
    }

    pub(super) fn doubles(&self, roll: i32, other: i32) -> bool {
        let multiple = other * self.rules.double_at;
        roll > other && (roll > multiple || (roll == multiple && self.rules.double == Double::AtLeast))
    }
}

pub(super) fn roll_skill(who: Role, skill: Skill, score: i32, chance: &mut impl Chance) -> bool {
    chance.merged(|chance| {
        let face = chance.die(100, Edge::Plain);
        chance.tell(who, Event::TestsSkill { skill, score, face });
        face <= score
    })
}
