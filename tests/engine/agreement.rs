//! Every engine gives the same figures on random scenarios, and those figures fit together.

use super::{
    random::{Maker, Size, scenarios},
    *,
};
use doomdie::engine::{Estimate, Metric, Unit};

/// How many scenarios of each system and size are compared.
pub const SMALL: u64 = 50;
pub const LARGE: u64 = 16;

/// In 95% margins: six and a half standard errors, since many thousands of figures are compared.
const MARGINS: f64 = 3.3;

fn figure(metric: &Metric, tally: &Tally) -> Estimate {
    metric.estimate(tally).unwrap_or_else(|| panic!("there is no figure for {}", metric.name))
}

/// The scenario as a file, for whoever has to find the fault.
fn file(scenario: &Scenario) -> String {
    scenario.to_toml(None).unwrap()
}

fn assert_agree(scenario: &Scenario, metrics: &[Metric], [first, second]: [&Tally; 2], engine: Engine) {
    let fewest = first.trials().into_iter().chain(second.trials()).min().map_or(f64::INFINITY, |n| n as f64);
    for metric in metrics {
        let (one, other) = (figure(metric, first), figure(metric, second));
        // A margin knows nothing of a large value that is too rare to have come up.
        let unseen = if metric.unit == Unit::Number { 10.0 * metric.max.min(20.0) / fewest } else { 0.0 };
        let allowed = MARGINS * one.margin().hypot(other.margin()) + unseen + 1e-9;
        let agree = (one.value - other.value).abs() <= allowed;
        assert!(agree, "{}: {one:?}, but {other:?} by {engine:?} in\n{}", metric.name, file(scenario));
    }
}

/// Each value must come up about as often as its exact chance says, and never if that is nothing.
fn assert_distributions_agree(scenario: &Scenario, metrics: &[Metric], exact: &Tally, sampled: &Tally) {
    let trials = sampled.trials().unwrap() as f64;
    for metric in metrics {
        let Some(chances) = metric.observations(exact) else { continue };
        for (value, count) in metric.observations(sampled).unwrap().into_iter().filter(|seen| seen.1 > 0.0) {
            let expected =
                trials * chances.iter().find(|(known, _)| *known == value).map_or(0.0, |known| known.1);
            let agree = expected > 0.0 && (count - expected).abs() <= 6.5 * expected.sqrt() + 8.0;
            assert!(
                agree,
                "{} is {value} in {count} trials, not {expected}, in\n{}",
                metric.name,
                file(scenario)
            );
        }
    }
}

/// Figures are within their bounds, chances of cases add up to 1, and the combatants' figures to their side's.
pub fn assert_adds_up(scenario: &Scenario, game: &Game, tally: &Tally, detail: bool) {
    let metrics = game.metrics(detail);
    let check = |holds: bool, what: &str| assert!(holds, "{what} in\n{}", file(scenario));
    for metric in &metrics {
        check((-1e-9..=metric.max + 1e-6).contains(&figure(metric, tally).value), &metric.name);
    }
    let Some(sheets) = scenario.resolved()["heroes"].as_object() else { return };
    let find = |name: &str| metrics.iter().find(|metric| metric.name == name);
    let value = |name: &str| find(name).map_or(0.0, |metric| figure(metric, tally).value);
    let equal = |one: f64, other: f64, what: &str| check((one - other).abs() <= 1e-9 * one.max(1.0), what);
    let under = |prefix: &str| {
        let cases = metrics.iter().filter(|metric| metric.name.starts_with(prefix));
        cases.map(|metric| figure(metric, tally).value).sum::<f64>()
    };
    let mut going = 1.0;
    for step in (1..=game.steps().len()).map(|step| format!("steps.{step}.")).chain([String::new()]) {
        let of_step = |name: &str| value(&format!("{step}{name}"));
        equal(of_step("win") + of_step("loss") + of_step("draw"), 1.0, "endings");
        equal(under(&format!("{step}doom.")) + under(&format!("{step}wounds.")), 1.0, "grades");
        if !step.is_empty() {
            equal(of_step("reached"), going, "reached");
            going = of_step("win");
        }
    }
    if detail {
        let total = |side: &str, names: Vec<&String>, own: &str| {
            let of_sheet = |name: &String| {
                let copies = (1..).take_while(|copy| find(&format!("{side}.{name}.{copy}.{own}")).is_some());
                copies.count().max(1) as f64 * value(&format!("{side}.{name}.{own}"))
            };
            names.into_iter().map(of_sheet).sum::<f64>()
        };
        let of_heroes = |own| total("heroes", sheets.keys().collect(), own);
        let of_foes =
            |own| total("foes", scenario.resolved()["foes"].as_object().unwrap().keys().collect(), own);
        equal(of_heroes("damage_taken"), value("damage_taken"), "the heroes' damage taken");
        equal(of_heroes("hp_left"), value("hp_left"), "the heroes' hit points");
        equal(of_foes("damage_taken"), value("damage_dealt"), "the foes' damage taken");
        check(of_heroes("damage_dealt") <= value("damage_dealt") + 1e-6, "the heroes' damage dealt");
        check(value("idle_attacks") <= value("attacks") + 1e-9, "idle attacks");
    }
}

