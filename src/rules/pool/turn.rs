//! Initiative, and what a combatant does with its turn.

use super::{
    events::{Event, Purpose},
    sheets::{Characteristic, Fighter, Pool, SurpriseGives, Target, When},
};
use crate::{
    dice::Chance,
    engine::Side,
    rules::{
        abilities::{ActionRules, Flow},
        setup::Surprise,
    },
};

/// Puts a side that surprises ahead of any roll.
const HEAD_START: i16 = 10_000;

impl Pool {
    pub(super) fn roll_initiative(
        &self,
        surprise: Surprise,
        fighter: &mut Fighter,
        chance: &mut impl Chance,
    ) -> i16 {
        fighter.condition.stance.is_first_turn =
            self.sheet(fighter).tactics.guard == When::FirstRound || self.play().may_change(fighter);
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

    pub(super) fn take_action(
        &self,
        actor: &mut Fighter,
        target: &mut Target,
        chance: &mut impl Chance,
    ) -> Flow {
        let play = self.play();
        if actor.condition.stance.actions_taken == 0 && !actor.condition.abilities.is_in_action() {
            if play.flees(actor, chance) {
                return Flow::Ends;
            }
            if std::mem::take(&mut actor.condition.stance.staggered) {
                chance.tell(actor.role, Event::LosesTurn);
                return Flow::Ends;
            }
            if self.chooses_to_guard(actor, chance) {
                actor.condition.stance.raises_guard = true;
                chance.tell(actor.role, Event::Guards);
                return Flow::Ends;
            }
        }
        actor.condition.stance.guarding = false;
        let Some(action) = play.select(actor, target, chance) else { return Flow::GoesOn };
        if actor.side == Side::Heroes && actor.condition.stance.actions_taken == 0 {
            play.explain_choice(action, actor, target, chance);
        }
        actor.condition.stance.actions_taken += 1;
        play.take(action, actor, target, chance);
        self.flow(actor)
    }
}
