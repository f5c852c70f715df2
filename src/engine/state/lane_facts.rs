//! Reads the facts that a rule asks about from one lane of a state.

use super::{
    call::{Call, Participant},
    day_state::{DayState, NONE},
    lanes::{Lanes, each_lane},
    program::Program,
    status::{OUT, PLACE, PLACE_SHIFT, Status, TRIED},
};
use crate::{
    dice::Role,
    engine::FARTHEST,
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
            Fact::Any(search) => (self.request.finds_any(search, 1 << self.lane, passes) != 0).into(),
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
}

impl<V: Lanes> Request<'_, V> {
    /// Those of these lanes in which a search finds anyone.
    #[inline(always)]
    pub(crate) fn finds_any(
        &self,
        search: Search,
        lanes: u64,
        passes: impl Fn(Filter, Participant, i16) -> bool,
    ) -> u64 {
        let Self { program, state, call } = *self;
        let ([_, _, sheet, number], here) = (call.inputs.words(), call.actor_flags & PLACE);
        let is_on_oneself = sheet.is(Participant::ONESELF.sheet) & number.is(Participant::ONESELF.number);
        let (left_out, unwanted) = match search.except {
            Except::Nobody => (here.splat(NONE), OUT),
            Except::Participant(Role::Actor) => (call.actor, OUT),
            Except::Participant(Role::Target) => (call.target, OUT),
            Except::Tried => (V::select(is_on_oneself, call.actor, call.target), OUT | TRIED),
        };
        let also_left_out = if search.side.is_some() { left_out } else { call.actor };
        let reach = here.splat(i16::from(search.within.min(FARTHEST)) << PLACE_SHIFT);
        let (slots, mut open) =
            (search.side.map_or(0..state.slots.len(), |side| program.slots_of(side)), lanes);
        for (slot, profile) in state.slots.iter().zip(&program.profiles).take(slots.end).skip(slots.start) {
            let (Status { flags, number }, there) = (slot.status, slot.status.flags & PLACE);
            let is_wanted = match search.fallen {
                true => (flags & unwanted).is(OUT) & !slot.rank.is(NONE),
                false => (flags & unwanted).is(0),
            };
            let is_left_out = left_out.is(profile.slot) | also_left_out.is(profile.slot);
            let mut found =
                open & V::bits(is_wanted & !is_left_out & !reach.less_than((here - there).max(there - here)));
            if let Some(filter) = search.filter {
                for lane in each_lane(found) {
                    let sheet = profile.sheet | (flags.lane(lane) & OUT);
                    let participant = Participant { sheet, number: number.lane(lane) };
                    found ^= u64::from(!passes(filter, participant, slot.hp.lane(lane))) << lane;
                }
            }
            open ^= found;
        }
        lanes ^ open
    }
}
