//! Tells the shared traits and actions how they are played under a script.

use super::{
    parties::Encounter,
    sheets::{Action, Fighter, FighterState, Scripted, SheetKeys, Target, Test, Turn},
    value::Party,
};
use crate::{
    dice::{Chance, Edge},
    engine::Side,
    rules::abilities::{Abilities, ActionRules, Flow, Landing},
};

impl Scripted {
    /// Deals an action's own dice, through `suffer` unless they pierce.
    fn deal(
        &self,
        action: &Action,
        damage: i32,
        actor: &mut Fighter,
        victim: &mut Fighter,
        chance: &mut impl Chance,
    ) -> bool {
        let mut encounter = Encounter::new(self, actor, Some(victim));
        encounter.action = Some(action);
        encounter.suffer(Party::Other, damage, action.pierce, chance);
        encounter.deeds.affects_other
    }
}

impl ActionRules for Scripted {
    type Sheet = SheetKeys;
    type Action = Test;

    fn abilities(&self) -> &Abilities<Self> {
        &self.abilities
    }

    fn mistake_in(action: &Action, _: Side) -> Option<[&'static str; 3]> {
        if action.takes.is_some() {
            return Some(["takes", "a script has no gear to take", "inflict a trait that changes the sheet"]);
        }
        (action.own.modifier != 0 && action.own.test.is_empty()).then_some([
            "modifier",
            "there is no test to modify",
            "add a `test`",
        ])
    }

    fn quantity(&self, name: &str, fighter: &FighterState) -> i32 {
        match self.script.declarations.state.iter().position(|field| field.name == name) {
            Some(place) => fighter.condition.state[place].into(),
            // The one quantity that is asked for unbidden is `armed`.
            None => self.abilities.sheet(fighter).number(name).unwrap_or(1) as i32,
        }
    }

    fn has_ranged_weapon(&self, _: &FighterState) -> bool {
        false
    }

    fn ongoing_step_on(&self) -> i32 {
        self.common_rules.ongoing_step_on
    }

    fn acts_alone(&self, _: &FighterState) -> bool {
        false
    }

    fn continue_turn(&self, actor: &mut Fighter, target: &mut Target, chance: &mut impl Chance) -> Flow {
        self.play_next_part(actor, target, chance)
    }

    fn flow(&self, actor: &Fighter) -> Flow {
        Flow::on_if(actor.condition.turn.first().is_some() && !actor.out)
    }

    fn end_turn(&self, actor: &mut Fighter) {
        actor.condition.turn = Turn::default();
    }

    fn strike(
        &self,
        action: &Action,
        actor: &mut Fighter,
        victim: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        let is_attack = actor.side != victim.side && !action.is_reaction();
        if self.passes_test(&action.own, victim, chance) {
            is_attack.then(|| self.count_attack(actor, false, chance));
            return Landing::Miss;
        }
        let mut landing = Landing::Hit;
        if action.uses_weapon() {
            landing = self.use_weapon(action, actor, victim, chance);
        }
        let dice = action.damage.as_ref().filter(|damage| damage.dice.is_some() && landing >= Landing::Hit);
        let damage = dice.map_or(0, |dice| dice.roll(Edge::Plain, chance));
        let is_felt = damage > 0 && self.deal(action, damage, actor, victim, chance);
        if is_attack && !action.uses_weapon() {
            self.count_attack(actor, is_felt || action.lingers(), chance);
        }
        landing
    }

    fn after_armor(&self, damage: i32, _: &Fighter, _: &mut impl Chance) -> i32 {
        damage
    }

    fn escapes(&self, attribute: &str, fighter: &mut Fighter, chance: &mut impl Chance) -> bool {
        self.passes_test(&Test { test: attribute.to_owned(), modifier: 0 }, fighter, chance)
    }

    fn has_surprise(&self, side: Side, step: usize) -> bool {
        self.steps.surprise(step).favours(side)
    }
}
