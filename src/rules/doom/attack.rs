//! A hero's attacks, and their effects.

use super::{
    condition::{Declared, Fighter, Occasion},
    events::{Cause, Damage, Degree, Event, Test},
    sheets::{Action, ActionTest, Attribute, Cost, Defence, Doom, Effect, Roll, Weapon},
};
use crate::{
    dice::Chance,
    engine::{Common, FARTHEST},
    rules::abilities::{ActionRules, Affects, Landing},
};

impl Doom {
    pub(super) fn declare(
        &self,
        action: &Action,
        hero: &mut Fighter,
        foe: &Fighter,
        chance: &mut impl Chance,
    ) -> Declared {
        let occasion = std::mem::take(&mut hero.condition.turn.occasion);
        let takes_effect = occasion != Occasion::Free
            && action.is_main()
            && action.uses_weapon()
            && action.affects == Affects::Target;
        let effect = if takes_effect { self.chosen_effect(hero, foe, chance) } else { Effect::None };
        if action.is_plain() || effect != Effect::None {
            chance.tell(hero.role, Event::Attacks { occasion, effect });
        } else if !action.is_reaction() || self.tested_attribute(action, hero).is_some() {
            chance.count(hero.role, Common::Attacks.counter());
        }
        let doom_face =
            if self.rules.doom_before_test { self.pay_for_attack(hero, occasion, effect, chance) } else { 0 };
        Declared { occasion, effect, doom_face: doom_face as u8 }
    }

    pub(super) fn hero_attacks(
        &self,
        action: &Action,
        hero: &mut Fighter,
        foe: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        let declared = hero.condition.turn.declared.take();
        let Declared { occasion, effect, doom_face } =
            declared.unwrap_or_else(|| self.declare(action, hero, foe, chance));
        let doomed = hero.condition.is_doomed();
        let degree = match self.tested_attribute(action, hero) {
            Some(attribute) if !self.sheet(foe).cannot_defend => {
                self.roll_test(hero, self.attack_test(attribute, hero, foe), chance)
            }
            _ => Degree::Success,
        };
        let doom_face = if self.rules.doom_before_test {
            doom_face.into()
        } else {
            self.pay_for_attack(hero, occasion, effect, chance)
        };
        if !degree.passed() {
            chance.tell(hero.role, Event::Misses);
            return if degree == Degree::CriticalFailure { Landing::Fumble } else { Landing::Miss };
        }
        let critical = degree == Degree::CriticalSuccess;
        let deals_damage = match effect {
            Effect::Break => self.rules.break_deals_damage,
            Effect::Disarm | Effect::Entangle | Effect::Shove => false,
            _ => true,
        };
        if let Some(rolled) =
            deals_damage.then(|| self.roll_damage(action, hero, foe, critical, doomed, chance)).flatten()
        {
            let times = match effect {
                Effect::Sacrifice if critical => self.rules.sacrifice_critical_times,
                Effect::Sacrifice => self.rules.sacrifice_times,
                _ => 1,
            };
            let damage = Damage { brutal: doom_face, times, ..rolled };
            if effect == Effect::Sweep {
                chance.tell(hero.role, Event::Sweeps(damage));
                self.sweep(damage.total(), hero, foe, chance);
            } else {
                let lingers = matches!(effect, Effect::Break | Effect::Pin | Effect::Vicious);
                self.hit(action, hero, foe, (damage, self.armor(foe), lingers), chance);
            }
        }
        self.apply_effect(effect, hero, foe, chance);
        if critical { Landing::Critical } else { Landing::Hit }
    }

    /// None for an action that lands with no test.
    fn tested_attribute(&self, action: &Action, hero: &Fighter) -> Option<Attribute> {
        let is_sure = action.own.cost != Cost::None
            || action.is_reaction()
            || action.own.defence.as_deref() == Some(&[Defence::None]);
        match action.own.test.unwrap_or(if is_sure { ActionTest::None } else { ActionTest::Attack }) {
            ActionTest::None => None,
            ActionTest::Attack if self.weapon(hero) == Weapon::Ranged => Some(Attribute::Dex),
            ActionTest::Attack => Some(self.sheet(hero).attack_with),
            ActionTest::Attribute(attribute) => Some(attribute),
        }
    }

    /// A foe never rolls, so its advantage on defence is the hero's disadvantage.
    fn attack_test(&self, attribute: Attribute, hero: &Fighter, foe: &Fighter) -> Test {
        let sheet = self.sheet(foe);
        Test {
            threat: self.threat(hero, foe),
            advantage: foe.condition.entangled || sheet.disadvantage.contains(&Roll::Defence),
            disadvantage: sheet.advantage.contains(&Roll::Defence),
            ..Test::plain(Roll::Attack, attribute)
        }
    }

    /// Whether an effect could change anything.
    pub(super) fn has_point(&self, effect: Effect, hero: &Fighter, foe: &Fighter) -> bool {
        let holds_weapon = self.holds_weapon(foe);
        match effect {
            Effect::Break => holds_weapon,
            Effect::Disarm => holds_weapon && !foe.condition.disarmed,
            Effect::Entangle => !foe.condition.entangled,
            Effect::Pin => !foe.condition.pinned,
            Effect::Sacrifice => self.is_armed(hero),
            Effect::Shove | Effect::Sweep => foe.place == hero.place,
            Effect::None | Effect::Brutal | Effect::Flurry | Effect::Vicious => true,
        }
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

    /// Hits one of those who are close, and leaves the sweep in progress if there are more.
    pub(super) fn sweep(
        &self,
        damage: i32,
        hero: &mut Fighter,
        victim: &mut Fighter,
        chance: &mut impl Chance,
    ) {
        let dealt = self.through_armor(damage, self.armor(victim));
        self.play().wound(&self.sheet(hero).plain_attack, hero, victim, dealt, chance);
        hero.condition.turn.sweep = self.play().has_untried(hero, 0).then_some(damage);
    }

    fn apply_effect(&self, effect: Effect, hero: &mut Fighter, foe: &mut Fighter, chance: &mut impl Chance) {
        match effect {
            Effect::None | Effect::Brutal | Effect::Sweep => return,
            Effect::Break => foe.condition.abilities.weapon_lost = true,
            Effect::Disarm => foe.condition.disarmed = true,
            Effect::Entangle => foe.condition.entangled = true,
            Effect::Flurry => hero.condition.turn.free_attack = true,
            Effect::Pin => foe.condition.pinned = true,
            Effect::Sacrifice => hero.condition.abilities.weapon_lost = true,
            Effect::Shove if foe.place == FARTHEST => return chance.tell(hero.role, Event::ShovesInVain),
            Effect::Shove => foe.place += 1,
            Effect::Vicious => foe.condition.abilities.afflict(self.rules.vicious_die),
        }
        let concerned =
            if matches!(effect, Effect::Flurry | Effect::Sacrifice) { hero.role } else { foe.role };
        chance.tell_if_standing(concerned, hero.role, Event::TakesEffect(effect));
    }
}
