//! How a turn opens and closes, around the system's own part of it.

use super::{
    action::{Action, Trigger},
    events::Event,
    state::{ActionProgress, Pending, Recovery, TurnState, bits},
    system::{ActionRules, Flow, Play},
};
use crate::{
    dice::{Chance, Edge, roll_usage},
    engine::{Aim, Fact, Fighter, FighterState, Target, Whom},
};

impl<'r, R: ActionRules> Play<'r, R> {
    /// Notes what a combatant must know of the fight that it is about to be in.
    pub(crate) fn open_fight(&self, fighter: &mut Fighter<R::Condition>, foes: usize) {
        let (is_waiting, state) = (fighter.out, fighter.condition.as_mut());
        (state.is_waiting, state.side_size) = (is_waiting, if self.has_morale { foes as u8 } else { 0 });
    }

    pub(crate) fn aim(&self, fighter: &FighterState<R::Condition>) -> Aim {
        let sheet = self.sheet(fighter);
        match fighter.condition.as_ref().turn.pending {
            Some(pending) => pending.aim,
            None if must_roll_ongoing::<R>(fighter)
                || sheet.shared.cannot_act
                || self.rules.acts_alone(fighter) =>
            {
                Aim::default()
            }
            None => self.aim_of(&sheet.plain_attack, fighter),
        }
    }

    /// Plays the next part of a turn.
    pub(crate) fn act(
        &self,
        actor: &mut Fighter<R::Condition>,
        mut target: Target<R::Condition>,
        chance: &mut impl Chance,
    ) {
        self.judge(actor, target.other().as_deref());
        if let Some(other) = target.other() {
            self.judge(other, Some(actor));
        }
        let flow = self
            .open_turn(actor, &mut target, chance)
            .unwrap_or_else(|| self.rules.continue_turn(actor, &mut target, chance));
        if self.has_actions {
            if let Some(other) = target.other() {
                self.settle_fall(other, Some(actor), chance);
            }
            self.settle_fall(actor, target.other(), chance);
        }
        actor.busy = flow == Flow::GoesOn || actor.condition.as_ref().is_in_action();
        if !actor.busy {
            self.close_turn(actor, chance);
        }
        actor.condition.as_mut().holding = 0;
        target.other().into_iter().for_each(|other| other.condition.as_mut().holding = 0);
    }

    /// Plays whatever comes before the next action. None if nothing does.
    fn open_turn(
        &self,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) -> Option<Flow> {
        let (sheet, turn) = (self.abilities.sheet(actor), actor.condition.as_ref().turn);
        if must_roll_ongoing::<R>(actor) {
            self.roll_ongoing(actor, chance);
            return Some(Flow::GoesOn);
        }
        if let Some(Pending { action, progress: ActionProgress::Spreading { left }, .. }) = turn.pending {
            actor.condition.as_mut().turn.pending = None;
            let action = sheet.action(action);
            action.into_iter().for_each(|action| self.reach_next(action, left, actor, target, chance));
            return Some(if action.is_some_and(Action::is_main) {
                self.rules.flow(actor)
            } else {
                Flow::GoesOn
            });
        }
        // Where nothing can happen at the start of a turn, no note is kept that it is over.
        if !turn.is_open && self.variants(actor).traits.opens_turns {
            // Before the turn's own actions, so that a grip does no more harm once its holder is out.
            if turn.ruled_out == 0
                && turn.pending.is_none()
                && self.escape(actor, chance, |fighter, number, _, _| !self.has_holder(fighter, number))
            {
                return Some(Flow::GoesOn);
            }
            let Some(action) = self.select_among(Some(Trigger::Turn), actor, target, chance) else {
                return Some(Flow::GoesOn);
            };
            if !action.is_plain() {
                actor.condition.as_mut().turn.ruled_out |= action.bit();
                self.take(action, actor, target, chance);
                return Some(Flow::GoesOn);
            }
            let turn = &mut actor.condition.as_mut().turn;
            (turn.is_open, turn.ruled_out) = (true, 0);
            if self.escape(actor, chance, |fighter, _, attribute, chance| {
                self.rules.escapes(attribute, fighter, chance)
            }) || chance.has_rolled()
            {
                return Some(Flow::GoesOn);
            }
        }
        sheet.shared.cannot_act.then(|| {
            actor.condition.as_mut().turn.pending = None;
            chance.tell(actor.role, Event::CannotAct);
            Flow::Ends
        })
    }

