//! Hands a script to the engine.

use super::{
    call::Setting,
    events::Event,
    functions::Hook,
    mistake::ScriptMistake,
    parties::Encounter,
    sheets::{Condition, Fighter, FighterState, Scripted, Target, Test, Turn},
    turn::SUBJECT,
    value::{Party, Value},
};
use crate::{
    dice::Chance,
    engine::{Aim, Ending, Fate, Filter, HazardTests, Rules, Side},
    rules::{
        abilities::{ActionRules, Recovery},
        setup::Defeat,
    },
};

/// The most that initiative can be, either way.
const MAX_INITIATIVE: i64 = 5_000;
/// Puts a side that surprises ahead of any roll.
const HEAD_START: i16 = 2 * MAX_INITIATIVE as i16 + 1;

/// From the best to the worst: unhurt, above half its hit points, at half or below, and dead.
pub(super) const WOUNDS: [&str; 4] = ["none", "light", "heavy", "fatal"];

impl Scripted {
    /// What one of the script's functions gives for a combatant, if it has that function and gives what is `wanted`.
    fn ask<T>(
        &self,
        (hook, arguments): (Hook, &[Value]),
        (wanted, read): (&str, fn(&Value) -> Option<T>),
        fighter: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Option<T> {
        let id = self.script.functions.hook(hook)?;
        let given = Encounter::new(self, fighter, None).call(id, arguments, chance).ok()?;
        read(&given).or_else(|| {
            let function = &self.script.functions[id];
            let cause = format!("`{}` must give {wanted}, and gives {given}", function.name);
            let mistake = ScriptMistake::new(cause, "end it with that value, on a line with no `;`")
                .at(function.location);
            Setting { rules: self, facts: fighter.facts }.fail(&mistake, &[], chance);
            None
        })
    }

    /// False if there is no test to take.
    pub(super) fn passes_test(&self, test: &Test, fighter: &mut Fighter, chance: &mut impl Chance) -> bool {
        let score = Some(&test.test)
            .filter(|key| !key.is_empty())
            .and_then(|key| self.abilities.sheet(fighter).number(key));
        let Some(score) = score else { return false };
        let passes =
            self.ask((Hook::Test, &[SUBJECT, Value::Whole(score + test.modifier)]), FLAG, fighter, chance)
                == Some(true);
        chance.tell(fighter.role, Event::Tests { key: &test.test, passes });
        passes
    }

    /// Puts back to its start the state that this much recovery restores.
    fn restore(&self, recovery: Recovery, side: Side, sheet: usize, condition: &mut Condition) {
        let (script, sheet) = (&self.script, self.abilities.base(side, sheet));
        for (field, code) in script
            .declarations
            .state
            .iter()
            .zip(&mut condition.state)
            .filter(|(field, _)| field.per <= recovery)
        {
            let start = field.from.map_or(&field.value, |place| sheet.value(script, place));
            *code = field.encode(start).unwrap_or_default();
        }
    }

    fn settle(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) {
        let is_abandoned = ending == Ending::Loss && self.common_rules.defeat == Defeat::Death;
        let survives = !is_abandoned
            && self
                .ask((Hook::Survives, &[SUBJECT]), FLAG, hero, chance)
                .unwrap_or_else(|| !hero.hp_at_most(0));
        hero.condition.has_been_unconscious |= survives || !hero.hp_at_most(0);
        hero.condition.dead = !survives;
        chance.tell(hero.role, if survives { Event::Survives } else { Event::Dies });
    }
}

const FLAG: (&str, fn(&Value) -> Option<bool>) =
    ("`true` or `false`", |value| if let Value::Flag(flag) = value { Some(*flag) } else { None });

const INITIATIVE: (&str, fn(&Value) -> Option<i64>) = ("a number from -5000 to 5000", |value| match *value {
    Value::Whole(number) => (-MAX_INITIATIVE..=MAX_INITIATIVE).contains(&number).then_some(number),
    _ => None,
});

impl Rules for Scripted {
    type Condition = Condition;

    /// A path that is new takes the interpreter some microseconds.
    const MAX_PATHS: usize = 300_000;

    fn fresh(&self, side: Side, sheet: usize) -> Condition {
        let mut condition = Condition::default();
        self.restore(Recovery::Day, side, sheet, &mut condition);
        condition
    }

