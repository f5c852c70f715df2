//! Rosters as spreadsheets save them.

use crate::{assert_refused, at, duel_text, folder};
use doomdie::scenario::{Opponent, Scenario, ScenarioError};
use serde_json::Value;

const CLEAN: &str = "name,level,damage,flee_at,tactics.target\naraña,3,d6+1,0.5,first\nwolf,2,,,\n";

pub fn with_roster(csv: impl AsRef<[u8]>, hero: &str) -> Result<Scenario, ScenarioError> {
    let scenario = duel_text("doom", "roster = 'r.csv'", hero, "");
    Scenario::load(folder([("a.toml", scenario.as_bytes()), ("r.csv", csv.as_ref())]).path().join("a.toml"))
}

pub fn rows(csv: impl AsRef<[u8]>) -> Vec<Value> {
    let scenario = with_roster(csv, "").unwrap_or_else(|error| panic!("{error}"));
    let foes = |name| at(&scenario.duel("knight", Opponent::Row(name)).unwrap(), "foes").clone();
    scenario.roster().into_iter().map(foes).collect()
}

#[test]
fn an_empty_cell_leaves_the_default() {
    let rows = rows(CLEAN);
    assert_eq!([&rows[0]["araña"]["damage"], &rows[1]["wolf"]["damage"]], ["d6+1", "5"]);
    assert_eq!(
        [&rows[0]["araña"]["tactics"]["target"], &rows[1]["wolf"]["tactics"]["target"]],
        ["first", "random"]
    );
    assert_eq!(rows[0]["araña"]["flee_at"], 0.5);
}

#[test]
fn every_way_of_saving_a_roster_gives_the_same_creatures() {
    let saved = [
        "\u{feff}Nombre;Nivel;Daño;Huye con;Objetivo\r\naraña;3;1D6 + 1;0,5;primero\r\nwolf;2;;;\r\n",
        "sep=;\nBestiario, v2;;;;\n;;;;\nNAME;LEVEL;DAMAGE;FLEE_AT;TACTICS \
         TARGET;;\n;;;;\naraña;3,00;d6+1;50 %;First;;\nwolf;2\n",
        "level\tname\tdamage\tflee_at\ttarget\r 3 \t araña\u{a0}\td6+1\t50%\tfirst\r2.0\twolf\t-\t\t",
        "name, level, damage, flee_at, target\n\"araña\", \"3\", \"d6+1\",\"0,5\", first\nname, level, \
         damage, flee_at, target\nwolf, 2",
    ];
    for csv in saved {
        assert_eq!(rows(csv), rows(CLEAN), "{csv}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(utf16), rows(CLEAN));
}

#[test]
fn heroes_and_foes_may_share_a_roster() {
    let csv = "name,level,str,shield,weapon,ongoing\npaladin,2,15,sí,two-handed,\nadder,2,,,melee,d4";
    let scenario = with_roster(csv, "like = 'Paladin'").unwrap();
    assert_eq!(at(&scenario, "heroes.knight.shield"), true);
    assert!(scenario.duel("knight", Opponent::Row("adder")).is_ok());
    assert!(
        scenario
            .duel("knight", Opponent::Row("paladin"))
            .unwrap_err()
            .to_string()
            .contains("not a key of a foe")
    );
}

#[test]
fn unknown_columns_are_named_in_a_warning() {
    let warnings = with_roster("name,XP,hp,CR,notes\nrat,5,2,1,\"small,\ngrey\"", "").unwrap().warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("r.csv:1:1") && only.contains("`XP`, `CR` and `notes`")),
        "{warnings:?}"
    );
}

#[test]
fn a_row_that_is_probably_no_creature_gets_a_warning() {
    let scenario = with_roster("name,level\nVermin,\nrat,60\nox,61\nTOTAL,121", "").unwrap();
    assert_eq!(scenario.roster(), ["Vermin", "rat", "ox"]);
    let warnings = scenario.warnings();
    assert!(warnings.len() == 2 && warnings[0].contains("no values") && warnings[1].contains("left out"));
}

#[test]
fn what_is_ambiguous_names_its_row_and_cause() {
    let cases: [(&[u8], &[&str]); 13] = [
        (b"name,levle\nrat,1", &["r.csv:1:", "did you mean `level`"]),
        (b"name,agi\nrat,1", &["the `pool` system"]),
        (b"name,armor,armadura\nrat,1,1", &["`armor` and `armadura`"]),
        (b"name,tactics\nrat,first", &["tactics.target"]),
        (b"creature,level\nrat,1", &["`name` column"]),
        (b"name;hp\r\n\r\nrat;1\r\nox;1.000", &["r.csv:4:", "ox.hp", "thousands"]),
        (b"name,hp\rrat,1\rox,many", &["r.csv:3:", "ox.hp"]),
        (b"name,flee_at\nrat,0,5", &["r.csv:2:", "no heading"]),
        (b"name,hp\nrat,1\nRat,2", &["r.csv:3:", "earlier row"]),
        (b"name,hp\n,2", &["r.csv:2:", "no name"]),
        (b"name,hp,notes\nrat,1,\"small\nox,2,large\n", &["r.csv:2:", "quote"]),
        (b"name,hp,notes\nrat,1,\"big\nox,2,x\nogre,20,12\" tall\n", &["r.csv:2:", "quote"]),
        (b"name,hp\nara\xf1a,2", &["r.csv:2:4", "UTF-8"]),
    ];
    for (csv, words) in cases {
        assert_refused(with_roster(csv, ""), words);
    }
}

#[test]
fn a_roster_is_limited_in_rows() {
    let roster = |rows| (0..rows).fold("name,hp\n".to_owned(), |csv, n| csv + &format!("rat {n},1\n"));
    assert_eq!(with_roster(roster(10_000), "").unwrap().roster().len(), 10_000);
    assert_refused(with_roster(roster(10_001), ""), &["10001 rows", "10000"]);
}

#[test]
fn a_roster_that_is_refused_is_not_blamed_again_for_each_like() {
    assert_refused(with_roster("", "like = 'rat'"), &["no header row"]);
    assert_refused(with_roster("name,hp\nwolf,1", "like = 'rat'"), &["`rat`", "wolf, peasant"]);
}

#[test]
fn a_column_that_only_a_scenario_can_have_is_not_passed_over() {
    assert_refused(with_roster("name,like\nrat,dragon", ""), &["column `like`"]);
    let warnings = with_roster("name,hp,count\nrat,1,3", "").unwrap().warnings();
    assert!(matches!(&warnings[..], [only] if only.contains("set `count` in the scenario")), "{warnings:?}");
}
