//! Builds with weapons against foes, checked against sheets that are written out by hand.

use crate::separately::{assert_same, example, solved};
use doomdie::{
    analysis::{
        Dominance, Method, Options, Vary, WeaponTuning, Weapons, WeaponsRequest,
        check::{Criteria, Verdict, check},
        weapons,
    },
    scenario::Scenario,
};

const CAST: &str = "
    system = 'pool'
    rules.base_hp = 4
    heroes.brute = { str = 6, dex = 3, agi = 3, spd = 2, con = 4 }
    heroes.fencer = { str = 3, dex = 6, agi = 4, spd = 2, con = 3 }
    foes.thug = { str = 5, dex = 5, agi = 4, spd = 2, con = 5 }
    foes.knight = { str = 4, dex = 4, agi = 2, spd = 2, con = 2, armor = 4 }
";

const THREE: &str = "
    weapons = ['sword', 'mace', 'pick']
    traits.sword = { bonus = 2 }
    traits.mace = { bonus = 2, pierce = 2 }
    traits.pick = { bonus = 2, pierce = 'all' }
";

fn parse(text: &str) -> Scenario {
    Scenario::parse(&format!("{CAST}{text}"), "arms").unwrap()
}

fn judged(scenario: &Scenario, options: &Options) -> Weapons {
    weapons(scenario, &WeaponsRequest::default(), options).unwrap()
}

fn tuned(scenario: &Scenario, tuning: WeaponTuning) -> Weapons {
    weapons(scenario, &WeaponsRequest { tuning: Some(tuning), ..Default::default() }, &Options::default())
        .unwrap()
}

fn varying(path: &str, values: &str) -> WeaponTuning {
    WeaponTuning { vary: vec![Vary::new(path, values)], ..Default::default() }
}

/// The chance to win, by build, weapon and foe, of duels in which the weapon's keys are on the sheet itself.
fn by_hand(bonuses: [i64; 3], thug_has_sword: bool) -> [[[f64; 2]; 3]; 2] {
    let cast = parse("");
    [["brute", "fencer"], ["fencer", "brute"]].map(|[build, absent]| {
        [(bonuses[0], "0"), (bonuses[1], "2"), (bonuses[2], "all")].map(|(bonus, pierce)| {
            ["knight", "thug"].map(|absent_foe| {
                let changes = [
                    (format!("heroes.{absent}.count"), "0".to_owned()),
                    (format!("foes.{absent_foe}.count"), "0".to_owned()),
                    (format!("heroes.{build}.bonus"), bonus.to_string()),
                    (format!("heroes.{build}.pierce"), pierce.to_owned()),
                    ("foes.thug.bonus".to_owned(), if thug_has_sword { bonuses[0] } else { 0 }.to_string()),
                ];
                solved(&cast.set_all(changes).unwrap(), &[], "win")
            })
        })
    })
}

fn dominates(one: &[f64; 2], other: &[f64; 2]) -> bool {
    (0..2).all(|foe| one[foe] > other[foe] - 1e-9) && (0..2).any(|foe| one[foe] > other[foe] + 1e-9)
}

#[test]
fn each_cell_and_verdict_is_that_of_sheets_written_by_hand() {
    let found = judged(&parse(THREE).set("heroes.brute.with", "mace").unwrap(), &Options::default());
    for (build, rows) in by_hand([2, 2, 2], false).iter().enumerate() {
        for (weapon, row) in rows.iter().enumerate() {
            for (duel, &expected) in found.row(build, weapon).iter().zip(row) {
                assert_same(duel.measurements[0].estimate.value, expected);
            }
        }
        let verdicts = found.standings[build].weapons.iter().map(|own| (own.is_dominated(), own.rival));
        assert_eq!(Vec::from_iter(verdicts), [(true, 2), (true, 2), (false, 1)]);
        assert_same(found.standings[build].weapons[2].lead.value, rows[2][1] - rows[1][1]);
    }
    assert_eq!(found.verdict(), Verdict::Fail);
}

