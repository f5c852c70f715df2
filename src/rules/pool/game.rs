//! Hands the `pool` rules to the engine.

use super::{
    events::{Event, Purpose},
    sheets::{Condition, Fighter, Pool, Sheet},
    wounds::Wound,
};
use crate::{
    dice::Chance,
    engine::{
        Aim, Armor, Direction, Ending, EngineError, Game, Order, Profile, Rules, Side, Target, Term, Tests,
        Verdict, Vocabulary,
    },
    rules::cast::{self, Agenda},
};
use serde_json::Value;

const VOCABULARY: Vocabulary = Vocabulary {
    affliction: &Term { name: "unconscious", label: "knocked out", direction: Direction::Lower },
    scale: &Term { name: "wounds", label: "wounds", direction: Direction::Neither },
    grades: &Wound::NAMES,
    counters: &[],
};

pub(super) fn build(resolved: &Value) -> Result<Game, EngineError> {
    let sheets: [Vec<Sheet>; 2] = [cast::sheets(resolved, "heroes")?, cast::sheets(resolved, "foes")?];
    let (agenda, day) = Agenda::read(resolved, Order::Contested, VOCABULARY, |side, sheet| {
        let Sheet { hp, armor, flee_at, ref tactics, .. } = sheets[side as usize][sheet];
        let armor = Armor { points: armor, least_damage: 0 };
        Profile { hp, armor, targeting: tactics.target, flees_at: flee_at, tended_at: 0 }
    })?;
    Ok(Game::of_day(day, Pool { sheets, rules: cast::read(&resolved["rules"])?, agenda }))
}

impl Rules for Pool {
    type Condition = Condition;

    fn fresh(&self, _: Side, _: usize) -> Condition {
        Condition::default()
    }

    fn aim(&self, fighter: &Fighter) -> Aim {
        self.next_aim(fighter)
    }

    fn initiative(&self, step: usize, fighter: &mut Fighter, chance: &mut impl Chance) -> i16 {
        self.roll_initiative(self.agenda.surprise(step), fighter, chance)
    }

    fn size_up(&self, fighter: &mut Fighter, own: i16, best: i16, chance: &mut impl Chance) {
        self.compare_speed(fighter, own, best, chance);
    }

    fn act(&self, actor: &mut Fighter, target: Target<'_, Condition>, chance: &mut impl Chance) {
        self.take_action(actor, target, chance);
    }

    fn attack(&self, attacker: &mut Fighter, target: &mut Fighter, chance: &mut impl Chance) {
        self.make_attack(attacker, target, chance);
    }

    fn test(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        let test = self.agenda.hazard(step).map(|hazard| &hazard.test);
        test.is_none_or(|test| {
            self.roll(hero, test.characteristic, test.difficulty, Purpose::Hazard, chance) > 0
        })
    }

    fn suffer(&self, step: usize, hero: &mut Fighter, tests: Tests, chance: &mut impl Chance) {
        if let Some(hazard) = self.agenda.hazard(step) {
            hazard.strike(hero, tests, self.rules.group_passes_at, chance);
        }
    }

    fn rest(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        self.agenda.rest(step).is_some_and(|rest| self.rest_a_period(rest, hero, chance))
    }

    fn fate(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) -> Verdict {
        self.settle(hero, ending, chance);
        let Condition { dead, has_been_unconscious, .. } = hero.condition;
        Verdict { killed: dead, afflicted: has_been_unconscious, grade: self.wound(hero) as u8 }
    }

    fn rise(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        if !hero.condition.dead {
            hero.out = false;
            chance.tell(hero.role, Event::Wakes);
        }
    }
}
