//! The procedures of a combat system.

use super::{
    aim::{Aim, Filter},
    day::Side,
    fighter::{Fighter, FighterState},
};
use crate::dice::Chance;
use std::hash::Hash;

/// A combat system. A procedure sees only its arguments, the unchanging sheets and the facts that it asks for, so
/// the engine may run it once and keep the distribution of what it does.
pub(crate) trait Rules: Send + Sync + 'static {
    /// All that can change about a combatant, other than what [`Fighter`] has a field for.
    type Condition: Copy + Eq + Hash + Send + Sync;

    /// A procedure with more paths than this is not tabulated, but rolled each time.
    const MAX_PATHS: usize = 4_000_000;

    /// The condition in which a sheet starts the day.
    fn fresh(&self, side: Side, sheet: usize) -> Self::Condition;

    /// Opens the fight of this step. Higher results, which may not be negative, act earlier.
    fn initiative(
        &self,
        step: usize,
        fighter: &mut Fighter<Self::Condition>,
        chance: &mut impl Chance,
    ) -> i16;

    /// Lets a combatant compare its initiative with the best of the enemy's, where the order is contested.
    fn size_up(
        &self,
        _fighter: &mut Fighter<Self::Condition>,
        _own: i16,
        _best: i16,
        _chance: &mut impl Chance,
    ) {
    }

    /// Whom the combatant's next action is for.
    fn aim(&self, fighter: &FighterState<Self::Condition>) -> Aim;

    /// Plays one action, or a part of one. The turn ends unless the actor is left `busy`.
    fn act(
        &self,
        actor: &mut Fighter<Self::Condition>,
        target: Target<Self::Condition>,
        chance: &mut impl Chance,
    );

    /// Answers a filter that the rules have put in a search.
    fn passes(
        &self,
        _filter: Filter,
        _fighter: &FighterState<Self::Condition>,
        _hp_at_most: &dyn Fn(i32) -> bool,
    ) -> bool {
        true
    }

    /// Ends whatever lasts until the end of a round.
    fn end_round(&self, _condition: &mut Self::Condition) {}

    /// One attack from within reach, whatever the attacker would rather do.
    fn attack(
        &self,
        attacker: &mut Fighter<Self::Condition>,
        target: &mut Fighter<Self::Condition>,
        chance: &mut impl Chance,
    );

    /// Whether a hero passes the test of this step's hazard.
    fn test(&self, step: usize, hero: &mut Fighter<Self::Condition>, chance: &mut impl Chance) -> bool;

    /// What the hazard does to a hero, once all have rolled.
    fn suffer(
        &self,
        step: usize,
        hero: &mut Fighter<Self::Condition>,
        tests: HazardTests,
        chance: &mut impl Chance,
    );

    /// Begins a rest. A hero who is left `busy` goes on to its periods.
    fn rest(&self, step: usize, hero: &mut Fighter<Self::Condition>, chance: &mut impl Chance);

    /// Plays a period of rest. One who is left `busy` gets the next too, if there is one.
    fn rest_a_period(&self, hero: &mut Fighter<Self::Condition>, _chance: &mut impl Chance) {
        hero.busy = false;
    }

    /// Closes a step for a hero, standing or not.
    fn fate(&self, hero: &mut Fighter<Self::Condition>, ending: Ending, chance: &mut impl Chance) -> Fate;

    /// Gives a hero who is out the chance to get up before the next step.
    fn rise(&self, hero: &mut Fighter<Self::Condition>, chance: &mut impl Chance);
}

/// What the engine found for an [`Aim`].
pub(crate) enum Target<'b, 'a, C> {
    Nobody,
    Oneself,
    Other(&'b mut Fighter<'a, C>),
}

impl<'a, C> Target<'_, 'a, C> {
    pub(crate) fn other(&mut self) -> Option<&mut Fighter<'a, C>> {
        if let Self::Other(other) = self { Some(other) } else { None }
    }
}

/// How the party's tests against a hazard went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HazardTests {
    pub(crate) own_passed: bool,
    pub(crate) passed: usize,
    pub(crate) rolled: usize,
}

/// How a fight or a day turned out for the heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Win,
    /// None was left standing.
    Loss,
    /// A fight was a stalemate, or still open at the round limit.
    Draw,
}

impl Ending {
    pub(in crate::engine) fn from_code(code: i16) -> Self {
        [Self::Win, Self::Loss, Self::Draw][code as usize]
    }
}

/// How a hero stands at the end of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fate {
    pub(crate) killed: bool,
    /// Has met the system's own misfortune at any time.
    pub(crate) afflicted: bool,
    /// An index into the vocabulary's grades.
    pub(crate) grade: u8,
}

impl Fate {
    /// The parts of its code.
    pub(in crate::engine) const GRADE: i16 = 0xff;
    pub(in crate::engine) const KILLED: i16 = 1 << 8;
    pub(in crate::engine) const AFFLICTED: i16 = 1 << 9;
    pub(in crate::engine) const HAS_FALLEN: i16 = 1 << 10;

    pub(in crate::engine) fn code(self, has_fallen: bool) -> i16 {
        i16::from(self.grade)
            | (i16::from(self.killed) * Self::KILLED)
            | (i16::from(self.afflicted) * Self::AFFLICTED)
            | (i16::from(has_fallen) * Self::HAS_FALLEN)
    }
}
