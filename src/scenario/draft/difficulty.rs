//! What makes a fight easy, hard or deadly.

use super::written::Draft;
use crate::rules::common_keys::{DIFFICULTIES, ENCOUNTERS};
use crate::scenario::error::ScenarioError;
use serde_json::Value;

/// A column of an encounter table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    /// The most foes that the party nearly always beats.
    Easy,
    /// The most that it usually beats.
    Hard,
    /// The fewest that are too many for it.
    Deadly,
}

impl Difficulty {
    /// From the easiest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Hard, Self::Deadly];

    /// Its key under `[encounters]`.
    pub fn name(self) -> &'static str {
        DIFFICULTIES[self as usize].name
    }

    /// How many more foes it has than the most that the party beats with its chance.
    pub(crate) fn beyond_beaten(self) -> u32 {
        (self == Self::Deadly).into()
    }

    pub(crate) fn chance_in(self, resolved: &Value) -> f64 {
        let written = resolved[ENCOUNTERS.name][self.name()].as_f64();
        written.or(DIFFICULTIES[self as usize].fixed_default().as_f64()).unwrap_or_default()
    }
}

impl Draft {
    /// No number of trials shows a certainty, and a harder fight cannot be won more often.
    pub(crate) fn check_difficulties(&self, resolved: &Value, mistakes: &mut ScenarioError) {
        let [easy, hard, deadly] = Difficulty::ALL.map(|own| own.chance_in(resolved));
        let written = self.top.iter().find(|entry| entry.slot.keys()[0].name == ENCOUNTERS.name);
        if let Some(entry) = written.filter(|_| !(1.0 > easy && easy >= hard && hard >= deadly)) {
            let cause = format!(
                "the chances of `encounters` are {easy} for easy, {hard} for hard and {deadly} for deadly"
            );
            mistakes.add(&entry.place, cause, "keep each below 1, and none above the one before it");
        }
    }
}
