//! One procedure of one trial, as the ledger and the narrator see it.

use super::{
    call::Call,
    change::Packed,
    day_state::DayState,
    lanes::Lanes,
    program::{Procedure, Program},
};
use crate::dice::Notes;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vitals {
    pub(crate) hp: i16,
    pub(crate) out: bool,
}

/// What a procedure did to the hit points of one participant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HpChange {
    pub(crate) slot: usize,
    pub(crate) before: Vitals,
    /// Before any were healed.
    pub(crate) lost: i16,
    pub(crate) after: Vitals,
}

pub(crate) struct Observation<'a> {
    pub(crate) program: &'a Program,
    pub(crate) procedure: Procedure,
    pub(crate) actor: HpChange,
    pub(crate) target: Option<HpChange>,
    pub(crate) notes: &'a Notes,
}

impl<V: Lanes> DayState<V> {
    /// Of the actor and the target, in one lane.
    #[inline(always)]
    pub(crate) fn vitals(&self, call: &Call<V>, lane: usize) -> [Vitals; 2] {
        [&call.actor, &call.target].map(|slot| {
            let slot = self.slots.get(slot.lane(lane) as usize);
            slot.map_or_else(Vitals::default, |slot| Vitals {
                hp: slot.hp.lane(lane),
                out: slot.is_out(lane),
            })
        })
    }
}

impl<'a> Observation<'a> {
    /// Given the participants' vitals before the change and after it.
    #[inline(always)]
    pub(crate) fn new<V: Lanes>(
        program: &'a Program,
        (call, change, lane): (&Call<V>, &Packed<V>, usize),
        [before, after]: [[Vitals; 2]; 2],
        notes: &'a Notes,
    ) -> Self {
        let change = change.to_action();
        let of = |role: usize, slot: &V, lost: &V| HpChange {
            slot: slot.lane(lane) as usize,
            before: before[role],
            lost: Ord::min(lost.lane(lane), before[role].hp),
            after: after[role],
        };
        let target = (call.target.lane(lane) >= 0).then(|| of(1, &call.target, &change.target.lost));
        Self {
            program,
            procedure: call.inputs.procedure,
            actor: of(0, &call.actor, &change.actor.lost),
            target,
            notes,
        }
    }

    /// By role.
    pub(crate) fn participants(&self) -> [Option<&HpChange>; 2] {
        [Some(&self.actor), self.target.as_ref()]
    }
}