fn sampled_by(engine: Engine, game: &Game, count: u64) -> Result<Tally, EngineError> {
    let detail = engine != Engine::RoundTables;
    sample(game, Sampling { engine: Some(engine), detail, ..trials(count) })
}

fn solved_quickly(game: &Game, detail: bool) -> Result<Tally, EngineError> {
    game.solve(Solving { effort: Effort::Within(0.05), detail, distributions: true }, &Progress::default())
}

/// Says whether the scenario suited every engine.
pub fn assert_engines_agree(scenario: &Scenario) -> bool {
    let game = scenario.game().unwrap();
    let exact = match solved_quickly(&game, true) {
        Err(EngineError::TooLarge) => return false,
        exact => exact.unwrap_or_else(|error| panic!("{error} in\n{}", file(scenario))),
    };
    assert_adds_up(scenario, &game, &exact, true);
    assert_agree(
        scenario,
        &game.metrics(false),
        [&exact, &solve(&game, false).unwrap()],
        Engine::RoundTables,
    );
    for (engine, count) in ENGINES.into_iter().zip([2_000, 6_000, 50_000]) {
        let (sampled, detail) = match (sampled_by(engine, &game, count), engine) {
            (Err(EngineError::TooLarge), Engine::RoundTables) => return false,
            (sampled, _) => (sampled.unwrap(), engine != Engine::RoundTables),
        };
        assert_adds_up(scenario, &game, &sampled, detail);
        assert_agree(scenario, &game.metrics(detail), [&exact, &sampled], engine);
        assert_distributions_agree(scenario, &game.metrics(detail), &exact, &sampled);
    }
    true
}

pub fn assert_tables_agree(scenario: &Scenario) {
    let game = scenario.game().unwrap();
    let rolled = sampled_by(Engine::DieByDie, &game, 1_500)
        .unwrap_or_else(|error| panic!("{error} in\n{}", file(scenario)));
    assert_adds_up(scenario, &game, &rolled, true);
    for detail in [false, true] {
        let sampling = Sampling { engine: Some(Engine::ActionTables), detail, ..trials(3_000) };
        let drawn = sample(&game, sampling).unwrap();
        assert_adds_up(scenario, &game, &drawn, detail);
        assert_agree(scenario, &game.metrics(detail), [&rolled, &drawn], Engine::ActionTables);
    }
}

#[test]
fn every_engine_agrees_with_the_exact_solution_of_small_scenarios() {
    let suited: Vec<_> =
        scenarios(Size::Small, SMALL).map(|scenario| assert_engines_agree(&scenario)).collect();
    let (by_all, tried) = (suited.iter().filter(|suited| **suited).count(), suited.len());
    assert!(by_all * 10 >= tried * 9, "only {by_all} of {tried} scenarios suited every engine");
}

