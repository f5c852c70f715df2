//! Reads and writes a slot that differs from lane to lane.
//!
//! Where there are few slots, one pass over them all serves every lane. Otherwise each lane goes to its own.

use super::{
    day_state::{DayState, NONE},
    lanes::{Lanes, MAX_LANES},
    status::Status,
};

/// A copy of the combatant in one slot. It is all zeros for [`NONE`].
#[derive(Clone, Copy)]
pub(crate) struct Occupant<V> {
    pub(crate) slot: V,
    pub(crate) status: Status<V>,
    pub(crate) hp: V,
    pub(crate) rank: V,
}

impl<V: Lanes> DayState<V> {
    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.slots.len() > V::WIDTH + V::WIDTH / 4
    }

    /// Lists the slots by rank, where a pass over them all would be slow.
    #[inline(always)]
    pub(super) fn list_turn_order(&mut self) {
        self.turn_order.clear();
        if V::WIDTH > 1 && self.is_crowded() {
            self.turn_order.resize(self.slots.len(), self.turn.splat(NONE));
            for (index, slot) in (0..).zip(&self.slots) {
                for lane in 0..V::WIDTH {
                    if let Some(slots) = self.turn_order.get_mut(slot.rank.lane(lane) as usize) {
                        *slots.lane_mut(lane) = index;
                    }
                }
            }
        }
    }

    /// The combatant whose turn it is.
    #[inline(always)]
    pub(super) fn acting(&self) -> Occupant<V> {
        let (rank, zero) = (self.turn, self.turn.splat(0));
        if self.turn_order.is_empty() {
            // No slot has this rank, not even one that is left out of the order.
            let turn = V::select(self.fighting(), rank, zero.splat(i16::MAX));
            let (mut slot, mut index, mut status, mut hp) =
                (zero.splat(NONE), zero, Status::default().splat(zero), zero);
            for other in &self.slots {
                let is_it = other.rank.equals(turn);
                slot.set(is_it, index);
                status.set(is_it, other.status);
                hp.set(is_it, other.hp);
                index = index + 1;
            }
            return Occupant { slot, status, hp, rank };
        }
        let mut acting = rank.to_array();
        for (lane, acting) in acting[..V::WIDTH].iter_mut().enumerate() {
            *acting = self.turn_order.get(*acting as usize).map_or(NONE, |slots| slots.lane(lane));
        }
        Occupant { rank, ..self.occupant(rank.with_lanes(&acting)) }
    }

    #[inline(always)]
    pub(super) fn occupant(&self, slot: V) -> Occupant<V> {
        let zero = slot.splat(0);
        let [mut flags, mut number, mut hp, mut rank] = [zero; 4];
        if self.is_crowded() {
            let mut words = [[0; MAX_LANES]; 4];
            for (lane, &index) in slot.to_array()[..V::WIDTH].iter().enumerate() {
                if let Some(found) = self.slots.get(index as usize) {
                    for (words, all) in words.iter_mut().zip([
                        &found.status.flags,
                        &found.status.number,
                        &found.hp,
                        &found.rank,
                    ]) {
                        words[lane] = all.lane(lane);
                    }
                }
            }
            (flags, number) = (zero.with_lanes(&words[0]), zero.with_lanes(&words[1]));
            (hp, rank) = (zero.with_lanes(&words[2]), zero.with_lanes(&words[3]));
        } else {
            let mut to_go = slot;
            for other in &self.slots {
                let is_it = to_go.is(0);
                flags.set(is_it, other.status.flags);
                number.set(is_it, other.status.number);
                hp.set(is_it, other.hp);
                rank.set(is_it, other.rank);
                to_go = to_go - 1;
            }
        }
        Occupant { slot, status: Status { flags, number }, hp, rank }
    }

    /// Gives the slots of the actor and the target their statuses and their hit points.
    #[inline(always)]
    pub(super) fn put_back(&mut self, slots: [V; 2], statuses: [Status<V>; 2], hp: [V; 2]) {
        if self.is_crowded() {
            for role in 0..2 {
                let Status { flags, number } = statuses[role];
                let (flags, number, hp) = (flags.to_array(), number.to_array(), hp[role].to_array());
                for (lane, &index) in slots[role].to_array()[..V::WIDTH].iter().enumerate() {
                    if let Some(own) = self.slots.get_mut(index as usize) {
                        *own.status.flags.lane_mut(lane) = flags[lane];
                        *own.status.number.lane_mut(lane) = number[lane];
                        *own.hp.lane_mut(lane) = hp[lane];
                    }
                }
            }
            return;
        }
        let mut index = self.turn.splat(0);
        for own in &mut self.slots {
            let (mut status, mut left) = (own.status, own.hp);
            for role in 0..2 {
                status.set(slots[role].equals(index), statuses[role]);
                left.set(slots[role].equals(index), hp[role]);
            }
            (own.status, own.hp, index) = (status, left, index + 1);
        }
    }
}
