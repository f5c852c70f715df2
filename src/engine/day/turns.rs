//! The rounds of a fight: whose turn it is, whom it targets, and what an action leaves behind.

use super::{
    field::{Field, NONE},
    lanes::Lanes,
    plan::{MOST_FIGHTING, Targeting},
    program::Program,
    referee::{Change, Question},
    rules::Ending,
    status::*,
};

/// A preference that any real one beats. Lower preferences are better.
const NEVER: i16 = i16::MAX;
/// Ranks are counted on a dial of this size, so that passing its top is the end of a round.
const DIAL: i16 = MOST_FIGHTING as i16 + 1;

/// The combatant whose turn it is, and the targets that it likes best.
#[derive(Clone, Copy)]
pub(crate) struct Actor<V: Lanes> {
    pub(crate) slot: V,
    status: Status<V>,
    is_hero: V::Mask,
    targeting: V,
    routs: V::Mask,
    best_preference: V,
    /// How many equally likely targets there are to pick from.
    pub(crate) options: V,
}

/// An actor with a target.
#[derive(Clone, Copy)]
pub(crate) struct Action<V> {
    pub(crate) actor: V,
    /// [`NONE`] if it concerns nobody else.
    pub(crate) target: V,
    pub(crate) question: Question<V>,
}

/// What an action did besides changing the field.
pub(crate) struct Landed<V: Lanes> {
    pub(crate) healed: V,
    /// The fight goes on into another round.
    pub(crate) new_round: V::Mask,
}

impl<V: Lanes> Field<V> {
    #[inline(always)]
    pub(crate) fn fighting(&self) -> V::Mask {
        !self.turn.is(NONE)
    }

    #[inline(always)]
    pub(crate) fn actor(&self, program: &Program) -> Actor<V> {
        let zero = self.turn.all(0);
        let (mut slot, mut status, mut targeting) = (zero.all(NONE), Status::ONESELF.spread(zero), zero);
        let turn = V::choose(self.fighting(), self.turn, zero.all(NEVER));
        for (index, (other, seat)) in self.slots.iter().zip(&program.seats).enumerate() {
            let acts = other.rank.equals(turn);
            slot.set(acts, zero.all(index as i16));
            status.set(acts, other.status);
            targeting.set(acts, zero.all(seat.targeting));
        }
        let is_hero = slot.below(zero.all(program.heroes as i16));
        let mut routs = status.flags.has(CHECKS_MORALE);
        if V::any(routs) {
            routs = routs & self.side_is_broken(program, slot, is_hero);
        }
        let mut actor = Actor {
            slot,
            status,
            is_hero,
            targeting,
            routs,
            best_preference: zero.all(NEVER),
            options: zero,
        };
        for index in 0..self.slots.len() {
            let preference = self.preference(program, &actor, index);
            actor.options.set(preference.below(actor.best_preference), zero);
            actor.best_preference = actor.best_preference.least(preference);
            actor.options.count(preference.equals(actor.best_preference));
        }
        actor.targeting.set(actor.best_preference.is(NONE), zero.all(Targeting::Weakest as i16));
        let picks = actor.targeting.is(Targeting::Random as i16) & !(routs | status.flags.has(ALONE));
        actor.options.set(!picks, zero.all(1));
        actor
    }

    #[inline(always)]
    fn side_is_broken(&self, program: &Program, actor: V, is_hero: V::Mask) -> V::Mask {
        let (mut out, mut routs_at) = (actor.all(0), actor.all(NEVER));
        for (index, (other, seat)) in self.slots.iter().zip(&program.seats).enumerate() {
            let allied = if index < program.heroes { is_hero } else { !is_hero };
            out.count(allied & !other.status.standing());
            routs_at.set(actor.is(index as i16), actor.all(seat.routs_at));
        }
        !out.below(routs_at)
    }

    /// [`NONE`] for an ally to tend, which beats any enemy; for an enemy, how far out of reach it is.
    #[inline(always)]
    fn preference(&self, program: &Program, actor: &Actor<V>, index: usize) -> V {
        let (other, own) = (&self.slots[index], actor.status.flags);
        let allied = if index < program.heroes { actor.is_hero } else { !actor.is_hero };
        let counted = V::choose(own.has(ANY_RANGE), own.all(0), own.all(PLACE));
        let (here, there) = (own & counted, other.status.flags & counted);
        let tended = own.has(TENDS) & other.hp.below(own.all(program.seats[index].tended_at + 1));
        let as_ally = V::choose(tended, own.all(NONE), own.all(NEVER));
        let preference = V::choose(allied, as_ally, (here - there).most(there - here));
        V::choose(other.status.standing(), preference, own.all(NEVER))
    }

