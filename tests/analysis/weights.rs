//! The `weights` analysis.

use crate::separately::{assert_same, exactly, example, sampling, scenario, solved};
use doomdie::{
    analysis::{Finding, Options, Weight, Weights, WeightsRequest, weights},
    scenario::Scenario,
};

fn weigh(scenario: &Scenario, options: &Options) -> Weights {
    weights(scenario, &WeightsRequest::default(), options).unwrap()
}

fn of<'a>(found: &'a Weights, path: &str) -> &'a Weight {
    found.weights.iter().find(|weight| weight.setting.path == path).unwrap()
}

#[test]
fn every_step_and_rate_agrees_with_separate_runs() {
    for (name, hero) in [("doom-duel", "sellsword"), ("pool-ambush", "archer")] {
        let (duel, bonus) = (example(name), format!("heroes.{hero}.bonus"));
        let (found, base) = (weigh(&duel, &exactly()), solved(&duel, &[], "win"));
        let more = (duel.find(&bonus).unwrap()[0].value.as_i64().unwrap() + 1).to_string();
        let unit = solved(&duel, &[(&bonus, &more)], "win") - base;
        assert!(found.weights.len() >= 19);
        let mut sizes = Vec::new();
        for weight in &found.weights {
            let changes = weight.steps().map(|step| {
                let change = solved(&duel, &[(&weight.setting.path, &step.value)], "win") - base;
                assert_same(step.shift.difference.value, change);
                assert_same(step.rate.unwrap().value, change / unit);
                change.abs()
            });
            sizes.push(changes.fold(0.0, f64::max));
        }
        assert!(sizes.is_sorted_by(|a, b| a + 1e-9 >= *b), "{sizes:?}");
    }
}

#[test]
fn a_step_is_a_point_or_the_next_die_and_stays_legal() {
    let found = weigh(&example("doom-duel"), &sampling(100));
    let steps = |path| of(&found, path).steps().map(|step| step.value.as_str()).collect::<Vec<_>>();
    assert_eq!(steps("heroes.sellsword.str"), ["12", "14"]);
    assert_eq!(steps("heroes.sellsword.damage"), ["d4", "d8"]);
    assert_eq!(steps("heroes.sellsword.shield"), ["true"]);
    assert_eq!(steps("heroes.sellsword.level"), ["2"]);
    assert_eq!(steps("foes.bandit.damage"), ["4", "6"]);
}

#[test]
fn sampling_never_proves_what_an_exact_solution_does() {
    // Blows of 4, or 5 on a fumble, take three to fell 11 hit points or 12.
    let finding = |options| {
        let found = weigh(&example("doom-duel"), &options);
        of(&found, "heroes.sellsword.hp").down.as_ref().map(|step| (step.shift.finding, step.rate.is_some()))
    };
    assert!(matches!(finding(exactly()), Some((Finding::Nothing, true))));
    assert_eq!(finding(sampling(20_000)), Some((Finding::Unclear, false)));
}

#[test]
fn an_attribute_leaves_the_trials_alike_until_a_hazard_tests_it() {
    let fight = "system = 'doom'\nheroes.knight.count = 3\nfoes.orc.count = 3\nfoes.absent.count = 0\n";
    let found = weigh(&scenario(fight), &sampling(100));
    let finding = |path| of(&found, path).larger().unwrap().shift.finding;
    assert_eq!(finding("heroes.knight.int"), Finding::Identical);
    assert!(finding("heroes.knight.str") < Finding::Identical);
    assert!(!found.weights.iter().any(|weight| weight.setting.path.contains("absent")));
    let day = "system = 'doom'\nheroes.knight.count = 3\nsteps = [{ test = 'int', damage = 'd4' }]";
    assert!(!of(&weigh(&scenario(day), &sampling(100)), "heroes.knight.int").is_unchanged());
}

#[test]
fn a_shield_is_not_offered_with_a_two_handed_weapon_but_may_be_put_down() {
    let text = "system = 'doom'\nheroes.axe.weapon = 'two-handed'\nheroes.sword.str = 9\nfoes.orc.level = 2\n\
                heroes.giant = { weapon = 'two-handed', shield = true }";
    let found = weigh(&scenario(text), &sampling(100));
    assert!(!found.weights.iter().any(|weight| weight.setting.path == "heroes.axe.shield"));
    assert!(
        of(&found, "heroes.sword.shield").up.is_some() && of(&found, "heroes.giant.shield").down.is_some()
    );
}