#[test]
fn action_tables_agree_with_rolling_each_die_in_large_scenarios() {
    scenarios(Size::Large, LARGE).for_each(|scenario| assert_tables_agree(&scenario));
}

#[test]
fn action_tables_agree_with_rolling_each_die_in_battles_too_large_to_scan() {
    for (system, top) in [("doom", ""), ("doom", "range = 'nearby'"), ("pool", "")] {
        let sides = "heroes.a = { count = 23, hp = 5, tactics.target = 'random' }
                     heroes.b = { count = 20, hp = 6, tactics.target = 'strongest' }
                     foes.c = { count = 25, hp = 4, tactics.target = 'weakest' }
                     foes.d = { count = 19, hp = 7, tactics.target = 'first' }";
        let scenario = Scenario::parse(&format!("system = '{system}'\n{top}\n{sides}"), "battle").unwrap();
        let game = scenario.game().unwrap();
        let [rolled, drawn] = [(Engine::DieByDie, 300), (Engine::ActionTables, 1_000)]
            .map(|(engine, count)| sampled_by(engine, &game, count).unwrap());
        assert_adds_up(&scenario, &game, &drawn, true);
        assert_agree(&scenario, &game.metrics(true), [&rolled, &drawn], Engine::ActionTables);
    }
}

/// A `pool` fight with random rules, between sides that have the same random sheets.
fn mirror_match(size: Size, sheets: usize, seed: u64) -> Scenario {
    let sides: String =
        (0..sheets).map(|sheet| format!("heroes.x{sheet} = {{}}\nfoes.x{sheet} = {{}}\n")).collect();
    let mut scenario = Scenario::parse(&format!("system = 'pool'\n{sides}"), "mirror").unwrap();
    let mut maker = Maker::new(size, seed);
    for setting in scenario.settings() {
        let paths = match setting.path.split_once('.') {
            Some(("heroes", rest)) => vec![setting.path.clone(), format!("foes.{rest}")],
            Some(("rules", _)) => vec![setting.path.clone()],
            _ => continue,
        };
        if let Some(value) = maker.change(scenario.system(), &setting) {
            scenario = scenario.set_all(paths.iter().map(|path| (path, &value))).unwrap_or(scenario);
        }
    }
    scenario
}

#[test]
fn a_pool_mirror_match_is_even_in_duels_and_in_groups() {
    for (size, sheets, seeds) in [(Size::Small, 1, 20), (Size::Small, 2, 6), (Size::Large, 3, 6)] {
        for scenario in (0..seeds).map(|seed| mirror_match(size, sheets, seed)) {
            let game = scenario.game().unwrap();
            let tally = if sheets == 1 { solve(&game, false) } else { sample(&game, trials(30_000)) };
            let tally = tally.unwrap();
            for pair in [["win", "loss"], ["damage_dealt", "damage_taken"]] {
                let [ours, theirs] = pair.map(|name| figure(&game.metric(name).unwrap(), &tally));
                let allowed = 2.5 * (ours.margin() + theirs.margin()) + 1e-9;
                assert!(
                    (ours.value - theirs.value).abs() <= allowed,
                    "{ours:?} {theirs:?}\n{}",
                    file(&scenario)
                );
            }
        }
    }
}

/// Tables answer a search from the ranges in which each state passes, and dice by asking the rules each time.
#[test]
fn action_tables_agree_with_rolling_each_die_on_a_target_wanted_in_two_ranges() {
    let text = "
        system = 'doom'
        range = 'far'
        traits.marked.add.armor = -1
        heroes.archer = { count = 9, weapon = 'ranged', tactics.effect = 'sweep' }
        [heroes.seer]
        count = 2
        [heroes.seer.actions.mark]
        when = 'target.hp <= 3 or (target.hp >= 8 and not target.marked)'
        reach = 'distant'
        test = 'none'
        damage = 'd4'
        inflicts = 'marked'
        [foes.wolf]
        count = 9
        level = 2
        armor = 1
    ";
    assert_tables_agree(&Scenario::parse(text, "marks").unwrap());
}
