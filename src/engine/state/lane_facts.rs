//! Reads the facts that a rule asks about from one lane of a state.

use super::{
    call::{Call, Participant},
    day_state::{DayState, NONE},
    lanes::Lanes,
    program::Program,
    status::{OUT, PLACE, PLACE_SHIFT, TRIED},
};
use crate::{
    dice::Role,
    engine::interface::{
        aim::{Except, Filter, Search},
        facts::Fact,
    },
};

/// Says whether a participant with so many hit points passes a filter.
pub(crate) type Passes<'a> = &'a dyn Fn(Filter, Participant, i16) -> bool;

/// Where the facts of a procedure come from.
pub(crate) trait FactSource {
    fn read(&self, fact: Fact, passes: Passes<'_>) -> i16;
}

/// A procedure that is about to be played in some lanes of a state.
pub(crate) struct Request<'a, V> {
    pub(crate) program: &'a Program,
    pub(crate) state: &'a DayState<V>,
    pub(crate) call: &'a Call<V>,
}

pub(crate) struct LaneFacts<'a, V> {
    pub(crate) request: &'a Request<'a, V>,
    pub(crate) lane: usize,
}

impl<V: Lanes> FactSource for LaneFacts<'_, V> {
    #[inline(always)]
    fn read(&self, fact: Fact, passes: Passes<'_>) -> i16 {
        let Request { program, state, .. } = self.request;
        match fact {
            Fact::Hp(role) => {
                state.slots.get(self.slot(role) as usize).map_or(0, |slot| slot.hp.lane(self.lane))
            }
            Fact::Round => state.round.lane(self.lane),
            Fact::Step => program.step as i16,
            Fact::Standing(side) => state.count_standing(program, side, self.lane),
            Fact::Any(search) => self.finds_any(search, passes).into(),
            Fact::Choice { nth, .. } => program.policy.as_ref().map_or(0, |policy| policy.option(self, nth)),
        }
    }
}

impl<V: Lanes> LaneFacts<'_, V> {
    #[inline(always)]
    pub(crate) fn slot(&self, role: Role) -> i16 {
        let call = self.request.call;
        (if role == Role::Actor { &call.actor } else { &call.target }).lane(self.lane)
    }

    fn finds_any(&self, search: Search, passes: Passes<'_>) -> bool {
        let (Request { program, state, call }, lane) = (self.request, self.lane);
        let place = |flags: i16| (flags & PLACE) >> PLACE_SHIFT;
        let (actor, here) = (self.slot(Role::Actor), place(call.actor_flags.lane(lane)));
        let is_on_oneself =
            call.inputs.lane(lane).words()[2..] == [Participant::ONESELF.sheet, Participant::ONESELF.number];
        let (left_out, unwanted) = match search.except {
            Except::Nobody => (NONE, OUT),
            Except::Participant(role) => (self.slot(role), OUT),
            Except::Tried => (if is_on_oneself { actor } else { self.slot(Role::Target) }, OUT | TRIED),
        };
        let slots = search.side.map_or(0..state.slots.len(), |side| program.slots_of(side));
        state.slots.iter().zip(&program.profiles).take(slots.end).skip(slots.start).any(|(slot, profile)| {
            let status = slot.status.lane(lane);
            let participant =
                Participant { sheet: profile.sheet | (status.flags & OUT), number: status.number };
            status.flags & unwanted == if search.fallen { OUT } else { 0 }
                && profile.slot != left_out
                && (search.side.is_some() || profile.slot != actor)
                && (!search.fallen || slot.rank.lane(lane) != NONE)
                && place(status.flags).abs_diff(here) <= u16::from(search.within)
                && search.filter.is_none_or(|filter| passes(filter, participant, slot.hp.lane(lane)))
        })
    }
}
