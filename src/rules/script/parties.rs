//! Answers what a script asks about a combatant, and makes the changes that it orders.

use super::{
    call::{Setting, Stopped},
    events::Event,
    functions::{FunctionId, Hook},
    mistake::ScriptMistake,
    request::{Change, Property},
    sheets::{Action, Fighter, MAX_WAITING, Scripted, Turn},
    value::{Party, Value},
};
use crate::{
    dice::{Chance, Role},
    engine::{Fact, Side, Vocabulary},
    rules::abilities::{ActionRules, Landing},
};
use smallvec::SmallVec;
use std::fmt;

pub(super) trait Parties<D> {
    fn read(&mut self, party: Party, property: Property, chance: &D) -> Result<Value, ScriptMistake>;

    fn change(&mut self, party: Party, change: &Change, chance: &mut D) -> Result<(), ScriptMistake>;

    fn note_roll(&mut self);
}

/// The combatants that one function is called with, and what it has done to them.
pub(super) struct Encounter<'e, 'a, 'b> {
    rules: &'e Scripted,
    subject: &'e mut Fighter<'a>,
    other: Option<&'e mut Fighter<'b>>,
    /// The subject's action, if the other is its victim.
    pub(super) action: Option<&'e Action>,
    /// Where the next `then` goes among the parts that wait. None outside the subject's own turn.
    pub(super) next_part: Option<usize>,
    /// What a replay opens with, should anything happen.
    pub(super) opening: Option<Event<'e>>,
    pub(super) deeds: Deeds,
    /// A tactic is chosen once in a call, however often it is read.
    chosen: Vec<(Party, usize, Value)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Deeds {
    pub(super) has_rolled: bool,
    /// It has rolled since the last sentence.
    pub(super) is_untold: bool,
    pub(super) affects_other: bool,
    pub(super) loses_turn: bool,
    pub(super) landing: Option<Landing>,
}

impl<'e, 'a, 'b> Encounter<'e, 'a, 'b> {
    pub(super) fn new(
        rules: &'e Scripted,
        subject: &'e mut Fighter<'a>,
        other: Option<&'e mut Fighter<'b>>,
    ) -> Self {
        let (deeds, chosen) = Default::default();
        Self { rules, subject, other, action: None, next_part: None, opening: None, deeds, chosen }
    }

    pub(super) fn call(
        &mut self,
        function: FunctionId,
        arguments: &[Value],
        chance: &mut impl Chance,
    ) -> Result<Value, Stopped> {
        Setting { rules: self.rules, facts: self.subject.facts }.call(function, arguments, self, chance)
    }

    /// Deals damage that the script has not rolled, through its `suffer` unless the damage pierces.
    pub(super) fn suffer(&mut self, victim: Party, damage: i32, pierces: bool, chance: &mut impl Chance) {
        match self.rules.script.functions.hook(Hook::Suffer).filter(|_| !pierces) {
            Some(function) => _ = self.call(function, &[Value::Party(victim), Value::whole(damage)], chance),
            None => _ = self.change(victim, &Change::Hurt(damage), chance),
        }
    }

    /// Ends a part of a turn, so that no dice go untold.
    pub(super) fn close(mut self, chance: &mut impl Chance) -> Deeds {
        if self.deeds.is_untold {
            self.tell(self.subject.role, Event::AchievesNothing, chance);
        }
        self.deeds
    }