    fn reach_next(
        &self,
        action: &Action<R::Action>,
        left: u8,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) {
        let is_reached = match target {
            Target::Nobody => return self.spread(action, 0, actor, chance),
            Target::Oneself => self.suits(action, actor, actor),
            Target::Other(other) => self.suits(action, actor, other),
        };
        if is_reached {
            self.affect(action, actor, target.other(), chance);
        }
        self.spread(action, left - u8::from(is_reached && action.summons.is_some()), actor, chance);
    }

    fn roll_ongoing(&self, victim: &mut Fighter<R::Condition>, chance: &mut impl Chance) {
        let die = victim.condition.as_ref().ongoing;
        let (damage, steps_down) =
            roll_usage(chance, die.sides().unwrap_or(1), Edge::Plain, self.rules.ongoing_step_on());
        let (left, state) = (if steps_down { die.stepped_down() } else { die }, victim.condition.as_mut());
        (state.ongoing, state.turn.ongoing_rolled) = (left, !left.is_depleted());
        victim.hurt(damage);
        chance.tell(victim.role, Event::SuffersOngoing { damage, steps_down, left });
    }

    /// Ends each trait with an `until` that `gets_free` of, given its number and attribute. Says whether any has ended.
    fn escape<C: Chance>(
        &self,
        fighter: &mut Fighter<R::Condition>,
        chance: &mut C,
        gets_free: impl Fn(&mut Fighter<R::Condition>, usize, &str, &mut C) -> bool,
    ) -> bool {
        let before = fighter.condition.as_ref().inflicted;
        for slot in bits(before) {
            let number = self.inflictable[usize::from(slot)];
            let Some(attribute) = self.traits[number].changes.get("until").and_then(|until| until.as_str())
            else {
                continue;
            };
            if gets_free(fighter, number, attribute, chance) {
                fighter.condition.as_mut().cure(slot);
                chance.tell(fighter.role, Event::IsRid(&self.traits[number].name));
            }
        }
        fighter.condition.as_ref().inflicted != before
    }

    fn close_turn(&self, actor: &mut Fighter<R::Condition>, chance: &mut impl Chance) {
        self.rules.end_turn(actor);
        let (role, state) = (actor.role, actor.condition.as_mut());
        state.turn = TurnState::default();
        for slot in bits(state.inflicted) {
            if state.count_down(slot) {
                chance.tell_if_standing(
                    role,
                    role,
                    Event::IsRid(&self.traits[self.inflictable[usize::from(slot)]].name),
                );
            }
        }
    }

    /// Puts a combatant out if enough of its side are, and says whether it did.
    pub(crate) fn flees(&self, fighter: &mut Fighter<R::Condition>, chance: &mut impl Chance) -> bool {
        let Some(share) = self.sheet(fighter).shared.flee_at else { return false };
        let size = i32::from(fighter.condition.as_ref().side_size);
        // The nudge keeps a share such as 0.1 × 30 from rounding up to one more.
        let losses = ((share * f64::from(size) - 1e-9).ceil() as i32).max(1);
        fighter.out = losses < size && fighter.facts.at_most(Fact::Standing(fighter.side), size - losses);
        if fighter.out {
            chance.tell(fighter.role, Event::Flees);
        }
        fighter.out
    }

    /// The attack that a combatant would open with, whatever its conditions.
    pub(crate) fn attack(
        &self,
        attacker: &mut Fighter<R::Condition>,
        target: &mut Fighter<R::Condition>,
        chance: &mut impl Chance,
    ) {
        self.judge(attacker, Some(target));
        self.judge(target, Some(attacker));
        let sheet = self.abilities.sheet(attacker);
        let harms = |action: &&Action<R::Action>| {
            action.is_main()
                && action.whom() == Whom::Enemies
                && action.damage.is_some()
                && action.condition.is_none()
                && action.uses.is_none()
                && self.rules.affords(action, attacker)
        };
        let action = sheet.actions.iter().find(harms).unwrap_or(&sheet.plain_attack);
        self.take(action, attacker, &mut Target::Other(target), chance);
    }

    /// Drops what lasts no longer than a step.
    pub(crate) fn end_step(&self, hero: &mut Fighter<R::Condition>) {
        hero.condition.as_mut().end_step();
        self.recover(Recovery::Fight, hero);
    }

    /// Gives back the uses that this much recovery restores.
    pub(crate) fn recover(&self, recovery: Recovery, hero: &mut Fighter<R::Condition>) {
        for (id, needed) in (0..).zip(self.abilities.variants(hero).traits.actions.values()) {
            if *needed <= recovery {
                hero.condition.as_mut().set_spent(Some(id), 0);
            }
        }
    }
}

fn must_roll_ongoing<R: ActionRules>(fighter: &FighterState<R::Condition>) -> bool {
    let state = fighter.condition.as_ref();
    !state.ongoing.is_depleted() && !state.turn.ongoing_rolled
}
