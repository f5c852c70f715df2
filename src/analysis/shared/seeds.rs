//! Moves a scenario to other seeds, for trials that no choice was made on.

use crate::{
    rules::common_keys::SEED,
    scenario::{Scenario, ScenarioError},
};

pub(crate) fn reseeded(scenario: Scenario, seed: u64) -> Result<Scenario, ScenarioError> {
    if seed == scenario.seed() { Ok(scenario) } else { scenario.set(SEED.name, &seed.to_string()) }
}

/// The seed so many after the scenario's own. After the last comes 0.
pub(crate) fn later_seed(scenario: &Scenario, seeds_on: u64) -> u64 {
    (scenario.seed() + seeds_on) & i64::MAX.unsigned_abs()
}
