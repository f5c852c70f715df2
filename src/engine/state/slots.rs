//! Reads and writes a slot that differs from lane to lane.
//!
//! Where there are few slots, one pass over them all serves every lane. Otherwise each lane goes to its own.

use super::{
    call::Call,
    day_state::{DayState, NONE, Slot},
    lanes::{Lanes, MAX_LANES, each_lane},
    status::Status,
};

/// A copy of the combatant in one slot. It is all zeros for [`NONE`].
#[derive(Clone, Copy)]
pub(crate) struct Occupant<V> {
    pub(crate) slot: V,
    pub(crate) status: Status<V>,
    pub(crate) hp: V,
}

impl<V: Lanes> Occupant<V> {
    #[inline(always)]
    fn empty(slot: V) -> Self {
        Self { slot, status: Status::default().splat(slot), hp: slot.splat(0) }
    }

    #[inline(always)]
    fn take(&mut self, lanes: V::Mask, from: &Slot<V>) {
        self.status.set(lanes, from.status);
        self.hp.set(lanes, from.hp);
    }
}

impl<V: Lanes> DayState<V> {
    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.slots.len() > V::WIDTH
    }

    /// Lists the slots by rank, where a pass over them all would be slow.
    #[inline(always)]
    pub(super) fn list_turn_order(&mut self) {
        self.turn_order.clear();
        if V::WIDTH > 1 && self.is_crowded() {
            self.turn_order.resize(self.slots.len(), self.turn.splat(NONE));
            for (index, slot) in (0..).zip(&self.slots) {
                for lane in each_lane(V::bits(!slot.rank.is(NONE))) {
                    *self.turn_order[slot.rank.lane(lane) as usize].lane_mut(lane) = index;
                }
            }
        }
    }

    /// The combatant whose turn it is.
    #[inline(always)]
    pub(super) fn acting(&self) -> Occupant<V> {
        let (zero, nobody) = (self.turn.splat(0), self.turn.splat(NONE));
        if self.turn_order.is_empty() {
            // No slot has this rank, not even one that is left out of the order.
            let turn = V::select(self.fighting(), self.turn, zero.splat(i16::MAX));
            let (mut acting, mut index) = (Occupant::empty(nobody), zero);
            for slot in &self.slots {
                acting.slot.set(slot.rank.equals(turn), index);
                acting.take(slot.rank.equals(turn), slot);
                index = index + 1;
            }
            return acting;
        }
        let [slot] = gather(&self.turn_order, self.turn, |slots| [slots]);
        self.occupant(V::select(self.fighting(), slot, nobody))
    }

    #[inline(always)]
    pub(super) fn occupant(&self, slot: V) -> Occupant<V> {
        if self.is_crowded() {
            let [flags, number, hp] =
                gather(&self.slots, slot, |own| [&own.status.flags, &own.status.number, &own.hp]);
            return Occupant { slot, status: Status { flags, number }, hp };
        }
        let (mut found, mut to_go) = (Occupant::empty(slot), slot);
        for other in &self.slots {
            found.take(to_go.is(0), other);
            to_go = to_go - 1;
        }
        found
    }

    /// The rank of a slot, which is right in these lanes.
    #[inline(always)]
    pub(super) fn rank_of(&self, slot: V, lanes: V::Mask) -> V {
        let (mut rank, mut to_go) = (slot.splat(0), slot);
        if self.is_crowded() {
            for lane in each_lane(V::bits(lanes)) {
                *rank.lane_mut(lane) = self.slots[slot.lane(lane) as usize].rank.lane(lane);
            }
            return rank;
        }
        for other in &self.slots {
            rank.set(to_go.is(0), other.rank);
            to_go = to_go - 1;
        }
        rank
    }

    /// Gives the actor and the target of a call their statuses and their hit points.
    #[inline(always)]
    pub(super) fn put_back(&mut self, call: &Call<V>, statuses: [Status<V>; 2], hp: [V; 2]) {
        let slots = [call.actor, call.target];
        if self.is_crowded() {
            let [_, own_number, _, number] = call.inputs.words();
            let before = [(call.actor_flags, own_number), (call.target_flags, number)];
            for role in 0..2 {
                let (Status { flags, number }, is_there) = (statuses[role], !slots[role].is(NONE));
                let is_same = flags.equals(before[role].0) & number.equals(before[role].1);
                for lane in each_lane(V::bits(is_there & !is_same)) {
                    let status = &mut self.slots[slots[role].lane(lane) as usize].status;
                    (*status.flags.lane_mut(lane), *status.number.lane_mut(lane)) =
                        (flags.lane(lane), number.lane(lane));
                }
                for lane in each_lane(V::bits(is_there & !hp[role].equals(call.hp[role]))) {
                    *self.slots[slots[role].lane(lane) as usize].hp.lane_mut(lane) = hp[role].lane(lane);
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

/// In each lane, some fields of the item at that lane's index. They are 0 for [`NONE`].
#[inline(always)]
fn gather<T, V: Lanes, const N: usize>(items: &[T], index: V, fields: impl Fn(&T) -> [&V; N]) -> [V; N] {
    let (mut words, indices) = ([[0; MAX_LANES]; N], index.max(index.splat(0)).to_array());
    // Half by half, which spares working out in which half each lane is.
    for half in [0..V::WIDTH / 2, V::WIDTH / 2..V::WIDTH] {
        for lane in half {
            for (words, field) in words.iter_mut().zip(fields(&items[usize::from(indices[lane] as u16)])) {
                words[lane] = field.lane(lane);
            }
        }
    }
    let mut found = [index; N];
    for (found, words) in found.iter_mut().zip(&words) {
        *found = index.with_lanes(words).only(!index.is(NONE));
    }
    found
}
