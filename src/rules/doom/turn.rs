//! Initiative, and what a combatant may do with its turn.

use super::{
    condition::{Fighter, FighterState, Occasion, Target, Turn},
    events::{Cause, Degree, Event, Test},
    sheets::{Action, Attribute, Cost, Doom, Roll, Weapon},
};
use crate::{
    dice::{Chance, UsageDie},
    engine::{Side, Whom},
    rules::{
        abilities::{ActionRules, Flow},
        setup::Surprise,
    },
};

/// When in the round a combatant acts, from last to first.
#[derive(Clone, Copy)]
pub(super) enum Timing {
    LateHero,
    Foe,
    EarlyHero,
}

impl Turn {
    /// Whether an action of this kind has been taken.
    fn has_taken(&self, action: &Action) -> bool {
        match action.own.cost {
            Cost::Doom => self.used_gift,
            _ if action.uses_weapon() => self.attacked,
            _ => self.taken & action.bit() != 0,
        }
    }

    fn spend_on(&mut self, action: &Action) {
        self.occasion = if self.has_taken(action) { Occasion::Repeated } else { Occasion::First };
        self.actions -= 1;
        match action.own.cost {
            Cost::Doom => self.used_gift = true,
            _ if action.uses_weapon() => self.attacked = true,
            _ => self.taken |= action.bit(),
        }
    }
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

    pub(super) fn fresh_turn(&self, side: Side) -> Turn {
        Turn { actions: if side == Side::Heroes { self.rules.actions } else { 0 }, ..Turn::default() }
    }

    fn reaches(&self, attacker: &FighterState, enemy: &FighterState) -> bool {
        attacker.place == enemy.place || self.has_ranged_weapon(attacker)
    }

    pub(super) fn hero_acts(
        &self,
        hero: &mut Fighter,
        target: &mut Target,
        chance: &mut impl Chance,
    ) -> Flow {
        let (turn, play) = (hero.condition.turn, self.play());
        if let Some(damage) = hero.condition.turn.sweep.take() {
            target.other().into_iter().for_each(|victim| self.sweep(damage, hero, victim, chance));
            return self.hero_flow(hero);
        }
        if turn.declared.is_none() && !turn.free_attack {
            if turn.actions == 0 {
                chance.tell(hero.role, Event::HasNoActions);
                return Flow::Ends;
            }
            if self.will_douse(hero) {
                hero.condition.abilities.ongoing = UsageDie::Depleted;
                (hero.condition.turn.doused, hero.condition.turn.actions) = (true, turn.actions - 1);
                chance.tell(hero.role, Event::Douses);
                return self.hero_flow(hero);
            }
        }
        let selected = if turn.free_attack {
            play.select_plain(hero, target, chance)
        } else {
            play.select(hero, target, chance)
        };
        let Some(action) = selected else { return Flow::GoesOn };
        if !turn.has_acted() && turn.declared.is_none() {
            play.explain_choice(action, hero, target, chance);
        }
        let foe = target.other().filter(|_| action.whom() == Whom::Enemies);
        let out_of_reach = foe.as_deref().filter(|foe| action.is_plain() && !self.reaches(hero, foe));
        if turn.free_attack {
            hero.condition.turn.free_attack = false;
            if out_of_reach.is_some() {
                return self.hero_flow(hero);
            }
            hero.condition.turn.occasion = Occasion::Free;
        } else if let Some(foe) = out_of_reach {
            return self.hero_moves(hero, foe, chance);
        } else if turn.declared.is_none() {
            if turn.has_taken(action) && !self.chooses_to_repeat(hero, chance) {
                chance.tell(hero.role, self.holds_back(hero));
                return Flow::Ends;
            }
            hero.condition.turn.spend_on(action);
            // Whether to call on Doom is chosen knowing how the attack's own Doom roll went.
            let may_call =
                self.rules.doom_before_test && action.own.cost == Cost::None && self.is_free_to("call", hero);
            if let Some(foe) = foe.filter(|_| may_call) {
                hero.condition.turn.declared = Some(self.declare(action, hero, foe, chance));
                if chance.has_rolled() {
                    play.hold(action, hero);
                    return Flow::GoesOn;
                }
            }
        }
        play.take(action, hero, target, chance);
        let flow = self.hero_flow(hero);
        if flow == Flow::Ends && hero.condition.turn.actions > 0 {
            chance.tell_if_standing(hero.role.other(), hero.role, self.holds_back(hero));
        }
        flow
    }

