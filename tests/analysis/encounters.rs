//! Encounter tables and advancement, checked against the SRD's list of levels and against separate runs.

use crate::separately::{example, solved};
use doomdie::{
    analysis::{
        Creatures, Encounters, EncountersRequest, Method, Options,
        check::{Criteria, Verdict, check},
        encounters,
    },
    scenario::Scenario,
};
use serde_json::{Value, json};

fn parse(text: &str) -> Scenario {
    Scenario::parse(&format!("system = 'doom'\nfoes.rat = {{ hp = 2, damage = 3 }}\n{text}"), "party")
        .unwrap()
}

fn sheet_at(hero: &str, level: u32, keys: &[&str]) -> Value {
    let advanced = parse(&format!("heroes.ana = {{ {hero} }}")).at_level(level).unwrap();
    keys.iter().map(|&key| advanced.resolved()["heroes"]["ana"][key].clone()).collect()
}

fn table(scenario: &Scenario, levels: &str, options: &Options) -> Encounters {
    encounters(scenario, &EncountersRequest { levels: Some(levels.into()), ..Default::default() }, options)
        .unwrap()
}

#[test]
fn each_level_brings_what_the_srd_lists() {
    // STR, CON, hit points and gifts, for one who starts with 13 and 12.
    let expected = [
        [13, 12, 12, 0],
        [14, 12, 13, 0],
        [14, 12, 14, 1],
        [15, 13, 16, 1],
        [15, 13, 17, 2],
        [16, 13, 18, 2],
        [16, 13, 19, 3],
        [17, 14, 21, 3],
        [17, 14, 22, 4],
        [17, 14, 22, 4],
    ];
    for (level, [str, con, hp, gifts]) in (1..).zip(expected) {
        let sheet = sheet_at("str = 13, con = 12", level, &["str", "con", "hp", "doom", "with"]);
        let doom = if level == 10 { "d8" } else { "d6" };
        assert_eq!(
            sheet.as_array().unwrap()[..4],
            [json!(str), json!(con), json!(hp), json!(doom)],
            "level {level}"
        );
        assert_eq!(sheet[4].as_array().map_or(0, Vec::len), gifts);
    }
}

#[test]
fn a_hero_advances_from_its_own_sheet_and_by_its_own_choices() {
    assert_eq!(sheet_at("weapon = 'ranged'", 4, &["str", "dex", "con"]), json!([10, 12, 11]));
    assert_eq!(sheet_at("str = 17", 8, &["str", "con", "dex"]), json!([18, 13, 12]));
    assert_eq!(sheet_at("raises = ['wis', 'dex']", 4, &["str", "dex", "wis"]), json!([10, 11, 12]));
    assert_eq!(
        sheet_at("level = 4, hp = 30, doom = 'd6'", 10, &["str", "hp", "doom"]),
        json!([12, 36, "d8"])
    );
    let gifts = sheet_at("with = ['bloodlust'], learns = ['paranoid']", 5, &["with"]);
    assert_eq!(gifts[0], json!(["bloodlust", "paranoid", "battle hardened"]));
    let gifted = "with = ['bloodlust', 'battle hardened', 'second wind', 'paranoid']";
    assert_eq!(sheet_at(gifted, 10, &["with"])[0].as_array().unwrap().len(), 8);
    let late = parse("heroes.ana.level = 4").at_level(3).unwrap_err().to_string();
    assert!(late.contains("from 4 to 10"), "{late}");
}

#[test]
fn the_limit_of_18_counts_what_traits_add_and_nobody_inherits_another_s_gains() {
    let text = "traits.big.add.str = 4\nheroes.ana = { str = 13, with = ['big'] }
                heroes.bea = { like = 'ana', weapon = 'ranged' }";
    let heroes = parse(text).at_level(4).unwrap().resolved()["heroes"].clone();
    assert_eq!([&heroes["ana"]["str"], &heroes["bea"]["str"], &heroes["bea"]["dex"]], [14, 13, 12]);
}

#[test]
fn setting_the_level_alone_still_brings_no_attributes() {
    let set = parse("heroes.ana.str = 13").set("heroes.ana.level", "9").unwrap();
    assert_eq!(set.resolved()["heroes"]["ana"]["str"], 13);
}

#[test]
fn each_number_is_where_separate_runs_cross_the_line() {
    let found = table(&parse("heroes.ana = { str = 13, con = 12, armor = 1 }"), "1,4", &Options::default());
    let by_hand = [
        "heroes.ana = { str = 13, con = 12, armor = 1 }",
        "heroes.ana = { level = 4, str = 15, con = 13, armor = 1, damage = 'd8' }",
    ];
    for (cell, hero) in found.cells.iter().zip(by_hand) {
        let win = |count: u32| solved(&parse(hero), &[("foes.rat.count", &count.to_string())], "win");
        let beaten = |line: f64| (1..).take_while(|&count| win(count) >= line).count() as u32;
        assert_eq!(cell.ratings.map(|own| own.count), [beaten(0.95), beaten(0.75), beaten(0.5) + 1]);
        assert!(cell.ratings.iter().all(|own| !own.is_open_ended));
    }
}

#[test]
fn a_number_says_when_it_is_rough_or_only_the_most_that_was_tried() {
    let party = parse("heroes.ana = { str = 13, con = 12, armor = 1 }");
    let few = Options { trials: Some(20), ..Options::with(Method::Sample) };
    assert!(table(&party, "1", &few).cells[0].ratings.iter().all(|own| own.is_close_call));
    let request = EncountersRequest { levels: Some("10".into()), max_count: 2, ..Default::default() };
    let capped = encounters(&party, &request, &Options::default()).unwrap();
    assert_eq!(
        capped.cells[0].ratings.map(|own| (own.count, own.is_open_ended)),
        [(2, true), (2, true), (3, true)]
    );
}

#[test]
fn creatures_come_from_the_foes_the_roster_or_the_library_and_pool_has_no_levels() {
    let named = Creatures::Named(["Goblin Chief", "wolf", "giant bear"].map(String::from).into());
    let request = EncountersRequest { creatures: named, levels: Some("1".into()), ..Default::default() };
    let found = encounters(&example("doom-bestiary"), &request, &Options::default()).unwrap();
    assert_eq!(found.creatures, ["goblin chief", "wolf", "giant bear"]);
    let pool = encounters(&example("pool-duel"), &EncountersRequest::default(), &Options::default()).unwrap();
    // The traveller beats one bandit 84.58% of the time.
    assert_eq!((pool.parties.len(), pool.cells[0].ratings.map(|own| own.count)), (1, [0, 1, 2]));
}

#[test]
fn check_passes_the_number_in_the_table_and_fails_its_neighbours() {
    let hero = "heroes.ana = { str = 13, con = 12, armor = 1 }";
    let ratings = table(&parse(hero), "4", &Options::default()).cells[0].ratings;
    for (difficulty, rating) in ["easy", "hard", "deadly"].into_iter().zip(ratings) {
        let verdict = |count: u32| {
            let text =
                format!("{hero}\nexpect.encounters.rat.4.{difficulty} = {{ min = {count}, max = {count} }}");
            check(&[parse(&text)].into_iter().collect(), None, &Criteria::default(), &Options::default())
                .unwrap()
                .verdict()
        };
        let verdicts = [rating.count - 1, rating.count, rating.count + 1].map(verdict);
        assert_eq!(verdicts, [Verdict::Fail, Verdict::Pass, Verdict::Fail], "{difficulty}");
    }
}
