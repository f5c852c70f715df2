//! Hands the `doom` rules to the engine.

use super::{
    actions::QUANTITIES,
    condition::{Condition, Fighter, FighterState, Target},
    events::{Cause, Test},
    keys,
    sheets::{Doom, Effect, Roll},
    turn::Timing,
};
use crate::{
    dice::{Chance, UsageDie},
    engine::{
        Aim, Day, Direction, Ending, Fate, Filter, HazardTests, Order, Rules, Side, Targeting, Term,
        Vocabulary, Whom,
    },
    rules::{
        abilities::{Abilities, ActionRules},
        registry::Conflict,
        setup::{self, Steps},
    },
};
use serde_json::Value;

const VOCABULARY: Vocabulary = Vocabulary {
    affliction: &Term { name: "doomed", label: "Doomed", direction: Direction::Lower },
    scale: &Term { name: "doom", label: "Doom", direction: Direction::Neither },
    grades: &["d20", "d12", "d10", "d8", "d6", "d4", "depleted"],
    counters: &Cause::COUNTERS,
};

pub(super) fn read(resolved: &Value) -> Result<(Day, Doom), Conflict> {
    let mut abilities = Abilities::<Doom>::read(resolved, [keys::HERO, keys::FOE], QUANTITIES, VOCABULARY)?;
    abilities.check_weapon_keys(resolved)?;
    let (steps, day) = Steps::read(resolved, Order::Listed, &abilities)?;
    let may_shove = |sheet| {
        let sheet = abilities.base(Side::Heroes, sheet);
        sheet.tactics.effect == Effect::Shove || sheet.chooses("shove")
    };
    let by_trait = resolved["traits"].as_object().into_iter().flatten().any(|(_, changes)| {
        let tactics = &changes["tactics"];
        tactics["effect"] == "shove" || tactics["play"] == "best" || tactics["choices"].is_array()
    });
    abilities.has_distances =
        steps.starts_apart() || by_trait || day.party().iter().any(|hero| may_shove(hero.sheet));
    Ok((day, Doom { abilities, rules: setup::read(&resolved["rules"])?, steps }))
}

impl Rules for Doom {
    type Condition = Condition;

    fn fresh(&self, side: Side, sheet: usize) -> Condition {
        Condition {
            turn: self.fresh_turn(side),
            doom: self.abilities.base(side, sheet).doom,
            ..Condition::default()
        }
    }

    fn initiative(&self, step: usize, fighter: &mut Fighter, chance: &mut impl Chance) -> i16 {
        if fighter.side == Side::Foes {
            self.play().open_fight(fighter, self.steps.foes(step));
            return Timing::Foe as i16;
        }
        self.play().alone(fighter, |hero| self.roll_initiative(self.steps.surprise(step), hero, chance))
            as i16
    }

    fn aim(&self, fighter: &FighterState) -> Aim {
        match fighter.condition.turn.sweep {
            Some(_) => {
                Aim { whom: Whom::Everyone, targeting: Targeting::First, any_range: false, resumes: true }
            }
            None => self.play().aim(fighter),
        }
    }

    fn act(&self, actor: &mut Fighter, target: Target, chance: &mut impl Chance) {
        self.play().act(actor, target, chance);
    }

    fn passes(&self, filter: Filter, fighter: &FighterState, hp_at_most: &dyn Fn(i32) -> bool) -> bool {
        self.play().passes(filter, fighter, hp_at_most)
    }

    fn end_round(&self, condition: &mut Condition) {
        condition.entangled = false;
    }

    fn attack(&self, attacker: &mut Fighter, target: &mut Fighter, chance: &mut impl Chance) {
        self.play().attack(attacker, target, chance);
    }

    fn test(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        let test = self.steps.hazard(step).map(|hazard| Test::plain(Roll::Hazard, hazard.test.attribute));
        test.is_none_or(|test| self.play().alone(hero, |hero| self.roll_test(hero, test, chance)).passed())
    }

    fn suffer(&self, step: usize, hero: &mut Fighter, tests: HazardTests, chance: &mut impl Chance) {
        if let Some(hazard) = self.steps.hazard(step) {
            hazard.strike(hero, tests, self.rules.group_passes_at, chance);
            self.play().alone(hero, |hero| self.play().settle_fall(hero, None, chance));
        }
    }

    fn rest(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) {
        if let Some(rest) = self.steps.rest(step) {
            self.play().alone(hero, |hero| self.take_rest(rest, hero, chance));
        }
    }

    fn fate(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) -> Fate {
        self.play().end_step(hero);
        hero.condition.turn = self.fresh_turn(hero.side);
        if hero.out && !hero.condition.dead {
            self.play().alone(hero, |hero| self.settle_helpless(hero, ending, chance));
        }
        let Condition { dead, has_been_doomed, doom, .. } = hero.condition;
        Fate { killed: dead, afflicted: has_been_doomed, grade: UsageDie::D20 as u8 - doom as u8 }
    }

    fn rise(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        if !hero.condition.dead {
            self.play().alone(hero, |hero| self.revive(hero, chance));
        }
    }
}
