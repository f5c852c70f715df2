//! Hands the `doom` rules to the engine.

use super::{
    attack::Occasion,
    condition::{Condition, Fighter},
    events::Cause,
    rolls::Test,
    sheets::{Doom, Effect, Foe, Hero, HouseRules, Roll},
    turn::Timing,
};
use crate::{
    dice::{Chance, UsageDie},
    engine::{
        Aim, Armor, Direction, Ending, EngineError, Game, Order, Profile, Rules, Side, Target, Term, Tests,
        Verdict, Vocabulary,
    },
    rules::cast::{self, Agenda, share_of},
};
use serde_json::Value;

const VOCABULARY: Vocabulary = Vocabulary {
    affliction: &Term { name: "doomed", label: "Doomed", direction: Direction::Lower },
    scale: &Term { name: "doom", label: "Doom", direction: Direction::Neither },
    grades: &["d20", "d12", "d10", "d8", "d6", "d4", "depleted"],
    counters: &Cause::COUNTERS,
};

pub(super) fn build(resolved: &Value) -> Result<Game, EngineError> {
    let (heroes, foes): (Vec<Hero>, Vec<Foe>) =
        (cast::sheets(resolved, "heroes")?, cast::sheets(resolved, "foes")?);
    let rules: HouseRules = cast::read(&resolved["rules"])?;
    let has_healer = heroes.iter().any(|hero| hero.gift.heal.is_some());
    let armor = |points| Armor { points, least_damage: rules.min_damage };
    let (agenda, day) = Agenda::read(resolved, Order::Listed, VOCABULARY, |side, sheet| match side {
        Side::Heroes => {
            let Hero { hp, armor: points, ref tactics, .. } = heroes[sheet];
            let tended_at = if has_healer { share_of(rules.heal_at, hp).min(hp - 1) } else { 0 };
            Profile { hp, armor: armor(points), targeting: tactics.target, flees_at: None, tended_at }
        }
        Side::Foes => {
            let Foe { hp, armor: points, flee_at, ref tactics, .. } = foes[sheet];
            Profile { hp, armor: armor(points), targeting: tactics.target, flees_at: flee_at, tended_at: 0 }
        }
    })?;
    let has_distances =
        agenda.starts_apart() || heroes.iter().any(|hero| hero.tactics.effect == Effect::Shove);
    Ok(Game::of_day(day, Doom { heroes, foes, rules, agenda, has_distances }))
}

impl Rules for Doom {
    type Condition = Condition;

    fn fresh(&self, side: Side, sheet: usize) -> Condition {
        let doom = if side == Side::Heroes { self.heroes[sheet].doom } else { UsageDie::Depleted };
        Condition { turn: self.fresh_turn(side, sheet), doom, ..Condition::default() }
    }

    fn aim(&self, fighter: &Fighter) -> Aim {
        self.next_aim(fighter)
    }

    fn initiative(&self, step: usize, fighter: &mut Fighter, chance: &mut impl Chance) -> i16 {
        match fighter.side {
            Side::Heroes => self.roll_initiative(self.agenda.surprise(step), fighter, chance) as i16,
            Side::Foes => Timing::Foe as i16,
        }
    }

    fn act(&self, actor: &mut Fighter, target: Target<'_, Condition>, chance: &mut impl Chance) {
        self.take_action(actor, target, chance);
    }

    fn attack(&self, attacker: &mut Fighter, target: &mut Fighter, chance: &mut impl Chance) {
        if attacker.side == Side::Foes {
            return self.foe_attacks(attacker, target, chance);
        }
        match &self.hero(attacker).gift.damage {
            Some(harm) if self.is_willing(attacker) => {
                self.gift_of_harm(attacker, target, harm, false, chance)
            }
            _ => self.hero_attacks(attacker, target, Occasion::First, chance),
        }
    }

    fn test(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        let test = self.agenda.hazard(step).map(|hazard| Test::plain(Roll::Hazard, hazard.test.attribute));
        test.is_none_or(|test| self.roll_test(hero, test, chance).passed())
    }

    fn suffer(&self, step: usize, hero: &mut Fighter, tests: Tests, chance: &mut impl Chance) {
        if let Some(hazard) = self.agenda.hazard(step) {
            hazard.strike(hero, tests, self.rules.group_passes_at, chance);
        }
    }

    fn rest(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        self.agenda.rest(step).inspect(|rest| self.take_rest(rest, hero, chance)).is_some()
    }

    fn fate(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) -> Verdict {
        hero.condition.ongoing = UsageDie::Depleted;
        hero.condition.turn = self.fresh_turn(hero.side, hero.sheet);
        if hero.out && !hero.condition.dead {
            self.settle_helpless(hero, ending, chance);
        }
        let Condition { dead, has_been_doomed, doom, .. } = hero.condition;
        Verdict { killed: dead, afflicted: has_been_doomed, grade: UsageDie::D20 as u8 - doom as u8 }
    }

    fn rise(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        if !hero.condition.dead {
            self.revive(hero, chance);
        }
    }
}
