//! Expected figures, from a separate run of each variant.

use doomdie::{
    analysis::{Method, Options, Vary, run},
    engine::Scope,
    scenario::Scenario,
};

pub fn example(name: &str) -> Scenario {
    Scenario::load(format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The exact figure of a scenario after these changes.
pub fn solved(scenario: &Scenario, changes: &[(&str, &str)], metric: &str) -> f64 {
    let changed = scenario.set_all(changes.iter().copied()).unwrap();
    let detail = changed.game().unwrap().metric(metric).unwrap().scope == Scope::Detail;
    run(&changed, detail, &exactly()).unwrap().measure(metric).unwrap().estimate.value
}

/// Reads each of `PATH=VALUES`.
pub fn varied(lists: &[&str]) -> Vec<Vary> {
    lists
        .iter()
        .map(|list| list.split_once('=').map(|(path, values)| Vary::new(path, values)).unwrap())
        .collect()
}

pub fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, "fight").unwrap()
}

pub fn exactly() -> Options {
    Options::with(Method::Exact)
}

pub fn sampling(trials: u64) -> Options {
    Options { trials: Some(trials), ..Options::with(Method::Sample) }
}

pub fn seeded(scenario: &Scenario, seed: u64) -> Scenario {
    scenario.set("seed", &seed.to_string()).unwrap()
}

#[track_caller]
pub fn assert_same(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
