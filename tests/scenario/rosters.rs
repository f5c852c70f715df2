//! Rosters as spreadsheets save them.

use crate::{assert_refused, at, duel_text, folder, in_project};
use doomdie::scenario::{Opponent, Scenario, ScenarioError};
use serde_json::Value;

const CLEAN: &str = "name,level,damage,flee_at,tactics.target\naraña,3,d6+1,0.5,first\nwolf,2,,,\n";

/// A scenario with this roster and these further lines, read for duels against all the rows or as it stands.
fn open(file: &str, bytes: &[u8], [top, hero, foe]: [&str; 3], all: bool) -> Result<Scenario, ScenarioError> {
    let scenario = duel_text("doom", &format!("roster = '{file}'\n{top}"), hero, foe);
    let folder = folder([("a.toml", scenario.as_bytes()), (file, bytes)]);
    let path = folder.path().join("a.toml");
    if all { Scenario::load_for_roster(path) } else { Scenario::load(path) }
}

pub fn with_roster(csv: impl AsRef<[u8]>, hero: &str) -> Result<Scenario, ScenarioError> {
    open("r.csv", csv.as_ref(), ["", hero, ""], true)
}

fn with_foe(csv: &str, top: &str, foe: &str) -> Result<Scenario, ScenarioError> {
    open("r.csv", csv.as_bytes(), [top, "", foe], false)
}

pub fn rows(csv: impl AsRef<[u8]>) -> Vec<Value> {
    foes_of(with_roster(csv, ""))
}

fn foes_of(scenario: Result<Scenario, ScenarioError>) -> Vec<Value> {
    let scenario = scenario.unwrap_or_else(|error| panic!("{error}"));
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
    assert_eq!(
        rows(b"nombre;nivel;da\xf1o;huye_con;objetivo\r\nara\xf1a;3;d6+1;0,5;primero\r\nwolf;2;;;\r\n"),
        rows(CLEAN)
    );
    assert_eq!(with_roster(b"name,hp\nwitch\x92s cat,2", "").unwrap().roster(), ["witch’s cat"]);
}

#[test]
fn a_workbook_gives_the_same_creatures_and_no_date_passes_for_a_number() {
    let book = |name: &str| {
        open(name, &std::fs::read(in_project("tests/scenario/workbooks").join(name)).unwrap(), [""; 3], true)
    };
    assert_eq!(foes_of(book("beasts.xlsx")), rows(CLEAN));
    assert_eq!(foes_of(book("beasts.ods")), rows(CLEAN));
    assert_refused(book("date.xlsx"), &["date.xlsx (Beasts):4:", "rat.damage", "a date"]);
    assert_refused(open("r.xlsx", CLEAN.as_bytes(), [""; 3], true), &["as a workbook"]);
}

#[test]
fn the_usual_headings_are_read() {
    let plain = rows("name,level,hp,damage,attacks\nogre,4,60,2d6+4,2");
    for header in [
        "Creature,HD,Max HP,Damage (melee),Attacks/round",
        "Monster name,Hit Dice,Hit Points (max),Base damage,# of attacks",
        "Criatura,DG,Vida,Daño base,Nº ataques",
        "Nombre del monstruo,Nivel,PV máx.,Daño (cuerpo a cuerpo),N.º de ataques por ronda",
    ] {
        assert_eq!(rows(format!("{header}\nogre,4,60,2d6+4,2")), plain, "{header}");
    }
}

#[test]
fn figures_under_an_unknown_heading_are_refused_until_the_scenario_says_what_they_are() {
    for (heading, cell) in
        [("Toughness", "60"), ("Max damage", "12"), ("Bite", "bite d6"), ("AC", "+2"), ("CR", "3")]
    {
        assert_refused(with_roster(format!("name,{heading}\nogre,{cell}"), ""), &[heading, "[columns]"]);
    }
    let csv = "Beast,Toughness,AC,Level\nogre,60,14,9";
    let columns = "columns = { beast = 'name', Toughness = 'pv', AC = 'skip', Level = 'omitir' }";
    let ogre = with_foe(csv, columns, "like = 'ogre'").unwrap();
    assert_eq!(["hp", "armor", "level"].map(|key| at(&ogre, "foes.bandit")[key].clone()), [60, 0, 1]);
    assert!(ogre.warnings().is_empty());
    assert_refused(
        with_foe(CLEAN, "columns.damge = 'skip'", ""),
        &["no roster has", "did you mean `damage`"],
    );
    assert_refused(with_foe(CLEAN, "columns.damage = 'damge'", ""), &["did you mean `damage`"]);
}

#[test]
fn a_later_header_may_have_other_columns() {
    assert_eq!(rows("name,level,notes\nrat,1,\nMonster,2,unarmed\nox,3,").len(), 3);
    assert_refused(with_roster("name,level", ""), &["the roster has no foes"]);
    assert_eq!(
        rows("name,level,hp\nogre,4,30\n\nHP,Creature,Level\n9,wolf,2"),
        rows("name,level,hp\nogre,4,30\nwolf,2,9")
    );
}

