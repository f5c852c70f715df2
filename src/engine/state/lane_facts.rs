//! Reads the facts that a rule asks about from a state.

use super::{
    call::{Call, Participant},
    day_state::{DayState, NONE, Slot},
    lanes::{Lanes, each_lane},
    program::{Procedure, Profile, Program},
    standing::{BITS, Sets, bit_in},
};
use crate::{
    dice::Role,
    engine::interface::{
        aim::{Except, Filter, Search},
        day::Side,
        facts::Fact,
    },
};

/// Says whether a participant with so many hit points passes a filter.
pub(crate) type Passes<'a> = &'a dyn Fn(Filter, Participant, i16) -> bool;

/// Where the facts of a procedure come from.
pub(crate) trait FactSource {
    fn read(&self, fact: Fact, passes: Passes<'_>) -> i16;
}

/// Answers filters in several lanes at once.
pub(crate) trait LaneFilter<V> {
    /// Those of these lanes in which the combatant in a slot passes.
    fn passing(&self, filter: Filter, profile: &Profile, slot: &Slot<V>, lanes: u64) -> u64;
}

impl LaneFilter<i16> for Passes<'_> {
    fn passing(&self, filter: Filter, profile: &Profile, slot: &Slot<i16>, _: u64) -> u64 {
        self(filter, slot.participant(profile), slot.hp).into()
    }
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

impl FactSource for LaneFacts<'_, i16> {
    fn read(&self, fact: Fact, passes: Passes<'_>) -> i16 {
        self.request.read(fact, 1, &passes)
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
    /// A fact, which is right in these lanes.
    #[inline(always)]
    pub(crate) fn read(&self, fact: Fact, lanes: u64, filter: &impl LaneFilter<V>) -> V {
        let Self { program, state, call } = *self;
        let mut value = call.actor.splat(0);
        match fact {
            Fact::Hp(role) => value = call.hp[role as usize],
            Fact::Round => value = state.round,
            Fact::Step => value = value + program.step as i16,
            Fact::Standing(side) => {
                for word in 0..state.slots.len().div_ceil(BITS) {
                    value = value + (self.sets(word).standing & self.side_bits(side, word)).count_ones();
                }
            }
            Fact::Any(search) => value.count(value.mask(self.finds_any(search, lanes, filter))),
            Fact::Choice { nth, .. } => {
                if let Some(policy) = &program.policy {
                    for lane in each_lane(lanes) {
                        *value.lane_mut(lane) = policy.option(&LaneFacts { request: self, lane }, nth);
                    }
                }
            }
        }
        value
    }

    /// Hands over one lane's trial, for code that is not worth compiling for each kind of vector.
    #[inline(never)]
    pub(crate) fn with_lane<T>(&self, lane: usize, work: &mut dyn FnMut(&LaneFacts<'_, i16>) -> T) -> T {
        let request =
            &Request { program: self.program, state: &self.state.lane(lane), call: &self.call.lane(lane) };
        work(&LaneFacts { request, lane: 0 })
    }

    /// The state keeps its sets up to date only from one action to the next.
    #[inline(always)]
    fn sets(&self, word: usize) -> Sets<V> {
        match self.call.inputs.procedure {
            Procedure::Act => self.state.standing.words[word],
            _ => Sets::of(&self.state.slots, word),
        }
    }

    #[inline(always)]
    fn side_bits(&self, side: Side, word: usize) -> i16 {
        if side == Side::Heroes { self.program.hero_bits[word] } else { !self.program.hero_bits[word] }
    }

    /// Those of these lanes in which a search finds anyone.
    #[inline(always)]
    fn finds_any(&self, search: Search, lanes: u64, passes: &impl LaneFilter<V>) -> u64 {
        let Self { program, state, call } = *self;
        let left_out = match search.except {
            Except::Nobody => call.actor.splat(NONE),
            Except::Participant(Role::Actor) => call.actor,
            Except::Participant(Role::Target) => call.target,
            Except::Tried => call.tried(),
        };
        let slots = search.side.map_or(0..state.slots.len(), |side| program.slots_of(side));
        let mut open = lanes;
        for word in slots.start / BITS..slots.end.div_ceil(BITS) {
            let sets = self.sets(word);
            let mut set =
                (if search.fallen { sets.fallen() } else { sets.standing }).without(bit_in(word, left_out));
            set = match search.side {
                Some(side) => set & self.side_bits(side, word),
                None => set.without(bit_in(word, call.actor)),
            };
            if search.except == Except::Tried {
                set = set.without(sets.tried);
            }
            let [low, high] = sets.distance(call.actor_flags);
            set = match search.within {
                0 => set.without(low | high),
                1 => set.without(high),
                2 => set.without(low & high),
                _ => set,
            };
            let Some(filter) = search.filter else {
                open &= V::bits(set.is(0));
                continue;
            };
            for slot in slots.start.max(word * BITS)..slots.end.min((word + 1) * BITS) {
                let found = open & V::bits(set.has(1 << (slot % BITS)));
                open ^= found & passes.passing(filter, &program.profiles[slot], &state.slots[slot], found);
            }
        }
        lanes ^ open
    }
}
