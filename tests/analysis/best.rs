//! What choosing well gains, and the traits that come near it.

use doomdie::{
    analysis::{AnalysisError, BestPlay, EngineError, Method, Options, best, measure_points},
    report::views,
    scenario::{Scenario, Side},
};

/// The reference's duel, in which another solver has the figures that are used below.
const DUEL: &str = "system = 'doom'\n[foes.bandit]\nlevel = 2\n\
                    [heroes.sellsword]\nstr = 13\ndex = 11\ncon = 12\nwis = 10\narmor = 1\n";
const HABIT: f64 = 0.765_705_353_373;
const REPEAT: f64 = 0.797_895_900_479;
const REPEAT_AND_BRUTAL: f64 = 0.823_872_648_627;

fn parse(text: &str) -> Scenario {
    Scenario::parse(text, "duel").unwrap()
}

fn duel(choices: &str) -> Scenario {
    parse(&format!("{DUEL}tactics.choices = {choices}"))
}

fn exact_win(scenario: &Scenario) -> f64 {
    let points = measure_points(1, |_| Ok(scenario.clone()), &["win"], &Options::with(Method::Exact));
    points.unwrap()[0].measurements[0].estimate.value
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-7, "{found} against {expected}");
}

/// A file that ends with its only player's table, once the report's listings have been pasted into it.
fn pasted(text: &str, found: &BestPlay) -> Scenario {
    let report = views::best(found).to_markdown();
    let listings: Vec<_> =
        report.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1).collect();
    let [.., traits, with] = listings[..] else { panic!("{report}") };
    parse(&format!("{text}\n{with}\n{traits}"))
}

#[test]
fn each_choice_is_worth_what_it_is_in_a_scenario_of_its_own() {
    let found = best(&duel("['repeat', 'brutal', 'disarm']"), Side::Heroes, &Options::default()).unwrap();
    let solved = found.solved.unwrap();
    assert_near(found.habit.estimate.value, HABIT);
    let with = |choices: &str| exact_win(&duel(choices).set("heroes.*.tactics.play", "best").unwrap());
    let all = solved.win.estimate.value;
    assert_near(all, REPEAT_AND_BRUTAL);
    let expected = [
        ("repeat", REPEAT, with("['brutal', 'disarm']")),
        ("brutal", with("['brutal']"), REPEAT),
        ("disarm", with("['disarm']"), REPEAT_AND_BRUTAL),
    ];
    assert_eq!(solved.choices.len(), expected.len());
    for (choice, (name, alone, without)) in solved.choices.iter().zip(expected) {
        assert_eq!(choice.name, name);
        assert_near(choice.alone, alone - HABIT);
        assert_near(choice.taken_away, all - without);
    }
}

#[test]
fn an_option_is_counted_as_often_as_it_comes_up() {
    // Half of the first attacks miss, and then a second is the last chance.
    let scenario = parse(
        "system = 'doom'\nmax_rounds = 1\nrules = { critical_actions = 2, fumble_actions = 2 }\n\
         heroes.knight = { str = 11, hp = 7, doom = 'd20', tactics = { repeat = false, choices = ['repeat'] } }\n\
         foes.rat = { level = 1, hp = 1, attacks = 0 }",
    );
    let solved = best(&scenario, Side::Heroes, &Options::default()).unwrap().solved.unwrap();
    let [again] = &solved.options[..] else { panic!("{:?}", solved.options) };
    assert_eq!((again.words.as_str(), again.by_hp.len()), ("act again", 1));
    again.by_hp[&[7, 1]].into_iter().chain([again.departures]).for_each(|times| assert_near(times, 0.5));
}

#[test]
fn the_traits_give_the_stated_result_once_they_are_pasted() {
    let text = format!("{DUEL}tactics.choices = ['repeat', 'brutal']");
    let found = best(&parse(&text), Side::Heroes, &Options::default()).unwrap();
    let win = exact_win(&pasted(&text, &found));
    assert_near(win, found.with_traits().estimate.value);
    assert_near(found.share_kept(found.with_traits()).unwrap(), (win - HABIT) / (REPEAT_AND_BRUTAL - HABIT));
    assert!(win > HABIT + 0.03 && win < REPEAT_AND_BRUTAL);
}

