//! What a hazard does once the party has rolled, which is the same in every system.

use crate::{
    dice::{self, Chance, Dice, Edge, Role},
    engine::{Fighter, HazardTests},
};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub(super) struct Hazard<Test> {
    /// What each hero rolls, in the system's own terms.
    #[serde(flatten)]
    pub(super) test: Test,
    group: bool,
    pub(super) damage: Dice,
}

impl<Test> Hazard<Test> {
    /// Returns the damage that the hero takes.
    pub(super) fn strike<C>(
        &self,
        hero: &mut Fighter<C>,
        tests: HazardTests,
        group_passes_at: f64,
        chance: &mut impl Chance,
    ) -> i32 {
        let Some(damage) = self.roll(hero.role, tests, group_passes_at, chance) else { return 0 };
        hero.hurt(damage);
        chance.tell(hero.role, Event::IsHurt(damage));
        damage
    }

    /// The damage that is coming to a hero, who may have come through.
    pub(super) fn roll(
        &self,
        hero: Role,
        tests: HazardTests,
        group_passes_at: f64,
        chance: &mut impl Chance,
    ) -> Option<i32> {
        if tests.own_passed {
            return None;
        }
        if self.group && tests.passed as f64 >= group_passes_at * tests.rolled as f64 - 1e-9 {
            chance.tell(hero, Event::IsCarried);
            return None;
        }
        Some(chance.total(&self.damage, Edge::Plain).max(0))
    }
}

enum Event {
    IsCarried,
    IsHurt(i32),
}

impl dice::Event for Event {
    fn words(&self, who: &str, _: &str) -> String {
        match self {
            Self::IsCarried => format!("{who} comes through with the help of the others."),
            Self::IsHurt(damage) => format!("{who} takes {damage} damage."),
        }
    }
}
