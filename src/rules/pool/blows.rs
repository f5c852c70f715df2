//! Blows, and what they do to their victims.

use super::{
    events::{Event, Purpose, Skill},
    gear::WeaponKeys,
    rolls::roll_skill,
    sheets::{Action, Characteristic, Fighter, Pool, Weapon},
};
use crate::{
    dice::{Chance, Edge},
    rules::abilities::ActionRules,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blow {
    Full { is_attack: bool },
    Parried,
    Counter,
}

impl Pool {
    pub(super) fn land_blow(
        &self,
        action: &Action,
        striker: &Fighter,
        victim: &mut Fighter,
        blow: Blow,
        staggers: bool,
        chance: &mut impl Chance,
    ) {
        if action.damage.is_none() {
            return;
        }
        let damage = chance.merged(|chance| self.roll_blow(action, striker, victim, blow, chance));
        let damage = self.play().wound(action, striker, victim, damage, chance);
        self.test_consciousness(victim, damage, chance);
        if damage > 0 && staggers {
            victim.condition.stance.staggered = true;
            chance.tell_if_standing(victim.role, victim.role, Event::IsStaggered);
        }
    }

    /// One who survives this much damage at once may fall unconscious.
    pub(super) fn test_consciousness(&self, victim: &mut Fighter, damage: i32, chance: &mut impl Chance) {
        let (sheet, role) = (self.sheet(victim), victim.role);
        if damage >= (sheet.con as i32).max(1) {
            victim.knock_out_if(chance, |chance| {
                let fails = !roll_skill(role, Skill::SelfControl, sheet.self_control, chance);
                if fails {
                    chance.tell(role, Event::FallsUnconscious);
                }
                fails
            });
        }
    }

    fn roll_blow(
        &self,
        action: &Action,
        striker: &Fighter,
        victim: &Fighter,
        blow: Blow,
        chance: &mut impl Chance,
    ) -> i32 {
        let counter = blow == Blow::Counter;
        // An archer counters with a fist.
        let with_weapon = action.uses_weapon() && !(counter && self.weapon(striker) == Weapon::Ranged);
        let weapon = if with_weapon { self.weapon_in_hand(striker) } else { &WeaponKeys::NONE };
        let (vulnerable, resistant) = self.play().susceptibility(action, striker, victim);
        let mut force = 0;
        if action.uses_weapon() {
            let eased = i8::from(counter && striker.condition.stance.guarding) + i8::from(vulnerable)
                - i8::from(resistant);
            force = self.roll(
                striker,
                Characteristic::Str,
                self.rules.difficulty.eased(eased),
                Purpose::Blow { with_weapon },
                chance,
            );
        }
        force +=
            action.damage.as_ref().map_or(0, |amount| amount.roll(Edge::of(vulnerable, resistant), chance));
        let bonus = weapon.bonus.roll(chance);
        let blocked = match blow {
            Blow::Parried => {
                self.roll(victim, Characteristic::Str, self.rules.block_difficulty, Purpose::Block, chance)
            }
            Blow::Full { .. } | Blow::Counter => 0,
        };
        let armor = if action.pierce { 0 } else { self.roll_armor(victim, weapon, chance) };
        let damage = (force + bonus - blocked - armor).max(0);
        let is_idle = damage == 0
            && blow != Blow::Full { is_attack: false }
            && !(blow == Blow::Full { is_attack: true } && action.lingers());
        let attacker = if counter { victim } else { striker };
        chance.tell(
            attacker.role,
            Event::EndsInBlow { counter, force, bonus, blocked, armor, damage, is_idle },
        );
        damage
    }
}
