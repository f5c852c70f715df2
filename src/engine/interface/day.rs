//! Who takes part in a day, and its steps.

use crate::{
    dice::Counter,
    engine::{CombatantId, MetricKind, Term},
};
use serde::Deserialize;
use std::{ops::Range, sync::Arc};

/// One of the two sides. Results are always told from the heroes' side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Heroes,
    Foes,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::Heroes { Self::Foes } else { Self::Heroes }
    }

    /// A number from 1 that no sheet of either side shares.
    pub(in crate::engine) fn sheet_number(self, sheet: usize) -> i16 {
        1 + 2 * sheet as i16 + self as i16
    }

    /// The side and the sheet that have this number.
    pub(in crate::engine) fn of_sheet_number(number: i16) -> (Self, usize) {
        (if number % 2 == 1 { Self::Heroes } else { Self::Foes }, (number as usize - 1) / 2)
    }
}

/// Which of several equally near candidates a combatant goes for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Targeting {
    #[default]
    Weakest,
    Strongest,
    First,
    Random,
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
    pub(crate) hp: i32,
    /// Its usual way, for an estimate of the work of solving.
    pub(crate) targeting: Targeting,
    /// It starts its fight out, until the rules bring it in.
    pub(crate) is_reserve: bool,
    /// The actions that have figures of their own.
    pub(crate) actions: Arc<[Arc<str>]>,
}

impl Combatant {
    pub(in crate::engine) fn sheet_number(&self) -> i16 {
        self.side.sheet_number(self.sheet)
    }

    pub(crate) fn name(&self) -> String {
        self.copy.map_or_else(|| self.sheet_name.clone(), |copy| format!("{} {copy}", self.sheet_name))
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
    /// Of at most so many periods, or until nobody needs another.
    Rest {
        periods: Option<u16>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) activity: Activity,
    /// What its metrics go by, in place of its number.
    pub(crate) name: Option<String>,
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

impl Vocabulary {
    /// The counter of the system's own at this place.
    pub(crate) fn own_counter(place: usize) -> Counter {
        Counter((Common::KINDS.len() + place) as u16)
    }

    /// The counters of how often an action is taken, and of the hit points that it takes off.
    pub(crate) fn action_counters(&self, action: usize) -> [Counter; 2] {
        [0, 1].map(|which| Self::own_counter(self.counters.len() + 2 * action + which))
    }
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
    /// With none, a fight is played to its end unless it is a stalemate.
    pub(crate) max_rounds: Option<u16>,
    /// By side, whether anyone can regain hit points in a fight. It only sets the bounds of figures.
    pub(crate) heals: [bool; 2],
    /// Whether anyone may come to choose, rather than follow its habits.
    pub(crate) has_choices: bool,
    pub(crate) order: Order,
    pub(crate) vocabulary: Vocabulary,
}

impl Day {
    pub(crate) fn party(&self) -> &[Combatant] {
        &self.combatants[..self.heroes]
    }

    pub(crate) fn party_hp(&self) -> u32 {
        self.party().iter().map(|hero| hero.hp as u32).sum()
    }
}

/// The counters that every system's events use, so that systems can be compared. A system's own follow them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Common {
    Attacks,
    IdleAttacks,
    TurnsLost,
}

impl Common {
    pub(crate) const KINDS: [MetricKind; 3] =
        [MetricKind::Attacks, MetricKind::IdleAttacks, MetricKind::TurnsLost];

    pub(crate) fn counter(self) -> Counter {
        Counter(self as u16)
    }
}
