//! What an action leaves behind, and how the turn passes on.

use super::{
    call::Call,
    change::ActionChange,
    day_state::{DayState, NONE, Slot},
    lanes::{Lanes, each_lane},
    program::{Profile, Program},
    standing::{BITS, bit_in},
    status::*,
};
use crate::engine::interface::rules::Ending;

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
        let ([own, others], healed) = self.change(program, call, change);
        self.standing.any_flags = self.standing.any_flags | own | others;
        if V::any(self.standing.any_flags.has(PLACE)) {
            for (word, sets) in self.standing.words.iter_mut().enumerate() {
                sets.set_place(bit_in(word, call.actor), own);
                sets.set_place(bit_in(word, call.target), others);
            }
        }
        if V::any(fighting & own.has(OUT)) {
            self.toggle_standing(fighting & own.has(OUT), call.actor, self.turn);
        }
        let is_toggled = (others ^ call.target_flags).has(OUT) & !call.target.is(NONE);
        self.toggle_standing(is_toggled, call.target, self.rank_of(call.target, is_toggled));

        let (next, wraps) = self.next_rank(V::select(own.has(BUSY), self.turn, self.turn + 1));
        let [lost, won] = self.beaten(program);
        let mut goes_on = fighting & !(lost | won);
        if V::any((call.actor_flags | own).has(RESUMES | AT_SAME)) {
            let keeps_turn = fighting & own.has(BUSY) & !own.has(OUT);
            self.held_target = V::select(keeps_turn & own.has(AT_SAME), call.target, zero.splat(NONE));
            self.mark_tried(call, keeps_turn & own.has(RESUMES));
            goes_on = goes_on | (keeps_turn & own.has(RESUMES));
        }
        self.ending.set(fighting & lost & !goes_on, zero.splat(Ending::Loss as i16));
        self.turn = V::select(goes_on, next, zero.splat(NONE));
        let new_round = goes_on & wraps;
        if V::any(new_round & self.standing.any_flags.has(AWAITS_ROUND_END)) {
            self.end_round(program, new_round, after_round);
        }
        Applied { healed, new_round }
    }

    /// Changes both participants. Returns the flags of each, and the hit points that each side has regained.
    #[inline(always)]
    fn change(&mut self, program: &Program, call: &Call<V>, change: &ActionChange<V>) -> ([V; 2], [V; 2]) {
        let (ActionChange { actor, target }, zero) = (change, self.turn.splat(0));
        let (slots, mut statuses, mut regained) =
            ([call.actor, call.target], [actor.status, target.status], [zero; 2]);
        let mut hp = [(call.hp[0] - actor.lost).max(zero), (call.hp[1] - target.lost).max(zero)];
        if V::any(!(actor.healed | target.healed).is(0)) {
            let max_hp = program.of_slots(slots, |profile| profile.max_hp);
            for (role, healed) in [actor.healed, target.healed].into_iter().enumerate() {
                let restored = healed.min(max_hp[role] - hp[role]);
                let is_hero = slots[role].less_than(zero.splat(program.heroes as i16));
                hp[role] = hp[role] + restored;
                regained = [regained[0] + restored.only(is_hero), regained[1] + restored.only(!is_hero)];
            }
        }
        for (status, hp) in statuses.iter_mut().zip(hp) {
            status.flags.set(hp.is(0), status.flags | OUT);
        }
        self.put_back(call, statuses, hp);
        ([statuses[0].flags, statuses[1].flags], regained)
    }

    /// Marks the target as tried where the aim resumes, and lifts all such marks elsewhere.
    #[inline(always)]
    fn mark_tried(&mut self, call: &Call<V>, resumes: V::Mask) {
        for (word, (sets, slots)) in
            self.standing.words.iter_mut().zip(self.slots.chunks_mut(BITS)).enumerate()
        {
            sets.tried = (sets.tried | bit_in(word, call.tried())).only(resumes);
            let mut bit = sets.tried.splat(1);
            for Slot { status, .. } in slots {
                status.flags =
                    V::select((sets.tried & bit).is(0), status.flags & !TRIED, status.flags | TRIED);
                bit = bit.doubled();
            }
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
                (*status.flags.lane_mut(lane), *status.number.lane_mut(lane)) = (flags, number);
                *self.standing.any_flags.lane_mut(lane) |= flags;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn call_draw(&mut self, lane: usize) {
        (*self.ending.lane_mut(lane), *self.turn.lane_mut(lane)) = (Ending::Draw as i16, NONE);
    }
}