#[test]
fn tuning_makes_the_least_change_of_any_that_leaves_none_dominated() {
    for thug_has_sword in [false, true] {
        let scenario =
            parse(THREE).set("foes.thug.with", if thug_has_sword { "sword" } else { "none" }).unwrap();
        let found = tuned(&scenario, varying("traits.*.bonus", "0..4"));
        let change = |bonuses: &[i64; 3]| bonuses.iter().map(|bonus| (bonus - 2).abs()).sum::<i64>();
        let is_balanced = |bonuses: &[i64; 3]| {
            let is_fair =
                |rows: &[[f64; 2]; 3]| !rows.iter().any(|one| rows.iter().any(|other| dominates(one, other)));
            by_hand(*bonuses, thug_has_sword).iter().all(is_fair)
        };
        let mut all: Vec<_> = (0..125).map(|number| [number / 25, number / 5 % 5, number % 5]).collect();
        all.sort_by_key(change);
        let values = &found.tuned.as_ref().unwrap().values;
        let chosen = [0, 1, 2].map(|weapon| values[weapon].after.parse().unwrap());
        assert!(is_balanced(&chosen) && found.verdict() == Verdict::Pass, "{chosen:?}");
        assert_eq!(change(&chosen), change(&all.into_iter().find(is_balanced).unwrap()));
    }
}

#[test]
fn tuning_says_so_when_no_values_will_do() {
    let alike = parse("weapons = ['sword', 'axe']\ntraits.sword.bonus = 1\ntraits.axe.bonus = 3");
    let found = tuned(&alike, varying("traits.axe.bonus", "2..5"));
    assert_eq!((found.verdict(), found.count(Dominance::Shown)), (Verdict::Fail, 2));
    assert!(found.tuned.unwrap().is_exhaustive);
    // Two that are the same are not dominated, but neither has any lead.
    assert_eq!(tuned(&alike, WeaponTuning::default()).verdict(), Verdict::Pass);
    assert_eq!(
        tuned(&alike, WeaponTuning { min_lead: Some(0.01), ..Default::default() }).verdict(),
        Verdict::Fail
    );
    let even = WeaponTuning { max_spread: Some(0.0), ..varying("traits.*.bonus", "0..4") };
    assert_eq!(tuned(&parse(THREE), even).verdict(), Verdict::Fail);
}

#[test]
fn few_trials_never_show_what_is_not_so() {
    let close = parse(THREE).set_all([("traits.sword.bonus", "3"), ("traits.pick.bonus", "1")]).unwrap();
    let truth = judged(&close, &Options::with(Method::Exact));
    let options = |trials| Options { trials: Some(trials), ..Options::with(Method::Sample) };
    let verdicts = |found: &Weapons| {
        Vec::from_iter(found.standings.iter().flat_map(|own| &own.weapons).map(|own| own.dominance))
    };
    let mut undecided = 0;
    for seed in 1..=10 {
        let sampled = judged(&close.set("seed", &seed.to_string()).unwrap(), &options(200));
        undecided += sampled.count(Dominance::Undecided);
        for (shown, expected) in verdicts(&sampled).into_iter().zip(verdicts(&truth)) {
            assert!([expected, Dominance::Undecided].contains(&shown), "seed {seed}");
        }
    }
    assert!(undecided > 0);
    assert_eq!(verdicts(&judged(&close, &options(200_000))), verdicts(&truth));
}

#[test]
fn a_weapon_comes_before_the_traits_that_add_to_it_and_no_foe_picks_it_up() {
    let text =
        "system = 'doom'\nweapons = ['club', 'axe']\ntraits.club.damage = 'd4'\ntraits.axe.damage = 'd8'
                traits.fierce.add.damage = 1\nheroes.knight.with = ['fierce']\nfoes.bandit.level = 2";
    let found = judged(&Scenario::parse(text, "arms").unwrap(), &Options::default());
    let plain =
        Scenario::parse("system = 'doom'\nheroes.knight.damage = 'd10'\nfoes.bandit.level = 2", "plain");
    assert_same(found.row(0, 1)[0].measurements[0].estimate.value, solved(&plain.unwrap(), &[], "win"));
    let mirror = parse(&format!("{THREE}foes.twin.like = 'brute'")).armed_with("pick").unwrap();
    assert!(mirror.resolved()["foes"]["twin"].get("with").is_none());
}

