//! Initiative, and what a combatant does with its turn.

use super::{
    attack::Occasion,
    condition::{Condition, Fighter},
    events::{Cause, Event},
    rolls::{Degree, Test},
    sheets::{Attribute, Doom, Roll, Weapon},
};
use crate::{
    dice::{Chance, Edge, UsageDie, roll_usage},
    engine::{Aim, Side, Target},
    rules::cast::Surprise,
};

/// When in the round a combatant acts, from last to first.
#[derive(Clone, Copy)]
pub(super) enum Timing {
    LateHero,
    Foe,
    EarlyHero,
}

/// Whether a turn has more to come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    GoesOn,
    Ends,
}

impl Doom {
    pub(super) fn roll_initiative(
        &self,
        surprise: Surprise,
        hero: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Timing {
        let degree = self.roll_test(hero, Test::plain(Roll::Initiative, Attribute::Wis), chance);
        let actions = match degree {
            Degree::CriticalSuccess => self.rules.critical_actions,
            Degree::CriticalFailure => self.rules.fumble_actions,
            Degree::Success | Degree::Failure => self.rules.actions,
        };
        hero.condition.turn.actions = actions;
        let early = if surprise == Surprise::None { degree.passed() } else { surprise == Surprise::Heroes };
        chance.tell(hero.role, Event::TakesPlace { early, surprise: surprise != Surprise::None, actions });
        if early { Timing::EarlyHero } else { Timing::LateHero }
    }

    pub(super) fn next_aim(&self, fighter: &Fighter) -> Aim {
        let Condition { turn, disarmed, .. } = fighter.condition;
        if must_roll_ongoing(fighter) {
            return Aim { alone: true, ..Aim::default() };
        }
        if fighter.side == Side::Foes {
            let sheet = self.foe(fighter);
            let checks_morale = sheet.flee_at.is_some() && !turn.has_acted();
            return Aim {
                alone: disarmed,
                any_range: sheet.weapon == Weapon::Ranged,
                tends: false,
                checks_morale,
            };
        }
        let (gift, gifted) = (&self.hero(fighter).gift, self.is_willing(fighter) && !turn.free_attack);
        Aim {
            alone: !turn.free_attack && (turn.actions == 0 || self.will_douse(fighter)),
            any_range: self.weapon(fighter) == Weapon::Ranged || (gifted && gift.damage.is_some()),
            tends: gifted && gift.heal.is_some(),
            checks_morale: false,
        }
    }

    pub(super) fn take_action(
        &self,
        actor: &mut Fighter,
        target: Target<'_, Condition>,
        chance: &mut impl Chance,
    ) {
        let flow = match actor.side {
            _ if must_roll_ongoing(actor) => self.roll_ongoing(actor, chance),
            Side::Heroes => self.hero_acts(actor, target, chance),
            Side::Foes => self.foe_acts(actor, target, chance),
        };
        actor.busy = flow == Flow::GoesOn;
        if flow == Flow::Ends {
            actor.condition.turn = self.fresh_turn(actor.side, actor.sheet);
            (actor.condition.disarmed, actor.condition.pinned) = (false, false);
        }
    }

    fn roll_ongoing(&self, victim: &mut Fighter, chance: &mut impl Chance) -> Flow {
        let die = victim.condition.ongoing;
        let (damage, steps_down) =
            roll_usage(chance, die.sides().unwrap_or(1), Edge::Plain, self.rules.ongoing_step_on);
        let left = if steps_down { die.stepped_down() } else { die };
        victim.hurt(damage);
        victim.condition.ongoing = left;
        victim.condition.turn.ongoing_rolled = !left.is_depleted();
        chance.tell(victim.role, Event::SuffersOngoing { damage, steps_down, left });
        Flow::GoesOn
    }

    fn will_douse(&self, hero: &Fighter) -> bool {
        self.hero(hero).tactics.douse
            && !hero.condition.ongoing.is_depleted()
            && !hero.condition.turn.has_acted()
    }

    fn will_repeat(&self, hero: &Fighter) -> bool {
        self.hero(hero).tactics.repeat && self.is_willing(hero)
    }

    fn reaches(&self, hero: &Fighter, foe: &Fighter) -> bool {
        hero.place == foe.place || self.weapon(hero) == Weapon::Ranged
    }

    fn hero_acts(&self, hero: &mut Fighter, target: Target<'_, Condition>, chance: &mut impl Chance) -> Flow {
        let (turn, gift) = (hero.condition.turn, &self.hero(hero).gift);
        let (foe, ally) = match target {
            Target::Other(foe) if foe.side == Side::Foes => (Some(foe), None),
            Target::Other(ally) => (None, Some(ally)),
            Target::Oneself | Target::Rout => (None, None),
        };
        if turn.free_attack {
            hero.condition.turn.free_attack = false;
            if let Some(foe) = foe.filter(|foe| self.reaches(hero, foe)) {
                self.hero_attacks(hero, foe, Occasion::Free, chance);
            }
            return self.hero_flow(hero);
        }
        if turn.actions == 0 {
            chance.tell(hero.role, Event::HasNoActions);
            return Flow::Ends;
        }
        let will_repeat = self.will_repeat(hero);
        let harm = gift.damage.as_ref().filter(|_| self.is_willing(hero));
        match (foe, harm, &gift.heal) {
            _ if self.will_douse(hero) => {
                (hero.condition.ongoing, hero.condition.turn.doused) = (UsageDie::Depleted, true);
                chance.tell(hero.role, Event::Douses);
            }
            (None, _, Some(heal)) if will_repeat || !turn.used_gift => {
                hero.condition.turn.used_gift = true;
                self.gift_of_healing(hero, ally, heal, turn.used_gift, chance);
            }
            (Some(foe), Some(harm), _) if will_repeat || !turn.used_gift => {
                hero.condition.turn.used_gift = true;
                self.gift_of_harm(hero, foe, harm, turn.used_gift, chance);
            }
            (Some(foe), None, _) if !self.reaches(hero, foe) => return self.hero_moves(hero, foe, chance),
            (Some(foe), None, _) if will_repeat || !turn.attacked => {
                hero.condition.turn.attacked = true;
                self.hero_attacks(
                    hero,
                    foe,
                    if turn.attacked { Occasion::Repeated } else { Occasion::First },
                    chance,
                );
            }
            _ => return Flow::Ends,
        }
        hero.condition.turn.actions -= 1;
        self.hero_flow(hero)
    }

    fn hero_moves(&self, hero: &mut Fighter, foe: &Fighter, chance: &mut impl Chance) -> Flow {
        let turn = hero.condition.turn;
        if !self.rules.move_is_action {
            if !turn.has_acted() {
                approach(hero, foe, chance);
            }
            return Flow::Ends;
        }
        if turn.moved && !self.will_repeat(hero) {
            return Flow::Ends;
        }
        approach(hero, foe, chance);
        if turn.moved {
            self.roll_doom(hero, Cause::Repeat, false, chance);
        }
        hero.condition.turn.actions -= 1;
        self.hero_flow(hero)
    }

    /// The turn goes on while there is an action left, and some kind of action that the hero might take.
    fn hero_flow(&self, hero: &Fighter) -> Flow {
        let (turn, gift) = (hero.condition.turn, &self.hero(hero).gift);
        let may_use_gift =
            (gift.damage.is_some() || gift.heal.is_some()) && !turn.used_gift && self.is_willing(hero);
        let may_move = self.rules.move_is_action && self.has_distances && !turn.moved;
        let has_choice = self.will_repeat(hero) || !turn.attacked || may_use_gift || may_move;
        if turn.free_attack || (turn.actions > 0 && has_choice) { Flow::GoesOn } else { Flow::Ends }
    }

    fn foe_acts(&self, foe: &mut Fighter, target: Target<'_, Condition>, chance: &mut impl Chance) -> Flow {
        let turn = foe.condition.turn;
        match target {
            Target::Rout => {
                foe.out = true;
                chance.tell(foe.role, Event::Flees);
            }
            Target::Oneself => chance.tell(foe.role, Event::Rearms),
            Target::Other(hero) if hero.place == foe.place || self.foe(foe).weapon == Weapon::Ranged => {
                if turn.actions > 0 {
                    self.foe_attacks(foe, hero, chance);
                    (foe.condition.turn.attacked, foe.condition.turn.actions) = (true, turn.actions - 1);
                }
                if turn.actions > 1 {
                    return Flow::GoesOn;
                }
            }
            Target::Other(_) if turn.moved || (turn.attacked && !self.rules.move_is_action) => {}
            Target::Other(_) if foe.condition.pinned && turn.attacked => {}
            Target::Other(_) if foe.condition.pinned => chance.tell(foe.role, Event::IsHeld),
            Target::Other(hero) => {
                approach(foe, hero, chance);
                if self.rules.move_is_action {
                    return Flow::GoesOn;
                }
            }
        }
        Flow::Ends
    }
}

fn must_roll_ongoing(fighter: &Fighter) -> bool {
    !fighter.condition.ongoing.is_depleted() && !fighter.condition.turn.ongoing_rolled
}

fn approach(mover: &mut Fighter, enemy: &Fighter, chance: &mut impl Chance) {
    mover.place = if enemy.place > mover.place { mover.place + 1 } else { mover.place - 1 };
    mover.condition.turn.moved = true;
    chance.tell(mover.role, Event::Moves { gap: mover.place.abs_diff(enemy.place) });
}
