//! `expected.csv` holds answers from code that shares nothing with this crate. A tolerance of 1e-9 marks an exact
//! figure. The party fights were sampled 200 million times, and their tolerance is about five standard errors.

use super::*;
use std::collections::BTreeMap;

#[derive(serde::Deserialize)]
struct Row {
    scenario: String,
    metric: String,
    value: f64,
    tolerance: f64,
}

fn expected() -> BTreeMap<String, Vec<Row>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    for row in csv::Reader::from_reader(include_str!("expected.csv").as_bytes()).deserialize::<Row>() {
        let row = row.unwrap();
        rows.entry(row.scenario.clone()).or_default().push(row);
    }
    assert_eq!(rows.len(), 18);
    rows
}

fn is_exact(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.tolerance == 1e-9)
}

#[test]
fn every_exact_figure_is_solved_to_nine_decimals() {
    for (name, rows) in expected().into_iter().filter(|(_, rows)| is_exact(rows)) {
        let game = example(&name).game().unwrap();
        let tally = solve(&game, false).unwrap();
        for Row { metric, value, .. } in rows {
            let solved = game.metric(&metric).unwrap().estimate(&tally).unwrap().value;
            assert!((solved - value).abs() < 1e-9, "{name} {metric}: {solved} against {value}");
        }
    }
}

#[test]
fn every_figure_is_sampled_within_its_noise_by_every_engine() {
    for (name, rows) in expected() {
        let game = example(&name).game().unwrap();
        for engine in ENGINES {
            let count = if engine == Engine::DieByDie { 40_000 } else { 1_000_000 };
            let fits = engine != Engine::RoundTables
                || is_exact(&rows) && !["doom-pair", "doom-shaman"].contains(&&*name);
            let tally = sample(&game, Sampling { engine: fits.then_some(engine), ..trials(count) }).unwrap();
            for Row { metric, value, tolerance, .. } in &rows {
                let sampled = game.metric(metric).unwrap().estimate(&tally).unwrap();
                let allowed = 2.3 * sampled.margin() + tolerance;
                assert!((sampled.value - value).abs() < allowed, "{name} {metric} {engine:?}: {sampled:?}");
            }
        }
    }
}

#[test]
fn usage_dice_last_as_long_as_published() {
    let black_sword_hack = [(4, 2.0), (6, 5.0), (8, 9.0), (10, 14.0), (12, 20.0), (20, 30.0)];
    let only_a_one = [(4, 4.0), (6, 10.0), (8, 18.0), (10, 28.0), (12, 40.0)];
    for (step_on, means) in [(2, &black_sword_hack[..]), (1, &only_a_one[..])] {
        for (sides, mean) in means {
            let text = format!("system = 'usage'\nusage = {{ die = 'd{sides}', step_on = {step_on} }}");
            let game = Scenario::parse(&text, "die").unwrap().game().unwrap();
            let uses = |tally| game.metric("uses").unwrap().estimate(&tally).unwrap();
            assert!((uses(solve(&game, false).unwrap()).value - mean).abs() < 1e-9, "{text}");
            let sampled = uses(sample(&game, trials(200_000)).unwrap());
            assert!((sampled.value - mean).abs() < 2.3 * sampled.margin(), "{text}");
        }
    }
}

#[test]
fn a_party_fight_is_too_large_to_solve() {
    for name in ["doom-party", "pool-party"] {
        assert_eq!(solve(&example(name).game().unwrap(), false), Err(EngineError::TooLarge));
    }
}
