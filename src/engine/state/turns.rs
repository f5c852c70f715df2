//! What an action leaves behind, and how the turn passes on.

use super::{
    call::{Arguments, Call, Participant},
    change::ActionChange,
    day_state::{DayState, NONE, Slot},
    lanes::{Lanes, each_lane},
    program::{Profile, Program},
    status::*,
    targeting::NEVER,
};
use crate::engine::interface::{day::MAX_FIGHTING, rules::Ending};

/// Ranks are counted modulo this, so that passing it is the end of a round.
const RANKS: i16 = MAX_FIGHTING as i16 + 1;

/// What an action did besides changing the state.
pub(crate) struct Applied<V: Lanes> {
    /// By side.
    pub(crate) healed: [V; 2],
    /// The fight goes on into another round, which has yet to be counted.
    pub(crate) new_round: V::Mask,
}

impl<V: Lanes> DayState<V> {
    /// Applies an action's change, and passes the turn on or ends the fight. `after_round` gives the status that a
    /// combatant has once a round has ended.
    #[inline(always)]
    pub(crate) fn apply_action(
        &mut self,
        program: &Program,
        call: &Call<V>,
        change: &ActionChange<V>,
        after_round: &mut dyn FnMut(&Profile, Status) -> Status,
    ) -> Applied<V> {
        let (fighting, zero) = (self.fighting(), self.turn.splat(0));
        let (mut actor_lost, mut target_lost, mut healed) =
            (change.actor.lost, change.target.lost, [zero; 2]);
        if V::any(!(change.actor.healed | change.target.healed).is(0)) {
            healed = self.hurt_and_heal(program, call, change);
            (actor_lost, target_lost) = (zero, zero);
        }
        let own = change.actor.status.flags;
        let from = V::select(own.has(BUSY), self.turn, self.turn + 1);
        // For each side, the ranks to wait until the next of it who stands.
        let (mut waits, mut any_flags) = ([zero.splat(NEVER); 2], call.actor_flags);
        let (heroes, foes) = self.slots.split_at_mut(program.heroes);
        let (hero_profiles, foe_profiles) = program.profiles.split_at(program.heroes);
        for (wait, (slots, profiles)) in waits.iter_mut().zip([(heroes, hero_profiles), (foes, foe_profiles)])
        {
            for (slot, profile) in slots.iter_mut().zip(profiles) {
                let (acted, targeted) = (call.actor.is(profile.slot), call.target.is(profile.slot));
                slot.status.set(targeted, change.target.status);
                slot.status.set(acted, change.actor.status);
                slot.hurt(V::select(acted, actor_lost, V::select(targeted, target_lost, zero)));
                wait.set(slot.status.standing(), wait.min((slot.rank - from) & (RANKS - 1)));
                any_flags = any_flags | slot.status.flags;
            }
        }
        let (lost, wait) = (waits[0].is(NEVER), waits[0].min(waits[1]));
        let mut goes_on = fighting & !(lost | waits[1].is(NEVER));
        if V::any((call.actor_flags | own).has(RESUMES | AT_SAME)) {
            let keeps_turn = fighting & own.has(BUSY) & wait.is(0);
            self.held_target = V::select(keeps_turn & own.has(AT_SAME), call.target, zero.splat(NONE));
            self.mark_tried(program, call, keeps_turn & own.has(RESUMES));
            goes_on = goes_on | (keeps_turn & own.has(RESUMES));
        }
        let next = from + wait.min(zero.splat(RANKS));
        self.ending.set(fighting & lost & !goes_on, zero.splat(Ending::Loss as i16));
        self.turn = V::select(goes_on, next & (RANKS - 1), zero.splat(NONE));
        let new_round = goes_on & !next.less_than(zero.splat(RANKS));
        if V::any(new_round & any_flags.has(AWAITS_ROUND_END)) {
            self.end_round(program, new_round, after_round);
        }
        Applied { healed, new_round }
    }

    /// Changes the participants' hit points, and says how many were restored to each side.
    #[inline(always)]
    fn hurt_and_heal(&mut self, program: &Program, call: &Call<V>, change: &ActionChange<V>) -> [V; 2] {
        let zero = self.turn.splat(0);
        let mut by_side = [zero; 2];
        for (index, (slot, profile)) in self.slots.iter_mut().zip(&program.profiles).enumerate() {
            let (acted, targeted) = (call.actor.is(profile.slot), call.target.is(profile.slot));
            let lost = V::select(acted, change.actor.lost, V::select(targeted, change.target.lost, zero));
            let healed =
                V::select(acted, change.actor.healed, V::select(targeted, change.target.healed, zero));
            let total = &mut by_side[usize::from(index >= program.heroes)];
            *total = *total + slot.hurt_and_heal(lost, healed, profile);
        }
        by_side
    }

    /// Marks the target as tried where the aim resumes, and lifts all such marks elsewhere.
    #[inline(always)]
    fn mark_tried(&mut self, program: &Program, call: &Call<V>, resumes: V::Mask) {
        let mut tried_oneself = call.actor_flags.has(TRIED);
        if let Arguments::Target(target) = call.inputs.arguments {
            tried_oneself = tried_oneself
                | (target.sheet.is(Participant::ONESELF.sheet)
                    & target.number.is(Participant::ONESELF.number));
        }
        for (slot, profile) in self.slots.iter_mut().zip(&program.profiles) {
            let tried = call.target.is(profile.slot) | (call.actor.is(profile.slot) & tried_oneself);
            let flags = slot.status.flags;
            slot.status.flags = V::select(resumes, V::select(tried, flags | TRIED, flags), flags & !TRIED);
        }
    }

    #[inline(always)]
    fn end_round(
        &mut self,
        program: &Program,
        lanes: V::Mask,
        after_round: &mut dyn FnMut(&Profile, Status) -> Status,
    ) {
        for (Slot { status, .. }, profile) in self.slots.iter_mut().zip(&program.profiles) {
            for lane in each_lane(V::bits(lanes & status.flags.has(AWAITS_ROUND_END))) {
                let Status { flags, number } = after_round(profile, status.lane(lane));
                (status.flags.lanes_mut()[lane], status.number.lanes_mut()[lane]) = (flags, number);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn call_draw(&mut self, lane: usize) {
        (self.ending.lanes_mut()[lane], self.turn.lanes_mut()[lane]) = (Ending::Draw as i16, NONE);
    }
}
