//! Initiative, and what a combatant does with its turn.

use super::{
    events::{Event, Purpose},
    sheets::{Characteristic, Condition, Fighter, Pool, SurpriseGives, When},
};
use crate::{
    dice::Chance,
    engine::{Aim, Target},
    rules::cast::Surprise,
};

/// Puts a side that surprises ahead of any roll.
const HEAD_START: i16 = 1000;

impl Pool {
    pub(super) fn roll_initiative(
        &self,
        surprise: Surprise,
        fighter: &mut Fighter,
        chance: &mut impl Chance,
    ) -> i16 {
        fighter.condition.stance.will_guard = self.sheet(fighter).tactics.guard != When::Never;
        let gain = surprise.favours(fighter.side).then_some(self.rules.surprise);
        let rung = self.rung(gain == Some(SurpriseGives::Easier));
        let speed = self.roll(fighter, Characteristic::Spd, rung, Purpose::Initiative, chance) as i16;
        if gain == Some(SurpriseGives::First) {
            chance.tell(fighter.role, Event::Surprises);
            return speed + HEAD_START;
        }
        speed
    }

    pub(super) fn compare_speed(
        &self,
        fighter: &mut Fighter,
        own: i16,
        best_enemy: i16,
        chance: &mut impl Chance,
    ) {
        let speed = |initiative: i16| i32::from(initiative % HEAD_START);
        if self.rules.two_actions != When::Never && self.doubles(speed(own), speed(best_enemy)) {
            fighter.condition.stance.two_actions = true;
            chance.tell(fighter.role, Event::Outpaces { always: self.rules.two_actions == When::Always });
        }
    }

    pub(super) fn next_aim(&self, fighter: &Fighter) -> Aim {
        let (stance, starts_turn) = (fighter.condition.stance, !fighter.busy);
        Aim {
            alone: starts_turn && (stance.staggered || stance.will_guard),
            checks_morale: starts_turn && self.sheet(fighter).flee_at.is_some(),
            ..Aim::default()
        }
    }

    pub(super) fn take_action(
        &self,
        actor: &mut Fighter,
        target: Target<'_, Condition>,
        chance: &mut impl Chance,
    ) {
        let stance = &mut actor.condition.stance;
        stance.guarding = false;
        match target {
            Target::Rout => {
                actor.out = true;
                chance.tell(actor.role, Event::Flees);
            }
            Target::Oneself if stance.staggered => {
                stance.staggered = false;
                chance.tell(actor.role, Event::LosesTurn);
            }
            Target::Oneself => {
                stance.guarding = true;
                chance.tell(actor.role, Event::Guards);
            }
            Target::Other(defender) => {
                actor.busy = stance.two_actions && !actor.busy;
                self.make_attack(actor, defender, chance);
            }
        }
        if !actor.busy {
            actor.condition.stance.two_actions &= self.rules.two_actions == When::Always;
            actor.condition.stance.will_guard &= self.sheet(actor).tactics.guard == When::Always;
        }
    }
}
