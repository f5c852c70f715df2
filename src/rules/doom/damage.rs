//! The damage of a hit, and armour.

use super::{
    condition::Fighter,
    events::{Damage, Event},
    sheets::{Action, Doom, Roll, Weapon},
};
use crate::{
    dice::{Chance, Edge},
    rules::abilities::ActionRules,
};

impl Doom {
    /// None for an action that deals none.
    pub(super) fn roll_damage(
        &self,
        action: &Action,
        striker: &Fighter,
        victim: &Fighter,
        critical: bool,
        doomed: bool,
        chance: &mut impl Chance,
    ) -> Option<Damage> {
        let (amount, sheet, weapon) = (action.damage.as_ref()?, self.sheet(striker), self.weapon(striker));
        let (dice, bonus) = match weapon {
            _ if !amount.weapon => (None, 0),
            Weapon::Unarmed if sheet.weapon != Weapon::Unarmed => (Some(&sheet.unarmed), 0),
            _ => (Some(&sheet.damage), sheet.bonus),
        };
        if let Some(fixed) = sheet.critical_damage.as_ref().filter(|_| critical && amount.weapon) {
            let rolled = fixed.roll(Edge::Plain, chance);
            return Some(Damage { rolled, edge: Edge::Plain, critical: 0, bonus: 0, brutal: 0, times: 1 });
        }
        let (vulnerable, resistant) = self.play().susceptibility(action, striker, victim);
        let advantage = vulnerable || (amount.weapon && weapon == Weapon::TwoHanded);
        let disadvantage = resistant || (amount.weapon && doomed && self.rules.doomed_damage);
        let edge = self.edge(striker, Roll::Damage, advantage, disadvantage);
        let rolled = dice.map_or(0, |dice| chance.total(dice, edge)) + amount.roll(edge, chance);
        let critical =
            dice.or(amount.dice.as_ref()).filter(|_| critical).map_or(0, |dice| dice.highest_of_dice());
        Some(Damage { rolled, edge, critical, bonus, brutal: 0, times: 1 })
    }

    pub(super) fn through_armor(&self, damage: i32, armor: i32) -> i32 {
        (damage - armor).max(self.rules.min_damage)
    }

    /// A hit that `lingers` does something even if armour stops it.
    pub(super) fn hit(
        &self,
        action: &Action,
        striker: &Fighter,
        victim: &mut Fighter,
        (damage, armor, lingers): (Damage, i32, bool),
        chance: &mut impl Chance,
    ) {
        let armor = if action.pierce { 0 } else { armor };
        let dealt = self.through_armor(damage.total(), armor);
        let is_idle = dealt == 0
            && !(lingers || action.lingers() || action.is_reaction() || striker.side == victim.side);
        chance.tell(striker.role, Event::Hits { damage, armor, dealt, is_idle });
        self.play().wound(action, striker, victim, dealt, chance);
    }
}
