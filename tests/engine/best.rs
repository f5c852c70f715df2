//! Best play. `best/expected.csv` holds answers from a solver that shares nothing with this crate.

use super::{
    random::{Maker, Size, scenarios},
    *,
};
use doomdie::scenario::Side;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn reference(name: &str) -> Scenario {
    Scenario::load(format!("{}/tests/engine/best/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn parse(text: &str) -> Scenario {
    Scenario::parse(text, "best").unwrap()
}

fn choosing(scenario: &Scenario, side: Side, choices: &str) -> Scenario {
    let path = |key| format!("{}.*.tactics.{key}", side.name());
    scenario.set_all([(path("play"), "best"), (path("choices"), choices)]).unwrap()
}

fn exact(scenario: &Scenario, metric: &str) -> f64 {
    let game = scenario.game().unwrap();
    game.metric(metric).unwrap().value(&solve(&game, metric.contains('.')).unwrap()).unwrap()
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-8, "{found} against {expected}");
}

#[test]
fn it_wins_as_often_as_another_solver_says() {
    let rows = csv::Reader::from_reader(include_str!("best/expected.csv").as_bytes());
    let rows: Vec<(String, String, f64)> = rows.into_deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 25);
    for (name, choices, expected) in rows {
        let win = exact(&choosing(&reference(&name), Side::Heroes, &choices), "win");
        assert!((win - expected).abs() < 1e-8, "{name} with {choices}: {win} against {expected}");
    }
}

#[test]
fn it_wins_as_often_as_the_storm_model_checker_says() {
    for (name, expected) in [("doom-duel", 0.823_873), ("doom-boss", 0.887_647)] {
        let win = exact(&choosing(&example(name), Side::Heroes, "repeat+brutal"), "win");
        assert!((win - expected).abs() < 1e-6, "{name}: {win}");
    }
}

/// A random scenario, a side of it, and a few of that side's choices.
fn random_players() -> impl Iterator<Item = (Scenario, Side, Vec<&'static str>)> {
    let mut luck = Pcg64::seed_from_u64(7);
    let fights = scenarios(Size::Small, 40).filter(|scenario| scenario.system().combat.is_some());
    fights.map(move |scenario| {
        let side = if luck.random_bool(0.75) { Side::Heroes } else { Side::Foes };
        let setting = scenario.find(&format!("{}.*.tactics.choices", side.name())).unwrap().remove(0);
        let doomdie::rules::Kind::Names(words) = setting.key.kind else { panic!("choices are names") };
        let share = (3.0 / words.len() as f64).min(0.8);
        let mut choices: Vec<_> =
            words.iter().map(|word| word.name).filter(|_| luck.random_bool(share)).collect();
        choices.extend(choices.is_empty().then_some(words[0].name));
        (scenario, side, choices)
    })
}

/// From the side's own point of view. None if it is not quickly solved.
fn success(scenario: &Scenario, side: Side) -> Option<f64> {
    let game = scenario.game().unwrap();
    match game.solve(
        Solving { effort: Effort::Within(0.05), detail: false, distributions: false },
        &Progress::default(),
    ) {
        Err(EngineError::TooLarge | EngineError::TooManyChoices) => None,
        tally => game
            .metric("win")
            .unwrap()
            .value(&tally.unwrap())
            .map(|win| if side == Side::Heroes { win } else { -win }),
    }
}

fn is_small(scenario: &Scenario) -> bool {
    let solving = Solving { effort: Effort::Within(0.005), detail: false, distributions: false };
    scenario.game().unwrap().solve(solving, &Progress::default()).is_ok()
}

#[test]
fn more_choices_never_hurt_and_no_fixed_tactics_within_them_do_better() {
    let (mut compared, mut gained) = (0, 0);
    for (seed, (scenario, side, choices)) in
        (0..).zip(random_players().filter(|(scenario, ..)| is_small(scenario)))
    {
        let Some(best) = success(&choosing(&scenario, side, &choices.join("+")), side) else { continue };
        let mut rivals = vec![scenario.clone(), choosing(&scenario, side, &format!("{:?}", &choices[1..]))];
        let mut maker = Maker::new(Size::Small, seed);
        for _ in 0..6 {
            let mut rival = scenario.clone();
            for setting in scenario.settings().iter().filter(|setting| setting.path.starts_with(side.name()))
            {
                let Some(value) = maker.change(scenario.system(), setting) else { continue };
                let is_imitable = match setting.label.strip_prefix("tactics.") {
                    Some("effect") => choices.contains(&value.as_str()),
                    Some("call_doom") => choices.contains(&"call"),
                    tactic => tactic.is_some_and(|tactic| choices.contains(&tactic)),
                };
                if is_imitable {
                    rival = rival.set(&setting.path, &value).unwrap_or(rival);
                }
            }
            rivals.push(rival);
        }
        for (place, rival) in rivals.iter().enumerate() {
            let Some(other) = success(rival, side) else { continue };
            assert!(
                best > other - 1e-8,
                "{choices:?} of {side:?}: {best} against {other} in {:#}",
                rival.resolved()
            );
            compared += 1;
            gained += usize::from(place == 0 && best > other + 1e-4);
        }
    }
    assert!(compared > 200 && gained > 10, "{compared} were compared, and {gained} gained");
}

