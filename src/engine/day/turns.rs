//! What an action leaves behind, and how the turn passes on.

use super::{
    field::{Field, NONE},
    lanes::Lanes,
    plan::MOST_FIGHTING,
    program::Program,
    referee::Change,
    rules::Ending,
    status::*,
    targeting::{Action, NEVER},
};

/// Ranks are counted on a dial of this size, so that passing its top is the end of a round.
const DIAL: i16 = MOST_FIGHTING as i16 + 1;

/// What an action did besides changing the field.
pub(crate) struct Landed<V: Lanes> {
    pub(crate) healed: V,
    /// The fight goes on into another round.
    pub(crate) new_round: V::Mask,
}

impl<V: Lanes> Field<V> {
    /// Applies an action's result, and passes the turn on or ends the fight.
    #[inline(always)]
    pub(crate) fn land_action(
        &mut self,
        program: &Program,
        action: &Action<V>,
        change: &Change<V>,
    ) -> Landed<V> {
        let (fighting, zero) = (self.fighting(), self.turn.all(0));
        let splashes = fighting & !change.score.is(0);
        if V::any(splashes) {
            self.splash(program, action, splashes, change.score - 1);
        }
        let heals = fighting & change.subject_lost.least(change.target_lost).below(zero);
        let healed = if V::any(heals) { self.heal(program, action, change) } else { zero };
        let (subject_lost, target_lost) = (change.subject_lost.most(zero), change.target_lost.most(zero));
        let from = V::choose(change.subject.flags.has(BUSY), self.turn, self.turn + 1);
        // For each side, the ranks to wait until the next of it who stands.
        let (mut waits, mut any_flags) = ([zero.all(NEVER); 2], zero);
        let (heroes, foes) = self.slots.split_at_mut(program.heroes);
        let (hero_seats, foe_seats) = program.seats.split_at(program.heroes);
        for (wait, (slots, seats)) in waits.iter_mut().zip([(heroes, hero_seats), (foes, foe_seats)]) {
            for (slot, seat) in slots.iter_mut().zip(seats) {
                let (acted, targeted) = (action.actor.is(seat.slot), action.target.is(seat.slot));
                slot.status.set(targeted, change.target);
                slot.status.set(acted, change.subject);
                slot.hurt(V::choose(acted, subject_lost, V::choose(targeted, target_lost, zero)));
                wait.set(slot.status.standing(), wait.least((slot.rank - from) & (DIAL - 1)));
                any_flags = any_flags | slot.status.flags;
            }
        }
        let (lost, won) = (waits[0].is(NEVER), waits[1].is(NEVER));
        let goes_on = fighting & !(lost | won);
        let next = from + waits[0].least(waits[1]).least(zero.all(DIAL));
        self.ending.set(fighting & lost, zero.all(Ending::Loss as i16));
        self.turn = V::choose(goes_on, next & (DIAL - 1), zero.all(NONE));
        let new_round = goes_on & !next.below(zero.all(DIAL));
        if V::any(any_flags.has(EXPOSED)) {
            for slot in &mut self.slots {
                slot.status.flags.set(new_round, slot.status.flags & !EXPOSED);
            }
        }
        Landed { healed, new_round }
    }

    /// Gives the hit points that the action restores, and says how many that came to.
    #[inline(always)]
    fn heal(&mut self, program: &Program, action: &Action<V>, change: &Change<V>) -> V {
        let (zero, mut healed) = (self.turn.all(0), self.turn.all(0));
        for (slot, seat) in self.slots.iter_mut().zip(&program.seats) {
            let lost = V::choose(action.target.is(seat.slot), change.target_lost, zero);
            healed = healed
                + slot.heal(zero - V::choose(action.actor.is(seat.slot), change.subject_lost, lost), seat);
        }
        healed
    }

    #[inline(always)]
    fn splash(&mut self, program: &Program, action: &Action<V>, splashes: V::Mask, damage: V) {
        let place = action.question.subject.flags & PLACE;
        for (slot, seat) in self.slots.iter_mut().zip(&program.seats) {
            let near = slot.status.standing() & (slot.status.flags & PLACE).equals(place);
            let lost = (damage - seat.armor).most(damage.all(seat.least_damage));
            slot.hp.set(splashes & near & !action.actor.is(seat.slot), (slot.hp - lost).most(damage.all(0)));
        }
    }

    #[inline(always)]
    pub(crate) fn call_draw(&mut self, timed_out: V::Mask) {
        self.ending.set(timed_out, self.ending.all(Ending::Draw as i16));
        self.turn.set(timed_out, self.turn.all(NONE));
    }
}
