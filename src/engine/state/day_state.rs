//! The state of a day in progress, and the changes to it that need nothing from the rules.

use super::{
    call::Participant,
    lanes::Lanes,
    program::{Profile, Program, Update},
    status::{OUT, Status},
};
use crate::engine::interface::rules::Ending;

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
        self.status.flags.lanes()[lane] & OUT != 0
    }
}

impl<V: Lanes> DayState<V> {
    /// The party at dawn, in the lanes where `going` is 1.
    #[inline(always)]
    pub(crate) fn new(going: V, program: &Program, fresh: Fresh<'_>) -> Self {
        let mut state = Self {
            slots: Vec::with_capacity(program.profiles.len()),
            turn: going.splat(NONE),
            round: going.splat(0),
            held_target: going.splat(NONE),
            ending: going.splat(Ending::Win as i16),
            going,
        };
        state.add(&program.profiles[..program.heroes], 0, fresh);
        state
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, profiles: &[Profile], place: u8, fresh: Fresh<'_>) {
        for profile in profiles {
            let (like, status) = (self.going, fresh(profile, place));
            self.slots.push(Slot::new(like.splat(profile.max_hp), status.splat(like), like.splat(NONE)));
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

    /// The hit points that the foes are short of.
    #[inline(always)]
    pub(crate) fn foes_shortfall(&self, program: &Program, lane: usize) -> u32 {
        let foes = self.slots.iter().zip(&program.profiles).skip(program.heroes);
        foes.map(|(slot, profile)| (profile.max_hp - slot.hp.lanes()[lane]) as u32).sum()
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
                let mut first = zero.splat(i16::MAX);
                for slot in &mut self.slots {
                    slot.initiative = zero;
                    first.set(slot.status.standing(), first.min(slot.rank));
                }
                self.turn.set(going, first);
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
