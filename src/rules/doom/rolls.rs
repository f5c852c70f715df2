//! Attribute tests and the Doom die.

use super::{
    condition::{Fighter, Hindrance},
    events::{Cause, Degree, Event, Modifier, Test},
    sheets::{Attribute, Doom, Roll},
};
use crate::{
    dice::{Chance, Edge, roll_usage},
    rules::abilities::ActionRules,
};

const D20: i32 = 20;

impl Doom {
    /// Rolls a test, with any call on Doom before it and any Doom roll that a critical failure forces.
    pub(super) fn roll_test(&self, hero: &mut Fighter, test: Test, chance: &mut impl Chance) -> Degree {
        let calls = self.chooses_to_call(hero, test, chance);
        let mut degree = self.roll_d20(hero, test, calls, chance);
        if calls {
            self.lose_doom(hero, Cause::Call, chance);
        }
        if !degree.passed() && self.sheet(hero).reroll && matches!(test.kind, Roll::Attack | Roll::Defence) {
            chance.tell(hero.role, Event::Rerolls);
            degree = self.roll_d20(hero, test, false, chance);
            self.play().spend_trait("reroll", hero);
        }
        if degree == Degree::CriticalFailure {
            self.roll_doom(hero, Cause::CriticalFailure, false, chance);
        }
        degree
    }

    fn roll_d20(&self, hero: &Fighter, test: Test, calls: bool, chance: &mut impl Chance) -> Degree {
        let (score, edge) = (self.score(hero, test.attribute), self.test_edge(hero, test));
        chance.merged(|chance| {
            let called = if calls { self.call_on_doom(hero, chance) } else { 0 };
            let modifier = Modifier { threat: test.threat, difficulty: self.rules.difficulty, called };
            let natural = chance.die(D20 as u32, edge);
            let degree = self.degree(hero, test, natural, modifier.total());
            chance.tell(hero.role, Event::Tests { test, score, edge, natural, modifier, degree });
            degree
        })
    }

    fn degree(&self, hero: &Fighter, test: Test, natural: i32, modifier: i32) -> Degree {
        let critical_up_to = if test.kind == Roll::Attack { self.sheet(hero).crit_on } else { 1 };
        match natural {
            D20 => Degree::CriticalFailure,
            _ if natural <= critical_up_to => Degree::CriticalSuccess,
            _ if natural == 1 || natural + modifier < self.score(hero, test.attribute) => Degree::Success,
            _ => Degree::Failure,
        }
    }

    /// Low is good on a test.
    fn test_edge(&self, hero: &Fighter, test: Test) -> Edge {
        let sheet = self.sheet(hero);
        let hindered = match hero.condition.injuries.hindrance {
            Hindrance::None => false,
            Hindrance::DexTests => test.attribute == Attribute::Dex,
            Hindrance::AllTests => true,
        };
        let disadvantage = test.disadvantage
            || hindered
            || hero.condition.is_doomed()
            || sheet.disadvantage.contains(&test.kind);
        Edge::of(disadvantage, test.advantage || sheet.advantage.contains(&test.kind))
    }

    /// The ways in 400 that a test passes, calls aside.
    pub(super) fn odds(&self, hero: &Fighter, test: Test) -> i32 {
        let modifier = test.threat + self.rules.difficulty;
        let good =
            (1..=D20).filter(|&natural| self.degree(hero, test, natural, modifier).passed()).count() as i32;
        match self.test_edge(hero, test) {
            Edge::Plain => good * D20,
            Edge::KeepHigher => good * good,
            Edge::KeepLower => D20 * D20 - (D20 - good).pow(2),
        }
    }

    /// High is good on the Doom die and on damage.
    pub(super) fn edge(&self, hero: &Fighter, kind: Roll, advantage: bool, disadvantage: bool) -> Edge {
        let sheet = self.sheet(hero);
        Edge::of(
            advantage || sheet.advantage.contains(&kind),
            disadvantage || sheet.disadvantage.contains(&kind),
        )
    }

    fn call_on_doom(&self, hero: &Fighter, chance: &mut impl Chance) -> i32 {
        let edge = self.edge(hero, Roll::Doom, false, false);
        let face = hero.condition.doom.sides().map_or(0, |sides| chance.die(sides, edge));
        chance.tell(hero.role, Event::Calls { face });
        face
    }

    /// Rolls the Doom die if there is one. Returns the face if it is for a brutal attack, and otherwise 0.
    pub(super) fn roll_doom(
        &self,
        hero: &mut Fighter,
        cause: Cause,
        disadvantage: bool,
        chance: &mut impl Chance,
    ) -> i32 {
        let die = hero.condition.doom;
        let Some(sides) = die.sides() else { return 0 };
        let edge = self.edge(hero, Roll::Doom, false, disadvantage);
        let (face, steps_down) = chance.merged(|chance| {
            let (face, steps_down) = roll_usage(chance, sides, edge, self.rules.doom_step_on);
            chance.tell(hero.role, Event::RollsDoom { cause, die, edge, face, steps_down });
            (if cause == Cause::Brutal { face } else { 0 }, steps_down)
        });
        if steps_down {
            self.lose_doom(hero, cause, chance);
        }
        face
    }

    fn lose_doom(&self, hero: &mut Fighter, cause: Cause, chance: &mut impl Chance) {
        hero.condition.doom = hero.condition.doom.stepped_down();
        hero.condition.has_been_doomed |= hero.condition.is_doomed();
        chance.tell(hero.role, Event::LosesDoom { cause, left: hero.condition.doom });
    }
}
