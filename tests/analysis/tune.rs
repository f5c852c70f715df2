//! Tuning, against brute force.

use crate::separately::{assert_same, example, sampling, seeded, solved, varied};
use doomdie::{
    analysis::{Method, Opposition, Options, Prefer, TuneRequest, TuneTarget, Tuned, check::Verdict, tune},
    scenario::{Opponent, Scenario},
};

const HP: &str = "foes.bandit.hp";
const LEVEL: &str = "foes.bandit.level";

fn request(vary: &[&str], targets: &[&str]) -> TuneRequest {
    let targets = targets.iter().map(|target| target.parse().unwrap()).collect();
    TuneRequest { vary: varied(vary), targets, ..Default::default() }
}

fn exactly(scenario: &Scenario, request: &TuneRequest) -> Tuned {
    tune(scenario, request, &Options::with(Method::Exact)).unwrap()
}

/// The value of the first path in each candidate of a case.
fn listed(tuned: &Tuned, case: usize) -> Vec<u32> {
    let candidates = tuned.answers[case].candidates.iter();
    candidates.map(|own| tuned.grid.changes(own.combination)[0].1.parse().unwrap()).collect()
}

/// A metric of the duel at each of 1 to `most`.
fn curve(path: &str, most: u32, metric: &str) -> Vec<(u32, f64)> {
    let duel = example("doom-duel");
    (1..=most).map(|value| (value, solved(&duel, &[(path, &value.to_string())], metric))).collect()
}

fn nearest_first(mut curve: Vec<(u32, f64)>, target: f64) -> Vec<u32> {
    curve.sort_by(|a, b| (a.1 - target).abs().total_cmp(&(b.1 - target).abs()));
    curve.into_iter().map(|(value, _)| value).collect()
}

#[test]
fn the_answer_and_its_runners_up_are_the_nearest_in_order() {
    let tuned = exactly(&example("doom-duel"), &request(&["foes.bandit.hp=1..30"], &["win=60%"]));
    assert_eq!(listed(&tuned, 0), nearest_first(curve(HP, 30, "win"), 0.6)[..5]);
    assert!(tuned.is_met() && tuned.answers[0].confirmed_on.is_none());
}

#[test]
fn a_target_is_found_on_either_side_of_a_peak() {
    let rounds = curve(LEVEL, 10, "rounds");
    assert!(rounds[3].1 > rounds[0].1 && rounds[3].1 > rounds[9].1, "{rounds:?}");
    for &(level, target) in &rounds {
        let request = request(&["foes.bandit.level=1..10"], &[&format!("rounds={target}")]);
        assert_eq!(listed(&exactly(&example("doom-duel"), &request), 0)[0], level);
    }
}

#[test]
fn an_unreachable_target_gives_the_nearest_and_is_not_met() {
    let tuned = exactly(&example("doom-duel"), &request(&["foes.bandit.level=1..10"], &["rounds=20"]));
    assert!(!tuned.is_met());
    assert_eq!(listed(&tuned, 0), nearest_first(curve(LEVEL, 10, "rounds"), 20.0)[..5]);
}

#[test]
fn the_tolerance_decides_whether_a_point_is_met() {
    let duel = example("doom-duel");
    let is_met = |miss: f64, tolerance| {
        let target = format!("win={}", solved(&duel, &[], "win") - miss);
        exactly(&duel, &TuneRequest { tolerance, ..request(&["foes.bandit.level=2"], &[&target]) }).is_met()
    };
    assert_eq!([is_met(0.049, None), is_met(0.05, None), is_met(0.051, None)], [true, true, false]);
    assert_eq!([is_met(0.09, Some(0.1)), is_met(0.02, Some(0.01))], [true, false]);
}

/// A test of so many dice fails, and kills, one time in two to that power.
fn fall() -> Scenario {
    let text = "system = 'pool'\nheroes.k.hp = 9\nfoes.b = {}\nsteps = [{ test = 'dex', damage = 9 }]";
    Scenario::parse(text, "fall").unwrap()
}

#[test]
fn the_tolerance_shrinks_with_a_target_near_0_or_1() {
    // 1 in 128 is within a quarter of 1%, and 1 in 64 is not.
    for target in ["killed=1%", "win=99%", "down=0.01"] {
        let request = TuneRequest { prefer: Prefer::Smallest, ..request(&["heroes.k.dex=1..12"], &[target]) };
        let tuned = exactly(&fall(), &request);
        assert_eq!((tuned.is_met(), listed(&tuned, 0)[0]), (true, 7), "{target}");
    }
    assert!(!exactly(&fall(), &request(&["heroes.k.dex=1..12"], &["killed=0"])).is_met());
}