    fn initiative(&self, step: usize, fighter: &mut Fighter, chance: &mut impl Chance) -> i16 {
        if fighter.side == Side::Foes {
            self.play().open_fight(fighter, self.steps.foes(step));
        }
        let rolled = self
            .play()
            .alone(fighter, |fighter| self.ask((Hook::Initiative, &[SUBJECT]), INITIATIVE, fighter, chance));
        rolled.into_iter().for_each(|rolled| chance.tell(fighter.role, Event::HasInitiative(rolled)));
        let initiative = (rolled.unwrap_or(0) + MAX_INITIATIVE) as i16;
        if self.has_surprise(fighter.side, step) {
            chance.tell(fighter.role, Event::Surprises);
            return initiative + HEAD_START;
        }
        initiative
    }

    fn aim(&self, fighter: &FighterState) -> Aim {
        self.next_aim(fighter)
    }

    fn act(&self, actor: &mut Fighter, target: Target, chance: &mut impl Chance) {
        self.play().act(actor, target, chance);
    }

    fn passes(&self, filter: Filter, fighter: &FighterState, hp_at_most: &dyn Fn(i32) -> bool) -> bool {
        self.play().passes(filter, fighter, hp_at_most)
    }

    fn attack(&self, attacker: &mut Fighter, target: &mut Fighter, chance: &mut impl Chance) {
        self.attack_once(attacker, target, chance);
    }

    fn test(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) -> bool {
        self.steps
            .hazard(step)
            .is_none_or(|hazard| self.play().alone(hero, |hero| self.passes_test(&hazard.test, hero, chance)))
    }

    fn suffer(&self, step: usize, hero: &mut Fighter, tests: HazardTests, chance: &mut impl Chance) {
        let Some(hazard) = self.steps.hazard(step) else { return };
        self.play().alone(hero, |hero| {
            let damage = hazard.roll(hero.role, tests, self.common_rules.group_passes_at, chance);
            if let Some(damage) = damage.filter(|&damage| damage > 0) {
                Encounter::new(self, hero, None).suffer(Party::Subject, damage, false, chance);
                self.play().settle_fall(hero, None, chance);
            }
        });
    }

    fn rest(&self, step: usize, hero: &mut Fighter, chance: &mut impl Chance) {
        let Some(rest) = self.steps.rest(step) else { return };
        chance.tell(hero.role, Event::Rests(&rest.rest));
        let recovery = if rest.is_long() { Recovery::Day } else { Recovery::Rest };
        self.play().recover(recovery, hero);
        self.restore(recovery, hero.side, hero.sheet, &mut hero.condition);
        match self.script.functions.hook(Hook::Rest) {
            Some(function) => self.play().alone(hero, |hero| {
                let mut encounter = Encounter::new(self, hero, None);
                _ = encounter.call(function, &[SUBJECT, Value::Text(rest.rest.as_str().into())], chance);
                encounter.close(chance);
            }),
            None if rest.is_long() => hero.heal(hero.max_hp()),
            None => {}
        }
    }

    fn fate(&self, hero: &mut Fighter, ending: Ending, chance: &mut impl Chance) -> Fate {
        self.play().end_step(hero);
        if hero.out && !hero.condition.dead {
            self.play().alone(hero, |hero| self.settle(hero, ending, chance));
        }
        hero.condition.turn = Turn::default();
        let Condition { dead, has_been_unconscious, .. } = hero.condition;
        self.restore(
            if dead { Recovery::Day } else { Recovery::Fight },
            hero.side,
            hero.sheet,
            &mut hero.condition,
        );
        let limits = [hero.max_hp() - 1, hero.max_hp() / 2];
        let grade =
            if dead { 3 } else { limits.into_iter().take_while(|&limit| hero.hp_at_most(limit)).count() };
        Fate { killed: dead, afflicted: has_been_unconscious, grade: grade as u8 }
    }

    fn rise(&self, hero: &mut Fighter, chance: &mut impl Chance) {
        if !hero.condition.dead {
            hero.out = false;
            hero.heal(hero.hp_at_most(0).into());
            chance.tell(hero.role, Event::GetsUp);
        }
    }
}
