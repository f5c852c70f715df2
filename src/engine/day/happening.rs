//! One procedure of one trial, as the ledger and the narrator see it.

use super::{
    field::Field,
    lanes::Lanes,
    program::{Program, Prompt},
};
use crate::dice::Notes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vitals {
    pub(crate) hp: i16,
    pub(crate) out: bool,
}

pub(crate) struct Happening<'a> {
    pub(crate) program: &'a Program,
    pub(crate) prompt: Prompt,
    pub(crate) actor: usize,
    pub(crate) target: Option<usize>,
    /// By slot.
    pub(crate) before: &'a [Vitals],
    pub(crate) after: &'a [Vitals],
    pub(crate) notes: Notes,
}

impl<V: Lanes> Field<V> {
    pub(crate) fn vitals(&self, lane: usize) -> impl Iterator<Item = Vitals> {
        self.slots.iter().map(move |slot| Vitals { hp: slot.hp.lanes()[lane], out: slot.is_out(lane) })
    }
}
