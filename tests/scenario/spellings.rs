//! Scenarios as designers really write them.

use crate::{assert_text_refused, at, doom, duel_text, load, parse, pool};
use serde_json::json;

#[test]
fn a_spanish_sheet_is_the_same_as_an_english_one() {
    let english =
        doom("", "str = 13\ncon = 12\narmor = 1\nshield = true\ntactics.effect = 'flurry'", "damage = 5");
    let spanish = "sistema = 'DOOM'\n['héroes'.knight]\nFuerza = 13\n'constitución' = 12\narmadura = 1\n\
                   escudo = 'sí'\ntacticas.efecto = 'Ráfaga'\n[enemigos.bandit]\n'daño' = 5";
    assert_eq!(parse(spanish).resolved(), english.resolved());
    assert_eq!(at(&pool("reglas.dificultad = 'dificil'", "", ""), "rules.difficulty"), "hard");
}

#[test]
fn values_may_be_written_in_any_usual_way() {
    let scenario = doom("", "", "");
    let cases = [
        ("heroes.knight.damage", &["d6+1", "D6 + 1", "1d6+1", "\"d6+1\""][..], json!("d6+1")),
        ("heroes.knight.doom", &["d8", "D8", "1d8", "Ud8", " ud8 "], json!("d8")),
        (
            "heroes.knight.weapon",
            &["two-handed", "Two Handed", "two_handed", "a dos manos"],
            json!("two-handed"),
        ),
        ("heroes.knight.shield", &["true", "TRUE", "yes", "si", "si\u{301}", "VERDADERO"], json!(true)),
        ("heroes.knight.bonus", &["-2", "−2", "-2.0", "-2,00"], json!(-2)),
        (
            "heroes.knight.advantage",
            &["defense+attack", "['attack', 'defence']", "ataque, defensa"],
            json!(["attack", "defence"]),
        ),
        ("foes.bandit.flee_at", &["0.75", "75%", "75 %", "0,75", "3/4"], json!(0.75)),
        ("foes.bandit.damage", &["5", "5.0"], json!("5")),
        ("trials", &["1e6", "1_000_000", "1E+06"], json!(1_000_000)),
    ];
    for (path, spellings, expected) in cases {
        for text in spellings {
            assert_eq!(at(&scenario.set(path, text).unwrap(), path), &expected, "{text}");
        }
    }
    let file =
        doom("trials = 1e6\nseed = 0x7fff_ffff_ffff_ffff", "armour = 2\ntactics.defense = 'parry'", "");
    assert_eq!((file.trials(), file.seed()), (1_000_000, (1 << 63) - 1));
    assert_eq!(at(&file, "heroes.knight.armor"), 2);
}

#[test]
fn two_spellings_of_one_key_are_refused() {
    assert_text_refused(
        &duel_text("doom", "", "armor = 1\narmour = 1", ""),
        &["test:5:1", "`armor` and `armour`"],
    );
    assert_text_refused(&duel_text("doom", "enemies.wolf = {}", "", ""), &["`enemies` and `foes`"]);
    assert_text_refused(&duel_text("doom", "expect.win = { min = 0.1, minimum = 0.2 }", "", ""), &["twice"]);
    let step = "steps = [{ fight = { bandit = 1, Bandit = 2 } }]";
    assert_text_refused(&duel_text("doom", step, "", ""), &["twice"]);
}

#[test]
fn a_number_that_could_be_decimals_or_thousands_is_refused() {
    for number in ["1.000", "'1,000'", "'1.000.000'"] {
        assert_text_refused(
            &duel_text("doom", &format!("trials = {number}"), "", ""),
            &["decimals or thousands"],
        );
    }
    assert_text_refused(&duel_text("doom", "", "", "flee_at = 75"), &["\"75%\""]);
}

#[test]
fn a_file_from_windows_reads_the_same() {
    let text = duel_text("doom", "title = 'Ráfaga'", "str = 13", "");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(load(&[("a.toml", &windows)]).unwrap().resolved(), parse(&text).resolved());
}

#[test]
fn keys_and_names_with_accents_need_no_quotes() {
    let text = "sistema = 'doom' # daño\ntítulo = 'Año'\n[héroes.Íñigo]\nconstitucio\u{301}n = 12\n\
                tácticas = { condena_mínima = 'd4' }\n[enemigos.araña-pequeña]\ndaño = 5\n";
    let english = "system = 'doom'\ntitle = 'Año'\nheroes.'Íñigo' = { con = 12, tactics.min_doom = 'd4' }\n\
                   foes.'araña-pequeña'.damage = 5";
    let included = load(&[("a.toml", "include = 'b.toml'"), ("b.toml", text)]).unwrap();
    for scenario in [parse(text), load(&[("a.toml", text)]).unwrap(), included] {
        assert_eq!(scenario.resolved(), parse(english).resolved());
    }
    let changed = parse(text).set("foes.araña-pequeña.damage", "6").unwrap().to_toml(None).unwrap();
    assert!(changed.ends_with("\"daño\" = 6\n"), "{changed}");
    assert_text_refused(&format!("{text}'daño' = 6"), &["test:8:", "duplicate"]);
}

#[test]
fn a_range_is_not_taken_for_a_subtraction() {
    for range in ["1-6", "2 – 12"] {
        assert_text_refused(
            &duel_text("doom", "", "", &format!("damage = '{range}'")),
            &["could be a range"],
        );
    }
    assert_eq!(at(&doom("", "", "damage = '-1'"), "foes.bandit.damage"), "-1");
}

#[test]
fn spaces_may_group_thousands_and_nothing_else() {
    for text in ["1 200", "1\u{a0}200", "1\u{202f}200"] {
        assert_eq!(doom("", "", "").set("trials", text).unwrap().trials(), 1_200);
    }
    assert!(["1 2", "12 00", "1 200.500"].iter().all(|text| doom("", "", "").set("trials", text).is_err()));
}

#[test]
fn a_share_may_be_written_as_odds_and_a_metric_in_spanish() {
    for odds in ["1 in 4", "1-in-4", "1 de 4"] {
        assert_eq!(
            crate::doom("", "", &format!("flee_at = '{odds}'")).resolved()["foes"]["bandit"]["flee_at"],
            0.25
        );
    }
    let game = crate::doom("", "", "").game().unwrap();
    let names = ["Victoria", "dano_recibido.p90", "personajes.knight.muerte"];
    let found = names.map(|name| game.metric(name).unwrap().name);
    assert_eq!(found, ["win", "damage_taken.p90", "heroes.knight.killed"]);
}
