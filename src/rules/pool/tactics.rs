//! What a combatant chooses, among all that the other chapters allow.
//!
//! Each choice lists the combatant's habit first: what its fixed tactics say. The other options are offered only to
//! one who plays best.

use super::sheets::{Attack, Defence, Fighter, FighterState, Pool, When};
use crate::{dice::Chance, rules::wording::lower_case};
use smallvec::SmallVec;
use std::fmt::{self, Display};

impl Pool {
    pub(super) fn guards_by_habit(&self, fighter: &FighterState) -> bool {
        match self.sheet(fighter).tactics.guard {
            When::Never => false,
            When::FirstRound => fighter.condition.stance.is_first_turn,
            When::Always => true,
        }
    }

    pub(super) fn chooses_to_guard(&self, fighter: &Fighter, chance: &impl Chance) -> bool {
        const OPTIONS: [&str; 2] = ["act", "guard"];
        self.choice(fighter, "guard", OPTIONS[usize::from(self.guards_by_habit(fighter))], &OPTIONS, chance)
            == OPTIONS[1]
    }

    pub(super) fn chosen_attack(&self, attacker: &Fighter, chance: &impl Chance) -> Attack {
        self.choice(
            attacker,
            "attack",
            self.sheet(attacker).tactics.attack,
            &[Attack::Strike, Attack::Charge],
            chance,
        )
    }

    /// By habit the one that `tactics.defence` names, if that is allowed or is `none`, and else the one with most dice.
    pub(super) fn chosen_defence(
        &self,
        defender: &Fighter,
        allowed: &[Defence],
        chance: &impl Chance,
    ) -> Defence {
        let (sheet, mut options) = (self.sheet(defender), SmallVec::<[_; 4]>::from_slice(allowed));
        options.push(Defence::None);
        let dice = |defence: &&Defence| {
            defence.roll().map_or(0, |(characteristic, purpose)| self.dice(defender, characteristic, purpose))
        };
        let usual = Some(sheet.tactics.defence).filter(|usual| options.contains(usual));
        let habit = usual.or_else(|| allowed.iter().rev().max_by_key(dice).copied()).unwrap_or(Defence::None);
        self.choice(defender, "defence", habit, &options, chance)
    }

    pub(super) fn choice<T: Copy + Display + PartialEq>(
        &self,
        fighter: &Fighter,
        name: &str,
        habit: T,
        all: &[T],
        chance: &impl Chance,
    ) -> T {
        if !self.sheet(fighter).chooses(name) {
            return habit;
        }
        let options: SmallVec<[_; 4]> =
            [habit].into_iter().chain(all.iter().copied().filter(|&other| other != habit)).collect();
        fighter.choose(name, &options, chance)
    }
}

impl Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&lower_case(self))
    }
}

impl Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("not defend"),
            Self::Resist(characteristic) => write!(f, "resist with {}", lower_case(characteristic)),
            Self::Dodge | Self::Parry => f.write_str(&lower_case(self)),
        }
    }
}
