//! Attacks, defences, counters and blows.

use super::{
    events::{Event, Purpose, Skill},
    rolls::roll_skill,
    sheets::{Attack, Characteristic, Defence, Fighter, Pool, Ties, Weapon},
};
use crate::dice::Chance;

/// How an attack roll fares against a defence roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Contest {
    Lands,
    Defended,
    Doubled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Blow {
    Full,
    Parried,
    Counter,
}

impl Pool {
    pub(super) fn make_attack(
        &self,
        attacker: &mut Fighter,
        defender: &mut Fighter,
        chance: &mut impl Chance,
    ) {
        let (sheet, defence) = (self.sheet(attacker), self.sheet(defender).tactics.defence);
        let (shoots, charges) = (sheet.weapon == Weapon::Ranged, sheet.tactics.attack == Attack::Charge);
        chance.tell(attacker.role, Event::Attacks { shoots, charges });
        if shoots && !roll_skill(attacker, Skill::Aim, sheet.aim - sheet.aim_penalty, chance) {
            return chance.tell(attacker.role, Event::Misses);
        }
        let can_defend = !shoots || (defence == Defence::Dodge && self.rules.dodge_ranged);
        let characteristic = if charges && !shoots { Characteristic::Agi } else { Characteristic::Dex };
        let defence = if can_defend { defence } else { Defence::None };
        let contest = match defence {
            Defence::None if shoots => Contest::Lands,
            _ => chance.stage(|chance| self.contest(attacker, characteristic, defender, defence, chance)),
        };
        match (contest, defence) {
            (Contest::Lands, _) => {
                self.strike(attacker, defender, Blow::Full, defence != Defence::None, chance)
            }
            (_, Defence::None) => chance.tell(attacker.role, Event::Misses),
            (_, Defence::Parry) => {
                chance.tell(attacker.role, Event::IsParried);
                self.strike(attacker, defender, Blow::Parried, true, chance);
            }
            (Contest::Doubled, Defence::Dodge) if !shoots => {
                chance.tell(attacker.role, Event::IsDodged { countered: true });
                self.strike(defender, attacker, Blow::Counter, self.rules.counter_staggers, chance);
            }
            (_, Defence::Dodge) => chance.tell(attacker.role, Event::IsDodged { countered: false }),
        }
    }

    fn contest(
        &self,
        attacker: &Fighter,
        attack_with: Characteristic,
        defender: &Fighter,
        defence: Defence,
        chance: &mut impl Chance,
    ) -> Contest {
        let attack = self.roll(attacker, attack_with, self.rung(false), Purpose::Attack, chance);
        let (defend_with, purpose) = match defence {
            Defence::None => return if attack > 0 { Contest::Lands } else { Contest::Defended },
            Defence::Dodge => (Characteristic::Agi, Purpose::Dodge),
            Defence::Parry => (Characteristic::Dex, Purpose::Parry),
        };
        let defended =
            self.roll(defender, defend_with, self.rung(defender.condition.stance.guarding), purpose, chance);
        if defended == attack {
            chance.tell(attacker.role, Event::Ties(self.rules.ties));
        }
        if defence == Defence::Dodge && self.doubles(defended, attack) {
            Contest::Doubled
        } else if defended > attack || (defended == attack && self.rules.ties == Ties::Defender) {
            Contest::Defended
        } else {
            Contest::Lands
        }
    }

    fn strike(
        &self,
        striker: &Fighter,
        victim: &mut Fighter,
        blow: Blow,
        staggers: bool,
        chance: &mut impl Chance,
    ) {
        let damage = chance.stage(|chance| self.roll_blow(striker, victim, blow, chance));
        victim.hurt(damage);
        if damage == 0 || !victim.may_live() {
            return;
        }
        let sheet = self.sheet(victim);
        if damage >= sheet.con as i32 && !roll_skill(victim, Skill::SelfControl, sheet.self_control, chance) {
            victim.out = true;
            chance.tell(victim.role, Event::FallsUnconscious);
        } else if staggers && self.rules.lose_turn {
            victim.condition.stance.staggered = true;
            chance.tell(victim.role, Event::IsStaggered);
        }
    }

    fn roll_blow(&self, striker: &Fighter, victim: &Fighter, blow: Blow, chance: &mut impl Chance) -> i32 {
        let (sheet, counter) = (self.sheet(striker), blow == Blow::Counter);
        let rung = self.rung(counter && striker.condition.stance.guarding);
        let force = self.roll(striker, Characteristic::Str, rung, Purpose::Blow, chance);
        let bonus = match sheet.weapon {
            Weapon::Ranged if counter => 0,
            Weapon::Melee | Weapon::Ranged | Weapon::Unarmed => sheet.bonus,
        };
        let blocked = match blow {
            Blow::Parried => {
                self.roll(victim, Characteristic::Str, self.rules.block_difficulty, Purpose::Block, chance)
            }
            Blow::Full | Blow::Counter => 0,
        };
        let armor = self.sheet(victim).armor;
        let damage = (force + bonus - blocked - armor).max(0);
        let attacker = if counter { victim } else { striker };
        chance.tell(attacker.role, Event::EndsInBlow { counter, force, bonus, blocked, armor, damage });
        damage
    }
}
