//! What is known of each scenario of a comparison.

use crate::{
    analysis::{Measurement, Shift},
    scenario::{Scenario, Setting},
};
use indexmap::IndexMap;

/// One of the scenarios.
#[derive(Clone, Debug)]
pub struct Compared {
    /// The scenario as it was measured, with whatever was chosen for it.
    pub scenario: Scenario,
    /// The place of the one that it is set against: a variant's own file, or else the first file.
    pub against: Option<usize>,
    /// If it is a variant, the values that it sets.
    pub variant: Option<Vec<Setting>>,
    /// What was chosen for it.
    pub chosen: Chosen,
    /// Its figures by path, those of its feel included.
    pub figures: IndexMap<String, Measurement>,
    /// How each of them differs from the same figure of the one that it is set against.
    pub shifts: IndexMap<String, Shift>,
    /// Its chance of a draw.
    pub draws: f64,
    /// The rest of its feel, if that was asked for and it has a fight.
    pub feel: Option<Feel>,
}

impl Compared {
    /// A figure that it already has stays, so that none is shown with two values.
    pub(super) fn add(&mut self, measurements: impl IntoIterator<Item = Measurement>) {
        for measurement in measurements {
            self.figures.entry(measurement.metric.clone()).or_insert(measurement);
        }
    }
}

/// What tuning and the choice of tactics set in a scenario.
#[derive(Clone, Debug, Default)]
pub struct Chosen {
    /// The tuned values in words, such as `foes.bandit.hp = 12`; empty if it wasn't tuned.
    pub values: String,
    /// Whether they meet the targets, if it was tuned. If not, they are the nearest.
    pub is_met: Option<bool>,
    /// Whether more trials might say otherwise.
    pub is_close_call: bool,
    /// The best tactics in words; empty if there were none to choose from.
    pub tactics: String,
    /// Whether other tactics are as good, or not clearly worse.
    pub is_tied: bool,
    /// What its reader may not expect of the paths that were set or varied.
    pub(crate) cautions: Vec<String>,
}

/// What a scenario's feel has besides its figures.
#[derive(Clone, Debug)]
pub struct Feel {
    /// The chance of each number of rounds, in ascending order; empty if an exact solution gave only the mean.
    pub lengths: Vec<(u32, f64)>,
    /// `worth_acting_first`, `worth_weapon_damage` and `worth_outnumbered`, less any that is past a limit.
    pub worths: Vec<Worth>,
}

/// What a change that any system can make does to `win`.
#[derive(Clone, Debug)]
pub struct Worth {
    /// Which change it is.
    pub name: &'static str,
    /// What it does.
    pub shift: Shift,
    /// How many trials that rests on; none if it is exact.
    pub trials: Option<u64>,
}
