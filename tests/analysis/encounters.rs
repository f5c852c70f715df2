//! Encounter tables and advancement, checked against the SRD's list of levels and against separate runs.

use crate::separately::{example, solved};
use doomdie::{
    analysis::{
        Creatures, Encounters, EncountersRequest, Method, Options,
        check::{Criteria, Verdict, check},
        encounters,
    },
    scenario::{Library, Scenario},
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
fn a_pasted_copy_of_the_levels_gives_the_same_heroes() {
    let copy = Library::excerpt(Library::system_named("doom").unwrap(), &["levels"]).unwrap();
    let (plain, pasted) = (parse("heroes.ana.str = 13"), parse(&format!("heroes.ana.str = 13\n{copy}")));
    assert_eq!(pasted.unheld_traits([]), Vec::<String>::new());
    for level in 1..=10 {
        let heroes = |scenario: &Scenario| scenario.at_level(level).unwrap().resolved()["heroes"].clone();
        assert_eq!(heroes(&pasted), heroes(&plain));
    }
}

#[test]
fn a_designer_s_own_level_takes_the_place_of_the_built_in_one() {
    let at = |levels: &str, level: u32, keys: &[&str]| -> Value {
        let advanced = parse(&format!("heroes.ana = {{}}\n{levels}")).at_level(level).unwrap();
        keys.iter().map(|&key| advanced.resolved()["heroes"]["ana"][key].clone()).collect()
    };
    assert_eq!(at("traits.'nivel 2'.add.hp = 4", 3, &["hp", "str"]), json!([15, 10]));
    assert_eq!(at("traits.'level 10' = {}", 10, &["doom"]), json!(["d6"]));
    let choices = "traits.advancement = { raises = ['wis', 'cha'], attribute_limit = 11, learns = ['feat'] }
                   traits.feat.add.con = 3";
    assert_eq!(at(choices, 5, &["wis", "cha", "hp", "with"]), json!([11, 11, 17, ["feat"]]));
    // The trait itself adds its hit point to the sheet's 10.
    let armoured = "traits.'level 2'.add = { armor = 1, hp = 1 }";
    assert_eq!(at(armoured, 2, &["hp", "with"]), json!([10, ["level 2"]]));
    let stray =
        Scenario::parse("system = 'doom'\nheroes.a = {}\nfoes.b = {}\ntraits.axe.new_gifts = 1", "test");
    assert!(stray.unwrap_err().to_string().contains("test:4:24: `new_gifts` has no effect"));
}

#[test]
fn hit_points_still_follow_con_after_advancing_and_a_level_cannot_be_changed_then() {
    let advanced = parse("heroes.ana = {}").at_level(3).unwrap();
    assert_eq!(advanced.set("heroes.ana.con", "15").unwrap().resolved()["heroes"]["ana"]["hp"], 17);
    let path = "traits.level 2.add.hp";
    assert!(advanced.check_reach([path]).unwrap_err().to_string().contains("already advanced"));
    parse("heroes.ana = {}").set(path, "3").unwrap().at_level(3).unwrap().check_reach([path]).unwrap();
}

/// A separate simulation of the rules gives the chances in the comments.
#[test]
fn the_example_party_s_table_agrees_with_another_program() {
    let party = example("doom-party");
    let counts = |party: &Scenario, level| {
        table(party, level, &Options::default()).cells[0].ratings.map(|own| own.count)
    };
    // 97.4% against 18, 94.3% against 19, 80.8% against 21, 69.9% against 22, 57.1% against 23 and 43.7% against 24.
    assert_eq!(counts(&party, "10"), [18, 21, 24]);
    // 94.5% against 9, and 83.7% against 10.
    let harder = party.set_all([("foes.raider.level", "4"), ("encounters.hard", "85%")]).unwrap();
    assert_eq!(counts(&harder, "8")[1], 9);
}

#[test]
fn a_fight_out_of_a_day_is_none_of_its_steps_and_can_be_saved() {
    let day = parse(
        "heroes.ana.with = ['fury']\ntraits.fury = { when = 'round > 0 and (step = the top)', bonus = 50 }
         steps = [{ name = 'the top', fight = { rat = 3 } }]",
    );
    let fight = day.encounter(day.opponent("rat").unwrap(), 3).unwrap();
    let saved = Scenario::parse(&fight.to_toml(None).unwrap(), "saved").unwrap();
    let plain = solved(&parse("heroes.ana = {}"), &[("foes.rat.count", "3")], "win");
    assert!((solved(&saved, &[], "win") - plain).abs() < 1e-12);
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
