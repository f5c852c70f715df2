//! Wounds and recovery.

use super::{
    events::{Event, Purpose},
    sheets::{Characteristic, Fighter, Pool, Rest, Stance, Wound},
};
use crate::{
    dice::Chance,
    engine::Ending,
    rules::{
        abilities::{ActionRules, Recovery},
        setup::Defeat,
    },
};

impl Pool {
    pub(super) fn wound(&self, hero: &Fighter) -> Wound {
        let limits = &self.rules.wounds;
        if hero.condition.dead {
            return Wound::Fatal;
        }
        if !is_hurt(hero) {
            return Wound::None;
        }
        let kinds = [(limits.grave, Wound::Grave), (limits.open, Wound::Open), (limits.minor, Wound::Minor)];
        kinds
            .into_iter()
            .find(|&(limit, _)| hero.hp_at_most(limit))
            .map_or(Wound::Bruises, |(_, wound)| wound)
    }

    pub(super) fn settle(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) {
        hero.condition.stance = Stance::default();
        if hero.out && !hero.condition.dead {
            let abandoned = ending == Ending::Loss && self.rules.defeat == Defeat::Death;
            let has_hit_points = !hero.hp_at_most(0);
            hero.condition.has_been_unconscious |= has_hit_points;
            hero.condition.dead = !has_hit_points || abandoned;
            if hero.condition.dead {
                chance.tell(hero.role, Event::Dies { abandoned: has_hit_points });
            }
        }
    }

    /// Wounds are judged as the rest begins.
    pub(super) fn begin_rest(&self, rest: &Rest, hero: &mut Fighter, chance: &mut impl Chance) {
        let wound = self.wound(hero);
        chance.tell(hero.role, Event::Rests { wound, first_aid: rest.first_aid });
        hero.condition.stance.untreated =
            Some(wound).filter(|wound| !rest.first_aid && matches!(wound, Wound::Open | Wound::Grave));
        hero.condition.abilities.replace_gear();
        hero.busy = wound != Wound::None;
        self.play().recover(Recovery::Rest, hero);
    }

    /// Plays one period. A hero whom no further period could change needs none.
    pub(super) fn recover(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        let can_change = match hero.condition.stance.untreated {
            Some(Wound::Grave) => {
                hero.hurt(hero.max_hp());
                false
            }
            Some(_) => {
                hero.hurt(self.rules.bleed);
                self.rules.bleed > 0
            }
            None => {
                let points = self.roll(hero, Characteristic::Con, self.rung(false), Purpose::Recover, chance);
                hero.heal(points);
                self.sheet(hero).con > 0
            }
        };
        hero.busy = can_change && is_hurt(hero);
    }
}

fn is_hurt(hero: &Fighter) -> bool {
    hero.hp_at_most(hero.max_hp() - 1)
}
