//! What a combat system tells the engine.

use super::plan::Side;
use crate::dice::{Chance, Role};
use crate::engine::MetricKind;
use std::hash::Hash;

/// A combat system. Each procedure sees nothing but its arguments and the unchanging sheets, so the engine
/// may run it once and keep the distribution of what it does.
pub(crate) trait Rules: Send + Sync + 'static {
    /// All that can change about a combatant, other than what [`Fighter`] has a field for.
    type Condition: Copy + Eq + Hash + Send;

    /// The condition in which a sheet starts the day.
    fn fresh(&self, side: Side, sheet: usize) -> Self::Condition;

    /// Whom the combatant's next action is for.
    fn aim(&self, fighter: &Fighter<Self::Condition>) -> Aim;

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

    /// Plays one action. The turn ends unless the actor is left `busy`.
    fn act(
        &self,
        actor: &mut Fighter<Self::Condition>,
        target: Target<'_, Self::Condition>,
        chance: &mut impl Chance,
    );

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
        tests: Tests,
        chance: &mut impl Chance,
    );

    /// Plays a period of rest, and says whether the hero needed it. One left `busy` gets the next period too.
    fn rest(&self, step: usize, hero: &mut Fighter<Self::Condition>, chance: &mut impl Chance) -> bool;

    /// Closes a step for a hero, standing or not.
    fn fate(&self, hero: &mut Fighter<Self::Condition>, ending: Ending, chance: &mut impl Chance) -> Verdict;

    /// Gives a hero who is out the chance to get up before the next step.
    fn rise(&self, hero: &mut Fighter<Self::Condition>, chance: &mut impl Chance);
}

/// A combatant as a rule sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fighter<C> {
    pub(crate) role: Role,
    pub(crate) side: Side,
    pub(crate) sheet: usize,
    pub(crate) condition: C,
    /// Its range band, up to [`FARTHEST`].
    pub(crate) place: u8,
    /// Takes no further part. The engine also sets this at 0 hit points.
    pub(crate) out: bool,
    /// Has more to do in this turn or rest.
    pub(crate) busy: bool,
    /// A mark that the engine lifts when the round ends.
    pub(crate) exposed: bool,
    /// Its hit points before this procedure. Tables serve all hit points alike during a fight or a hazard,
    /// so there it is only an upper bound.
    pub(crate) hp: i32,
    /// Hit points lost in this procedure; negative if healed. The engine keeps the result within bounds.
    pub(crate) lost: i32,
    /// Damage, before armour, to everyone else at the actor's place.
    pub(crate) splash: Option<i32>,
    pub(super) has_fallen: bool,
}

/// The last range band.
pub(crate) const FARTHEST: u8 = 3;

impl<C> Fighter<C> {
    /// Negative damage heals nobody.
    pub(crate) fn hurt(&mut self, damage: i32) {
        self.lost += damage.max(0);
    }

    pub(crate) fn heal(&mut self, points: i32) {
        self.lost -= points.max(0);
    }

    /// False once it has surely lost all its hit points.
    pub(crate) fn may_live(&self) -> bool {
        self.lost < self.hp
    }
}

/// How the engine finds the target of an action. Failing all else, it is the nearest enemy.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Aim {
    /// The action concerns nobody else.
    pub(crate) alone: bool,
    /// Enemies in other range bands are as good as those at hand.
    pub(crate) any_range: bool,
    /// The weakest ally who needs tending comes before any enemy.
    pub(crate) tends: bool,
    /// A broken side comes before everything.
    pub(crate) checks_morale: bool,
}

/// What the engine found for an [`Aim`].
pub(crate) enum Target<'a, C> {
    Oneself,
    /// Enough of the actor's side is out to break its nerve.
    Rout,
    Other(&'a mut Fighter<C>),
}

/// How the party's tests against a hazard went.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tests {
    pub(crate) own_passed: bool,
    pub(crate) passed: usize,
    pub(crate) rolled: usize,
}

/// How a fight or a day turned out for the heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// They came through.
    Win,
    /// None was left standing.
    Loss,
    /// A fight was still open at the round limit.
    Draw,
}

impl Ending {
    pub(in crate::engine) fn from_code(code: i16) -> Self {
        [Self::Win, Self::Loss, Self::Draw][code as usize]
    }
}

/// How a hero stands at the end of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub(crate) killed: bool,
    /// Has met the system's own misfortune at any time.
    pub(crate) afflicted: bool,
    /// An index into the vocabulary's grades.
    pub(crate) grade: u8,
}

impl Verdict {
    /// The parts of its code.
    pub(in crate::engine) const GRADE: i16 = 0xff;
    pub(in crate::engine) const KILLED: i16 = 1 << 8;
    pub(in crate::engine) const AFFLICTED: i16 = 1 << 9;

    pub(super) fn code(self) -> i16 {
        i16::from(self.grade)
            | (i16::from(self.killed) * Self::KILLED)
            | (i16::from(self.afflicted) * Self::AFFLICTED)
    }
}

/// The counters that every system's events use, so that systems can be compared.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Common {
    Attacks,
    IdleAttacks,
    TurnsLost,
}

impl Common {
    pub(crate) const KINDS: [MetricKind; 3] =
        [MetricKind::Attacks, MetricKind::IdleAttacks, MetricKind::TurnsLost];
}
