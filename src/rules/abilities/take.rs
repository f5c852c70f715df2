//! What an action does, and what that sets off.

use super::{
    action::{Action, Block, Gear, Trigger},
    events::{Event, Reason},
    select::happens,
    state::{ActionProgress, TurnState, WHOLE_FIGHT, bits},
    system::{ActionRules, Landing, Play},
};
use crate::{
    dice::{Chance, Edge, Hit, Role, UsageDie},
    engine::{Aim, Except, Fighter, Target, Whom},
    rules::spelling::same,
};

impl<R: ActionRules> Play<'_, R> {
    /// Pays for an action and plays it on its target. One with more victims is left in progress.
    pub(crate) fn take(
        &self,
        action: &Action<R::Action>,
        actor: &mut Fighter<R::Condition>,
        target: &mut Target<R::Condition>,
        chance: &mut impl Chance,
    ) {
        let other = target.other().filter(|_| action.whom() != Whom::Nobody);
        if let Some(failure) = self.begin(action, actor, other.is_some(), chance) {
            return self.react(action, failure, actor, other, chance);
        }
        let victims = match (&action.number, &action.summons) {
            (Some(number), _) => number.roll(Edge::Plain, chance).clamp(0, u8::MAX.into()) as u8,
            (None, Some(_)) => 1,
            (None, None) => u8::MAX,
        };
        if victims > 0 {
            self.affect(action, actor, other, chance);
            self.spread(action, victims - u8::from(action.summons.is_some()), actor, chance);
        }
    }

    /// Leaves an action in progress if it can reach more victims, and otherwise ends it.
    pub(super) fn spread(
        &self,
        action: &Action<R::Action>,
        left: u8,
        actor: &mut Fighter<R::Condition>,
        chance: &mut impl Chance,
    ) {
        if action.has_many_victims()
            && left > 0
            && actor.facts.any(self.candidates(action, actor, Except::Tried))
        {
            self.defer(
                action,
                Aim { resumes: true, ..self.aim_of(action, actor) },
                ActionProgress::Spreading { left },
                actor,
            );
        } else if action.flees {
            actor.out = true;
            chance.tell(actor.role, if action.changes_victim() { Event::IsSpent } else { Event::Flees });
        }
    }

    /// Spends a use and pays the price. Returns how it failed, if it comes to nothing.
    fn begin(
        &self,
        action: &Action<R::Action>,
        actor: &mut Fighter<R::Condition>,
        has_other: bool,
        chance: &mut impl Chance,
    ) -> Option<Landing> {
        if let Some(id) = action.id {
            let [counter, _] = self.vocabulary.action_counters(id.into());
            chance.tell(
                actor.role,
                Event::Uses {
                    action: &action.name,
                    on_other: has_other && !action.has_many_victims(),
                    counter,
                },
            );
        }
        let (spent, failure) =
            (actor.condition.as_ref().spent(action.id), self.rules.pay(action, actor, chance));
        if action.uses.is_some() || action.summons.is_some() {
            let state = actor.condition.as_mut();
            state.set_spent(action.id, state.spent(action.id).max(spent + 1));
        }
        failure
    }

    /// With no `victim`, the actor is the one affected.
    pub(super) fn affect(
        &self,
        action: &Action<R::Action>,
        actor: &mut Fighter<R::Condition>,
        victim: Option<&mut Fighter<R::Condition>>,
        chance: &mut impl Chance,
    ) {
        let Some(victim) = victim else {
            if let Some(damage) = &action.damage {
                let rolled = damage.roll(Edge::Plain, chance);
                let damage =
                    if action.pierce { rolled } else { self.rules.after_armor(rolled, actor, chance) };
                if !self.has_any_tag(&self.sheet(actor).shared.immune, action, actor) {
                    chance.tell(actor.role, Event::Suffers(damage.max(0)));
                    self.note_hit(action, actor.role, actor.role, damage, chance);
                    actor.hurt(damage);
                }
            }
            self.apply(action, actor, chance);
            return self.heal(action, actor, chance);
        };
        let is_hostile = matches!(action.whom(), Whom::Enemies | Whom::Everyone);
        let landing = if is_hostile || action.damage.is_some() {
            self.rules.strike(action, actor, victim, chance)
        } else {
            Landing::Hit
        };
        if landing >= Landing::Hit {
            if victim.out && !is_hostile {
                let state = victim.condition.as_mut();
                (state.is_waiting, state.turn) = (false, TurnState::default());
                (victim.out, victim.busy) = (false, false);
                self.rules.end_turn(victim);
                chance
                    .tell(victim.role, if action.summons.is_some() { Event::Arrives } else { Event::Rises });
            }
            if self.has_any_tag(&self.sheet(victim).shared.immune, action, actor) {
                chance.tell(victim.role, Event::IsImmune);
            } else {
                self.apply(action, victim, chance);
            }
            if is_hostile { self.heal(action, actor, chance) } else { self.heal(action, victim, chance) }
        }
        if is_hostile {
            self.react(action, landing, actor, Some(victim), chance);
        }
    }

    fn heal(
        &self,
        action: &Action<R::Action>,
        patient: &mut Fighter<R::Condition>,
        chance: &mut impl Chance,
    ) {
        if let Some(amount) = &action.heal {
            let points = amount.roll(Edge::Plain, chance);
            chance.tell(patient.role, Event::IsHealed(points.max(0)));
            patient.heal(points);
        }
    }

    /// All that an action does to a victim, but for hit points.
    fn apply(
        &self,
        action: &Action<R::Action>,
        victim: &mut Fighter<R::Condition>,
        chance: &mut impl Chance,
    ) {
        let (role, state) = (victim.role, victim.condition.as_mut());
        if !action.ongoing.is_depleted() {
            state.afflict(action.ongoing);
            chance.tell_if_standing(role, role, Event::IsAfflicted(state.ongoing));
        }
        match action.cures.as_deref() {
            Some("ongoing") => {
                state.ongoing = UsageDie::Depleted;
                chance.tell_if_standing(role, role, Event::IsRid("ongoing damage"));
            }
            Some(name) => {
                if let Some(slot) = self.traits[name].slot.filter(|slot| state.inflicted >> slot & 1 == 1) {
                    state.cure(slot);
                    chance.tell_if_standing(role, role, Event::IsRid(name));
                }
            }
            None => {}
        }
        if let Some((name, slot)) =
            action.inflicts.as_ref().and_then(|name| Some((name, self.traits[name].slot?)))
        {
            let turns = action
                .lasts
                .as_ref()
                .map(|lasts| lasts.roll(Edge::Plain, chance).clamp(0, i32::from(WHOLE_FIGHT) - 1) as u8);
            state.inflict(slot, turns.unwrap_or(WHOLE_FIGHT));
            chance.tell_if_standing(role, role, Event::Gains { name, turns });
        }
        if let Some(gear) = action.takes {
            match gear {
                Gear::Weapon => state.weapon_lost = true,
                Gear::Shield => state.shield_lost = true,
                // Beyond any armour that leaves a fight worth playing, and it keeps the conditions few.
                Gear::Armor => state.armor_lost = (state.armor_lost + 1).min(20),
            }
            chance.tell_if_standing(role, role, Event::Loses(gear));
        }
        self.rules.apply(action, victim, chance);
    }

    /// Takes an action's damage off a victim, after armour, and returns how much of it got through.
    pub(crate) fn wound(
        &self,
        action: &Action<R::Action>,
        striker: &Fighter<R::Condition>,
        victim: &mut Fighter<R::Condition>,
        mut damage: i32,
        chance: &mut impl Chance,
    ) -> i32 {
        let (sheet, whole) = (self.abilities.sheet(victim), damage);
        if self.has_any_tag(&sheet.shared.immune, action, striker) {
            return 0;
        }
        damage /= 1 + i32::from(sheet.shared.halves_damage);
        for block in sheet.triggered_by(Trigger::Hurt).filter(|block| block.blocks.is_some()) {
            if damage > 0
                && self.is_set_off(block, victim, Some(striker), chance)
                && self.begin(block, victim, false, chance).is_none()
            {
                damage = if block.blocks == Some(Block::Half) { damage / 2 } else { 0 };
                self.affect(block, victim, None, chance);
                self.spread(block, 0, victim, chance);
            }
        }
        if damage != whole {
            chance.tell(victim.role, Event::Softens(damage));
        }
        self.note_hit(action, striker.role, victim.role, damage, chance);
        victim.hurt(damage);
        damage
    }

    fn note_hit(
        &self,
        action: &Action<R::Action>,
        striker: Role,
        victim: Role,
        damage: i32,
        chance: &mut impl Chance,
    ) {
        if let Some(notes) = chance.notes().filter(|_| self.has_actions && damage > 0) {
            let credit = action.id.map(|id| (striker, self.vocabulary.action_counters(id.into())[1]));
            notes.hits.push(Hit { victim, damage, credit });
        }
    }

    /// Whether a victim's resistance or vulnerability bears on an action's damage: as (vulnerable, resistant).
    pub(crate) fn susceptibility(
        &self,
        action: &Action<R::Action>,
        striker: &Fighter<R::Condition>,
        victim: &Fighter<R::Condition>,
    ) -> (bool, bool) {
        let shared = &self.sheet(victim).shared;
        (
            self.has_any_tag(&shared.vulnerable, action, striker),
            self.has_any_tag(&shared.resists, action, striker),
        )
    }

    pub(crate) fn has_any_tag(
        &self,
        tags: &[String],
        action: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
    ) -> bool {
        let is_weapons = |tag: &String| match &self.sheet(actor).shared.tags {
            Some(own) if !actor.condition.as_ref().weapon_lost => own.iter().any(|own| same(own, tag)),
            _ if tag == "mundane" => true,
            _ if self.rules.has_ranged_weapon(actor) => tag == "arrow",
            _ => tag == "blade" && self.rules.quantity("armed", actor) > 0,
        };
        tags.iter().any(|tag| {
            action.tags.iter().any(|own| same(own, tag)) || (action.uses_weapon() && is_weapons(tag))
        })
    }

    /// Plays what a hit or a miss sets off, in both participants. What is set off so sets off nothing but a fall.
    fn react(
        &self,
        action: &Action<R::Action>,
        landing: Landing,
        actor: &mut Fighter<R::Condition>,
        mut victim: Option<&mut Fighter<R::Condition>>,
        chance: &mut impl Chance,
    ) {
        if action.is_reaction() || !self.has_actions {
            return;
        }
        let triggers: &[Trigger] = match landing {
            Landing::Fumble => &[Trigger::Miss, Trigger::Fumble],
            Landing::Miss => &[Trigger::Miss],
            Landing::Hit => &[Trigger::Hit],
            Landing::Critical => &[Trigger::Hit, Trigger::Critical],
        };
        let follows = |reaction: &Action<R::Action>| {
            let names_it =
                |name: &String| same(name, &action.name) || (name == "attack" && action.uses_weapon());
            reaction.of.iter().any(names_it) || (reaction.of.is_empty() && action.uses_weapon())
        };
        for reaction in &self.abilities.sheet(actor).actions {
            if reaction.on.is_some_and(|on| triggers.contains(&on)) && follows(reaction) {
                self.take_at_once(reaction, actor, victim.as_deref_mut(), chance);
            }
        }
        let Some(victim) = victim.filter(|victim| victim.was_hurt() && victim.side != actor.side) else {
            return;
        };
        for reaction in self
            .abilities
            .sheet(victim)
            .triggered_by(Trigger::Hurt)
            .filter(|reaction| reaction.blocks.is_none())
        {
            if !victim.hp_at_most(0) && !victim.out {
                self.take_at_once(reaction, victim, Some(actor), chance);
            }
        }
    }

    /// Plays what is set off by reaching 0 hit points in this procedure.
    pub(crate) fn settle_fall(
        &self,
        fighter: &mut Fighter<R::Condition>,
        mut other: Option<&mut Fighter<R::Condition>>,
        chance: &mut impl Chance,
    ) {
        let mut reactions = self.abilities.sheet(fighter).triggered_by(Trigger::Fall).peekable();
        if reactions.peek().is_none() || !fighter.was_hurt() || !fighter.hp_at_most(0) {
            return;
        }
        // The engine puts it out unless it has hit points by the end.
        fighter.out = false;
        for reaction in reactions {
            self.take_at_once(
                reaction,
                fighter,
                other.as_deref_mut().filter(|other| other.side != fighter.side),
                chance,
            );
        }
    }

    fn take_at_once(
        &self,
        action: &Action<R::Action>,
        actor: &mut Fighter<R::Condition>,
        other: Option<&mut Fighter<R::Condition>>,
        chance: &mut impl Chance,
    ) {
        let is_for_oneself = action.whom() == Whom::Nobody;
        let is_in_reach = |other: &&mut Fighter<R::Condition>| {
            action.reach.is_none_or(|reach| actor.place.abs_diff(other.place) <= reach as u8)
        };
        let other = other.filter(is_in_reach);
        if (is_for_oneself || other.is_some())
            && (!action.only_heals() || actor.hp_at_most(actor.max_hp() - 1))
            && self.is_set_off(action, actor, other.as_deref(), chance)
            && self.begin(action, actor, !is_for_oneself, chance).is_none()
        {
            self.affect(action, actor, other.filter(|_| !is_for_oneself), chance);
            self.spread(action, 0, actor, chance);
        }
    }

    fn is_set_off(
        &self,
        action: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
        other: Option<&Fighter<R::Condition>>,
        chance: &mut impl Chance,
    ) -> bool {
        if !self.is_available(action, actor)
            || self.holds(action.condition, actor, &other.into()) != Some(true)
        {
            return false;
        }
        let comes_up = action.chance.is_none_or(|odds| happens(odds, chance));
        if !comes_up && action.on == Some(Trigger::Fall) {
            chance.tell(actor.role, Event::LeavesUnused { action: &action.name, reason: Reason::Chance });
        }
        comes_up
    }

    /// Ends the first inflicted trait that sets this key, as when what it gave has been used.
    pub(crate) fn spend_trait(&self, key: &str, fighter: &mut Fighter<R::Condition>) {
        let state = fighter.condition.as_mut();
        if let Some(slot) = bits(state.inflicted)
            .find(|&slot| self.traits[self.inflictable[usize::from(slot)]].changes.contains_key(key))
        {
            state.cure(slot);
        }
    }
}