    /// Why the hero does not repeat an action.
    fn holds_back(&self, hero: &Fighter) -> Event {
        let tactics = &self.sheet(hero).tactics;
        Event::HoldsBack { min_doom: (tactics.repeat && !self.is_willing(hero)).then_some(tactics.min_doom) }
    }

    fn hero_moves(&self, hero: &mut Fighter, foe: &Fighter, chance: &mut impl Chance) -> Flow {
        let turn = hero.condition.turn;
        if self.sheet(hero).moves == 0 {
            if !turn.has_acted() {
                chance.tell(hero.role, Event::IsHeld { pinned: false });
            }
            return Flow::Ends;
        }
        if !self.rules.move_is_action {
            if !turn.has_acted() {
                self.approach(hero, foe, chance);
            }
            return Flow::Ends;
        }
        if turn.moved && !self.chooses_to_repeat(hero, chance) {
            return Flow::Ends;
        }
        self.approach(hero, foe, chance);
        if turn.moved {
            self.roll_doom(hero, Cause::Repeat, false, chance);
        }
        hero.condition.turn.actions -= 1;
        self.hero_flow(hero)
    }

    /// The turn goes on while there is an action left, and some kind of action that the hero might take.
    pub(super) fn hero_flow(&self, hero: &Fighter) -> Flow {
        let turn = hero.condition.turn;
        let may_move = self.rules.move_is_action && self.abilities.has_distances && !turn.moved;
        let has_choice = || {
            self.might_repeat(hero)
                || !turn.attacked
                || may_move
                || self.play().has_other_action(hero, |action| !turn.has_taken(action))
        };
        Flow::on_if(turn.free_attack || turn.sweep.is_some() || (turn.actions > 0 && has_choice()))
    }

    pub(super) fn foe_acts(&self, foe: &mut Fighter, target: &mut Target, chance: &mut impl Chance) -> Flow {
        let (turn, sheet, play) = (foe.condition.turn, self.sheet(foe), self.play());
        if !turn.has_acted() && play.flees(foe, chance) {
            return Flow::Ends;
        }
        if foe.condition.disarmed {
            chance.tell(foe.role, Event::Rearms);
            return Flow::Ends;
        }
        let Some(action) = play.select(foe, target, chance) else { return Flow::GoesOn };
        let is_missile = sheet.weapon == Weapon::Ranged;
        let Some(hero) =
            target.other().filter(|hero| action.is_plain() && hero.place != foe.place && !is_missile)
        else {
            if turn.actions < sheet.attacks {
                (foe.condition.turn.attacked, foe.condition.turn.actions) = (true, turn.actions + 1);
                play.take(action, foe, target, chance);
            }
            return self.foe_flow(foe);
        };
        let is_held = foe.condition.pinned || sheet.moves == 0;
        if turn.moved || (turn.attacked && (is_held || !self.rules.move_is_action)) {
            return Flow::Ends;
        }
        if is_held {
            chance.tell(foe.role, Event::IsHeld { pinned: foe.condition.pinned });
            return Flow::Ends;
        }
        // A move to spare brings it to blows in the same turn.
        let has_move_to_spare = sheet.moves > foe.place.abs_diff(hero.place);
        self.approach(foe, hero, chance);
        Flow::on_if(self.rules.move_is_action || has_move_to_spare)
    }

    pub(super) fn foe_flow(&self, foe: &Fighter) -> Flow {
        Flow::on_if(foe.condition.turn.actions < self.sheet(foe).attacks)
    }

    fn approach(&self, mover: &mut Fighter, enemy: &Fighter, chance: &mut impl Chance) {
        let bands = self.sheet(mover).moves.min(mover.place.abs_diff(enemy.place));
        mover.place = if enemy.place > mover.place { mover.place + bands } else { mover.place - bands };
        mover.condition.turn.moved = true;
        chance.tell(mover.role, Event::Moves { gap: mover.place.abs_diff(enemy.place) });
    }
}