#[test]
fn there_is_no_rate_whose_divisor_might_be_zero() {
    let duel = example("doom-duel");
    // Every hit already kills, so a point of bonus is worth nothing.
    let overkill = weigh(&duel.set("heroes.sellsword.bonus", "100").unwrap(), &exactly());
    assert!(!overkill.has_rates() && !overkill.leaders.is_empty());
    // A point of WIS is worth 0.4 points, which 300 trials cannot tell from nothing.
    let per_wis = WeightsRequest { per: Some("heroes.sellsword.wis".into()), ..WeightsRequest::default() };
    assert!(!weights(&duel, &per_wis, &sampling(300)).unwrap().has_rates());
    assert!(weights(&duel, &per_wis, &exactly()).unwrap().has_rates());
}

#[test]
fn sampled_changes_and_rates_cover_the_exact_ones() {
    let duel = example("doom-duel");
    let exact = weigh(&duel, &exactly());
    let (mut covered, mut all) = ([0; 2], [0; 2]);
    for seed in 1..=8 {
        let found = weigh(&duel.set("seed", &seed.to_string()).unwrap(), &sampling(5_000));
        for weight in found.weights.iter().filter(|weight| !weight.is_unchanged()) {
            for (step, truth) in weight.steps().zip(of(&exact, &weight.setting.path).steps()) {
                let change = Some((step.shift.difference.estimate(), truth.shift.difference.value));
                for (kind, pair) in
                    [change, step.rate.zip(truth.rate.map(|rate| rate.value))].into_iter().enumerate()
                {
                    let Some((estimate, truth)) = pair else { continue };
                    all[kind] += 1;
                    covered[kind] += usize::from((estimate.low..=estimate.high).contains(&truth));
                }
            }
        }
    }
    assert!(
        all[1] > 100 && (0..2).all(|kind| covered[kind] * 100 >= all[kind] * 85),
        "{covered:?} of {all:?}"
    );
}

#[test]
fn a_duel_is_solved_unasked_in_either_system() {
    for name in ["doom-duel", "pool-duel"] {
        let found = weigh(&example(name), &Options::default());
        assert!(
            found.weights.iter().flat_map(Weight::steps).all(|step| step.shift.result.is_exact()),
            "{name}"
        );
    }
}

#[test]
fn equals_share_the_lead() {
    let mirror = weigh(&example("pool-mirror"), &exactly());
    let leaders: Vec<_> = mirror.leaders.iter().map(|&place| &mirror.weights[place].setting).collect();
    assert!(leaders.len() == 2 && leaders[0].label == leaders[1].label, "{leaders:?}");
}

#[test]
fn a_step_does_not_reach_one_who_is_like_the_stepped() {
    let twins = scenario("system = 'pool'\nheroes.left = { hp = 5, str = 4 }\nfoes.right.like = 'left'");
    let apart =
        scenario("system = 'pool'\nheroes.left = { hp = 5, str = 4 }\nfoes.right = { hp = 5, str = 4 }");
    let found = weigh(&twins, &exactly());
    let stronger = of(&found, "heroes.left.str").up.as_ref().unwrap();
    assert_same(stronger.shift.result.estimate.value, solved(&apart, &[("heroes.left.str", "5")], "win"));
    assert!(stronger.shift.is_clear());
}

#[test]
fn a_usage_die_is_weighed_by_its_uses() {
    let found = weigh(&scenario("system = 'usage'\nusage.die = 'd8'"), &Options::default());
    let changes: Vec<_> = of(&found, "usage.die").steps().map(|step| step.shift.difference.value).collect();
    assert_same(changes[0], 5.0 - 9.0);
    assert_same(changes[1], 14.0 - 9.0);
}

#[test]
fn a_day_is_weighed_by_any_of_its_metrics() {
    let day = scenario("system = 'doom'\nheroes.thief.dex = 12\nsteps = [{ test = 'dex', damage = '3' }]");
    let weighing =
        WeightsRequest { metric: Some("steps.1.damage_taken".into()), ..WeightsRequest::default() };
    let found = weights(&day, &weighing, &Options::default()).unwrap();
    assert_eq!(found.weights[0].setting.path, "heroes.thief.dex");
    assert_same(found.weights[0].up.as_ref().unwrap().shift.difference.value, -3.0 / 20.0);
}
