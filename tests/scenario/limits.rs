//! Each limit allows what it states and refuses the next.

use crate::{assert_refused, assert_text_refused, doom, duel_text, folder, load, parse};
use doomdie::scenario::{Scenario, limits};

#[test]
fn each_value_is_legal_up_to_its_limit() {
    let scenario = doom("", "", "");
    let cases = [
        ("foes.bandit.count", "199", "200", "200"),
        ("foes.bandit.hp", "10000", "10001", "10000"),
        ("foes.bandit.damage", "d6+9994", "d6+9995", "10000"),
        ("foes.bandit.damage", "d6-10001", "d6-10002", "10000"),
        ("foes.bandit.attacks", "20", "21", "20"),
        ("foes.bandit.level", "100", "101", "100"),
        ("heroes.knight.bonus", "-1000", "-1001", "1000"),
        ("max_rounds", "10000", "10001", "10000"),
        ("trials", "1e12", "1000000000001", "1000000000000"),
        ("trials", "1", "0", "from 1"),
    ];
    for (path, legal, illegal, limit) in cases {
        assert!(scenario.set(path, legal).is_ok(), "{path} = {legal}");
        assert_refused(scenario.set(path, illegal), &[limit]);
    }
}

#[test]
fn a_day_is_limited_in_steps_and_in_combatants() {
    let day = |steps: usize, foes: usize| {
        duel_text("doom", "", "", "") + &format!("[[steps]]\nfight.bandit = {foes}\n").repeat(steps)
    };
    parse(&day(50, 1));
    parse(&day(9, 111));
    assert_text_refused(&day(51, 1), &["51 steps", "50"]);
    assert_text_refused(&day(10, 100), &["1001 combatants", "1000"]);
}

#[test]
fn names_and_lists_are_limited() {
    let named = |length| format!("system = 'doom'\n[foes.b]\n[heroes.'{}']", "ñ".repeat(length));
    parse(&named(80));
    assert_text_refused(&named(81), &["81 characters", "80"]);
    assert_text_refused(&named(0), &["cannot be a name"]);
    let uses =
        |count| format!("system = 'usage'\nusage = {{ die = 'd6', uses = [{}] }}", "'roll',".repeat(count));
    parse(&uses(100));
    assert_text_refused(&uses(101), &["101 entries", "100"]);
    assert_text_refused(&uses(0), &["0 entries"]);
}

#[test]
fn sheets_and_variants_are_limited_in_number() {
    let with = |table: &str, entry: &str, count| {
        (0..count).fold(duel_text("doom", "", "", ""), |text, n| text + &format!("[{table}.n{n}]\n{entry}\n"))
    };
    parse(&with("foes", "count = 0", 999));
    assert_text_refused(&with("foes", "count = 0", 1_000), &["1001 foes", "1000"]);
    parse(&with("variants", "set.seed = 2", 100));
    assert_text_refused(&with("variants", "set.seed = 2", 101), &["101 variants", "100"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let mut text = duel_text("doom", "", "", "");
    text += &"#".repeat(limits::MAX_BYTES as usize - text.len());
    assert!(load(&[("full.toml", &text)]).is_ok());
    text.push('#');
    assert_refused(load(&[("over.toml", &text)]), &["10 MiB"]);
    assert_text_refused(&text, &["10 MiB"]);
    assert_refused(load(&[("far-over.toml", &"#".repeat(11_000_000))]), &["11000000 bytes"]);
}

#[cfg(unix)]
#[test]
fn an_endless_device_is_not_read_to_its_end() {
    assert_refused(Scenario::load("/dev/zero"), &["10 MiB"]);
}

#[test]
fn includes_are_limited_in_depth_and_number() {
    let chain = |length: usize, copies: usize| {
        let link =
            |n| (format!("{n}.toml"), format!("include = [{}]", format!("'{}.toml',", n + 1).repeat(copies)));
        let folder =
            folder((0..length).map(link).chain([(format!("{length}.toml"), duel_text("doom", "", "", ""))]));
        Scenario::load(folder.path().join("0.toml"))
    };
    assert!(chain(16, 1).is_ok());
    assert_refused(chain(17, 1), &["deeper", "16"]);
    assert_refused(chain(15, 10), &["more files", "100"]);
}

#[test]
fn a_file_of_nothing_but_mistakes_gets_only_the_first_fifty() {
    let keys: String = (0..20_000).map(|n| format!("key{n} = 1\n")).collect();
    let error = Scenario::parse(&duel_text("doom", &keys, "", ""), "test").unwrap_err();
    assert_eq!(error.mistakes().len(), 50);
    assert!(error.to_string().ends_with("there may be more."));
}
