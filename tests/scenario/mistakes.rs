//! What a bad file is told.

use crate::{DAY, assert_refused, assert_text_refused, duel_text, folder, parse};
use doomdie::scenario::Scenario;

#[test]
fn all_of_a_files_mistakes_come_at_once_in_file_order() {
    let text = "system = 'doom'\n[foes.bandit]\nlike = 'dragn'\n[heroes.'ñu']\nstrr = 13\ndex = 99\n\
                tactics = { 'daño' = 1, effect = 'brutl' }";
    let error = Scenario::parse(text, "test").unwrap_err();
    let places: Vec<_> =
        error.mistakes().iter().map(|mistake| mistake.place.line_and_column().unwrap()).collect();
    assert_eq!(places, [(3, 8), (5, 1), (6, 7), (7, 13), (7, 34)]);
    let shown = error.to_string();
    assert!(
        shown.contains(
            "test:5:1: `strr` is not a key of a hero\n    | strr = 13\n    fix: did you mean `str`?"
        ),
        "{shown}"
    );
    assert!(shown.contains("did you mean `dragon`?") && shown.contains("did you mean `brutal`?"), "{shown}");
}

#[test]
fn a_key_in_the_wrong_place_is_told_where_it_belongs() {
    let refuse = |system, top, hero, words| assert_text_refused(&duel_text(system, top, hero, ""), words);
    refuse("doom", "", "agi = 9", &["`agi`", "the `pool` system"]);
    refuse("pool", "range = 'far'", "", &["`range`", "the `doom` system"]);
    refuse("pool", "rules.edition = 'srd'", "", &["the `doom` system"]);
    refuse("doom", "", "effect = 'brutal'", &["tactics.effect"]);
    refuse("doom", "edition = 'srd'", "", &["rules.edition"]);
    refuse("doom", "", "trials = 10", &["top of the file"]);
    refuse("doom", "", "roster = 'a.csv'", &["top of the file"]);
    refuse("pool", "", "flee_at = 0.5", &["key of a foe"]);
    refuse("doom", "variant = {}", "", &["did you mean `variants`"]);
    assert_text_refused("system = 'usage'\nusage.die = 'd6'\n[heroes.a]", &["`heroes`", "the `doom` system"]);
}

#[test]
fn a_bad_value_is_never_replaced_by_a_default() {
    let lines = [
        "str = 0",
        "str = 12.5",
        "str = 'high'",
        "str = [1]",
        "str = nan",
        "str = 1979-05-27",
        "str = ''",
        "doom = 'd7'",
        "doom = '2d6'",
        "damage = 'd'",
        "damage = 1.5",
        "shield = 2",
        "tactics = 'brutal'",
        "tactics = 'none'",
        "advantage = ['luck']",
        "gift = { heal = 'x' }",
        "count = -1",
    ];
    for line in lines {
        assert_text_refused(&duel_text("doom", "", line, ""), &["test:4:", "heroes.knight."]);
    }
}

#[test]
fn the_system_must_be_named() {
    assert_text_refused("", &["system = \"doom\""]);
    assert_text_refused("sytem = 'doom'", &["test:1:1", "did you mean `system`"]);
    assert_text_refused("system = 'dom'", &["did you mean `doom`"]);
    assert_text_refused("format = 2\nsystem = 'doom'", &["`format`", "update"]);
}

#[test]
fn broken_toml_gets_one_message_for_each_line() {
    let error = Scenario::parse("system = doom\n[heroes.a]\ndamage = d6 + 1\n", "test").unwrap_err();
    let lines: Vec<_> =
        error.mistakes().iter().map(|mistake| mistake.place.line_and_column().unwrap().0).collect();
    assert_eq!(lines, [1, 3]);
    assert!(error.mistakes()[0].fix.contains("quotes"));
    assert_text_refused("system\u{a0}= 'doom'", &["no-break space"]);
}

#[test]
fn each_side_of_each_fight_needs_somebody() {
    assert_text_refused("system = 'doom'\n[heroes.a]", &["no foes"]);
    assert_text_refused(&duel_text("doom", "", "count = 0", ""), &["test:4:9", "heroes", "0"]);
    assert_text_refused(&DAY.replace("bandit = 2", "bandit = 0"), &["step 1 has no foes"]);
    assert_eq!(
        parse(&duel_text("doom", "", "count = 0\n[heroes.other]", "")).resolved()["heroes"]["knight"]["count"],
        0
    );
}

#[test]
fn a_step_is_one_thing_and_is_complete() {
    let refuse = |from, to, words| assert_text_refused(&DAY.replace(from, to), words);
    refuse("damage = \"d6\"", "", &["steps.2.damage", "missing"]);
    refuse("damage = \"d6\"", "damage = 'd6'\nrest = 'long'", &["step 2 has both"]);
    refuse("rest =", "rset =", &["step 3", "did you mean `rest`"]);
    refuse("\"short\"", "3", &["`short` or `long`"]);
    refuse("bandit = 2", "bandits = 2", &["did you mean `bandit`"]);
    refuse("bandit = 2", "dragon = 1", &["like = \"dragon\""]);
    assert_text_refused("system = 'doom'\n[heroes.a]\n[steps]\nrest = 'long'", &["double brackets"]);
}

#[test]
fn control_characters_cannot_reach_the_terminal() {
    for line in ["\"\\u001b[31m\\u202e\" = 1", "weapon = \"\\u0007\"", "# \u{1b}[2J"] {
        let shown = Scenario::parse(&duel_text("doom", "", line, ""), "a\u{1b}b").unwrap_err().to_string();
        assert!(!shown.contains(['\u{1b}', '\u{7}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn an_unreadable_file_says_why() {
    let folder = folder([("latin.toml", b"system = 'usage'\nusage.die = 'd6'\ntitle = 'R\xe1faga'")]);
    assert_eq!(Scenario::load(folder.path().join("latin.toml")).unwrap().title(), "Ráfaga");
    assert_refused(Scenario::load(folder.path().join("absent.toml")), &["cannot read", "absent.toml"]);
    assert_refused(Scenario::load(folder.path()), &["cannot read"]);
}

#[test]
fn broken_toml_gets_advice_that_fits_the_line() {
    let cases = [
        ("title = “duel”", "curly quotes"),
        ("roster = \"C:\\Users\\b.csv\"", "/ in place of"),
        ("```toml", "remove this line"),
        ("seed = 1\rtrials = 1", "line ends"),
        ("surprise = foes", "quotes around words"),
    ];
    for (line, advice) in cases {
        assert_text_refused(&duel_text("doom", line, "", ""), &[advice]);
    }
}

#[test]
fn a_key_that_is_cut_short_gets_a_suggestion() {
    assert_text_refused(&duel_text("doom", "hero.squire = {}", "", ""), &["did you mean `heroes`"]);
}

#[test]
fn a_file_of_the_wrong_kind_is_told_what_to_do() {
    assert_refused(Scenario::load(crate::in_project("scenarios/bestiary.csv")), &["is a roster"]);
    assert_refused(Scenario::load(crate::in_project("scenarios")), &["a file in that folder"]);
    let workbook = duel_text("doom", "roster = 'Beasts.XLSX'", "", "like = 'rat'");
    assert_refused(crate::load(&[("a.toml", &workbook)]), &["cannot read", "Beasts.XLSX"]);
}

#[test]
fn a_slip_that_is_as_near_to_two_keys_suggests_the_canonical_one() {
    assert_text_refused("system = 'doom'\nheroes.a.armr = 1\nfoes.b.level = 1", &["did you mean `armor`"]);
}
