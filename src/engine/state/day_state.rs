//! The state of a day in progress, and the changes to it that need nothing from the rules.

use super::{
    call::Participant,
    lanes::{Lanes, MAX_LANES},
    program::{Profile, Program, Update},
    standing::Standing,
    status::{OUT, Status},
};
use crate::engine::interface::rules::Ending;
use std::ops::Range;

/// No slot, no place in the turn order, or no turn.
pub(crate) const NONE: i16 = -1;

/// How a hero did in a hazard's test. It is 0 if the hero did not roll.
pub(crate) const FAILED: i16 = 1;
pub(crate) const PASSED: i16 = 2;

/// One combatant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<V> {
    pub(crate) hp: V,
    pub(crate) status: Status<V>,
    /// Its place in the turn order.
    pub(crate) rank: V,
    /// Kept only until the order is settled.
    pub(crate) initiative: V,
    /// Kept only until the hazard is over.
    pub(crate) test: V,
    /// The code of a hero's [`Fate`](crate::engine::Fate) at the end of the last step that it reached.
    pub(crate) fate: V,
}

#[derive(Clone, Debug)]
pub(crate) struct DayState<V> {
    /// The heroes, and during a fight the foes.
    pub(crate) slots: Vec<Slot<V>>,
    /// The rank whose turn it is.
    pub(crate) turn: V,
    /// From 1, during a fight.
    pub(crate) round: V,
    /// The slot of the last target, while the actor means to go on with it.
    pub(crate) held_target: V,
    pub(crate) ending: V,
    /// 1 until a step ends in anything but a win.
    pub(crate) going: V,
    pub(super) standing: Standing<V>,
    /// The slot at each rank, in a fight that has many.
    pub(super) turn_order: Vec<V>,
}

/// Gives the status in which a combatant starts, at a place.
pub(crate) type Fresh<'a> = &'a mut dyn FnMut(&Profile, u8) -> Status;

impl<V: Lanes> Slot<V> {
    #[inline(always)]
    pub(super) fn new(hp: V, status: Status<V>, rank: V) -> Self {
        Self { hp, status, rank, initiative: hp.splat(0), test: hp.splat(0), fate: hp.splat(0) }
    }

    /// Takes off hit points, and puts it out if none are left.
    #[inline(always)]
    pub(super) fn hurt(&mut self, lost: V) {
        self.hp = (self.hp - lost).max(lost.splat(0));
        self.status.flags.set(self.hp.is(0), self.status.flags | OUT);
    }

    /// Takes off hit points and then gives some, and says how many it gave.
    #[inline(always)]
    pub(super) fn hurt_and_heal(&mut self, lost: V, healed: V, profile: &Profile) -> V {
        let left = (self.hp - lost).max(lost.splat(0));
        self.hp = (left + healed).min(lost.splat(profile.max_hp));
        self.hp - left
    }

    #[inline(always)]
    pub(super) fn participant(&self, profile: &Profile) -> Participant<V> {
        Participant { sheet: (self.status.flags & OUT) | profile.sheet, number: self.status.number }
    }

    #[inline(always)]
    pub(crate) fn is_out(&self, lane: usize) -> bool {
        self.status.flags.lane(lane) & OUT != 0
    }
}

impl<V: Lanes> DayState<V> {
    /// The party at dawn, in the lanes where `going` is 1.
    #[inline(always)]
    pub(crate) fn new(going: V, program: &Program, fresh: Fresh<'_>) -> Self {
        Self::in_place_of(Vec::with_capacity(program.profiles.len()), going, program, fresh)
    }

    /// The same, in the memory of some slots that are done with.
    #[inline(always)]
    pub(crate) fn in_place_of(
        mut slots: Vec<Slot<V>>,
        going: V,
        program: &Program,
        fresh: Fresh<'_>,
    ) -> Self {
        slots.clear();
        let mut state = Self {
            slots,
            turn: going.splat(NONE),
            round: going.splat(0),
            held_target: going.splat(NONE),
            ending: going.splat(Ending::Win as i16),
            going,
            standing: Standing::nobody(going),
            turn_order: Vec::new(),
        };
        state.add(&program.profiles[..program.heroes], 0, fresh);
        state
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, profiles: &[Profile], place: u8, fresh: Fresh<'_>) {
        let like = self.going;
        for copies in profiles.chunk_by(|a, b| (a.sheet, a.is_reserve) == (b.sheet, b.is_reserve)) {
            let status = fresh(&copies[0], place).splat(like);
            let slot = Slot::new(like.splat(copies[0].max_hp), status, like.splat(NONE));
            self.slots.resize(self.slots.len() + copies.len(), slot);
        }
    }