#[test]
fn a_sampled_search_finds_a_real_gain_within_the_choices_and_states_it_fairly() {
    let text = format!("{DUEL}tactics.choices = ['repeat']");
    let found = best(&parse(&text), Side::Heroes, &Options::with(Method::Sample)).unwrap();
    let (win, stated) = (exact_win(&pasted(&text, &found)), found.with_traits().estimate);
    assert!(found.solved.is_none() && (stated.value - win).abs() < 2.0 * stated.margin());
    assert!(win > HABIT + 0.015 && win <= REPEAT);
    assert!(views::best(&found).to_markdown().contains("at least"));
}

#[test]
fn foes_choose_against_the_heroes() {
    let scenario = parse(
        "system = 'doom'\nheroes.knight = { hp = 4, tactics.repeat = false }\n\
         heroes.mule = { hp = 4, cannot_act = true }\nfoes.wolf = { level = 1, hp = 4 }",
    );
    let found = best(&scenario, Side::Foes, &Options::default()).unwrap();
    let cruel = exact_win(&scenario.set("foes.wolf.tactics.target", "first").unwrap());
    assert_near(found.with_traits().estimate.value, cruel);
    assert_near(found.solved.unwrap().choices[0].alone, exact_win(&scenario) - cruel);
}

#[test]
fn a_habit_may_leave_out_an_action_that_only_a_choice_can_reach() {
    let scenario = parse(&format!(
        "{DUEL}tactics = {{ play = 'best', choices = ['poke', 'smite'] }}\n\
         actions = {{ poke.damage = 1, smite.damage = 20 }}"
    ));
    let found = best(&scenario, Side::Heroes, &Options::default()).unwrap();
    let only = |action: &str| exact_win(&parse(&format!("{DUEL}actions.only.damage = {action}")));
    assert_near(found.habit.estimate.value, only("1"));
    assert_near(found.with_traits().estimate.value, only("20"));
}

#[test]
fn working_back_agrees_with_playing_forward_for_a_hero_who_heals_from_many_hit_points() {
    let scenario = parse(
        "system = 'doom'\nfoes.ogre = { level = 4, damage = '3d8' }\n[heroes.monk]\nhp = 37\n\
         tactics = { play = 'best', choices = ['mend', 'repeat'] }\nactions.mend = { uses = 1, heal = '2d10' }",
    );
    let found = best(&scenario, Side::Heroes, &Options::default()).unwrap();
    assert_near(found.solved.unwrap().win.estimate.value, exact_win(&scenario));
}

#[test]
fn foes_are_judged_against_a_hero_who_answers_each_trait_at_its_best() {
    let text = format!(
        "{DUEL}tactics = {{ play = 'best', choices = ['repeat'] }}\n\
         [foes.bandit.actions]\npoke = {{ damage = 1, chance = 0.5 }}\nslash.damage = 'weapon'"
    );
    let found = best(&parse(&text), Side::Foes, &Options::default()).unwrap();
    assert_near(found.with_traits().estimate.value, REPEAT);
}

#[test]
fn a_trait_may_depend_on_what_a_script_remembers() {
    // Only a shot that was aimed is sure to hit, so aiming and shooting by turns is the one sure kill in six rounds.
    let scenario = parse(
        "system = 'bow.rhai'\nmax_rounds = 6\nheroes.archer = {}\nfoes.dummy = {}\nscript = '''\n\
         const SHEET = #{ hp: 3 };\nconst STATE = #{ aimed: false };\nconst TACTICS = #{ aims: false };\n\
         fn act(me, foe) {\n\
             if !me.is_hero { return; }\n\
             if me.aims { me.aimed = true; } else if me.aimed || d(6) == 6 { me.aimed = false; foe.hurt(1); }\n\
         }'''",
    );
    let found = best(&scenario, Side::Heroes, &Options::default()).unwrap();
    assert_eq!((found.traits.len(), &*found.traits[0].0.when), (1, "not aimed"));
    assert_near(found.with_traits().estimate.value, 1.0);
}

#[test]
fn what_has_no_answer_is_refused() {
    let refusal =
        |scenario: &Scenario, method| best(scenario, Side::Heroes, &Options::with(method)).unwrap_err();
    let die = parse("system = 'usage'\nusage.die = 'd6'");
    assert!(refusal(&die, Method::Auto).to_string().contains("nobody has anything to choose"));
    assert!(refusal(&duel("[]"), Method::Auto).to_string().contains("nothing to choose"));
    let party = parse("system = 'doom'\nheroes.a.count = 4\nfoes.b = { count = 5, level = 2 }");
    assert!(matches!(refusal(&party, Method::Exact), AnalysisError::Engine(EngineError::TooLarge)));
}
