//! Whose turn it is in a fight, and whom it targets.

use super::{
    field::{Field, NONE, Slot},
    lanes::Lanes,
    plan::Targeting,
    program::{Program, Seat},
    referee::Question,
    status::*,
};

/// A preference that any real one beats. Lower preferences are better.
pub(super) const NEVER: i16 = i16::MAX;

/// The combatant whose turn it is, and the targets that it likes best.
#[derive(Clone, Copy)]
pub(crate) struct Actor<V: Lanes> {
    slot: V,
    status: Status<V>,
    is_hero: V::Mask,
    targeting: V,
    routs: V::Mask,
    /// None if everyone is at hand and no actor tends allies, so that any enemy is as good as another.
    best_preference: Option<V>,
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

impl<V: Lanes> Field<V> {
    #[inline(always)]
    pub(crate) fn fighting(&self) -> V::Mask {
        !self.turn.is(NONE)
    }

    /// The heroes or the foes, with their seats.
    #[inline(always)]
    fn side<'a>(
        &'a self,
        program: &'a Program,
        heroes: bool,
    ) -> impl Iterator<Item = (&'a Slot<V>, &'a Seat)> {
        let side = if heroes { 0..program.heroes } else { program.heroes..self.slots.len() };
        self.slots[side.clone()].iter().zip(&program.seats[side])
    }

    #[inline(always)]
    pub(crate) fn actor(&self, program: &Program) -> Actor<V> {
        let zero = self.turn.all(0);
        let (mut slot, mut status, mut targeting) = (zero.all(NONE), Status::ONESELF.spread(zero), zero);
        let turn = V::choose(self.fighting(), self.turn, zero.all(NEVER));
        let (mut heroes_standing, mut foes_standing, mut any_flags) = (zero, zero, zero);
        for (heroes, standing) in [(true, &mut heroes_standing), (false, &mut foes_standing)] {
            for (other, seat) in self.side(program, heroes) {
                let acts = other.rank.equals(turn);
                slot.set(acts, zero.all(seat.slot));
                status.set(acts, other.status);
                targeting.set(acts, zero.all(seat.targeting));
                standing.count(other.status.standing());
                any_flags = any_flags | other.status.flags;
            }
        }
        let is_hero = slot.below(zero.all(program.heroes as i16));
        let mut routs = status.flags.has(CHECKS_MORALE);
        if V::any(routs) {
            routs =
                routs & Self::nerve_breaks(program, slot, V::choose(is_hero, heroes_standing, foes_standing));
        }
        let options = V::choose(is_hero, foes_standing, heroes_standing);
        let mut actor = Actor { slot, status, is_hero, targeting, routs, best_preference: None, options };
        if V::any(any_flags.has(PLACE) | status.flags.has(TENDS)) {
            self.weigh_targets(program, &mut actor);
        }
        let picks = actor.targeting.is(Targeting::Random as i16) & !(routs | status.flags.has(ALONE));
        actor.options.set(!picks, zero.all(1));
        actor
    }

    #[inline(always)]
    fn nerve_breaks(program: &Program, actor: V, allies_standing: V) -> V::Mask {
        let mut holds_with = actor.all(0);
        for seat in &program.seats {
            holds_with.set(actor.is(seat.slot), actor.all(seat.holds_with));
        }
        allies_standing.below(holds_with)
    }

    #[inline(always)]
    fn weigh_targets(&self, program: &Program, actor: &mut Actor<V>) {
        let mut best = actor.slot.all(NEVER);
        for (heroes, allied) in [(true, actor.is_hero), (false, !actor.is_hero)] {
            for (other, seat) in self.side(program, heroes) {
                let preference = actor.preference(other, seat, allied);
                actor.options.set(preference.below(best), best.all(0));
                best = best.least(preference);
                actor.options.count(preference.equals(best));
            }
        }
        actor.targeting.set(best.is(NONE), best.all(Targeting::Weakest as i16));
        actor.best_preference = Some(best);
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
        for (heroes, allied) in [(true, actor.is_hero), (false, !actor.is_hero)] {
            for (other, seat) in self.side(program, heroes) {
                let candidate = match actor.best_preference {
                    Some(best) => actor.preference(other, seat, allied).equals(best),
                    None => !allied & other.status.standing(),
                };
                let key = ((other.hp & by_hp) ^ flip) | ((seen ^ pick) & by_pick);
                let better = candidate & key.below(least_key);
                seen.count(candidate);
                least_key.set(better, key);
                target.set(better, zero.all(seat.slot));
                about.set(better, other.status);
            }
        }
        let alone =
            actor.routs | actor.status.flags.has(ALONE) | target.equals(actor.slot) | !self.fighting();
        target.set(alone, zero.all(NONE));
        about.set(alone, Status::ONESELF.spread(zero));
        about.set(actor.routs, Status::ROUT.spread(zero));
        Action { actor: actor.slot, target, question: Question { subject: actor.status, about } }
    }
}

impl<V: Lanes> Actor<V> {
    /// [`NONE`] for an ally to tend, which beats any enemy; for an enemy, how far out of reach it is.
    #[inline(always)]
    fn preference(&self, other: &Slot<V>, seat: &Seat, allied: V::Mask) -> V {
        let own = self.status.flags;
        let counted = V::choose(own.has(ANY_RANGE), own.all(0), own.all(PLACE));
        let (here, there) = (own & counted, other.status.flags & counted);
        let tended = own.has(TENDS) & !own.all(seat.tended_at).below(other.hp);
        let as_ally = V::choose(tended, own.all(NONE), own.all(NEVER));
        let preference = V::choose(allied, as_ally, (here - there).most(there - here));
        V::choose(other.status.standing(), preference, own.all(NEVER))
    }
}
