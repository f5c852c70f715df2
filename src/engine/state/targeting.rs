//! Whose turn it is in a fight, and whom it targets.

use super::{
    call::{Arguments, Call, Inputs, Participant},
    day_state::{DayState, NONE, Slot},
    lanes::Lanes,
    program::{Procedure, Profile, Program},
    status::*,
};
use crate::engine::interface::day::{Side, Targeting};

/// Greater than any distance, wait or key.
pub(super) const NEVER: i16 = i16::MAX;

/// The combatant whose turn it is, and the targets that suit it best.
#[derive(Clone, Copy)]
pub(crate) struct Actor<V: Lanes> {
    slot: V,
    participant: Participant<V>,
    flags: V,
    is_hero: V::Mask,
    standing: [V; 2],
    /// How far off the nearest candidate is. None if every enemy who stands is a candidate, and as near as another.
    nearest: Option<V>,
    /// How many equally likely targets there are to pick from.
    pub(crate) options: V,
}

impl<V: Lanes> DayState<V> {
    #[inline(always)]
    pub(crate) fn fighting(&self) -> V::Mask {
        !self.turn.is(NONE)
    }

    #[inline(always)]
    fn side<'a>(
        &'a self,
        program: &'a Program,
        side: Side,
    ) -> impl Iterator<Item = (&'a Slot<V>, &'a Profile)> {
        self.slots[program.slots_of(side)].iter().zip(&program.profiles[program.slots_of(side)])
    }

    #[inline(always)]
    pub(crate) fn actor(&self, program: &Program) -> Actor<V> {
        let zero = self.turn.splat(0);
        let (mut slot, mut participant, mut flags) =
            (zero.splat(NONE), Participant::NOBODY.splat(zero), zero);
        let turn = V::select(self.fighting(), self.turn, zero.splat(NEVER));
        let (mut heroes_standing, mut foes_standing, mut any_flags) = (zero, zero, zero);
        for (side, standing) in [(Side::Heroes, &mut heroes_standing), (Side::Foes, &mut foes_standing)] {
            for (other, profile) in self.side(program, side) {
                let acts = other.rank.equals(turn);
                slot.set(acts, zero.splat(profile.slot));
                participant
                    .set(acts, Participant { sheet: zero.splat(profile.sheet), number: other.status.number });
                flags.set(acts, other.status.flags);
                standing.count(other.status.standing());
                any_flags = any_flags | other.status.flags;
            }
        }
        let is_hero = slot.less_than(zero.splat(program.heroes as i16));
        let (standing, options) =
            ([heroes_standing, foes_standing], V::select(is_hero, foes_standing, heroes_standing));
        let mut actor = Actor { slot, participant, flags, is_hero, standing, nearest: None, options };
        if V::any(any_flags.has(PLACE) | flags.has(AT_ALLIES | AT_SAME | RESUMES)) {
            self.find_nearest(program, &mut actor);
        }
        let picks = actor.targets_by(Targeting::Random) & flags.has(AT_ENEMIES | AT_ALLIES);
        actor.options = V::select(picks, actor.options.max(zero.splat(1)), zero.splat(1));
        actor
    }

    #[inline(always)]
    fn find_nearest(&self, program: &Program, actor: &mut Actor<V>) {
        let zero = actor.slot.splat(0);
        let mut nearest = zero.splat(NEVER - 1);
        actor.options = zero;
        for (side, allied) in [(Side::Heroes, actor.is_hero), (Side::Foes, !actor.is_hero)] {
            for (other, profile) in self.side(program, side) {
                let distance = self.distance(actor, other, profile, allied);
                actor.options.set(distance.less_than(nearest), zero);
                nearest = nearest.min(distance);
                actor.options.count(distance.equals(nearest));
            }
        }
        actor.nearest = Some(nearest);
    }

    /// How far out of the actor's reach a candidate is, and [`NEVER`] for anyone else.
    #[inline(always)]
    fn distance(&self, actor: &Actor<V>, other: &Slot<V>, profile: &Profile, allied: V::Mask) -> V {
        let (own, flags) = (actor.flags, other.status.flags);
        let is_wanted_ally = own.has(AT_ALLIES) & !(own.has(AT_ENEMIES) & actor.slot.is(profile.slot));
        let on_side = (allied & is_wanted_ally) | (!allied & own.has(AT_ENEMIES));
        let unwanted = V::select(own.has(AT_FALLEN), flags ^ own.splat(OUT), flags).has(OUT | TRIED);
        let is_held = own.has(AT_SAME) & self.held_target.is(profile.slot);
        let counted = V::select(own.has(ANY_RANGE), own.splat(0), own.splat(PLACE));
        let (here, there) = (own & counted, flags & counted);
        let is_candidate = (on_side & !unwanted & !other.rank.is(NONE)) | is_held;
        V::select(is_candidate, (here - there).max(there - here), own.splat(NEVER))
    }

    /// Settles the target, given a `pick` below the actor's options.
    #[inline(always)]
    pub(crate) fn action_call(&self, program: &Program, actor: &Actor<V>, pick: V) -> Call<V> {
        let (zero, ones) = (pick.splat(0), pick.splat(-1));
        // Every way of targeting is the first candidate with the least key.
        let flip = V::select(actor.targets_by(Targeting::Strongest), ones, zero);
        let by_hp = V::select(actor.targets_by(Targeting::Weakest), ones, flip);
        let by_pick = V::select(actor.targets_by(Targeting::Random), ones, zero);
        let (mut target, mut participant) = (zero.splat(NONE), Participant::NOBODY.splat(zero));
        let (mut min_key, mut seen) = (
            V::select(
                actor.flags.has(AT_ENEMIES | AT_ALLIES | AT_SAME),
                zero.splat(NEVER),
                zero.splat(i16::MIN),
            ),
            zero,
        );
        for (side, allied) in [(Side::Heroes, actor.is_hero), (Side::Foes, !actor.is_hero)] {
            for (other, profile) in self.side(program, side) {
                let candidate = match actor.nearest {
                    Some(nearest) => self.distance(actor, other, profile, allied).equals(nearest),
                    None => !allied & other.status.standing(),
                };
                let key = ((other.hp & by_hp) ^ flip) | ((seen ^ pick) & by_pick);
                let better = candidate & key.less_than(min_key);
                seen.count(candidate);
                min_key.set(better, key);
                target.set(better, zero.splat(profile.slot));
                participant.set(better, other.participant(profile));
            }
        }
        let is_oneself = target.equals(actor.slot) & self.fighting();
        target.set(is_oneself, zero.splat(NONE));
        participant.set(is_oneself, Participant::ONESELF.splat(zero));
        Call {
            inputs: Inputs {
                procedure: Procedure::Act,
                subject: actor.participant,
                arguments: Arguments::Target(participant),
            },
            actor: actor.slot,
            actor_flags: actor.flags,
            target,
            standing: actor.standing,
        }
    }
}

impl<V: Lanes> Actor<V> {
    #[inline(always)]
    fn targets_by(&self, targeting: Targeting) -> V::Mask {
        (self.flags & TARGETING).is((targeting as i16) << TARGETING_SHIFT)
    }
}