    /// Swaps some lanes with another state in the same fight.
    #[inline(always)]
    pub(crate) fn swap(&mut self, plan: &V::Swap, other: &mut Self, heroes: usize) {
        V::swap(plan, &mut self.turn, &mut other.turn);
        V::swap(plan, &mut self.round, &mut other.round);
        V::swap(plan, &mut self.held_target, &mut other.held_target);
        V::swap(plan, &mut self.ending, &mut other.ending);
        V::swap(plan, &mut self.going, &mut other.going);
        self.standing.swap(plan, &mut other.standing);
        for (own, other) in self.turn_order.iter_mut().zip(&mut other.turn_order) {
            V::swap(plan, own, other);
        }
        for (index, (slot, other)) in self.slots.iter_mut().zip(&mut other.slots).enumerate() {
            V::swap(plan, &mut slot.hp, &mut other.hp);
            V::swap(plan, &mut slot.status.flags, &mut other.status.flags);
            V::swap(plan, &mut slot.status.number, &mut other.status.number);
            V::swap(plan, &mut slot.rank, &mut other.rank);
            if index < heroes {
                V::swap(plan, &mut slot.fate, &mut other.fate);
            }
        }
    }

    /// By lane, the hit points that those in these slots have.
    #[inline(always)]
    pub(crate) fn total_hp(&self, slots: Range<usize>) -> [u32; MAX_LANES] {
        let mut totals = [0; MAX_LANES];
        for slot in &self.slots[slots] {
            for (total, &hp) in totals[..V::WIDTH].iter_mut().zip(&slot.hp.to_array()) {
                *total += hp as u32;
            }
        }
        totals
    }

    /// By lane, the hit points that the foes are short of.
    #[inline(always)]
    pub(crate) fn foes_shortfall(&self, program: &Program) -> [u32; MAX_LANES] {
        let max: u32 = program.profiles[program.heroes..].iter().map(|foe| foe.max_hp as u32).sum();
        let mut all = self.total_hp(program.heroes..self.slots.len());
        for hp in &mut all[..V::WIDTH] {
            *hp = max - *hp;
        }
        all
    }

    #[inline(always)]
    pub(crate) fn remove_foes(&mut self, program: &Program) {
        self.slots.truncate(program.heroes);
        self.round = self.round.splat(0);
        for slot in &mut self.slots {
            slot.rank = slot.rank.splat(NONE);
        }
    }

    /// Stops the days that this step has lost or drawn. Their fates stand for the later steps.
    #[inline(always)]
    pub(crate) fn close_step(&mut self) {
        self.going.set(!self.ending.is(Ending::Win as i16), self.going.splat(0));
    }

    #[inline(always)]
    pub(crate) fn update(&mut self, program: &Program, update: Update) {
        let (going, zero) = (self.going.is(1), self.going.splat(0));
        match update {
            Update::ClearFates => {
                for slot in &mut self.slots {
                    slot.fate.set(going, zero);
                }
            }
            Update::LineUp => {
                for slot in 0..self.slots.len() {
                    self.take_rank(slot, self.takes_part(program, slot), zero);
                }
            }
            Update::BeginFight => {
                for slot in &mut self.slots {
                    slot.initiative = zero;
                }
                self.list_standing();
                self.list_turn_order();
                self.turn.set(going, self.next_rank(zero).0);
                self.round = self.going;
            }
            Update::CheckSurvival => {
                let mut lost = going;
                for slot in &mut self.slots {
                    slot.test = zero;
                    lost = lost & slot.hp.is(0);
                }
                self.ending.set(lost, zero.splat(Ending::Loss as i16));
            }
        }
    }

    /// The lanes in which a combatant gets a place in the turn order.
    #[inline(always)]
    pub(super) fn takes_part(&self, program: &Program, slot: usize) -> V::Mask {
        let going = self.going.is(1);
        if program.profiles[slot].is_reserve { going } else { going & self.slots[slot].status.standing() }
    }

    /// Puts a combatant in order among those in earlier slots, ahead of the last `overtaken` who tie with it.
    #[inline(always)]
    pub(super) fn take_rank(&mut self, slot: usize, concerned: V::Mask, overtaken: V) {
        let (earlier, rest) = self.slots.split_at_mut(slot);
        let mut rank = overtaken.splat(0) - overtaken;
        for other in earlier.iter() {
            rank.count(!other.rank.is(NONE) & !other.initiative.less_than(rest[0].initiative));
        }
        for other in earlier {
            other.rank.count(concerned & !other.rank.less_than(rank));
        }
        rest[0].rank.set(concerned, rank);
    }
}
