//! Seeded random scenarios and rosters.

use crate::rosters::{rows, with_roster};
use crate::{DAY, parse};
use doomdie::rules::Kind;
use doomdie::scenario::{Scenario, ScenarioError, Setting};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Scenarios in each of TOML's ways of writing a table.
const SAMPLES: [&str; 5] = [
    DAY,
    "system = 'pool'\nheroes = { 'a.b' = { str = 3 }, c = { like = 'a.b' } }\nfoes = { d = {} }\nreglas = { dado = 6 }\n\
     steps = [{ fight = { D = 1 } }, { rest = 2 }]",
    "system = 'doom'\nheroes.a.tactics.repeat = false\nfoes.b.like = 'dragon'\nrules.actions = 1\n\
     expect.win = { min = '5%' }\nvariants.v.set = { seed = 2 }",
    "system = 'pool'\n[heroes.a.tactics]\nguard = 'always'\n[foes.b]\n[rules.ladder]\neasy = 3",
    "system = 'usage'\n[usage]\ndie = 'd8'\nuses = ['test', 'call']",
];

const PIECES: &[&str] = &[
    "[",
    "]",
    "{",
    "}",
    "=",
    ".",
    "..",
    ",",
    ";",
    ":",
    "\t",
    "\n",
    "\r",
    "\"",
    "'",
    "*",
    "%",
    "-",
    "0",
    "1",
    "7",
    "1e400",
    "9223372036854775808",
    "d6",
    "ñ",
    "\u{301}",
    "\u{1b}",
    "\u{feff}",
    " ",
    "heroes",
    "foes",
    "steps",
    "fight",
    "like",
    "count",
    "tactics",
    "gift",
    "none",
    "name",
    "knight",
    "bandit",
    "include",
    "#",
];

fn noise(most: usize) -> impl Strategy<Value = String> {
    vec(select(PIECES), 0..most).prop_map(|pieces| pieces.concat())
}

/// The text with a few stretches replaced by noise.
fn damaged(text: impl Strategy<Value = &'static str>) -> impl Strategy<Value = String> {
    (text, vec((any::<Index>(), 0..6_usize, noise(3)), 1..4)).prop_map(|(text, edits)| {
        let mut text = text.to_owned();
        for (at, length, noise) in edits {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &noise);
        }
        text
    })
}

fn plausible_value(setting: &Setting, pick: Index) -> String {
    match (setting.key.choices(), setting.key.slider(), setting.key.kind) {
        (Some(choices), ..) => pick.get(&choices).to_string(),
        (_, Some((min, max)), _) => (min + pick.index((max - min + 1) as usize) as i64).to_string(),
        (.., Kind::Words(words) | Kind::Pattern(words)) => pick.get(words).name.into(),
        _ => pick.get(&["1", "0.25", "d8", "2d4-1", "none"]).to_string(),
    }
}

fn assert_explained(error: &ScenarioError) {
    assert!(!error.mistakes().is_empty());
    assert!(error.mistakes().iter().all(|mistake| !mistake.cause.is_empty() && !mistake.fix.is_empty()));
    assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
}

fn assert_writes_back(scenario: &Scenario) {
    let text = scenario.to_toml(None).unwrap();
    assert_eq!(parse(&text).resolved().to_string(), scenario.resolved().to_string(), "{text}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn setting_values_is_the_same_as_editing_the_file(text in select(&SAMPLES), picks in vec(any::<(Index, Index)>(), 1..8)) {
        let mut scenario = parse(text);
        for (which, value) in picks {
            let setting = which.get(&scenario.settings()).clone();
            scenario = scenario.set(&setting.path, &plausible_value(&setting, value)).unwrap_or(scenario);
        }
        assert_writes_back(&scenario);
    }

    #[test]
    fn a_damaged_scenario_is_read_or_explained(text in damaged(select(&SAMPLES))) {
        match Scenario::parse(&text, "test") {
            Ok(scenario) => assert_writes_back(&scenario),
            Err(error) => assert_explained(&error),
        }
    }

    #[test]
    fn any_path_and_value_are_taken_or_explained(
        path in damaged(select(&["heroes.knight.gift.damage", "steps.*.fight.bandit", "foes.*.level"])),
        value in noise(5),
    ) {
        let day = parse(DAY);
        for path in [path.as_str(), "heroes.*.damage", "foes.*.flee_at", "seed"] {
            match day.set(path, &value) {
                Ok(scenario) => assert_writes_back(&scenario),
                Err(error) => assert_explained(&error),
            }
            if let Err(error) = day.values(path, &value) {
                assert_explained(&error);
            }
        }
    }

    #[test]
    fn a_damaged_roster_is_read_or_explained(csv in damaged(Just("name,level,damage,notes\nrat,1,d4,\"a, b\"\nox,3,,\n"))) {
        match with_roster(&csv, "") {
            Ok(scenario) => assert_eq!(rows(&csv).len(), scenario.roster().len()),
            Err(error) => assert_explained(&error),
        }
    }

    #[test]
    fn a_roster_gives_back_what_was_saved_in_it(
        creatures in vec(("[a-zñ][a-z ,;\t\"']{0,8}", 1..=10_000_u32), 1..5),
        delimiter in select(b",;\t"),
    ) {
        let mut csv = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        csv.write_record(["hp", "name"]).unwrap();
        for (index, (name, hp)) in creatures.iter().enumerate() {
            csv.write_record([hp.to_string(), format!("{name}{index}")]).unwrap();
        }
        let rows = rows(csv.into_inner().unwrap());
        for (index, (name, hp)) in creatures.iter().enumerate() {
            assert_eq!(rows[index][format!("{name}{index}")]["hp"], *hp);
        }
    }
}
