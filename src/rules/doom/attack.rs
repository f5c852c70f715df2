//! A hero's attacks, their effects, and gifts.

use super::{
    condition::Fighter,
    events::{Cause, Damage, Event},
    rolls::{Degree, Test},
    sheets::{Attribute, Doom, Effect, Roll, Weapon},
};
use crate::{
    dice::{Chance, Dice, Edge},
    engine::FARTHEST,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    First,
    Repeated,
    /// The second attack of a flurry.
    Free,
}

impl Doom {
    pub(super) fn hero_attacks(
        &self,
        hero: &mut Fighter,
        foe: &mut Fighter,
        occasion: Occasion,
        chance: &mut impl Chance,
    ) {
        let effect = if occasion == Occasion::Free { Effect::None } else { self.declared_effect(hero, foe) };
        chance.tell(hero.role, Event::Attacks { occasion, effect });
        let mut doom_face = 0;
        if self.rules.doom_before_test {
            doom_face = self.pay_for_attack(hero, occasion, effect, chance);
        }
        let doomed = hero.condition.is_doomed();
        let attribute = if self.weapon(hero) == Weapon::Ranged { Attribute::Dex } else { Attribute::Str };
        let test =
            Test { kind: Roll::Attack, attribute, threat: self.threat(hero, foe), advantage: foe.exposed };
        let degree = self.roll_test(hero, test, chance);
        if !self.rules.doom_before_test {
            doom_face = self.pay_for_attack(hero, occasion, effect, chance);
        }
        if !degree.passed() {
            return chance.tell(hero.role, Event::Misses);
        }
        if !matches!(effect, Effect::Break | Effect::Disarm | Effect::Entangle | Effect::Shove) {
            let critical = degree == Degree::CriticalSuccess;
            let rolled = self.roll_damage(hero, critical, doomed, chance);
            let times = match effect {
                Effect::Sacrifice if critical => self.rules.sacrifice_critical_times,
                Effect::Sacrifice => self.rules.sacrifice_times,
                _ => 1,
            };
            let damage = Damage { brutal: doom_face, times, ..rolled };
            if effect == Effect::Sweep {
                hero.splash = Some(damage.total());
                chance.tell(hero.role, Event::Sweeps(damage));
            } else {
                self.hit_foe(hero, foe, damage, effect, chance);
            }
        }
        self.apply_effect(effect, hero, foe, chance);
    }

    fn declared_effect(&self, hero: &Fighter, foe: &Fighter) -> Effect {
        let effect = self.hero(hero).tactics.effect;
        let pointless = match effect {
            Effect::Break => foe.condition.weapon_broken,
            Effect::Disarm => foe.condition.weapon_broken || foe.condition.disarmed,
            Effect::Entangle => foe.exposed,
            Effect::Pin => foe.condition.pinned,
            Effect::Sacrifice => self.weapon(hero) == Weapon::Unarmed,
            Effect::Shove | Effect::Sweep => foe.place != hero.place,
            Effect::None | Effect::Brutal | Effect::Flurry | Effect::Vicious => false,
        };
        if self.is_willing(hero) && !pointless { effect } else { Effect::None }
    }

    /// One Doom roll for a repeat or an effect, with disadvantage for both. Returns what a brutal attack adds.
    fn pay_for_attack(
        &self,
        hero: &mut Fighter,
        occasion: Occasion,
        effect: Effect,
        chance: &mut impl Chance,
    ) -> i32 {
        let repeated = occasion == Occasion::Repeated;
        match effect {
            Effect::None if repeated => self.roll_doom(hero, Cause::Repeat, false, chance),
            Effect::None => 0,
            Effect::Brutal => self.roll_doom(hero, Cause::Brutal, repeated, chance),
            _ => self.roll_doom(hero, Cause::Effect, repeated, chance),
        }
    }

    fn roll_damage(&self, hero: &Fighter, critical: bool, doomed: bool, chance: &mut impl Chance) -> Damage {
        let (sheet, weapon) = (self.hero(hero), self.weapon(hero));
        let (dice, bonus) =
            if hero.condition.weapon_broken { (&sheet.unarmed, 0) } else { (&sheet.damage, sheet.bonus) };
        let edge =
            self.edge(hero, Roll::Damage, weapon == Weapon::TwoHanded, doomed && self.rules.doomed_damage);
        let critical = if critical { dice.highest_of_dice() } else { 0 };
        Damage { critical, bonus, ..Damage::roll(dice, edge, chance) }
    }

    fn hit_foe(
        &self,
        hero: &Fighter,
        foe: &mut Fighter,
        damage: Damage,
        effect: Effect,
        chance: &mut impl Chance,
    ) {
        let armor = self.foe(foe).armor;
        let dealt = self.armor(armor).reduce(damage.total());
        foe.hurt(dealt);
        let lingers = matches!(effect, Effect::Pin | Effect::Vicious);
        chance.tell(hero.role, Event::Hits { damage, armor, dealt, lingers });
    }

    fn apply_effect(&self, effect: Effect, hero: &mut Fighter, foe: &mut Fighter, chance: &mut impl Chance) {
        match effect {
            Effect::None | Effect::Brutal | Effect::Sweep => return,
            Effect::Pin | Effect::Vicious if !foe.may_live() => return,
            Effect::Break => foe.condition.weapon_broken = true,
            Effect::Disarm => foe.condition.disarmed = true,
            Effect::Entangle => foe.exposed = true,
            Effect::Flurry => hero.condition.turn.free_attack = true,
            Effect::Pin => foe.condition.pinned = true,
            Effect::Sacrifice => hero.condition.weapon_broken = true,
            Effect::Shove if foe.place == FARTHEST => return chance.tell(hero.role, Event::ShovesInVain),
            Effect::Shove => foe.place += 1,
            Effect::Vicious => foe.condition.afflict(self.rules.vicious_die),
        }
        chance.tell(hero.role, Event::TakesEffect(effect));
    }

    pub(super) fn gift_of_harm(
        &self,
        hero: &mut Fighter,
        foe: &mut Fighter,
        dice: &Dice,
        repeated: bool,
        chance: &mut impl Chance,
    ) {
        chance.tell(hero.role, Event::AttacksWithGift);
        self.roll_doom(hero, Cause::Gift, repeated, chance);
        let damage = Damage::roll(dice, self.edge(hero, Roll::Damage, false, false), chance);
        self.hit_foe(hero, foe, damage, Effect::None, chance);
    }

    /// With no `ally`, the hero is the patient.
    pub(super) fn gift_of_healing(
        &self,
        hero: &mut Fighter,
        ally: Option<&mut Fighter>,
        dice: &Dice,
        repeated: bool,
        chance: &mut impl Chance,
    ) {
        chance.tell(hero.role, Event::HealsWithGift { oneself: ally.is_none() });
        self.roll_doom(hero, Cause::Gift, repeated, chance);
        let points = chance.total(dice, Edge::Plain);
        chance.tell(hero.role, Event::Heals { points });
        ally.unwrap_or(hero).heal(points);
    }
}
