//! Judges conditions: which traits hold, and whom an action suits.

use super::{
    action::{Action, Affects},
    state::bits,
    system::{ActionRules, Play},
    when::{Clause, Quantity, Whose},
};
use crate::engine::{Except, Fact, Fighter, FighterState, Filter, Search, Whom};

/// The kinds of [`Filter`]. The first three are numbered by a `when`, and those after `Waiting` by a trait.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Anyone,
    Hurt,
    Dead,
    /// Numbered by a foe's sheet.
    Waiting,
    Has,
    Grants,
    Inflicts,
}

const NO_CONDITION: u16 = u16::MAX;

impl Wanted {
    const ALL: [Self; 7] =
        [Self::Anyone, Self::Hurt, Self::Dead, Self::Waiting, Self::Has, Self::Grants, Self::Inflicts];

    fn filter(self, number: usize) -> Option<Filter> {
        Some(Filter { kind: self as u8, number: number as u16 })
    }
}

/// The other participant in a condition.
pub(super) enum Other<'b, 'a, C> {
    Nobody,
    /// It has yet to be found.
    Unknown,
    Known(&'b Fighter<'a, C>),
}

impl<'b, 'a, C> From<Option<&'b Fighter<'a, C>>> for Other<'b, 'a, C> {
    fn from(other: Option<&'b Fighter<'a, C>>) -> Self {
        other.map_or(Self::Nobody, Self::Known)
    }
}