#[test]
fn a_row_is_judged_only_if_it_is_used_and_for_the_side_that_uses_it() {
    let csv = "name,level,str,bonus\nogre,12,23,0\nbad,many,,\ntwin,1,,\ntwin,2,,\nbrute,1,,2\n,3,,";
    assert_eq!(at(&with_foe(csv, "", "like = 'ogre'").unwrap(), "foes.bandit.hp"), 60);
    assert_refused(with_foe(csv, "", "like = 'bad'"), &["r.csv:3:", "bad.level"]);
    assert_refused(with_foe(csv, "", "like = 'twin'"), &["earlier row"]);
    assert_refused(with_foe(csv, "", "like = 'brute'"), &["`bonus`", "not a key of a foe"]);
    assert_refused(
        open("r.csv", b"name,str\nogre,23", ["", "like = 'ogre'", ""], false),
        &["ogre.str", "1 to 20"],
    );
}

#[test]
fn heroes_and_foes_may_share_a_roster() {
    let csv = "name,level,str,shield,weapon,ongoing\npaladin,2,15,sí,two-handed,\nadder,2,,,melee,d4";
    let scenario = with_roster(csv, "like = 'Paladin'").unwrap();
    assert_eq!(at(&scenario, "heroes.knight.shield"), true);
    assert_eq!(scenario.roster(), ["adder"]);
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
fn notes_are_passed_over_and_other_text_is_named() {
    let csv = "#,name,XP,level,CR,notes,habitat\n1,rat,5,2,1,\"2 heads,\ngrey\",sewers";
    let warnings = with_roster(csv, "").unwrap().warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("r.csv:1:1") && only.contains(": `habitat`;")),
        "{warnings:?}"
    );
}

#[test]
fn subheadings_fences_and_totals_are_no_creatures() {
    let csv = "```csv\nname,level\nVermin,\nrat,60\nox,61\nMedia,60.5\nTOTAL,121\n```";
    let scenario = with_roster(csv, "").unwrap();
    assert_eq!((scenario.roster(), scenario.warnings().len()), (vec!["rat", "ox"], 3));
    assert_refused(with_foe(csv, "", "like = 'vermin'"), &["has no values"]);
    for csv in ["name,level\nPequeña,1\nMedia,3\nGrande,5", "name,level\nPequeña,1\nGrande,9\nMedia,3"] {
        assert_eq!(with_roster(csv, "").unwrap().roster().len(), 3);
    }
}

#[test]
fn what_is_ambiguous_names_its_row_and_cause() {
    let cases: [(&[u8], &[&str]); 12] = [
        (b"name,levle\nrat,1", &["r.csv:1:", "did you mean `level`"]),
        (b"name,agi\nrat,1", &["the `pool` system"]),
        (b"name,armor,armadura\nrat,1,1", &["`armor` and `armadura`"]),
        (b"name,tactics\nrat,first", &["tactics.target"]),
        (b"thing,level\nrat,1", &["`name` column"]),
        (b"name;hp\r\n\r\nrat;1\r\nox;1.000", &["r.csv:4:", "ox.hp", "thousands"]),
        (b"name,hp\rrat,1\rox,many", &["r.csv:3:", "ox.hp"]),
        (b"name,flee_at\nrat,0,5", &["r.csv:2:", "no heading"]),
        (b"name,hp\nrat,1\nRat,2", &["r.csv:3:", "earlier row"]),
        (b"name,hp\n,2", &["r.csv:2:", "no name"]),
        (b"name,hp,notes\nrat,1,\"small\nox,2,large\n", &["r.csv:2:", "quote"]),
        (b"name,hp,notes\nrat,1,\"big\nox,2,x\nogre,20,12\" tall\n", &["r.csv:2:", "quote"]),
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
    assert_refused(with_roster("name,hp\nwolf,1", "like = 'rat'"), &["`rat`", "wolf, aberration"]);
}

#[test]
fn a_rows_count_holds_unless_the_scenario_gives_its_own() {
    let count = |foe| at(&with_foe("name,hp,count\nrat,1,3", "", foe).unwrap(), "foes.bandit.count").clone();
    assert_eq!(["like = 'rat'", "like = 'rat'\ncount = 2"].map(count), [3, 2]);
    assert_eq!(rows("name,hp,count\nrat,1,3")[0]["rat"]["count"], 1);
    assert_refused(with_roster("name,like\nrat,dragon", ""), &["column `like`"]);
}

#[test]
fn a_column_of_built_in_traits_is_read_and_one_of_yes_and_no_is_not_taken_for_notes() {
    assert_eq!(rows("Name,Level,Traits\nboar,2,relentless\nrat,1,\n")[0]["boar"]["with"][0], "relentless");
    assert!(rows("Name,Level,Traits\nboar,2,short-tempered\n")[0]["boar"]["with"].is_null());
    assert_refused(with_roster("Name,Level,Flies\nbat,1,yes\nrat,1,no\n", ""), &["`Flies` holds yes and no"]);
    let orc = &rows("Nombre,HP (avg),Daño por ataque\norc,11,d8\n")[0]["orc"];
    assert_eq!((&orc["hp"], &orc["damage"]), (&11.into(), &"d8".into()));
}

#[test]
fn the_advice_to_skip_a_column_names_its_own_heading() {
    let csv = "Name,Level,Defence\norc,2,high\n";
    assert_refused(with_foe(csv, "", "like = 'orc'"), &["\"Defence\" = \"skip\""]);
    with_foe(csv, "columns.Defence = 'skip'", "like = 'orc'").unwrap();
}
