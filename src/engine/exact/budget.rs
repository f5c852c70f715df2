//! A limit on the work of building and solving a chain, counted so that the inputs alone decide it.

use crate::engine::{
    EngineError, Progress,
    interface::day::{Activity, Combatant, Day, Targeting},
};

/// How much work an exact solution may take before it is given up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// A few seconds and well under 1 GiB.
    Full,
    /// About so many seconds, and none at all on a game that is plainly too large for that.
    Within(f64),
}

/// Counted in nominal nanoseconds of a recent processor.
pub(crate) struct Budget<'a> {
    left: f64,
    spent: f64,
    /// What the work in hand must leave for later.
    reserved: f64,
    is_full: bool,
    progress: &'a Progress,
}

/// Memory grows by less than one byte for every four of these.
const FULL: f64 = 2.5e9;

impl<'a> Budget<'a> {
    pub(crate) fn new(day: &Day, effort: Effort, progress: &'a Progress) -> Result<Self, EngineError> {
        let least_cost = if effort == Effort::Full { 0.0 } else { least_likely_cost(day) };
        Self::unless_hopeless(least_cost, effort, progress)
    }

    /// For finding the states of best play, where the first hero's hit points cost little.
    pub(crate) fn for_best_play(
        day: &Day,
        effort: Effort,
        progress: &'a Progress,
    ) -> Result<Self, EngineError> {
        Self::unless_hopeless(least_likely_cost(day) / f64::from(day.combatants[0].hp), effort, progress)
    }

    fn unless_hopeless(least_cost: f64, effort: Effort, progress: &'a Progress) -> Result<Self, EngineError> {
        let left = match effort {
            Effort::Full => FULL,
            Effort::Within(seconds) => (seconds * 1e9).min(FULL),
        };
        let budget = Self { left, spent: 0.0, reserved: 0.0, is_full: effort == Effort::Full, progress };
        if least_cost > left { Err(EngineError::TooLarge) } else { Ok(budget) }
    }

    /// For working out the values of those states. Only a fight of thousands of rounds needs this much.
    pub(crate) fn for_values(progress: &'a Progress) -> Self {
        Self { left: 4.0 * FULL, spent: 0.0, reserved: 0.0, is_full: true, progress }
    }

    pub(crate) fn spend(&mut self, cost: f64) -> Result<(), EngineError> {
        (self.left, self.spent) = (self.left - cost, self.spent + cost);
        if self.left < self.reserved { Err(EngineError::TooLarge) } else { self.progress.check() }
    }

    /// Allows the work in hand only its share, if it is the first of so many parts that cost at least as much.
    /// A full effort takes nothing for granted.
    pub(crate) fn ration(&mut self, parts: usize) {
        self.reserved = if self.is_full { 0.0 } else { self.left * (1.0 - 1.0 / parts.max(1) as f64) };
    }

    pub(crate) fn seconds_spent(&self) -> f64 {
        self.spent * 1e-9
    }

    pub(crate) fn left(&self) -> f64 {
        self.left
    }
}

/// Few games cost less than this, and most cost several times as much.
fn least_likely_cost(day: &Day) -> f64 {
    /// For each combination of hit points, and for each combatant whose turn and condition multiply them.
    const EACH: f64 = 500.0;
    const FACTOR: f64 = 3.0;
    let of_step = |activity: &Activity| match activity {
        Activity::Fight { foes, .. } => {
            let foes = &day.combatants[foes.clone()];
            EACH * libm::pow(FACTOR, (day.heroes + foes.len()) as f64)
                * hp_states(day.party(), foes)
                * hp_states(foes, day.party())
        }
        Activity::Hazard | Activity::Rest { .. } => 0.0,
    };
    day.steps.iter().map(|step| of_step(&step.activity)).sum()
}

/// Enemies who finish one target before they start on the next leave few combinations of hit points.
fn hp_states(side: &[Combatant], enemies: &[Combatant]) -> f64 {
    let focused =
        enemies.iter().all(|enemy| matches!(enemy.targeting, Targeting::Weakest | Targeting::First));
    let levels = side.iter().map(|combatant| f64::from(combatant.hp));
    if focused { levels.sum() } else { levels.map(|hp| hp.sqrt() + 1.0).product() }
}