impl<R: ActionRules> Play<'_, R> {
    /// Plays a procedure for one combatant, under the traits that hold with no other participant.
    pub(crate) fn alone<T>(
        &self,
        fighter: &mut Fighter<R::Condition>,
        play: impl FnOnce(&mut Fighter<R::Condition>) -> T,
    ) -> T {
        self.judge(fighter, None);
        let result = play(fighter);
        fighter.condition.as_mut().holding = 0;
        result
    }

    /// Settles which of a combatant's conditional traits hold for the procedure in hand.
    pub(super) fn judge(&self, fighter: &mut Fighter<R::Condition>, other: Option<&Fighter<R::Condition>>) {
        let conditional = &self.variants(fighter).traits.conditional;
        if conditional.is_empty() && fighter.condition.as_ref().inflicted == 0 {
            return;
        }
        let mut holding = 0;
        for (place, &(number, is_aura)) in conditional.iter().enumerate() {
            let holds = self.holds(self.traits[number].condition, fighter, &other.into()) == Some(true)
                && (!is_aura || fighter.facts.any(self.among_allies(fighter, Wanted::Grants, number)));
            holding |= u32::from(holds) << place;
        }
        fighter.condition.as_mut().holding = holding;
        if let Err(failure) = self.variant(fighter, holding) {
            fighter.facts.fail(failure);
        }
    }

    /// None if it turns on a participant that is unknown.
    pub(super) fn holds(
        &self,
        condition: Option<u16>,
        own: &Fighter<R::Condition>,
        other: &Other<R::Condition>,
    ) -> Option<bool> {
        let Some(number) = condition else { return Some(true) };
        let (facts, standing) = (own.facts, |side, limit| own.facts.at_most(Fact::Standing(side), limit));
        self.whens[usize::from(number)].holds(&|whose, clause| {
            let participant = match (whose, other, clause) {
                (Whose::Ally, _, Clause::Has(number)) => {
                    return Some(facts.any(self.among_allies(own, Wanted::Has, number)));
                }
                (Whose::Target, Other::Known(other), _)
                | (_, Other::Known(other), Clause::Compare(Quantity::Distance, ..)) => *other,
                (Whose::Target, ..) | (.., Clause::Compare(Quantity::Distance, ..)) => {
                    return matches!(other, Other::Nobody).then_some(false);
                }
                _ => own,
            };
            let Clause::Compare(quantity, comparison, bound) = clause else {
                return self.holds_of(clause, participant, |_| true);
            };
            let compare = |at_most: &dyn Fn(i32) -> bool| Some(comparison.holds(bound, 0, at_most));
            match quantity {
                Quantity::Round => compare(&|limit| facts.at_most(Fact::Round, limit)),
                Quantity::Step => compare(&|limit| facts.at_most(Fact::Step, limit - 1)),
                Quantity::Allies => compare(&|limit| standing(own.side, limit + 1)),
                Quantity::Enemies => compare(&|limit| standing(own.side.other(), limit)),
                Quantity::Distance => {
                    compare(&|limit| i32::from(own.place.abs_diff(participant.place)) <= limit)
                }
                Quantity::Surprise => compare(&|limit| {
                    i32::from(self.rules.has_surprise(own.side, facts.value(Fact::Step) as usize)) <= limit
                }),
                _ => self.holds_of(clause, participant, |limit| participant.hp_at_most(limit)),
            }
        })
    }

    /// None for a clause that is not about this combatant alone.
    fn holds_of(
        &self,
        clause: Clause,
        participant: &FighterState<R::Condition>,
        hp_at_most: impl Fn(i32) -> bool,
    ) -> Option<bool> {
        let (quantity, comparison, bound) = match clause {
            Clause::Has(number) => return Some(self.has_trait(participant, number)),
            Clause::Compare(quantity, comparison, bound) => (quantity, comparison, bound),
        };
        let value = match quantity {
            Quantity::Hp => {
                return Some(comparison.holds(
                    bound,
                    self.base(participant.side, participant.sheet).shared.hp,
                    hp_at_most,
                ));
            }
            Quantity::Ongoing => participant.condition.as_ref().ongoing.sides().unwrap_or(0) as i32,
            Quantity::System(name) => {
                // A condition never sees what conditional traits do, so that none depends on another.
                let mut plain = *participant;
                plain.condition.as_mut().holding = 0;
                self.rules.quantity(name, &plain)
            }
            _ => return None,
        };
        Some(comparison.holds(bound, 0, |limit| value <= limit))
    }

    fn has_trait(&self, fighter: &FighterState<R::Condition>, number: usize) -> bool {
        let mut inflicted =
            bits(fighter.condition.as_ref().inflicted).map(|slot| self.inflictable[usize::from(slot)]);
        self.variants(fighter).traits.always.contains(&number) || inflicted.any(|own| own == number)
    }

    fn among_allies(&self, own: &Fighter<R::Condition>, wanted: Wanted, number: usize) -> Search {
        Search {
            filter: wanted.filter(number),
            except: Except::Participant(own.role),
            ..Search::of(own.side)
        }
    }

    /// Whether an enemy stands who may have inflicted a trait.
    pub(super) fn has_holder(&self, victim: &Fighter<R::Condition>, number: usize) -> bool {
        let could_inflict =
            |side| self.sheets[side as usize].iter().any(|sheet| sheet.traits.inflicts.contains(&number));
        could_inflict(victim.side)
            || victim
                .facts
                .any(Search { filter: Wanted::Inflicts.filter(number), ..Search::of(victim.side.other()) })
    }

    /// What an action asks of its target, besides its `when`.
    fn wanted_by(&self, action: &Action<R::Action>) -> Wanted {
        match action.affects {
            _ if action.summons.is_some() => Wanted::Waiting,
            Affects::Fallen => Wanted::Dead,
            _ if action.only_heals() => Wanted::Hurt,
            _ => Wanted::Anyone,
        }
    }

    fn summoned_sheet(&self, action: &Action<R::Action>) -> usize {
        self.foe_names.iter().position(|name| Some(name) == action.summons.as_ref()).unwrap_or_default()
    }

    /// Describes all whom an action may suit, and perhaps a few more.
    pub(super) fn candidates(
        &self,
        action: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
        except: Except,
    ) -> Search {
        let filter = match (self.wanted_by(action), action.condition) {
            (Wanted::Anyone, None) => None,
            (Wanted::Waiting, _) => Wanted::Waiting.filter(self.summoned_sheet(action)),
            (wanted, condition) => wanted.filter(condition.unwrap_or(NO_CONDITION).into()),
        };
        let side = match action.whom() {
            Whom::Enemies => Some(actor.side.other()),
            Whom::Everyone => None,
            _ => Some(actor.side),
        };
        Search {
            side,
            fallen: action.whom() == Whom::FallenAllies,
            within: self.reach(action, actor),
            filter,
            except,
        }
    }

    pub(super) fn reach(&self, action: &Action<R::Action>, actor: &FighterState<R::Condition>) -> u8 {
        action.reach(self.rules.has_ranged_weapon(actor))
    }

    /// Whether an action can be taken on this target, which may be the actor.
    pub(super) fn suits(
        &self,
        action: &Action<R::Action>,
        actor: &Fighter<R::Condition>,
        target: &Fighter<R::Condition>,
    ) -> bool {
        (action.is_plain() || actor.place.abs_diff(target.place) <= self.reach(action, actor))
            && match self.wanted_by(action) {
                Wanted::Hurt => target.hp_at_most(target.max_hp() - 1),
                Wanted::Dead => target.hp_at_most(0),
                Wanted::Waiting => {
                    return target.condition.as_ref().is_waiting
                        && target.sheet == self.summoned_sheet(action);
                }
                _ => true,
            }
            && self.holds(action.condition, actor, &Other::Known(target)) == Some(true)
    }

    /// Answers a filter of [`Self::candidates`] and its like.
    pub(crate) fn passes(
        &self,
        Filter { kind, number }: Filter,
        fighter: &FighterState<R::Condition>,
        hp_at_most: &dyn Fn(i32) -> bool,
    ) -> bool {
        let (traits, place) = (&self.variants(fighter).traits, usize::from(number));
        let is_wanted = match Wanted::ALL[usize::from(kind)] {
            Wanted::Anyone => true,
            Wanted::Hurt => hp_at_most(self.base(fighter.side, fighter.sheet).shared.hp - 1),
            Wanted::Dead => hp_at_most(0),
            Wanted::Waiting => return fighter.condition.as_ref().is_waiting && fighter.sheet == place,
            Wanted::Has => return self.has_trait(fighter, place),
            Wanted::Grants => return traits.aura.contains(&place),
            Wanted::Inflicts => return traits.inflicts.contains(&place),
        };
        let judge = |whose, clause| {
            if whose == Whose::Target { self.holds_of(clause, fighter, hp_at_most) } else { None }
        };
        is_wanted && (number == NO_CONDITION || self.whens[place].holds(&judge) != Some(false))
    }
}
