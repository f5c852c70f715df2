//! Whose turn it is in a fight, and whom it targets.

use super::{
    call::{Arguments, Call, Inputs, Participant},
    day_state::{DayState, NONE},
    lanes::Lanes,
    program::{Procedure, Program},
    slots::Occupant,
    standing::{BITS, Sets, bit_in},
    status::*,
};
use crate::engine::interface::day::Targeting;

/// Greater than any key.
const NEVER: i16 = i16::MAX;

/// The combatant whose turn it is, and the targets that suit it best.
#[derive(Clone, Copy)]
pub(crate) struct Actor<V: Lanes> {
    own: Occupant<V>,
    /// All ones for a foe, which turns the bits of the heroes into those of its allies.
    side: V,
    /// In every lane it aims at any enemy who stands, or at nobody.
    is_usual: bool,
    /// Where any are apart: each bit of the distance to the nearest candidate, across a whole word.
    nearest: Option<[V; 2]>,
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
        let (own, zero, ones) = (self.acting(), self.turn.splat(0), self.turn.splat(-1));
        let mut actor = Actor {
            own,
            side: ones.only(!own.slot.less_than(zero.splat(program.heroes as i16))),
            is_usual: !V::any(own.status.flags.has(AT_ALLIES | AT_SAME | RESUMES)),
            nearest: None,
            options: zero + 1,
        };
        if V::any(self.standing.any_flags.has(PLACE)) {
            // Whether any is within 0, 1 and 2 bands.
            let mut within = [zero; 3];
            for (word, sets) in self.standing.words.iter().enumerate() {
                let set = self.candidates(program, &actor, word, sets);
                let [low, high] = sets.distance(own.status.flags);
                within[0] = within[0] | set.without(low | high);
                within[1] = within[1] | set.without(high);
                within[2] = within[2] | set.without(low & high);
            }
            let is_odd = (within[0].is(0) & !within[1].is(0)) | within[2].is(0);
            actor.nearest = Some([ones.only(is_odd), ones.only(within[1].is(0))]);
        }
        if V::any(actor.targets_by(Targeting::Random)) {
            let mut options = zero;
            for (word, sets) in self.standing.words.iter().enumerate() {
                options = options + self.candidates(program, &actor, word, sets).count_ones();
            }
            actor.options = options.only(actor.targets_by(Targeting::Random)).max(zero + 1);
        }
        actor
    }

    /// One word of the set of slots that the actor chooses among.
    #[inline(always)]
    fn candidates(&self, program: &Program, actor: &Actor<V>, word: usize, sets: &Sets<V>) -> V {
        let flags = actor.own.status.flags;
        let allies = actor.side ^ flags.splat(program.hero_bits[word]);
        let mut set = sets.standing.without(allies).only(flags.has(AT_ENEMIES));
        if !actor.is_usual {
            let oneself = bit_in(word, actor.own.slot).only(flags.has(AT_ENEMIES));
            let wanted = V::select(flags.has(AT_FALLEN), sets.fallen(), sets.standing).without(oneself);
            set = (set | (wanted & allies).only(flags.has(AT_ALLIES))).without(sets.tried);
            set.set(flags.has(AT_SAME), bit_in(word, self.held_target));
        }
        if let Some(nearest) = actor.nearest {
            let [low, high] = sets.distance(flags);
            set.set(!flags.has(ANY_RANGE), set.without((low ^ nearest[0]) | (high ^ nearest[1])));
        }
        set
    }

    /// The slot of the candidate whom its way of targeting comes to. Of equals, that is the first.
    #[inline(always)]
    fn target(&self, program: &Program, actor: &Actor<V>, pick: V) -> V {
        let zero = pick.splat(0);
        let (mut target, mut min_key) = (zero.splat(NONE), zero.splat(NEVER));
        let flip = zero.splat(-1).only(actor.targets_by(Targeting::Strongest));
        let by_hp = actor.targets_by(Targeting::Weakest) | actor.targets_by(Targeting::Strongest);
        // The word that has the candidate with the number `pick`, where it begins, and how many to pass over in it.
        let (mut picked, mut picked_first, mut skip, mut left) = (zero, zero, zero, pick);
        for (word, sets) in self.standing.words.iter().enumerate() {
            let (set, first) = (self.candidates(program, actor, word, sets), word * BITS);
            let after = left - set.count_ones();
            let is_here = !left.less_than(zero) & after.less_than(zero);
            picked.set(is_here, set);
            picked_first.set(is_here, zero.splat(first as i16));
            skip.set(is_here, left);
            left = after;
            let (end, heroes) = (self.slots.len().min(first + BITS), program.hero_bits[word]);
            let border = program.heroes.max(first).min(end);
            for (side, slots) in [(heroes, first..border), (!heroes, border..end)] {
                let set = (set & side).only(by_hp);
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
        let target = self.occupant(V::select(is_oneself, slot.splat(NONE), slot));
        let [own_sheet, sheet] = program.of_slots([own.slot, target.slot], |profile| profile.sheet);
        let mut participant =
            Participant { sheet: sheet | (target.status.flags & OUT), number: target.status.number };
        participant.set(is_oneself, Participant::ONESELF.splat(slot));
        Call {
            inputs: Inputs {
                procedure: Procedure::Act,
                subject: Participant { sheet: own_sheet, number: own.status.number },
                arguments: Arguments::Target(participant),
            },
            actor: own.slot,
            actor_flags: own.status.flags,
            target: target.slot,
            hp: [own.hp, target.hp],
            target_flags: target.status.flags,
        }
    }
}

impl<V: Lanes> Actor<V> {
    #[inline(always)]
    fn targets_by(&self, targeting: Targeting) -> V::Mask {
        (self.own.status.flags & TARGETING).is((targeting as i16) << TARGETING_SHIFT)
    }
}
