//! Duels of each hero with each foe, against separate runs.

use crate::separately::{assert_same, example, names, sampling, seeded, solved};
use doomdie::{
    analysis::{Matrix, MatrixRequest, Method, Opposition, Options, matrix},
    scenario::Scenario,
};

fn parse(text: &str) -> Scenario {
    Scenario::parse(&format!("system = 'doom'\n{text}"), "arms").unwrap()
}

fn exactly(scenario: &Scenario, metrics: &[&str]) -> Matrix {
    let request = MatrixRequest { metrics: names(metrics), ..Default::default() };
    matrix(scenario, &request, &Options::with(Method::Exact)).unwrap()
}

/// Each hero who is dominated, and by whom.
fn dominated(found: &Matrix) -> Vec<(&str, &str)> {
    let standings = found.hero_standings.iter();
    standings
        .filter_map(|own| Some((&*found.heroes[own.option], &*found.heroes[own.dominated_by?])))
        .collect()
}

#[test]
fn each_cell_is_the_duel_that_one_would_write_by_hand() {
    let heroes = ["heroes.knight = { armor = 2 }", "heroes.scout = { dex = 14, weapon = 'ranged' }"];
    let foes = ["foes.rat.count = 2", "foes.bear.like = 'giant bear'", "foes.guard.armor = 1"];
    let rules = "rules.edition = 'srd'\nsurprise = 'foes'";
    let all = parse(&format!("{rules}\n{}\n{}\nfoes.guard.count = 0", heroes.join("\n"), foes.join("\n")));
    let found = exactly(&all, &["win"]);
    let by_hand = |hero, foe| solved(&parse(&format!("{rules}\n{hero}\n{foe}")), &[], "win");
    let expected = heroes.map(|hero| foes.map(|foe| by_hand(hero, foe)));
    assert_eq!(found.duels.len(), 6);
    for (duel, &expected) in found.duels.iter().zip(expected.as_flattened()) {
        assert_same(duel.point.measurements[0].estimate.value, expected);
    }
    let [knight, scout] = expected.map(|row| row.iter().sum::<f64>() / 3.0);
    assert_same(found.spread.estimate.value, (knight - scout).abs());
    assert_eq!(found.foes[found.foe_standings[0].option], "bear");
}

#[test]
fn a_roster_takes_the_place_of_the_foes() {
    let request = MatrixRequest { opposition: Opposition::Roster, ..Default::default() };
    let found = matrix(&example("doom-bestiary"), &request, &Options::default()).unwrap();
    assert_eq!((found.foes.len(), &*found.foes[3]), (8, "skeleton"));
    let by_hand =
        "heroes.knight = { str = 13, con = 12, armor = 2, shield = true }\nfoes.a = { level = 2, armor = 1 }";
    assert_same(found.duels[3].point.measurements[0].estimate.value, solved(&parse(by_hand), &[], "win"));
}

#[test]
fn a_hero_with_a_niche_is_not_dominated() {
    // Only the maul gets through the golem's armour, and only armour stops the rat's bite.
    let text = "heroes.maul.damage = 12\nheroes.plate = { damage = 4, armor = 2 }\nheroes.stick.damage = 3\n\
                foes.golem = { armor = 6, damage = 4 }\nfoes.rat = { hp = 60, damage = 2 }";
    for metric in ["win", "killed"] {
        let found = exactly(&parse(text), &[metric]);
        assert_eq!(
            dominated(&found).iter().map(|(hero, _)| *hero).collect::<Vec<_>>(),
            ["stick"],
            "{metric}"
        );
    }
}

#[test]
fn equals_do_not_dominate_each_other_but_a_shared_sure_win_does_not_save_the_weaker() {
    let text = "heroes.a.damage = 'd8'\nheroes.b.like = 'a'\nheroes.c.damage = 'd4'\n\
                foes.dummy = { hp = 1, damage = 0 }\nfoes.guard.level = 2";
    assert_eq!(dominated(&exactly(&parse(text), &[])), [("c", "a")]);
    let sampled = matrix(&parse(text), &MatrixRequest::default(), &Options::with(Method::Sample)).unwrap();
    assert_eq!(dominated(&sampled), [("c", "a")]);
}

#[test]
fn noise_seldom_dominates_and_the_spread_of_near_equals_covers_the_truth() {
    let heroes: String = (9..15).map(|wis| format!("heroes.h{wis}.wis = {wis}\n")).collect();
    let scenario =
        parse(&format!("{heroes}foes.a = {{ hp = 25, damage = 1 }}\nfoes.b = {{ hp = 30, damage = 2 }}"));
    let truth = exactly(&scenario, &[]);
    let (mut covered, mut wrong) = (0, 0);
    for seed in 0..20 {
        let found = matrix(&seeded(&scenario, seed), &MatrixRequest::default(), &sampling(320)).unwrap();
        let spread = found.spread.estimate;
        covered += usize::from((spread.low..=spread.high).contains(&truth.spread.estimate.value));
        // More wisdom never hurts.
        wrong += usize::from(
            found.hero_standings.iter().any(|own| own.dominated_by.is_some_and(|by| by < own.option)),
        );
    }
    assert!(covered >= 17 && wrong <= 1, "{covered} {wrong}");
}

#[test]
fn a_slight_but_clear_lead_saves_a_hero_from_being_dominated() {
    // Nothing but a long run of misses loses to the rat, and then only the frail hero is at risk.
    let text = "heroes.frail = { damage = 9, hp = 10 }\nheroes.stout = { damage = 1, hp = 200 }\n\
                foes.rat = { hp = 1, damage = 1 }\nfoes.tree = { hp = 50, armor = 4, damage = 0 }";
    let exact = exactly(&parse(text), &[]);
    let lead = exact.duels[2].point.measurements[0].minus(&exact.duels[0].point.measurements[0]).value;
    assert!(lead > 0.0004 && lead < 0.004, "{lead}");
    assert_eq!(dominated(&matrix(&parse(text), &MatrixRequest::default(), &sampling(100_000)).unwrap()), []);
}
