//! Attacks, defences and counters.

use super::{
    blows::Blow,
    events::{Event, Purpose, Skill},
    rolls::roll_skill,
    sheets::{Action, ActionTest, Attack, Characteristic, Defence, Fighter, Pool, Ties},
};
use crate::{
    dice::Chance,
    engine::Common,
    rules::abilities::{ActionRules, Landing},
};

/// How an attack roll fares against a defence roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Contest {
    Lands,
    Defended,
    Doubled,
}

impl Pool {
    pub(super) fn make_attack(
        &self,
        action: &Action,
        attacker: &mut Fighter,
        defender: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        let allowed = action.own.defence.as_deref();
        let is_sure = attacker.side == defender.side
            || allowed.map_or(action.is_reaction(), |allowed| allowed == [Defence::None]);
        let test =
            action.own.test.unwrap_or(match action.uses_weapon() && self.has_ranged_weapon(attacker) {
                _ if is_sure => ActionTest::None,
                true => ActionTest::Aim,
                false => ActionTest::Attack,
            });
        let shoots = test == ActionTest::Aim;
        let charges = test == ActionTest::Attack && self.chosen_attack(attacker, chance) == Attack::Charge;
        let defence = match allowed {
            _ if is_sure => Defence::None,
            Some(allowed) => self.chosen_defence(defender, allowed, chance),
            None if !shoots => self.chosen_defence(defender, &[Defence::Dodge, Defence::Parry], chance),
            None if !self.rules.dodge_ranged => Defence::None,
            None => {
                let habit = if self.sheet(defender).tactics.defence == Defence::Dodge {
                    Defence::Dodge
                } else {
                    Defence::None
                };
                self.choice(defender, "defence", habit, &[Defence::Dodge, Defence::None], chance)
            }
        };
        let could_defend = !is_sure && (allowed.is_some() || !shoots || self.rules.dodge_ranged);
        let is_attack =
            attacker.side != defender.side && !(is_sure && action.is_reaction() && test == ActionTest::None);
        if action.is_plain() {
            chance.tell(attacker.role, Event::Attacks { shoots, charges });
        } else if is_attack {
            chance.count(attacker.role, Common::Attacks.counter());
        }
        let sheet = self.sheet(attacker);
        if shoots && !roll_skill(attacker.role, Skill::Aim, sheet.aim - sheet.aim_penalty, chance) {
            chance.tell(attacker.role, Event::Misses);
            return Landing::Miss;
        }
        let characteristic = match test {
            ActionTest::Characteristic(characteristic) => characteristic,
            _ if charges => Characteristic::Agi,
            _ => Characteristic::Dex,
        };
        let contest = match defence {
            Defence::None if shoots || test == ActionTest::None => Contest::Lands,
            _ => chance.merged(|chance| {
                let purpose = Purpose::Attack { with_weapon: action.uses_weapon() };
                let attack = self.roll(attacker, characteristic, self.rung(false), purpose, chance);
                self.contest(attacker, attack, defender, defence, chance)
            }),
        };
        match (contest, defence) {
            (Contest::Lands, _) => {
                let staggers = match defence {
                    Defence::None => self.rules.lose_turn_undefended && could_defend,
                    _ => self.rules.lose_turn,
                };
                self.land_blow(action, attacker, defender, Blow::Full { is_attack }, staggers, chance);
                return Landing::Hit;
            }
            (_, Defence::None) => chance.tell(attacker.role, Event::Misses),
            (_, Defence::Parry) => {
                chance.tell(attacker.role, Event::IsParried);
                self.land_blow(action, attacker, defender, Blow::Parried, self.rules.lose_turn, chance);
            }
            (Contest::Doubled, Defence::Dodge) if !shoots => {
                chance.tell(attacker.role, Event::IsDodged { countered: true });
                self.land_blow(
                    &self.sheet(defender).plain_attack,
                    defender,
                    attacker,
                    Blow::Counter,
                    self.rules.counter_staggers && self.rules.lose_turn,
                    chance,
                );
                return Landing::Fumble;
            }
            (_, Defence::Dodge) => chance.tell(attacker.role, Event::IsDodged { countered: false }),
            (_, Defence::Resist(_)) => chance.tell(attacker.role, Event::IsResisted),
        }
        Landing::Miss
    }

    fn contest(
        &self,
        attacker: &Fighter,
        attack: i32,
        defender: &Fighter,
        defence: Defence,
        chance: &mut impl Chance,
    ) -> Contest {
        let Some((defend_with, purpose)) = defence.roll() else {
            return if attack > 0 { Contest::Lands } else { Contest::Defended };
        };
        let easier = matches!(defence, Defence::Dodge | Defence::Parry) && defender.condition.stance.guarding;
        let defended = self.roll(defender, defend_with, self.rung(easier), purpose, chance);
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
}
