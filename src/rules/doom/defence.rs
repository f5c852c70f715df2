//! A foe's attack, which the hero rolls to defend against.

use super::{
    condition::Fighter,
    events::{Degree, Event, Test},
    sheets::{Action, Attribute, Defence, Doom, Roll, Weapon},
};
use crate::{
    dice::Chance,
    engine::Common,
    rules::abilities::{ActionRules, Landing},
};
use smallvec::SmallVec;

impl Doom {
    pub(super) fn foe_attacks(
        &self,
        action: &Action,
        foe: &Fighter,
        hero: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        let mut fumbled = false;
        if let Some((defence, test)) =
            self.chosen_defence(hero, &mut self.possible_defences(action, hero, foe), chance)
        {
            chance.tell(foe.role, Event::IsMet { defence, is_plain: action.is_plain() });
            let degree = self.roll_test(hero, test, chance);
            if degree.passed() {
                chance.tell(foe.role, Event::IsFoiled(defence));
                return if degree == Degree::CriticalSuccess { Landing::Fumble } else { Landing::Miss };
            }
            fumbled = degree == Degree::CriticalFailure;
            if fumbled && defence == Defence::Parry && self.rules.shields_break && self.has_shield(hero) {
                hero.condition.abilities.shield_lost = true;
                chance.tell(hero.role, Event::ShieldBreaks);
            }
        } else if !action.is_reaction() {
            chance.count(foe.role, Common::Attacks.counter());
        }
        let mut armor = self.armor(hero);
        if fumbled && armor > 0 && action.damage.is_some() && !action.pierce {
            armor = 0;
            chance.tell(foe.role, Event::PiercesArmor);
        }
        if let Some(damage) = self.roll_damage(action, foe, hero, false, false, chance) {
            self.hit(action, foe, hero, (damage, armor, false), chance);
        }
        if fumbled { Landing::Critical } else { Landing::Hit }
    }

    /// The defences that the action allows and that the hero is equipped for.
    fn possible_defences(
        &self,
        action: &Action,
        hero: &Fighter,
        foe: &Fighter,
    ) -> SmallVec<[(Defence, Test); 2]> {
        let (shield, sheet) = (self.has_shield(hero), self.sheet(foe));
        let is_missile = action.reach.map_or(sheet.weapon == Weapon::Ranged, |reach| reach as u8 > 0);
        let allowed = match &action.own.defence {
            _ if self.sheet(hero).cannot_defend => &[],
            Some(allowed) => &allowed[..],
            None if action.is_reaction() => &[],
            None if is_missile && !shield => &[Defence::Dodge],
            None => &[Defence::Parry, Defence::Dodge],
        };
        // A foe never rolls, so its advantage on attacks is the hero's disadvantage.
        let advantage = sheet.disadvantage.contains(&Roll::Attack)
            || self.play().has_any_tag(&self.sheet(hero).advantage_against, action, foe);
        let test = |attribute, advantage| Test {
            threat: self.threat(hero, foe),
            advantage,
            disadvantage: sheet.advantage.contains(&Roll::Attack),
            ..Test::plain(Roll::Defence, attribute)
        };
        let possible = allowed.iter().filter_map(|&defence| match defence {
            Defence::Parry => {
                (shield || self.is_armed(hero)).then(|| (defence, test(Attribute::Str, advantage || shield)))
            }
            Defence::Dodge => Some((defence, test(Attribute::Dex, advantage))),
            Defence::Attribute(attribute) => Some((defence, test(attribute, advantage))),
            Defence::None => None,
        });
        possible.collect()
    }
}
