//! Random `pool` scenarios with faces of their own, explosions, and dice for a bonus and armour.

use super::{
    agreement::{assert_engines_agree, assert_tables_agree},
    random::{Maker, Size, seeds},
    *,
};
use doomdie::rules::SYSTEMS;
use rand::seq::IndexedRandom;

const CHANGES: &[(&str, &[&str])] = &[
    ("rules.faces.1", &["-1", "-2", "0"]),
    ("rules.faces.3", &["0", "1"]),
    ("rules.faces.4", &["1", "2", "3"]),
    ("rules.explodes", &["none", "4", "1", "3+4"]),
    ("heroes.*.bonus", &["1", "d2", "d4-2"]),
    ("foes.*.armor", &["0", "d2", "2d6>=5", "d4-2"]),
    ("heroes.*.pierce", &["0", "1", "all"]),
];

fn scenarios(size: Size, count: u64) -> impl Iterator<Item = Scenario> {
    let pool = SYSTEMS.iter().find(|system| system.name == "pool").unwrap();
    seeds(count).map(move |seed| {
        let mut maker = Maker::new(size, seed);
        let scenario = maker.scenario_with(pool, "");
        scenario
            .set_all(CHANGES.iter().map(|(path, values)| (path, values.choose(&mut maker.rng).unwrap())))
            .unwrap()
    })
}

#[test]
fn every_engine_agrees_with_the_exact_solution_of_small_scenarios() {
    let solved = scenarios(Size::Small, 12).filter(assert_engines_agree).count();
    assert!(solved >= 6, "only {solved} suited every engine");
}

#[test]
fn action_tables_agree_with_rolling_each_die_in_large_scenarios() {
    scenarios(Size::Large, 3).for_each(|scenario| assert_tables_agree(&scenario));
}
