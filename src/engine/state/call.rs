//! A procedure that is about to be played, with its arguments.

use super::{day_state::DayState, lanes::Lanes, program::Procedure};

/// All that the rules know of a participant without asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Participant<V = i16> {
    /// Its sheet's number, with [`OUT`](super::status::OUT) if it is out.
    pub(crate) sheet: V,
    /// Its state's number among those of its sheet.
    pub(crate) number: V,
}

impl Participant {
    /// No sheet has the number 0.
    pub(crate) const NOBODY: Self = Self { sheet: 0, number: 0 };
    /// As a target: the actor.
    pub(crate) const ONESELF: Self = Self { sheet: 0, number: 1 };

    #[inline(always)]
    pub(crate) fn splat<V: Lanes>(self, like: V) -> Participant<V> {
        Participant { sheet: like.splat(self.sheet), number: like.splat(self.number) }
    }
}

impl<V: Lanes> Participant<V> {
    #[inline(always)]
    pub(crate) fn set(&mut self, mask: V::Mask, value: Self) {
        self.sheet.set(mask, value.sheet);
        self.number.set(mask, value.number);
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Participant {
        Participant { sheet: self.sheet.lane(lane), number: self.number.lane(lane) }
    }
}

/// What a procedure is given besides its subject.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arguments<V = i16> {
    None,
    Target(Participant<V>),
    Initiative {
        own: V,
        best_enemy: V,
    },
    /// `own_passed` is 0 or 1, and the counts are below 256.
    HazardTests {
        own_passed: V,
        passed: V,
        rolled: V,
    },
    Ending(V),
}

/// What decides a procedure's outcomes, but for the facts that it asks about.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inputs<V = i16> {
    pub(crate) procedure: Procedure,
    /// Nobody, in a lane where it is not played.
    pub(crate) subject: Participant<V>,
    pub(crate) arguments: Arguments<V>,
}

impl<V: Lanes> Inputs<V> {
    /// Four words that tell these inputs from any others of the procedure. The first is never negative.
    #[inline(always)]
    pub(crate) fn words(&self) -> [V; 4] {
        let zero = self.subject.sheet.splat(0);
        let [first, second] = match self.arguments {
            Arguments::None => [zero, zero],
            Arguments::Target(Participant { sheet, number }) => [sheet, number],
            Arguments::Initiative { own, best_enemy } => [own, best_enemy],
            Arguments::HazardTests { own_passed, passed, rolled } => [passed + passed + own_passed, rolled],
            Arguments::Ending(ending) => [ending, zero],
        };
        [self.subject.sheet, self.subject.number, first, second]
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Inputs {
        let one = |all: &V| all.lane(lane);
        let arguments = match &self.arguments {
            Arguments::None => Arguments::None,
            Arguments::Target(target) => Arguments::Target(target.lane(lane)),
            Arguments::Initiative { own, best_enemy } => {
                Arguments::Initiative { own: one(own), best_enemy: one(best_enemy) }
            }
            Arguments::HazardTests { own_passed, passed, rolled } => Arguments::HazardTests {
                own_passed: one(own_passed),
                passed: one(passed),
                rolled: one(rolled),
            },
            Arguments::Ending(ending) => Arguments::Ending(one(ending)),
        };
        Inputs { procedure: self.procedure, subject: self.subject.lane(lane), arguments }
    }
}

/// A procedure's inputs, and where its participants are.
#[derive(Clone, Copy)]
pub(crate) struct Call<V> {
    pub(crate) inputs: Inputs<V>,
    pub(crate) actor: V,
    /// The actor's flags as the procedure begins.
    pub(crate) actor_flags: V,
    /// [`NONE`](super::day_state::NONE) if it concerns nobody else.
    pub(crate) target: V,
    /// By role, the hit points as it begins.
    pub(super) hp: [V; 2],
    pub(super) target_flags: V,
}

impl<V: Lanes> Call<V> {
    /// The slot that the actor's aim has found, which may be its own.
    #[inline(always)]
    pub(super) fn tried(&self) -> V {
        let Arguments::Target(Participant { sheet, number }) = self.inputs.arguments else {
            return self.target;
        };
        let is_oneself = sheet.is(Participant::ONESELF.sheet) & number.is(Participant::ONESELF.number);
        V::select(is_oneself, self.actor, self.target)
    }

    pub(crate) fn lane(&self, lane: usize) -> Call<i16> {
        let [actor, actor_flags, target, own_hp, hp, target_flags] =
            [&self.actor, &self.actor_flags, &self.target, &self.hp[0], &self.hp[1], &self.target_flags]
                .map(|all| all.lane(lane));
        Call { inputs: self.inputs.lane(lane), actor, actor_flags, target, hp: [own_hp, hp], target_flags }
    }
}

impl Call<i16> {
    /// The same call in a state that differs only in hit points.
    pub(crate) fn with_hp_of(self, state: &DayState<i16>) -> Self {
        let hp_of = |slot: i16| state.slots.get(slot as usize).map_or(0, |slot| slot.hp);
        Self { hp: [self.actor, self.target].map(hp_of), ..self }
    }
}