#[test]
fn the_six_weapons_that_come_with_doomdie_each_have_a_use_for_every_build() {
    let found = judged(&example("pool-weapons"), &Options::with(Method::Exact));
    assert_eq!((found.builds.len(), found.weapons.len()), (3, 6));
    assert!(found.standings.iter().flat_map(|own| &own.weapons).all(|own| own.lead.value >= 0.01));
}

fn checked(text: &str, options: &Options) -> Vec<(Verdict, f64)> {
    let found = check(&[parse(text)].into_iter().collect(), None, &Criteria::default(), options).unwrap();
    found.files[0].results.iter().map(|own| (own.verdict, own.estimate.value)).collect()
}

#[test]
fn check_counts_the_dominated_whether_solved_or_sampled() {
    for options in [Options::default(), Options::with(Method::Sample)] {
        assert_eq!(checked(&format!("{THREE}expect.dominated.max = 0"), &options)[0].0, Verdict::Fail);
        let mended = "traits.sword.bonus = 3\ntraits.pick = { bonus = 1, pierce = 'all' }\nweapons = ['sword', 'pick']";
        assert_eq!(checked(&format!("{mended}\nexpect.dominated.max = 0"), &options), [(Verdict::Pass, 0.0)]);
    }
    assert_eq!(
        checked(&format!("{THREE}expect.dominated.max = 4"), &Options::default()),
        [(Verdict::Pass, 4.0)]
    );
    let few = Options { trials: Some(50), ..Options::with(Method::Sample) };
    assert_eq!(checked(&format!("{THREE}expect.dominated.max = 0"), &few)[0].0, Verdict::Undecided);
}

#[test]
fn check_holds_each_cell_that_is_named() {
    let expected = by_hand([2, 2, 2], false)[1].map(|row| row[1]);
    let bound = f64::midpoint(expected[0], expected[1]);
    let results =
        checked(&format!("{THREE}expect.duels.fencer.'*'.knight.win.min = {bound}"), &Options::default());
    assert_eq!(
        Vec::from_iter(results.iter().map(|own| own.0)),
        [Verdict::Fail, Verdict::Pass, Verdict::Pass]
    );
    results.iter().zip(expected).for_each(|(own, expected)| assert_same(own.1, expected));
    let unarmed = checked("expect.duels.fencer.knight.win.min = 0", &Options::default());
    assert_same(unarmed[0].1, by_hand([0, 0, 0], false)[1][0][1]);
}

#[test]
fn mistakes_in_the_list_and_in_cells_get_their_line_and_a_fix() {
    for (text, words) in [
        ("traits.sword.bonus = 1\nweapons = ['swrod']".to_owned(), "did you mean `sword`"),
        ("traits.sword.bonus = 1\nweapons = ['sword', 'Sword']".to_owned(), "twice"),
        ("expect.dominated.max = 0".to_owned(), "two or more weapons"),
        (format!("{THREE}expect.dominated.max = '5%'"), "whole number"),
        (format!("{THREE}expect.duels.brute.maec.thug.win.min = 0.5"), "did you mean `mace`"),
        (format!("{THREE}expect.duels.brute.thug.win.min = 0.5"), "duels.HERO.WEAPON.FOE.win"),
        (format!("{THREE}expect.duels.brute.mace.thug.wins.min = 0.5"), "no metric"),
    ] {
        let error = Scenario::parse(&format!("{CAST}{text}"), "arms").unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("arms:"), "{error}");
    }
}
