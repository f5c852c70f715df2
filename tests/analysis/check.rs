//! Verdicts, against truths that are known exactly.

#[path = "../../benches/speed/simulation.rs"]
mod simulation;

use doomdie::{
    analysis::{
        Method, Options,
        check::{Checked, Criteria, Verdict, check},
    },
    scenario::Scenario,
};
use simulation::{simulate, simulate_rare};

/// A Ud4 goes on a roll of 1 or 2: it lasts n uses with a chance of 1 in 2ⁿ, and 2 on average.
const TORCH: &str = "system = 'usage'\nusage.die = 'd4'\n";
const DUEL: &str = "system = 'doom'\nheroes.knight.con = 12\nfoes.bandit.level = 2\n";

fn checked(fight: &str, promises: &str, options: &Options) -> Checked {
    let suite = [Scenario::parse(&format!("{fight}{promises}"), "test").unwrap()].into_iter().collect();
    check(&suite, None, &Criteria::default(), options).unwrap().files.remove(0)
}

fn verdict(fight: &str, promises: &str, method: Method) -> Verdict {
    checked(fight, promises, &Options::with(method)).verdict()
}

#[test]
fn sampled_verdicts_are_right_on_the_bounds_and_just_past_the_slack() {
    for (past, passed, failed) in [(0.0, 60, 0), (1.01, 0, 60)] {
        let rates = simulate(past, 0.01, 10);
        assert_eq!(
            (rates.passed, rates.failed, rates.wrong_checks),
            (passed, failed, 0),
            "{past}: {rates:?}"
        );
    }
}

#[test]
fn the_slack_shrinks_with_a_bound_near_0_or_1() {
    for (past, passed, failed) in [(0.0, 6, 0), (1.01, 0, 6)] {
        let rates = simulate_rare(10, past, 2);
        assert_eq!((rates.passed, rates.failed), (passed, failed), "{past}: {rates:?}");
    }
}

#[test]
fn one_case_breaks_never_and_always() {
    // A test of 14 dice fails once in 16,384 times.
    let fall = |dice| {
        format!(
            "system = 'pool'\nheroes.k = {{ hp = 9, dex = {dice} }}\nfoes.b = {{}}\nsteps = [{{ test = 'dex', damage = 9 }}]\n"
        )
    };
    for promise in
        ["killed.max = 0", "win.min = 1", "down.max = 0", "hp_left.min = 9", "damage_taken.max = 0"]
    {
        for method in [Method::Exact, Method::Sample] {
            assert_eq!(verdict(&fall(14), &format!("expect.{promise}"), method), Verdict::Fail, "{promise}");
        }
    }
    let change = "variants.v = { set.heroes.k.dex = 13, expect.killed_change.max = 0 }";
    assert_eq!(verdict(&fall(14), change, Method::Sample), Verdict::Fail);
}

#[test]
fn a_rare_percentile_has_a_small_slack() {
    // One Ud4 in 2,048 lasts over 11 uses, and one in 16,384 over 14.
    assert_eq!(verdict(TORCH, "expect.'uses.p99.99'.max = 11", Method::Sample), Verdict::Fail);
    assert_eq!(verdict(TORCH, "expect.'uses.p99.99'.max = 14", Method::Sample), Verdict::Pass);
}

