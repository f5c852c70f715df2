//! Wounds and recovery.

use super::{
    events::{Event, Purpose},
    sheets::{Characteristic, Fighter, Pool, Rest, Stance},
};
use crate::{dice::Chance, engine::Ending, rules::cast::Defeat};

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wound {
    None,
    Bruises,
    Minor,
    Open,
    Grave,
    Fatal,
}

impl Wound {
    pub(super) const NAMES: [&str; 6] = ["none", "bruises", "minor", "open", "grave", "fatal"];
}

impl Pool {
    pub(super) fn wound(&self, hero: &Fighter) -> Wound {
        let limits = &self.rules.wounds;
        match hero.hp {
            _ if hero.condition.dead => Wound::Fatal,
            hp if hp == self.sheet(hero).hp => Wound::None,
            hp if hp <= limits.grave => Wound::Grave,
            hp if hp <= limits.open => Wound::Open,
            hp if hp <= limits.minor => Wound::Minor,
            _ => Wound::Bruises,
        }
    }

    pub(super) fn settle(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) {
        hero.condition.stance = Stance::default();
        if hero.out && !hero.condition.dead {
            let abandoned = ending == Ending::Loss && self.rules.defeat == Defeat::Death;
            hero.condition.has_been_unconscious |= hero.hp > 0;
            hero.condition.dead = hero.hp == 0 || abandoned;
            if hero.condition.dead {
                chance.tell(hero.role, Event::Dies { abandoned: hero.hp > 0 });
            }
        }
    }

    /// Plays one period, and says whether the hero needed it. Wounds are judged as the rest begins.
    pub(super) fn rest_a_period(&self, rest: &Rest, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        if !hero.busy {
            let wound = self.wound(hero);
            chance.tell(hero.role, Event::Rests { wound, first_aid: rest.first_aid });
            match wound {
                Wound::None => return false,
                Wound::Grave if !rest.first_aid => {
                    hero.hurt(hero.hp);
                    return true;
                }
                Wound::Open if !rest.first_aid => hero.condition.stance.bleeding = true,
                _ => {}
            }
        }
        if hero.condition.stance.bleeding {
            hero.hurt(self.rules.bleed);
        } else {
            hero.heal(self.roll(hero, Characteristic::Con, self.rung(false), Purpose::Recover, chance));
        }
        hero.busy = hero.hp - hero.lost < self.sheet(hero).hp;
        true
    }
}