#[test]
fn a_rare_target_gets_the_trials_that_it_needs_or_is_undecided() {
    // 1 in 16,384 is over the bound, and 1 in 32,768 is under it.
    let request =
        TuneRequest { prefer: Prefer::Smallest, ..request(&["heroes.k.dex=12..17"], &["killed<=0.0045%"]) };
    for seed in 1..=3 {
        let tuned = tune(&seeded(&fall(), seed), &request, &Options::with(Method::Sample)).unwrap();
        assert_eq!((tuned.verdict(), listed(&tuned, 0)[0]), (Verdict::Pass, 15), "{seed}");
    }
    assert_eq!(tune(&fall(), &request, &sampling(1_000)).unwrap().verdict(), Verdict::Undecided);
}

#[test]
fn a_strict_bound_is_not_met_by_its_own_value() {
    let is_met = |target| exactly(&example("usage-d20"), &request(&["usage.die=d8"], &[target])).is_met();
    assert_eq!(
        ["uses>=9", "uses≤9", "uses>9", "uses<9", "uses=9..9"].map(is_met),
        [true, true, false, false, true]
    );
}

#[test]
fn a_range_constrains_while_a_point_chooses() {
    let duel = example("doom-duel");
    let mut within = Vec::new();
    for (hp, damage) in (4..=24).step_by(2).flat_map(|hp| (2..=7).map(move |damage| (hp, damage))) {
        let (hp, damage) = (hp.to_string(), damage.to_string());
        let of = |metric| solved(&duel, &[(HP, &hp), ("foes.bandit.damage", &damage)], metric);
        if (3.0..=5.0).contains(&of("rounds")) {
            within.push(((of("win") - 0.75).abs(), format!("{HP} = {hp}, foes.bandit.damage = {damage}")));
        }
    }
    let expected = within.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1;
    let request =
        request(&["foes.bandit.hp=4..24:2", "foes.bandit.damage=2..7"], &["rounds=3..5", "win=0.75"]);
    let tuned = exactly(&duel, &request);
    assert_eq!(tuned.grid.describe(tuned.answers[0].best().combination), expected);
}

#[test]
fn the_largest_and_smallest_go_by_size_and_skip_gaps() {
    let rounds = curve(LEVEL, 10, "rounds");
    let most = rounds[0].1.max(rounds[9].1) + 0.01;
    let short: Vec<_> =
        rounds.iter().filter(|(_, rounds)| *rounds <= most).map(|&(level, _)| level).collect();
    assert!(short.len() < 10 && short.contains(&1) && short.contains(&10));
    for (prefer, expected) in [(Prefer::Largest, 10), (Prefer::Smallest, 1)] {
        let request = request(&["foes.bandit.level=5..10,1..4"], &[&format!("rounds<={most}")]);
        assert_eq!(
            listed(&exactly(&example("doom-duel"), &TuneRequest { prefer, ..request }), 0)[0],
            expected
        );
    }
}

#[test]
fn each_case_of_an_encounter_table_has_its_own_largest_and_the_next_one_up() {
    let duel = example("doom-duel");
    let by = varied(&["heroes.*.armor=0,3", "foes.bandit.level=1,2"]);
    let request =
        TuneRequest { by, prefer: Prefer::Largest, ..request(&["foes.bandit.hp=1..40"], &["win>=0.85"]) };
    let tuned = exactly(&duel, &request);
    for (case, (armor, level)) in [("0", "1"), ("0", "2"), ("3", "1"), ("3", "2")].into_iter().enumerate() {
        let win = |hp: u32| {
            solved(&duel, &[("heroes.*.armor", armor), (LEVEL, level), (HP, &hp.to_string())], "win")
        };
        let largest = (1..=40).rev().find(|&hp| win(hp) >= 0.85).unwrap();
        assert_eq!(listed(&tuned, case)[0], largest);
        assert!(largest == 40 || listed(&tuned, case).contains(&(largest + 1)));
    }
}

#[test]
fn sampling_finds_the_exact_answer_and_spends_little_on_the_hopeless() {
    let (wins, request) = (curve(HP, 30, "win"), request(&["foes.bandit.hp=1..30"], &["win=0.6"]));
    let expected = nearest_first(wins.clone(), wins[14].1)[0];
    let request = TuneRequest { targets: vec![format!("win={}", wins[14].1).parse().unwrap()], ..request };
    for seed in [1, 11, 21] {
        let tuned = tune(&seeded(&example("doom-duel"), seed), &request, &sampling(40_000)).unwrap();
        let answer = &tuned.answers[0];
        assert_eq!(listed(&tuned, 0)[0], expected);
        assert!(answer.confirmed_on.is_some_and(|fresh| fresh != seed));
        assert_eq!(answer.best().judged.point.measurements[0].trials, Some(40_000));
        let spent: u64 = answer.tried.iter().filter_map(|own| own.point.measurements[0].trials).sum();
        assert!(spent < 30 * 40_000 / 5, "{spent}");
    }
}