#[test]
fn mistakes_in_expectations_are_reported_with_the_others() {
    let text = format!("{DUEL}heroes.knight.armr = 1\nexpect.wins.min = 0.5\nexpect.rounds.max = '5%'");
    let problem = Scenario::parse(&text, "test").unwrap_err().to_string();
    for words in ["armr", "did you mean `win`", "cannot be a percentage"] {
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn even_the_middle_of_the_slack_gets_a_verdict() {
    let rates = simulate(0.5, 0.01, 2);
    assert_eq!((rates.passed + rates.failed, rates.undecided), (12, 0), "{rates:?}");
    assert!(rates.most_trials < Criteria::USUAL_BUDGET / 50, "{rates:?}");
}

#[test]
fn an_exact_figure_has_a_slack_of_a_billionth() {
    for (promise, expected) in [
        ("expect.uses = { min = 2, max = 2 }", Verdict::Pass),
        ("expect.uses.min = 2.0000000005", Verdict::Pass),
        ("expect.uses.min = 2.000000002", Verdict::Fail),
        ("expect.uses.max = 1.999999998", Verdict::Fail),
    ] {
        assert_eq!(verdict(TORCH, promise, Method::Auto), expected, "{promise}");
    }
}

#[test]
fn percentiles_and_their_changes_get_the_same_verdicts_solved_or_sampled() {
    // Three quarters of Ud4s last at most 2 uses, and 15 in 16 at most 4. A Ud6 adds a rank that goes one time
    // in three, and lasts at most 3, 4 and 5 uses with chances of 13/36, 115/216 and 865/1296.
    let larger = "variants.d6.set = { usage.die = 'd6' }\nvariants.d6.expect.uses.p60_change";
    for (promise, expected) in [
        ("expect.uses.p90 = { min = 4, max = 4 }", Verdict::Pass),
        ("expect.uses.p90.max = 3", Verdict::Fail),
        ("expect.uses.p90.min = 5", Verdict::Fail),
        ("expect.uses.p75 = { min = 2, max = 2 }", Verdict::Pass),
        ("expect.uses.p1.max = 0", Verdict::Fail),
        (&format!("{larger} = {{ min = 3, max = 3 }}"), Verdict::Pass),
        (&format!("{larger}.max = 2"), Verdict::Fail),
        (&format!("{larger}.min = 4"), Verdict::Fail),
    ] {
        for method in [Method::Exact, Method::Sample] {
            assert_eq!(verdict(TORCH, promise, method), expected, "{promise}, {method:?}");
        }
    }
}

#[test]
fn an_event_that_never_happens_passes_a_bound_of_nothing_but_not_on_few_trials() {
    assert_eq!(verdict(DUEL, "expect.draw.max = 0", Method::Sample), Verdict::Pass);
    // A chance of 0.002 goes unseen in 2,000 trials once in 55 times.
    let few = Options { trials: Some(2_000), ..Options::with(Method::Sample) };
    let result = checked(DUEL, "expect.draw.max = 0", &few).results.remove(0);
    assert_eq!((result.verdict, result.trials), (Verdict::Undecided, Some(2_000)));
}

#[test]
fn only_a_sampled_mean_with_no_limit_assumes_a_ceiling() {
    let sample = Options::with(Method::Sample);
    let ceiling = |fight, promise, options| checked(fight, promise, options).results[0].ceiling;
    assert!(ceiling(TORCH, "expect.uses.max = 3", &sample) >= Some(100.0));
    assert_eq!(ceiling(DUEL, "expect.hp_left.max = 11", &sample), None);
    assert_eq!(ceiling(TORCH, "expect.uses.max = 3", &Options::default()), None);
}

#[test]
fn two_against_two_is_solved() {
    let pair = include_str!("../../scenarios/doom-pair.toml");
    assert_eq!(checked(pair, "", &Options::default()).results[0].trials, None);
}

#[test]
fn a_bound_that_makes_no_sense_for_its_metric_is_refused_in_its_place() {
    for (promise, words) in [
        ("expect.wins.min = 0.5", "did you mean `win`"),
        ("expect.win.min = 75", "did you mean \"75%\""),
        ("expect.win.max = '120%'", "cannot be 1.2"),
        ("expect.rounds.max = '5%'", "cannot be a percentage"),
        ("expect.rounds.min = -1", "never below 0"),
        ("expect.win.p90.min = 0.5", "only numbers"),
        ("variants.v = { set.max_rounds = 5, expect.win_change.max = 20 }", "did you mean \"20%\""),
    ] {
        let problem = Scenario::parse(&format!("{DUEL}{promise}"), "test").unwrap_err().to_string();
        assert!(problem.starts_with("test:4:") && problem.contains(words), "{problem}");
    }
}
