//! Whose turn it is in a fight, and whom it targets.

use super::{
    call::{Arguments, Call, Inputs, Participant},
    day_state::{DayState, NONE},
    lanes::Lanes,
    program::{Procedure, Program},
    slots::Occupant,
    standing::{BITS, hero_bits},
    status::*,
};
use crate::engine::interface::day::Targeting;

/// Greater than any distance or key.
const NEVER: i16 = i16::MAX;

/// The combatant whose turn it is, and the targets that suit it best.
#[derive(Clone, Copy)]
pub(crate) struct Actor<V: Lanes> {
    own: Occupant<V>,
    is_hero: V::Mask,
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
    pub(crate) fn actor(&self, program: &Program) -> Actor<V> {
        let (own, zero) = (self.occupant(program, self.acting_slot()), self.turn.splat(0));
        let (flags, is_hero) = (own.status.flags, own.slot.less_than(zero.splat(program.heroes as i16)));
        let (mut actor, mut options) = (Actor { own, is_hero, nearest: None, options: zero }, zero);
        if V::any(self.standing.any_flags.has(PLACE) | flags.has(AT_ALLIES | AT_SAME | RESUMES)) {
            let mut nearest = zero.splat(NEVER - 1);
            for slot in 0..self.slots.len() {
                let distance = self.distance(program, &actor, slot);
                options.set(distance.less_than(nearest), zero);
                nearest = nearest.min(distance);
                options.count(distance.equals(nearest));
            }
            actor.nearest = Some(nearest);
        } else {
            for word in 0..self.words() {
                options = options + self.candidates(program, &actor, word).count_ones();
            }
        }
        actor.options = V::select(actor.targets_by(Targeting::Random), options, zero).max(zero.splat(1));
        actor
    }

    /// How far out of the actor's reach a candidate is, and [`NEVER`] for anyone else.
    #[inline(always)]
    fn distance(&self, program: &Program, actor: &Actor<V>, slot: usize) -> V {
        let (other, number) = (&self.slots[slot], slot as i16);
        let allied = if slot < program.heroes { actor.is_hero } else { !actor.is_hero };
        let (own, flags) = (actor.own.status.flags, other.status.flags);
        let is_wanted_ally = own.has(AT_ALLIES) & !(own.has(AT_ENEMIES) & actor.own.slot.is(number));
        let on_side = (allied & is_wanted_ally) | (!allied & own.has(AT_ENEMIES));
        let unwanted = V::select(own.has(AT_FALLEN), flags ^ own.splat(OUT), flags).has(OUT | TRIED);
        let is_held = own.has(AT_SAME) & self.held_target.is(number);
        let counted = V::select(own.has(ANY_RANGE), own.splat(0), own.splat(PLACE));
        let (here, there) = (own & counted, flags & counted);
        let is_candidate = (on_side & !unwanted & !other.rank.is(NONE)) | is_held;
        V::select(is_candidate, (here - there).max(there - here), own.splat(NEVER))
    }

    /// One word of the set of slots that the actor chooses among.
    #[inline(always)]
    fn candidates(&self, program: &Program, actor: &Actor<V>, word: usize) -> V {
        let mut set = self.turn.splat(0);
        if let Some(nearest) = actor.nearest {
            for slot in word * BITS..self.slots.len().min((word + 1) * BITS) {
                set.set(self.distance(program, actor, slot).equals(nearest), set | 1 << (slot % BITS));
            }
            return set;
        }
        let heroes = hero_bits(program, word);
        let enemies = V::select(actor.is_hero, set.splat(!heroes), set.splat(heroes));
        V::select(actor.own.status.flags.has(AT_ENEMIES), self.standing.slots(word) & enemies, set)
    }

    /// The slot of the candidate whom its way of targeting comes to. Of equals, that is the first.
    #[inline(always)]
    fn target(&self, program: &Program, actor: &Actor<V>, pick: V) -> V {
        let zero = pick.splat(0);
        let (mut target, mut min_key) = (zero.splat(NONE), zero.splat(NEVER));
        let flip = V::select(actor.targets_by(Targeting::Strongest), zero.splat(-1), zero);
        let by_hp = actor.targets_by(Targeting::Weakest) | actor.targets_by(Targeting::Strongest);
        // The word that has the candidate with the number `pick`, where it begins, and how many to pass over in it.
        let (mut picked, mut picked_first, mut skip, mut left) = (zero, zero, zero, pick);
        for word in 0..self.words() {
            let (set, first) = (self.candidates(program, actor, word), word * BITS);
            let after = left - set.count_ones();
            let is_here = !left.less_than(zero) & after.less_than(zero);
            picked.set(is_here, set);
            picked_first.set(is_here, zero.splat(first as i16));
            skip.set(is_here, left);
            left = after;
            let (end, heroes) = (self.slots.len().min(first + BITS), hero_bits(program, word));
            let border = program.heroes.clamp(first, end);
            for (side, slots) in [(heroes, first..border), (!heroes, border..end)] {
                let set = V::select(by_hp, set & side, zero);
                if V::any(!set.is(0)) {
                    let (mut slot, mut bit) =
                        (zero.splat(slots.start as i16), zero.splat(1 << (slots.start % BITS)));
                    for other in &self.slots[slots] {
                        let key = V::select((set & bit).is(0), zero.splat(NEVER), other.hp ^ flip);
                        target.set(key.less_than(min_key), slot);
                        (min_key, slot, bit) = (min_key.min(key), slot + 1, bit.doubled());
                    }
                }
            }
        }
        while V::any(zero.less_than(skip)) {
            picked.set(zero.less_than(skip), picked.without_lowest_bit());
            skip = skip - 1;
        }
        V::select(by_hp | picked.is(0), target, picked_first + picked.trailing_zeros())
    }

    /// Settles the target, given a `pick` below the actor's options.
    #[inline(always)]
    pub(crate) fn action_call(&self, program: &Program, actor: &Actor<V>, pick: V) -> Call<V> {
        let (own, slot) = (actor.own, self.target(program, actor, pick));
        let is_oneself = slot.equals(own.slot) & self.fighting();
        let target = self.occupant(program, V::select(is_oneself, slot.splat(NONE), slot));
        let mut participant =
            Participant { sheet: target.sheet | (target.status.flags & OUT), number: target.status.number };
        participant.set(is_oneself, Participant::ONESELF.splat(slot));
        Call {
            inputs: Inputs {
                procedure: Procedure::Act,
                subject: Participant { sheet: own.sheet, number: own.status.number },
                arguments: Arguments::Target(participant),
            },
            actor: own.slot,
            actor_flags: own.status.flags,
            target: target.slot,
            hp: [own.hp, target.hp],
            target_rank: target.rank,
        }
    }
}

impl<V: Lanes> Actor<V> {
    #[inline(always)]
    fn targets_by(&self, targeting: Targeting) -> V::Mask {
        (self.own.status.flags & TARGETING).is((targeting as i16) << TARGETING_SHIFT)
    }
}
