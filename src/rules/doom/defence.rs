//! A foe's attack, which the hero rolls to defend against.

use super::{
    condition::Fighter,
    events::{Damage, Event},
    rolls::{Degree, Test},
    sheets::{Attribute, DefenceTactic, Doom, Roll, Weapon},
};
use crate::dice::{Chance, Edge};

impl Doom {
    pub(super) fn foe_attacks(&self, foe: &Fighter, hero: &mut Fighter, chance: &mut impl Chance) {
        let (sheet, defence) = (self.foe(foe), self.defence(hero, foe));
        let parries = defence.attribute == Attribute::Str;
        chance.tell(foe.role, Event::IsMet { parries });
        let degree = self.roll_test(hero, defence, chance);
        if degree.passed() {
            return chance.tell(foe.role, Event::IsFoiled { parried: parries });
        }
        let fumbled = degree == Degree::CriticalFailure;
        if fumbled && parries && self.rules.shields_break && self.has_shield(hero) {
            hero.condition.shield_broken = true;
            chance.tell(hero.role, Event::ShieldBreaks);
        }
        let mut armor = self.hero(hero).armor;
        if fumbled && armor > 0 {
            armor = 0;
            chance.tell(foe.role, Event::PiercesArmor);
        }
        let dice = if foe.condition.weapon_broken { &sheet.unarmed } else { &sheet.damage };
        let damage = Damage::roll(dice, Edge::Plain, chance);
        let dealt = self.armor(armor).reduce(damage.total());
        let lingers = !sheet.ongoing.is_depleted();
        hero.hurt(dealt);
        chance.tell(foe.role, Event::Hits { damage, armor, dealt, lingers });
        if lingers && hero.may_live() {
            hero.condition.afflict(sheet.ongoing);
            chance.tell(hero.role, Event::IsAfflicted(hero.condition.ongoing));
        }
    }

    fn defence(&self, hero: &Fighter, foe: &Fighter) -> Test {
        let (threat, shield) = (self.threat(hero, foe), self.has_shield(hero));
        let parry = Test { kind: Roll::Defence, attribute: Attribute::Str, threat, advantage: shield };
        let dodge = Test { kind: Roll::Defence, attribute: Attribute::Dex, threat, advantage: false };
        let can_parry =
            shield || (self.weapon(hero) != Weapon::Unarmed && self.foe(foe).weapon != Weapon::Ranged);
        match self.hero(hero).tactics.defence {
            DefenceTactic::Parry if can_parry => parry,
            DefenceTactic::Best if can_parry && self.odds(hero, parry) >= self.odds(hero, dodge) => parry,
            _ => dodge,
        }
    }
}
