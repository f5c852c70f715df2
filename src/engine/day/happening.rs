//! One procedure of one trial, as the ledger and the narrator see it.

use super::{
    field::{Field, Slot},
    lanes::Lanes,
    program::{Program, Prompt},
};
use crate::dice::Notes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vitals {
    pub(crate) hp: i16,
    pub(crate) out: bool,
}

/// A combatant whose vitals changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub(crate) slot: usize,
    pub(crate) before: Vitals,
    pub(crate) after: Vitals,
}

pub(crate) struct Happening<'a> {
    pub(crate) program: &'a Program,
    pub(crate) prompt: Prompt,
    pub(crate) actor: usize,
    pub(crate) target: Option<usize>,
    /// In the order of their slots.
    pub(crate) shifts: &'a [Shift],
    pub(crate) notes: Notes,
}

impl<V: Lanes> Field<V> {
    /// What has become of a slot in a `later` field, if anything.
    #[inline(always)]
    pub(crate) fn shift(&self, later: &Self, slot: usize, lane: usize) -> Option<Shift> {
        let vitals = |slot: &Slot<V>| Vitals { hp: slot.hp.lanes()[lane], out: slot.is_out(lane) };
        let (before, after) = (vitals(&self.slots[slot]), vitals(&later.slots[slot]));
        (before != after).then_some(Shift { slot, before, after })
    }
}
