//! A combatant as a rule sees it.

use super::{
    choice::{Alternative, Offer},
    day::Side,
    facts::{Fact, Facts},
};
use crate::dice::{Chance, Role};
use std::{
    fmt::Display,
    ops::{Deref, DerefMut},
};

/// All that the rules keep about a combatant between procedures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FighterState<C> {
    pub(crate) side: Side,
    /// Its sheet's place among those of its side.
    pub(crate) sheet: usize,
    pub(crate) condition: C,
    /// Its range band, up to [`FARTHEST`](super::aim::FARTHEST).
    pub(crate) place: u8,
    /// Has more to do in this turn or rest.
    pub(crate) busy: bool,
    pub(in crate::engine) has_fallen: bool,
}

/// A participant in a procedure. Its hit points can only be asked for, never read, so that tables know what they
/// hold for.
pub(crate) struct Fighter<'a, C> {
    pub(crate) role: Role,
    /// Takes no further part. The engine also sets this if the procedure leaves it at 0 hit points.
    pub(crate) out: bool,
    pub(crate) facts: &'a Facts<'a>,
    pub(in crate::engine) state: FighterState<C>,
    max_hp: i32,
    /// The engine takes these off, down to 0, and then adds those that are healed, up to the maximum.
    pub(in crate::engine) lost: i32,
    pub(in crate::engine) healed: i32,
    /// All that it has been dealt, overkill included.
    pub(in crate::engine) damage: i32,
}

impl<'a, C> Fighter<'a, C> {
    pub(in crate::engine) fn new(
        state: FighterState<C>,
        role: Role,
        out: bool,
        max_hp: i32,
        facts: &'a Facts<'a>,
    ) -> Self {
        Self { role, out, facts, state, max_hp, lost: 0, healed: 0, damage: 0 }
    }

    pub(crate) fn max_hp(&self) -> i32 {
        self.max_hp
    }

    /// Whether this procedure has dealt it any damage.
    pub(crate) fn was_hurt(&self) -> bool {
        self.damage > 0
    }

    /// Its hit points now. Prefer [`Self::hp_at_most`], which needs fewer tables.
    pub(crate) fn hp(&self) -> i32 {
        ((self.facts.value(Fact::Hp(self.role)) - self.lost).max(0) + self.healed).min(self.max_hp)
    }

    pub(crate) fn hp_at_most(&self, limit: i32) -> bool {
        let at_start = limit - self.healed + self.lost;
        limit >= self.max_hp
            || (limit >= self.healed
                && (at_start >= self.max_hp || self.facts.at_most(Fact::Hp(self.role), at_start)))
    }

    /// Negative damage heals nobody.
    pub(crate) fn hurt(&mut self, damage: i32) {
        self.damage = self.damage.saturating_add(damage.max(0));
        if damage > 0 && self.healed > 0 {
            // Healing came first, so the same end has to be reached the other way round.
            let (at_start, now) = (self.facts.value(Fact::Hp(self.role)), self.hp());
            self.lost = self.lost.saturating_add(damage.min(now)).min(at_start);
            self.healed = (now - damage).max(0) - (at_start - self.lost);
        } else {
            self.lost = self.lost.saturating_add(damage.max(0)).min(self.max_hp);
        }
    }

    pub(crate) fn heal(&mut self, points: i32) {
        self.healed = self.healed.saturating_add(points.max(0)).min(self.max_hp);
    }

    /// Puts it out if a roll `fails`. One who is out anyway, having no hit points left, need not roll.
    pub(crate) fn knock_out_if<D: Chance>(&mut self, chance: &mut D, fails: impl Fn(&mut D) -> bool) {
        let at_start = self.facts.if_rolled(Fact::Hp(self.role)).unwrap_or(self.max_hp);
        if at_start > self.lost || self.healed > 0 {
            self.out |= chance.if_alive(self.role, fails);
        }
    }

    /// Lets its player take one of the options, of which the first is its habit. `name` is the choice's, as a
    /// scenario lists it.
    ///
    /// A choice is made knowing the state but none of the procedure's dice, so once any are rolled the habit holds.
    /// A rule that wants a choice after a roll ends the procedure there, and goes on in the next.
    pub(crate) fn choose<T: Copy + Display>(&self, name: &str, options: &[T], chance: &impl Chance) -> T {
        self.choose_among(options, |_| vec![name], chance)
    }

    /// As [`Self::choose`], where each option has choices of its own, of which any one opens it.
    pub(crate) fn choose_among<'n, T: Copy + Display>(
        &self,
        options: &[T],
        opened_by: impl Fn(T) -> Vec<&'n str>,
        chance: &impl Chance,
    ) -> T {
        let in_words = |&option: &T| Alternative {
            words: option.to_string(),
            opened_by: opened_by(option).into_iter().map(str::to_owned).collect(),
        };
        let describe =
            || Offer { by: self.role, side: self.side, options: options.iter().map(in_words).collect() };
        let is_open = options.len() > 1 && !chance.has_rolled();
        options[if is_open { self.facts.next_choice(self.role, options.len(), describe) } else { 0 }]
    }
}

impl<C> Deref for Fighter<'_, C> {
    type Target = FighterState<C>;

    fn deref(&self) -> &FighterState<C> {
        &self.state
    }
}

impl<C> DerefMut for Fighter<'_, C> {
    fn deref_mut(&mut self) -> &mut FighterState<C> {
        &mut self.state
    }
}

#[cfg(test)]
mod tests {
    use super::{super::facts::Questions, *};

    const MAX: i32 = 6;

    /// Every sequence of three blows and cures, from every start, against plain arithmetic.
    #[test]
    fn answers_about_hit_points_hold_for_all_the_values_recorded() {
        let amounts = [-7, -3, -1, 0, 2, 5, 9];
        let sequences =
            amounts.iter().flat_map(|&a| amounts.iter().flat_map(move |&b| amounts.map(|c| [a, b, c])));
        for (changes, start, limit) in
            sequences.flat_map(|changes| (0..49).map(move |n| (changes, n / 7, n % 7)))
        {
            let (read, questions) = (|_| start as i16, Questions::default());
            let facts = Facts::new(&read, &questions, false);
            let state = FighterState {
                side: Side::Foes,
                sheet: 0,
                condition: (),
                place: 0,
                busy: false,
                has_fallen: false,
            };
            let mut fighter = Fighter::new(state, Role::Actor, false, MAX, &facts);
            changes
                .iter()
                .for_each(|&change| if change < 0 { fighter.hurt(-change) } else { fighter.heal(change) });
            let answer = fighter.hp_at_most(limit);
            let range = questions
                .asked
                .borrow()
                .first()
                .map_or(0..=MAX, |asked| asked.min.into()..=MAX.min(asked.max.into()));
            assert!(range.contains(&start));
            for other in range {
                let expected = changes.iter().fold(other, |hp, change| (hp + change).clamp(0, MAX));
                assert_eq!(
                    ((other - fighter.lost).max(0) + fighter.healed).min(MAX),
                    expected,
                    "{changes:?} from {other}"
                );
                assert_eq!(answer, expected <= limit, "{changes:?} from {other}");
            }
        }
    }
}
