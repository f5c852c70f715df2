//! Who takes part in a day, and its steps.

use crate::engine::{CombatantId, Term};
use serde::Deserialize;
use std::ops::Range;

/// The most hit points that a combatant may have, and the most rounds that a fight may last.
pub(crate) const MOST_COUNTED: i32 = 10_000;

/// The most combatants in one fight.
pub(crate) const MOST_FIGHTING: usize = 255;

/// One of the two sides. Results are always told from the heroes' side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Heroes,
    Foes,
}

/// Which of the enemies within reach a combatant goes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Targeting {
    Weakest,
    Strongest,
    First,
    Random,
}

/// What comes off each hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Armor {
    pub(crate) points: i32,
    /// What a hit does however thick the armour.
    pub(crate) least_damage: i32,
}

impl Armor {
    pub(crate) fn reduce(self, damage: i32) -> i32 {
        (damage - self.points).max(self.least_damage)
    }
}

/// What the engine must know of a character sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub(crate) hp: i32,
    pub(crate) armor: Armor,
    pub(crate) targeting: Targeting,
    /// The share of its side that must be out for its nerve to break.
    pub(crate) flees_at: Option<f64>,
    /// Healers tend it at or under these hit points.
    pub(crate) tended_at: i32,
}

/// One individual. Copies share a sheet.
#[derive(Clone, Debug)]
pub(crate) struct Combatant {
    pub(crate) sheet_name: String,
    /// Which of several copies this is, from 1.
    pub(crate) copy: Option<usize>,
    pub(crate) side: Side,
    /// The sheet's place among those of its side.
    pub(crate) sheet: usize,
    pub(crate) profile: Profile,
}

impl Combatant {
    pub(crate) fn name(&self) -> String {
        self.copy.map_or_else(|| self.sheet_name.clone(), |copy| format!("{} {copy}", self.sheet_name))
    }

    pub(crate) fn sheet_path(&self) -> String {
        format!("{}.{}", if self.side == Side::Heroes { "heroes" } else { "foes" }, self.sheet_name)
    }

    pub(crate) fn id(&self) -> CombatantId {
        CombatantId {
            is_foe: self.side == Side::Foes,
            sheet: self.sheet_name.as_str().into(),
            copy: self.copy,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Activity {
    /// Against these of the day's combatants, who start so many range bands away.
    Fight {
        foes: Range<usize>,
        distance: u8,
    },
    Hazard,
    Rest {
        periods: u16,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) activity: Activity,
    pub(crate) label: String,
}

/// How those with equal initiative are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// Ties go by file order.
    Listed,
    /// Ties are settled at random, and then each combatant sizes up the enemy.
    Contested,
}

/// A system's names for what the engine counts on its behalf.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vocabulary {
    /// The system's own misfortune. Its label follows "a hero is".
    pub(crate) affliction: &'static Term,
    /// What a hero's grade measures.
    pub(crate) scale: &'static Term,
    /// The grades, from the best to the worst.
    pub(crate) grades: &'static [&'static str],
    /// The counters that its events add to, after the common ones.
    pub(crate) counters: &'static [Term],
}

/// A single fight is a day of one step.
#[derive(Clone, Debug)]
pub(crate) struct Day {
    /// The heroes, then the foes of each fight in turn.
    pub(crate) combatants: Vec<Combatant>,
    pub(crate) heroes: usize,
    pub(crate) steps: Vec<Step>,
    /// Whether the scenario lists its steps, and so gets figures for each.
    pub(crate) itemised: bool,
    pub(crate) max_rounds: u16,
    pub(crate) order: Order,
    pub(crate) vocabulary: Vocabulary,
}

impl Day {
    pub(crate) fn party(&self) -> &[Combatant] {
        &self.combatants[..self.heroes]
    }

    pub(crate) fn party_hp(&self) -> u32 {
        self.party().iter().map(|hero| hero.profile.hp as u32).sum()
    }
}
