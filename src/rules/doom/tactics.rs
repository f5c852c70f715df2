//! What a hero chooses, among all that the other chapters allow.
//!
//! Each choice lists the hero's habit first: what its fixed tactics say. The other options are offered only to a
//! hero who plays best.

use super::{
    condition::{Fighter, FighterState},
    events::Test,
    sheets::{Defence, DefenceTactic, Doom, Effect},
};
use crate::{dice::Chance, rules::wording::lower_case};
use smallvec::SmallVec;
use std::fmt;

impl Doom {
    /// Whether the hero's habit is to risk Doom.
    pub(super) fn is_willing(&self, hero: &FighterState) -> bool {
        hero.condition.doom >= self.sheet(hero).tactics.min_doom
    }

    /// Whether this choice, which risks Doom, is open to the hero.
    pub(super) fn is_free_to(&self, choice: &str, hero: &FighterState) -> bool {
        self.sheet(hero).chooses(choice) && !hero.condition.is_doomed()
    }

    pub(super) fn will_douse(&self, hero: &FighterState) -> bool {
        self.sheet(hero).tactics.douse
            && !hero.condition.abilities.ongoing.is_depleted()
            && !hero.condition.turn.has_acted()
    }

    pub(super) fn might_repeat(&self, hero: &FighterState) -> bool {
        self.repeats_by_habit(hero) || self.is_free_to("repeat", hero)
    }

    fn repeats_by_habit(&self, hero: &FighterState) -> bool {
        self.sheet(hero).tactics.repeat && self.is_willing(hero)
    }

    pub(super) fn chooses_to_repeat(&self, hero: &Fighter, chance: &impl Chance) -> bool {
        self.yes_or_no(hero, "repeat", self.repeats_by_habit(hero), ["end the turn", "act again"], chance)
    }

    pub(super) fn chooses_to_call(&self, hero: &Fighter, test: Test, chance: &impl Chance) -> bool {
        let habit = self.sheet(hero).tactics.call_doom == test.kind && self.is_willing(hero);
        self.yes_or_no(hero, "call", habit, ["leave Doom alone", "call on Doom"], chance)
    }

    fn yes_or_no(
        &self,
        hero: &Fighter,
        choice: &str,
        habit: bool,
        words: [&str; 2],
        chance: &impl Chance,
    ) -> bool {
        if !self.is_free_to(choice, hero) {
            return habit;
        }
        hero.choose(choice, &[words[usize::from(habit)], words[usize::from(!habit)]], chance) == words[1]
    }

    pub(super) fn chosen_effect(&self, hero: &Fighter, foe: &Fighter, chance: &impl Chance) -> Effect {
        let usual = self.sheet(hero).tactics.effect;
        let habit = if usual != Effect::None && self.is_willing(hero) && self.has_point(usual, hero, foe) {
            usual
        } else {
            Effect::None
        };
        if !self.sheet(hero).plays_best() {
            return habit;
        }
        let free: SmallVec<[_; 11]> =
            Effect::ALL.into_iter().filter(|effect| self.is_free_to(effect.name(), hero)).collect();
        let plain = (!free.is_empty()).then_some(Effect::None);
        let others =
            plain.into_iter().chain(free.iter().copied().filter(|&effect| self.has_point(effect, hero, foe)));
        let options: SmallVec<[_; 11]> =
            [habit].into_iter().chain(others.filter(|&effect| effect != habit)).collect();
        let opened_by = |effect| {
            free.iter()
                .filter(|&&free| effect == free || effect == Effect::None)
                .map(|free| free.name())
                .collect()
        };
        hero.choose_among(&options, opened_by, chance)
    }

    /// By habit the one that `tactics.defence` names, or else the first of the likeliest to pass.
    pub(super) fn chosen_defence(
        &self,
        hero: &Fighter,
        possible: &mut [(Defence, Test)],
        chance: &impl Chance,
    ) -> Option<(Defence, Test)> {
        let is_usual = |defence| match self.sheet(hero).tactics.defence {
            DefenceTactic::Parry => defence == Defence::Parry,
            DefenceTactic::Dodge => defence == Defence::Dodge,
            DefenceTactic::Best => false,
        };
        if possible.len() > 1 {
            possible.sort_by_key(|&(defence, test)| (!is_usual(defence), -self.odds(hero, test), defence));
        }
        if possible.len() < 2 || !self.sheet(hero).chooses("defence") {
            return possible.first().copied();
        }
        let chosen = hero.choose(
            "defence",
            &possible.iter().map(|&(defence, _)| defence).collect::<SmallVec<[_; 4]>>(),
            chance,
        );
        possible.iter().find(|&&(defence, _)| defence == chosen).copied()
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::None { f.write_str("attack plainly") } else { write!(f, "declare {}", self.name()) }
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attribute(attribute) => write!(f, "resist with {}", lower_case(attribute)),
            _ => f.write_str(&lower_case(self)),
        }
    }
}