#[test]
fn every_way_of_sampling_it_gives_the_solved_figures() {
    let mut compared = 0;
    for (scenario, side, choices) in random_players().filter(|(scenario, ..)| is_small(scenario)) {
        let scenario = choosing(&scenario, side, &choices.join("+"));
        let game = scenario.game().unwrap();
        let Ok(solved) = solve(&game, true) else { continue };
        for engine in ENGINES {
            let (count, detail) =
                (if engine == Engine::DieByDie { 1_000 } else { 4_000 }, engine != Engine::RoundTables);
            let sampled = match sample(&game, Sampling { engine: Some(engine), detail, ..trials(count) }) {
                Err(EngineError::TooLarge) => continue,
                sampled => sampled.unwrap(),
            };
            for metric in game.metrics(detail) {
                let (Some(solved), Some(sampled)) = (metric.value(&solved), metric.estimate(&sampled)) else {
                    continue;
                };
                let is_near = (sampled.value - solved).abs() <= 2.7 * sampled.margin() + 1e-9;
                assert!(
                    is_near,
                    "{} by {engine:?}: {sampled:?} against {solved} in {:#}",
                    metric.name,
                    scenario.resolved()
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 90, "only {compared} were compared");
}

#[test]
fn where_the_win_is_sure_or_out_of_reach_it_keeps_to_its_habit() {
    for foe in ["{ level = 2, damage = 0 }", "{ level = 2, armor = 100, hp = 3 }"] {
        let habit = parse(&format!("system = 'doom'\nheroes.knight.str = 13\nfoes.dummy = {foe}"));
        let best = choosing(&habit, Side::Heroes, "repeat+call+brutal+sacrifice+disarm");
        for metric in ["win", "rounds", "doomed", "damage_taken", "damage_dealt"] {
            assert_near(exact(&best, metric), exact(&habit, metric));
        }
    }
}

#[test]
fn it_does_not_put_off_a_sure_win_for_ever() {
    // A parry never counters, so one who always guards can never win.
    let habit = parse(
        "system = 'pool'\nheroes.knight.tactics = { guard = 'always', defence = 'parry' }\n\
         foes.dummy = { hp = 3, cannot_act = true, tactics.defence = 'none' }",
    );
    assert_near(exact(&habit, "draw"), 1.0);
    let best = choosing(&habit, Side::Heroes, "guard");
    assert_near(exact(&best, "win"), 1.0);
    assert!(best.game().unwrap().replay(1).unwrap().scenes.len() < 50);
}

#[test]
fn it_knows_when_the_rounds_run_out() {
    // Half of all attacks hit, and any hit kills.
    let habit = parse(
        "system = 'doom'\nmax_rounds = 1\nrules = { critical_actions = 2, fumble_actions = 2 }\n\
         heroes.knight = { str = 11, doom = 'd20', tactics.repeat = false }\nfoes.rat = { level = 1, hp = 1, attacks = 0 }",
    );
    assert_near(exact(&habit, "win"), 0.5);
    assert_near(exact(&choosing(&habit, Side::Heroes, "repeat"), "win"), 0.75);
}

#[test]
fn a_cruel_foe_goes_for_the_only_hero_who_can_hurt_it() {
    let scenario = parse(
        "system = 'doom'\nheroes.knight = { hp = 4, tactics.repeat = false }\nheroes.mule = { hp = 4, cannot_act = true }\n\
         foes.wolf = { level = 1, hp = 4 }",
    );
    let cruel = exact(&choosing(&scenario, Side::Foes, "target"), "win");
    assert_near(cruel, exact(&scenario.set("foes.wolf.tactics.target", "first").unwrap(), "win"));
    assert!(cruel < exact(&scenario, "win") - 0.05);
}

#[test]
fn when_both_sides_choose_neither_can_do_better_by_habit() {
    let duel =
        parse("system = 'pool'\nheroes.knight = { hp = 8, agi = 5 }\nfoes.brute = { hp = 8, str = 5 }");
    let all = "attack+defence+guard";
    let both = exact(&choosing(&choosing(&duel, Side::Heroes, all), Side::Foes, all), "win");
    assert!(exact(&choosing(&duel, Side::Foes, all), "win") < both - 1e-4);
    assert!(exact(&choosing(&duel, Side::Heroes, all), "win") > both + 1e-4);
}

#[test]
fn it_saves_an_action_for_the_fight_that_needs_it() {
    let day = parse(
        "system = 'doom'\nsteps = [{ fight = { rat = 1 } }, { fight = { golem = 1 } }]\nrules.fumble_actions = 2\n\
         foes = { rat = { level = 1, hp = 1, damage = 0 }, golem = { level = 1, armor = 100, damage = 100, hp = 1 } }\n\
         surprise = 'heroes'\n[heroes.mage]\ntactics.repeat = false\n\
         actions.Rayo = { uses = 1, per = 'day', test = 'none', damage = 5, pierce = true }",
    );
    assert_near(exact(&day, "win"), 0.0);
    assert_near(exact(&choosing(&day, Side::Heroes, "rayo"), "win"), 1.0);
}

#[test]
fn min_doom_does_not_bind_a_choice_but_binds_the_habit() {
    let habit = parse(
        "system = 'doom'\nsurprise = 'heroes'\nfoes.dummy = { level = 1, hp = 3, damage = 0 }\n[heroes.seer]\n\
         doom = 'd4'\ntactics.min_doom = 'd6'\nactions.blast = { cost = 'doom', damage = 5 }",
    );
    let best = choosing(&habit, Side::Heroes, "blast");
    assert_near(exact(&best, "doomed"), exact(&habit, "doomed"));
    let armoured = |scenario: &Scenario| {
        scenario.set_all([("foes.dummy.damage", "100"), ("rules.fumble_actions", "2")]).unwrap()
    };
    assert!(exact(&armoured(&best), "win") > exact(&armoured(&habit), "win") + 0.2);
}

#[test]
fn a_party_is_refused() {
    let party = example("doom-party").set("heroes.*.tactics.play", "best").unwrap().game().unwrap();
    assert_eq!(sample(&party, trials(10)), Err(EngineError::TooManyChoices));
    assert_eq!(party.replay(1).err(), Some(EngineError::TooManyChoices));
}

#[test]
fn a_replay_says_what_was_chosen_and_what_that_was_worth() {
    // The first attack of the only round misses, and a second would hit half the time.
    let scenario = parse(
        "system = 'doom'\nmax_rounds = 1\nheroes.knight = { str = 11, doom = 'd20', tactics = { repeat = false, \
         play = 'best', choices = ['repeat'] } }\nfoes.rat = { level = 1, hp = 1, attacks = 0 }",
    );
    let story = scenario.game().unwrap().replay_with(&[5, 15, 15, 9]).unwrap();
    let told: Vec<_> =
        story.scenes.iter().flat_map(|scene| &scene.lines).map(|line| line.words.as_str()).collect();
    let expected = "knight chooses to act again rather than end the turn, which takes the heroes' chance to win from 0.0% to 50.0%.";
    assert!(told.contains(&expected), "{told:#?}");
}

#[test]
fn a_choice_that_it_lacks_is_a_mistake() {
    let refusal = |sheet: &str| {
        Scenario::parse(&format!("system = 'doom'\nheroes.knight = {sheet}\nfoes.rat = {{}}"), "slip")
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("{ tactics.choices = ['brutall'] }").contains("did you mean `brutal`?"));
    let reaction = "{ tactics.choices = ['rise'], actions.rise = { on = 'fall', uses = 1, heal = 3 } }";
    assert!(refusal(reaction).contains("cannot be chosen"));
    let spanish = parse(
        "system = 'doom'\nheroes.a.tácticas = { juego = 'mejor', opciones = ['repetir', 'ráfaga'] }\nfoes.b = {}",
    );
    assert_eq!(
        spanish.resolved()["heroes"]["a"]["tactics"]["choices"],
        serde_json::json!(["repeat", "flurry"])
    );
}
