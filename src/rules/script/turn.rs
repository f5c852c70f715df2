//! A turn under a script: its parts, and whom each is for.

use super::{
    events::Event,
    functions::Hook,
    parties::Encounter,
    request::{Part, Toward},
    sheets::{Action, Fighter, FighterState, MAX_WAITING, Scripted, Target},
    value::{Party, Value},
};
use crate::{
    dice::{Chance, Role},
    engine::{Aim, Common, Targeting, Whom},
    rules::abilities::{ActionRules, Flow, Landing},
};

pub(super) const SUBJECT: Value = Value::Party(Party::Subject);
const OTHER: Value = Value::Party(Party::Other);

impl Scripted {
    /// What every turn starts with: an action of the sheet's, or else `act`.
    fn main_part(&self) -> Part {
        Part { function: self.script.functions.act, toward: Toward::Enemy }
    }

    pub(super) fn next_aim(&self, fighter: &FighterState) -> Aim {
        let turn = &fighter.condition.turn;
        let part = turn.first().filter(|_| !fighter.condition.abilities.is_in_action());
        let (whom, targeting) = match part.map(|part| part.toward) {
            None | Some(Toward::Enemy) => return self.play().aim(fighter),
            Some(Toward::Same) => (Whom::Same, Targeting::First),
            Some(Toward::Enemies) => (Whom::Enemies, Targeting::First),
            Some(Toward::Ally) => (Whom::Allies, Targeting::Weakest),
            Some(Toward::Allies) => (Whom::Allies, Targeting::First),
            Some(Toward::Oneself) => return Aim::default(),
        };
        Aim { whom, targeting, any_range: false, resumes: turn.is_spreading }
    }

    pub(super) fn play_next_part(
        &self,
        actor: &mut Fighter,
        target: &mut Target,
        chance: &mut impl Chance,
    ) -> Flow {
        if !actor.condition.turn.has_begun
            && (self.play().flees(actor, chance) || self.begin_turn(actor, target, chance))
        {
            return self.flow(actor);
        }
        match actor.condition.turn.first() {
            Some(part) if part == self.main_part() => {
                let Some(action) = self.play().select(actor, target, chance) else { return Flow::GoesOn };
                actor.condition.turn.drop_first();
                self.play().take(action, actor, target, chance);
            }
            Some(part) => self.play_part(part, actor, target, chance),
            None => {}
        }
        self.flow(actor)
    }

    /// Says whether the turn's action has to wait for the next procedure.
    fn begin_turn(&self, actor: &mut Fighter, target: &mut Target, chance: &mut impl Chance) -> bool {
        actor.condition.turn.has_begun = true;
        actor.condition.turn.insert(0, self.main_part());
        let Some(function) = self.script.functions.hook(Hook::StartTurn) else { return false };
        let mut encounter = Encounter::new(self, actor, None);
        encounter.next_part = Some(1);
        _ = encounter.call(function, &[SUBJECT], chance);
        let has_rolled = encounter.close(chance).has_rolled;
        let chooses = |fighter: &FighterState| self.abilities.sheet(fighter).plays_best();
        let anyone_chooses = chooses(actor) || target.other().is_some_and(|other| chooses(other));
        actor.out || actor.was_hurt() || (has_rolled && anyone_chooses)
    }

    /// Plays a part that the script has asked for with `then`.
    fn play_part(&self, part: Part, actor: &mut Fighter, target: &mut Target, chance: &mut impl Chance) {
        let (is_alone, turn) = (part.toward == Toward::Oneself, &mut actor.condition.turn);
        let is_found = match target {
            Target::Nobody => is_alone,
            Target::Oneself => true,
            Target::Other(other) => !other.out,
        };
        turn.is_spreading = is_found && matches!(part.toward, Toward::Enemies | Toward::Allies);
        if !turn.is_spreading {
            turn.drop_first();
        }
        if is_found && target.other().is_some_and(|other| other.side != actor.side) {
            actor.condition.turn.in_hand = Some(part.function);
            self.play().take(&self.abilities.sheet(actor).plain_attack, actor, target, chance);
        } else if is_found {
            let next_part = Some(actor.condition.turn.is_spreading.into());
            let function = &self.script.functions[part.function];
            let opening = Event::Does { function: &function.name, on_other: target.other().is_some() };
            let mut encounter = Encounter::new(self, actor, target.other());
            (encounter.next_part, encounter.opening) = (next_part, Some(opening));
            _ = encounter.call(part.function, &[SUBJECT, OTHER][..function.takes], chance);
            encounter.close(chance);
        }
    }

    /// One attack, with the parts in which it goes on against the same target.
    pub(super) fn attack_once(&self, attacker: &mut Fighter, target: &mut Fighter, chance: &mut impl Chance) {
        self.play().attack(attacker, target, chance);
        for _ in 0..MAX_WAITING {
            let Some(part) = attacker.condition.turn.first().filter(|part| part.toward == Toward::Same)
            else {
                return;
            };
            self.play_part(part, attacker, &mut Target::Other(target), chance);
        }
    }

    /// Plays `act`, or the function in hand.
    pub(super) fn use_weapon(
        &self,
        action: &Action,
        actor: &mut Fighter,
        victim: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Landing {
        let turn = &mut actor.condition.turn;
        let function = turn.in_hand.take().unwrap_or(self.script.functions.act);
        let is_spreading = turn.is_spreading;
        let next_part = (actor.role == Role::Actor).then_some(is_spreading.into());
        let opening = Event::Does { function: &self.script.functions[function].name, on_other: true };
        let mut encounter = Encounter::new(self, actor, Some(victim));
        (encounter.action, encounter.next_part) = (Some(action), next_part);
        encounter.opening = action.is_plain().then_some(opening);
        _ = encounter.call(function, &[SUBJECT, OTHER], chance);
        let deeds = encounter.close(chance);
        // An attack that goes on in the next part is counted there.
        let goes_on = actor.condition.turn.first().is_some_and(|part| part.toward == Toward::Same);
        if deeds.affects_other || (deeds.has_rolled && !deeds.loses_turn && !goes_on) {
            self.count_attack(actor, deeds.affects_other, chance);
        }
        deeds.landing.unwrap_or(if deeds.affects_other { Landing::Hit } else { Landing::Miss })
    }

    pub(super) fn count_attack(&self, actor: &Fighter, has_effect: bool, chance: &mut impl Chance) {
        chance.count(actor.role, Common::Attacks.counter());
        if !has_effect {
            chance.count(actor.role, Common::IdleAttacks.counter());
        }
    }
}