#[test]
fn the_confirmed_figure_does_not_share_the_searchs_luck() {
    // With so few trials the search always finds some candidate right on the target, whatever its true chance.
    let (wins, request) = (curve(HP, 30, "win"), request(&["foes.bandit.hp=1..30"], &["win=0.6"]));
    let mut covered = 0;
    for seed in 0..30 {
        let tuned = tune(&seeded(&example("doom-duel"), seed * 10), &request, &sampling(100)).unwrap();
        let (answer, best) = (&tuned.answers[0], tuned.answers[0].best());
        assert!(answer.candidates.iter().any(|own| own.judged != answer.tried[own.combination]));
        assert!(best.is_close_call && answer.rivals().count() > 0);
        let found = best.judged.point.measurements[0].estimate;
        covered += usize::from((found.low..=found.high).contains(&wins[best.combination].1));
    }
    assert!(covered >= 24, "{covered}");
}

#[test]
fn a_close_call_gets_more_trials_unless_they_are_fixed() {
    let duel = example("doom-duel");
    let request =
        request(&["foes.bandit.level=1..3"], &[&format!("win>={}", solved(&duel, &[], "win") - 0.002)]);
    let request = TuneRequest { prefer: Prefer::Largest, ..request };
    let trials = |options| {
        tune(&duel, &request, &options).unwrap().answers[0].best().judged.point.measurements[0].trials
    };
    assert!(trials(Options::with(Method::Sample)) > Some(30_000));
    assert_eq!(trials(sampling(9_000)), Some(9_000));
}

#[test]
fn the_answer_is_judged_and_kept_under_the_best_tactics() {
    let duel = example("doom-duel").set("heroes.*.tactics.defence", "dodge").unwrap();
    let best_over = varied(&["heroes.*.tactics.defence=dodge,parry"]);
    let tuned =
        exactly(&duel, &TuneRequest { best_over, ..request(&["foes.bandit.hp=1..30"], &["win=0.6"]) });
    let parrying = curve(HP, 30, "win");
    let hp = nearest_first(parrying.clone(), 0.6)[0];
    assert_eq!(listed(&tuned, 0)[0], hp);
    assert_same(solved(&tuned.tuned, &[], "win"), parrying[hp as usize - 1].1);
}

#[test]
fn weapons_are_tuned_to_the_least_spread_of_their_averages() {
    let text = "system = 'doom'\nheroes.sword.damage = 'd8'\nheroes.club.damage = 'd4'\n\
                heroes.mace = { like = 'club', armor = 1 }\nfoes.rat.level = 1\nfoes.guard = { level = 2, armor = 1 }";
    let arms = Scenario::parse(text, "arms").unwrap();
    let spread = |club: i32, sword: i32| {
        let changes = [("heroes.club.bonus", club.to_string()), ("heroes.sword.bonus", sword.to_string())];
        let changed = arms.set_all(changes).unwrap();
        let win = |hero, foe| solved(&changed.duel(hero, Opponent::Foe(foe)).unwrap(), &[], "win");
        let means = ["sword", "club", "mace"].map(|hero| f64::midpoint(win(hero, "rat"), win(hero, "guard")));
        means.into_iter().fold(0.0, f64::max) - means.into_iter().fold(1.0, f64::min)
    };
    let spreads: Vec<_> = (0..=3).flat_map(|club| (-1..=1).map(move |sword| spread(club, sword))).collect();
    let request = request(&["heroes.club.bonus=0..3", "heroes.sword.bonus=-1..1"], &["spread=0.2"]);
    let tuned = exactly(&arms, &TuneRequest { matrix: Some(Opposition::Foes), ..request });
    for (tried, &expected) in tuned.answers[0].tried.iter().zip(&spreads) {
        assert_same(tried.point.measurements.last().unwrap().estimate.value, expected);
    }
    let least = spreads.iter().copied().fold(1.0, f64::min);
    assert_same(spreads[tuned.answers[0].best().combination], least);
    assert_same(tuned.matrix.unwrap().spread.estimate.value, least);
}

#[test]
fn targets_that_make_no_sense_are_not_read() {
    for text in ["win", "=0.5", "win=", "win=high", "win=0.8..0.7", "win=>0.5", "win>=0.1..0.2", "win=nan"] {
        assert!(text.parse::<TuneTarget>().is_err(), "{text}");
    }
}
