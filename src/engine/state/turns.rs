//! What an action leaves behind, and how the turn passes on.

use super::{
    call::{Arguments, Call, Participant},
    change::{ActionChange, ParticipantChange},
    day_state::{DayState, NONE, Slot},
    lanes::{Lanes, each_lane},
    program::{Profile, Program},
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
        let mut healed = [zero; 2];
        let own = self.change(program, (call.actor, call.hp[0]), &change.actor, &mut healed);
        let others = self.change(program, (call.target, call.hp[1]), &change.target, &mut healed);
        let [_, _, target_sheet, _] = call.inputs.words();
        self.standing.any_flags = self.standing.any_flags | own | others;
        if V::any(fighting & own.has(OUT)) {
            self.toggle_standing(fighting & own.has(OUT), call.actor, self.turn);
        }
        let is_toggled = (others ^ target_sheet).has(OUT) & !call.target.is(NONE);
        self.toggle_standing(is_toggled, call.target, call.target_rank);

        let (next, wraps) = self.next_rank(V::select(own.has(BUSY), self.turn, self.turn + 1));
        let [lost, won] = self.beaten(program);
        let mut goes_on = fighting & !(lost | won);
        if V::any((call.actor_flags | own).has(RESUMES | AT_SAME)) {
            let keeps_turn = fighting & own.has(BUSY) & !own.has(OUT);
            self.held_target = V::select(keeps_turn & own.has(AT_SAME), call.target, zero.splat(NONE));
            self.mark_tried(program, call, keeps_turn & own.has(RESUMES));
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

    /// Changes a participant who has so many hit points, and returns its flags. What it regains is added to its side's.
    #[inline(always)]
    fn change(
        &mut self,
        program: &Program,
        (slot, hp): (V, V),
        &ParticipantChange { mut status, lost, healed }: &ParticipantChange<V>,
        [heroes, foes]: &mut [V; 2],
    ) -> V {
        let mut hp = (hp - lost).max(hp.splat(0));
        if V::any(!healed.is(0)) {
            let restored = healed.min(program.of_slot(slot, |profile| profile.max_hp) - hp);
            let is_hero = slot.less_than(slot.splat(program.heroes as i16));
            hp = hp + restored;
            heroes.set(is_hero, *heroes + restored);
            foes.set(!is_hero, *foes + restored);
        }
        status.flags.set(hp.is(0), status.flags | OUT);
        self.put_back(slot, status, hp);
        status.flags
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
