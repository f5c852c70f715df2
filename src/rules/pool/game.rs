//! Hands the `pool` rules to the engine.

use super::{
    actions::QUANTITIES,
    events::{Event, Purpose},
    faces, keys,
    sheets::{Condition, Fighter, FighterState, Pool, Target, Wound},
};
use crate::{
    dice::Chance,
    engine::{Aim, Day, Direction, Ending, Fate, Filter, HazardTests, Order, Rules, Side, Term, Vocabulary},
    rules::{
        abilities::{Abilities, ActionRules},
        registry::Conflict,
        setup::{self, Steps},
    },
};
use serde_json::Value;

const VOCABULARY: Vocabulary = Vocabulary {
    affliction: &Term { name: "unconscious", label: "knocked out", direction: Direction::Lower },
    scale: &Term { name: "wounds", label: "wounds", direction: Direction::Neither },
    grades: &Wound::NAMES,
    counters: &[],
};

pub(super) fn read(resolved: &Value) -> Result<(Day, Pool), Conflict> {
    let abilities = Abilities::read(resolved, [keys::HERO, keys::FOE], QUANTITIES, VOCABULARY)?;
    let (steps, day) = Steps::read(resolved, Order::Contested, &abilities)?;
    let rules = setup::read(&resolved["rules"])?;
    Ok((day, Pool { abilities, scored_pools: faces::scored_pools(&rules)?, rules, steps }))
}

impl Rules for Pool {
    type Condition = Condition;

    fn fresh(&self, _: Side, _: usize) -> Condition {
        Condition::default()
    }

    fn initiative(&self, step: usize, fighter: &mut Fighter, chance: &mut impl Chance) -> i16 {
        if fighter.side == Side::Foes {
            self.play().open_fight(fighter, self.steps.foes(step));
        }
        self.play().alone(fighter, |fighter| self.roll_initiative(self.steps.surprise(step), fighter, chance))
    }

    fn size_up(&self, fighter: &mut Fighter, own: i16, best: i16, chance: &mut impl Chance) {
        self.compare_speed(fighter, own, best, chance);
    }

    fn aim(&self, fighter: &FighterState) -> Aim {
        self.play().aim(fighter)
    }

    fn act(&self, actor: &mut Fighter, target: Target, chance: &mut impl Chance) {
        self.play().act(actor, target, chance);
    }

    fn passes(&self, filter: Filter, fighter: &FighterState, hp_at_most: &dyn Fn(i32) -> bool) -> bool {
        self.play().passes(filter, fighter, hp_at_most)
    }

    fn attack(&self, attacker: &mut Fighter, target: &mut Fighter, chance: &mut impl Chance) {
        self.play().attack(attacker, target, chance);
    }

    fn test(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        self.steps.hazard(step).map(|hazard| &hazard.test).is_none_or(|test| {
            self.play().alone(hero, |hero| {
                self.roll(hero, test.characteristic, test.difficulty, Purpose::Hazard, chance)
            }) > 0
        })
    }

    fn suffer(&self, step: usize, hero: &mut Fighter, tests: HazardTests, chance: &mut impl Chance) {
        let Some(hazard) = self.steps.hazard(step) else { return };
        self.play().alone(hero, |hero| {
            let damage = hazard.strike(hero, tests, self.rules.group_passes_at, chance);
            self.test_consciousness(hero, damage, chance);
            self.play().settle_fall(hero, None, chance);
        });
    }

    fn rest(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) {
        if let Some(rest) = self.steps.rest(step) {
            self.begin_rest(rest, hero, chance);
        }
    }

    fn rest_a_period(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        self.play().alone(hero, |hero| self.recover(hero, chance));
    }

    fn fate(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) -> Fate {
        self.play().end_step(hero);
        self.settle(hero, ending, chance);
        let Condition { dead, has_been_unconscious, .. } = hero.condition;
        Fate { killed: dead, afflicted: has_been_unconscious, grade: self.wound(hero) as u8 }
    }

    fn rise(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        if !hero.condition.dead {
            hero.out = false;
            chance.tell(hero.role, Event::Wakes);
        }
    }
}