    /// Settles the target, given a `pick` below the actor's options.
    #[inline(always)]
    pub(crate) fn action(&self, program: &Program, actor: &Actor<V>, pick: V) -> Action<V> {
        let zero = pick.all(0);
        let [weakest, strongest, random] =
            [Targeting::Weakest as i16, Targeting::Strongest as i16, Targeting::Random as i16];
        // Every way of targeting is the first candidate with the least key.
        let flip = V::choose(actor.targeting.is(strongest), zero.all(-1), zero);
        let by_hp = V::choose(actor.targeting.is(weakest), zero.all(-1), flip);
        let by_pick = V::choose(actor.targeting.is(random), zero.all(-1), zero);
        let (mut target, mut about) = (zero.all(NONE), Status::ONESELF.spread(zero));
        let (mut least_key, mut seen) = (zero.all(NEVER), zero);
        for (index, other) in self.slots.iter().enumerate() {
            let candidate = self.preference(program, actor, index).equals(actor.best_preference);
            let key = ((other.hp & by_hp) ^ flip) | ((seen ^ pick) & by_pick);
            let better = candidate & key.below(least_key);
            seen.count(candidate);
            least_key.set(better, key);
            target.set(better, zero.all(index as i16));
            about.set(better, other.status);
        }
        let alone =
            actor.routs | actor.status.flags.has(ALONE) | target.equals(actor.slot) | !self.fighting();
        target.set(alone, zero.all(NONE));
        about.set(alone, Status::ONESELF.spread(zero));
        about.set(actor.routs, Status::ROUT.spread(zero));
        Action { actor: actor.slot, target, question: Question { subject: actor.status, about } }
    }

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
        let from = V::choose(change.subject.flags.has(BUSY), self.turn, self.turn + 1);
        // For each side, the ranks to wait until the next of it who stands.
        let (mut waits, mut healed) = ([zero.all(NEVER); 2], zero);
        let (heroes, foes) = self.slots.split_at_mut(program.heroes);
        for (side, (slots, first)) in [(heroes, 0), (foes, program.heroes)].into_iter().enumerate() {
            for (index, (slot, seat)) in (first as i16..).zip(slots.iter_mut().zip(&program.seats[first..])) {
                let (acted, targeted) = (action.actor.is(index), action.target.is(index));
                slot.status.set(targeted, change.target);
                slot.status.set(acted, change.subject);
                let lost =
                    V::choose(acted, change.subject_lost, V::choose(targeted, change.target_lost, zero));
                healed = healed + slot.lose(lost, seat);
                waits[side].set(slot.status.standing(), waits[side].least((slot.rank - from) & (DIAL - 1)));
            }
        }
        let (lost, won) = (waits[0].is(NEVER), waits[1].is(NEVER));
        let goes_on = fighting & !(lost | won);
        let next = from + waits[0].least(waits[1]).least(zero.all(DIAL));
        self.ending.set(fighting & lost, zero.all(Ending::Loss as i16));
        self.turn = V::choose(goes_on, next & (DIAL - 1), zero.all(NONE));
        let new_round = goes_on & !next.below(zero.all(DIAL));
        let kept = V::choose(new_round, zero.all(!EXPOSED), zero.all(-1));
        for slot in &mut self.slots {
            slot.status.flags = slot.status.flags & kept;
        }
        Landed { healed, new_round }
    }

    #[inline(always)]
    fn splash(&mut self, program: &Program, action: &Action<V>, splashes: V::Mask, damage: V) {
        let place = action.question.subject.flags & PLACE;
        for (index, (slot, seat)) in self.slots.iter_mut().zip(&program.seats).enumerate() {
            let near = slot.status.standing() & (slot.status.flags & PLACE).equals(place);
            let lost = (damage - seat.armor).most(damage.all(seat.least_damage));
            slot.hp
                .set(splashes & near & !action.actor.is(index as i16), (slot.hp - lost).most(damage.all(0)));
        }
    }

    #[inline(always)]
    pub(crate) fn call_draw(&mut self, timed_out: V::Mask) {
        self.ending.set(timed_out, self.ending.all(Ending::Draw as i16));
        self.turn.set(timed_out, self.turn.all(NONE));
    }
}
