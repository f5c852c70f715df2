//! Out of the fight and between fights: the Helpless table, and rests.

use super::{
    condition::{Fighter, Hindrance},
    events::{Event, Mishap},
    sheets::{Doom, Rest, Roll},
};
use crate::{
    dice::{Chance, Edge},
    engine::Ending,
    rules::{
        abilities::{ActionRules, Recovery},
        setup::{Defeat, share_of},
    },
};

impl Doom {
    pub(super) fn settle_helpless(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) {
        if ending == Ending::Loss && self.rules.defeat == Defeat::Death {
            hero.condition.dead = true;
            return chance.tell(hero.role, Event::IsAbandoned);
        }
        // Low is good here.
        let sheet = self.sheet(hero);
        let roll = chance.die(
            6,
            Edge::of(sheet.disadvantage.contains(&Roll::Helpless), sheet.advantage.contains(&Roll::Helpless)),
        );
        let mishap = match roll {
            _ if roll >= self.rules.helpless_dies_on => Mishap::Killed,
            2 => Mishap::LosesItem,
            3 => Mishap::Hindered(Hindrance::DexTests),
            4 => Mishap::Hindered(Hindrance::AllTests),
            5 if chance.die(2, Edge::Plain) == 1 => Mishap::LosesStr,
            5 => Mishap::LosesDex,
            _ => Mishap::Scarred,
        };
        let condition = &mut hero.condition;
        match mishap {
            Mishap::Killed => condition.dead = true,
            Mishap::Hindered(hindrance) => {
                condition.injuries.hindrance = condition.injuries.hindrance.max(hindrance)
            }
            Mishap::LosesStr => condition.injuries.str_lost += 1,
            Mishap::LosesDex => condition.injuries.dex_lost += 1,
            Mishap::Scarred | Mishap::LosesItem => {}
        }
        chance.tell(hero.role, Event::IsHelpless { roll, mishap });
    }

    pub(super) fn revive(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        hero.out = false;
        let points = chance.total(&self.rules.helpless_hp, Edge::Plain);
        let bonus =
            self.sheet(hero).helpless_bonus.as_ref().map_or(0, |bonus| bonus.roll(Edge::Plain, chance));
        hero.heal((points + bonus).max(1));
        chance.tell(hero.role, Event::GetsUp);
    }

    pub(super) fn take_rest(&self, rest: &Rest, hero: &mut Fighter, chance: &mut impl Chance) {
        let (sheet, rules, condition) = (self.sheet(hero), &self.rules, &mut hero.condition);
        let long = rest.is_long(sheet.rests_anywhere);
        let (points, ranks) = if long {
            condition.abilities.replace_gear();
            condition.has_summoned = [false; 2];
            (condition.injuries.hindrance, condition.short_rests) = (Hindrance::None, 0);
            (share_of(rules.long_rest_hp, sheet.shared.hp), rules.long_rest_doom)
        } else if condition.short_rests < rules.short_rests {
            condition.short_rests += 1;
            (
                share_of(rules.short_rest_hp, sheet.con),
                if sheet.meditates { usize::MAX } else { rules.short_rest_doom },
            )
        } else {
            return chance.tell(hero.role, Event::RestsInVain);
        };
        condition.doom = condition.doom.raised(ranks).min(sheet.doom);
        hero.heal(points);
        self.play().recover(if long { Recovery::Day } else { Recovery::Rest }, hero);
        chance.tell(hero.role, Event::Rests { long, doom: hero.condition.doom });
    }
}
