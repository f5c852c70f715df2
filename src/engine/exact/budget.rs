//! A limit on the work of building and solving a chain, counted so that the inputs alone decide it.

use crate::engine::{
    EngineError, Progress,
    day::plan::{Activity, Combatant, Day, Targeting},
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
    progress: &'a Progress,
}

/// Memory grows by less than one byte for every four of these.
const FULL: f64 = 2.5e9;

/// What one state usually costs to explore.
const STATE_COST: f64 = 400.0;

impl<'a> Budget<'a> {
    pub(crate) fn new(day: &Day, effort: Effort, progress: &'a Progress) -> Result<Self, EngineError> {
        let left = match effort {
            Effort::Full => FULL,
            Effort::Within(seconds) => (seconds * 1e9).min(FULL),
        };
        // The estimate is rough, so only a large excess is trusted.
        if effort != Effort::Full && rough_states(day) * STATE_COST > 8.0 * left {
            return Err(EngineError::TooLarge);
        }
        Ok(Self { left, progress })
    }

    pub(crate) fn spend(&mut self, cost: f64) -> Result<(), EngineError> {
        self.left -= cost;
        if self.left < 0.0 { Err(EngineError::TooLarge) } else { self.progress.check() }
    }

    pub(crate) fn left(&self) -> f64 {
        self.left
    }
}

fn rough_states(day: &Day) -> f64 {
    let of_step = |activity: &Activity| match activity {
        Activity::Fight { foes, .. } => {
            let foes = &day.combatants[foes.clone()];
            side_states(day.party(), foes) * side_states(foes, day.party())
        }
        Activity::Hazard | Activity::Rest { .. } => 0.0,
    };
    day.steps.iter().map(|step| of_step(&step.activity)).sum()
}

/// Enemies who finish one target before they start on the next leave few combinations of hit points.
fn side_states(side: &[Combatant], enemies: &[Combatant]) -> f64 {
    let focused =
        enemies.iter().all(|enemy| matches!(enemy.profile.targeting, Targeting::Weakest | Targeting::First));
    let levels = side.iter().map(|combatant| f64::from(combatant.profile.hp));
    let hp_states: f64 = if focused { levels.sum() } else { levels.map(|hp| hp.sqrt() + 1.0).product() };
    side.iter().fold(hp_states, |states, _| states * 2.0)
}