    /// With no other, a script that has one in hand has the subject twice.
    fn with<T>(&mut self, party: Party, apply: impl FnOnce(&mut Fighter<'_>) -> T) -> T {
        match (party, &mut self.other) {
            (Party::Other, Some(other)) => apply(other),
            _ => apply(self.subject),
        }
    }

    fn tell(&mut self, who: Role, event: Event<'_>, chance: &mut impl Chance) {
        self.opening.take().into_iter().for_each(|opening| chance.tell(self.subject.role, opening));
        self.deeds.is_untold = false;
        chance.tell(who, event);
    }

    fn tactic(&mut self, party: Party, place: usize, chance: &impl Chance) -> Result<Value, ScriptMistake> {
        if let Some((.., value)) = self.chosen.iter().find(|&&(by, own, _)| (by, own) == (party, place)) {
            return Ok(value.clone());
        }
        let (rules, has_rolled) = (self.rules, self.deeds.has_rolled);
        let (field, sheet) =
            (&rules.script.declarations.tactics[place], self.with(party, |own| rules.abilities.sheet(own)));
        let habit = sheet.tactic(&rules.script, place);
        if !sheet.chooses(&field.name) {
            return Ok(habit.clone());
        } else if has_rolled {
            return Err(ScriptMistake::new(
                format!("best play cannot choose `{}` after a roll in the same part of a turn", field.name),
                "read it before the first roll, or keep the roll in `STATE` and go on with `me.then(\"function\", \"same\")`",
            ));
        }
        let others: Vec<_> = field.options().filter(|other| other != habit).collect();
        let options: SmallVec<[_; 4]> =
            [habit].into_iter().chain(&others).map(|value| Tactic(&field.name, value)).collect();
        let value = self.with(party, |own| own.choose(&field.name, &options, chance).1.clone());
        self.chosen.push((party, place, value.clone()));
        Ok(value)
    }

    fn hurt(&mut self, party: Party, damage: i32, chance: &mut impl Chance) {
        let role = self.with(party, |own| own.role);
        let (Party::Other, Some(victim), Some(action)) = (party, &self.other, self.action) else {
            self.tell(role, Event::IsHurt(damage), chance);
            return self.with(party, |own| own.hurt(damage));
        };
        let play = self.rules.play();
        let damage = match play.susceptibility(action, self.subject, victim) {
            (true, false) => damage * 2,
            (false, true) => damage / 2,
            _ => damage,
        };
        self.tell(role, Event::IsHurt(damage), chance);
        self.other.iter_mut().for_each(|victim| _ = play.wound(action, self.subject, victim, damage, chance));
    }

    /// Changes the subject's turn, if that is what is being played.
    fn steer(&mut self, party: Party, name: &str) -> Result<(&mut Turn, &mut usize), ScriptMistake> {
        match &mut self.next_part {
            Some(place) if party == Party::Subject || self.other.is_none() => {
                Ok((&mut self.subject.condition.turn, place))
            }
            _ => Err(ScriptMistake::new(
                format!("`{name}` is only for the combatant whose turn it is"),
                "note it in `STATE`, and act on that in `fn start_turn(me)`",
            )),
        }
    }
}

impl<D: Chance> Parties<D> for Encounter<'_, '_, '_> {
    fn read(&mut self, party: Party, property: Property, chance: &D) -> Result<Value, ScriptMistake> {
        if let Property::Tactic(place) = property {
            return self.tactic(party, place, chance);
        }
        let rules = self.rules;
        Ok(self.with(party, |own| match property {
            Property::Hp => Value::whole(own.hp()),
            Property::MaxHp => Value::whole(own.max_hp()),
            Property::Out => Value::Flag(own.out || own.hp_at_most(0)),
            Property::IsHero => Value::Flag(own.side == Side::Heroes),
            Property::Surprises => {
                Value::Flag(rules.has_surprise(own.side, own.facts.value(Fact::Step) as usize))
            }
            Property::Allies => Value::whole((own.facts.value(Fact::Standing(own.side)) - 1).max(0)),
            Property::Enemies => Value::whole(own.facts.value(Fact::Standing(own.side.other()))),
            Property::Sheet(place) => rules.abilities.sheet(own).value(&rules.script, place).clone(),
            Property::State(place) => {
                rules.script.declarations.state[place].decode(own.condition.state[place])
            }
            Property::Tactic(_) => Value::Nothing,
        }))
    }

    fn change(&mut self, party: Party, change: &Change, chance: &mut D) -> Result<(), ScriptMistake> {
        let (role, script) = (self.with(party, |own| own.role), &self.rules.script);
        let is_felt = match *change {
            Change::Hurt(0) | Change::Heal(0) => false,
            Change::Hurt(damage) => {
                self.hurt(party, damage, chance);
                true
            }
            Change::Heal(points) => {
                self.tell(role, Event::IsHealed(points), chance);
                self.with(party, |own| own.heal(points));
                false
            }
            Change::KnockOut => {
                self.tell(role, Event::IsKnockedOut, chance);
                self.with(party, |own| own.out = true);
                true
            }
            Change::Remember(place, code) => {
                let is_new =
                    self.with(party, |own| std::mem::replace(&mut own.condition.state[place], code)) != code;
                if is_new && !script.narrates {
                    let field = &script.declarations.state[place];
                    self.tell(role, Event::Remembers(&field.name, field.decode(code)), chance);
                }
                is_new
            }
            Change::Count(place) => {
                chance.count(role, Vocabulary::own_counter(place));
                false
            }
            Change::Say(ref words) => {
                self.opening = None;
                self.tell(role, Event::Says(words), chance);
                false
            }
            Change::Land(landing) => {
                self.deeds.landing = Some(landing);
                false
            }
            Change::LoseTurn => {
                let (turn, place) = self.steer(party, "lose_turn")?;
                turn.drop_all();
                *place = 0;
                (self.opening, self.deeds.loses_turn) = (None, true);
                self.tell(role, Event::LosesTurn, chance);
                false
            }
            Change::Then(_) if self.deeds.loses_turn => false,
            Change::Then(part) => {
                let (turn, place) = self.steer(party, "then")?;
                if !turn.insert(*place, part) {
                    let cause = format!("more than {MAX_WAITING} parts of a turn are waiting");
                    return Err(ScriptMistake::new(
                        cause,
                        "count what is left in `STATE`, and let each part ask for the next",
                    ));
                }
                *place += 1;
                false
            }
        };
        self.deeds.affects_other |= is_felt && party == Party::Other;
        Ok(())
    }

    fn note_roll(&mut self) {
        (self.deeds.has_rolled, self.deeds.is_untold) = (true, true);
    }
}

#[derive(Clone, Copy)]
struct Tactic<'a>(&'a str, &'a Value);

impl fmt::Display for Tactic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "play {} = {}", self.0, self.1)
    }
}
