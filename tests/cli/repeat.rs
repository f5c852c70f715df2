//! A report says what was played, and how to get the same again.

use super::{run::contents, *};
use std::fs;

#[test]
fn a_folder_repeats_its_results_after_its_files_have_changed_and_writes_nothing() {
    for line in [
        "run game/duel.toml --trials 500 --set foes.bandit.level=3",
        "sweep game/duel.toml --vary foes.bandit.level=1..2",
        "tune game/duel.toml --vary foes.bandit.hp=1..30 --target win=0.6 --write game/duel.toml",
        "check game --baseline=game/baseline.txt --update --junit j.xml",
    ] {
        let folder = folder_with(&[("base.toml", DUEL), ("game/duel.toml", "include = ['../base.toml']")]);
        let folder = folder.path();
        let first = doomdie_in(folder, &format!("{line} --out out --format csv")).done();
        fs::write(folder.join("base.toml"), "system = 'usage'").unwrap();
        let before = ["game", "out"].map(|name| contents(&folder.join(name)));
        let again = doomdie_in(&folder.join("out"), "repeat --format csv").done();
        let figures = |ran: &Ran| {
            Vec::from_iter(
                ran.rows()
                    .into_iter()
                    .filter(|row| !row["value"].is_empty())
                    .map(|row| (row["metric"].clone(), row["value"].clone())),
            )
        };
        assert!(
            figures(&first).iter().all(|figure| figures(&again).contains(figure)),
            "{line}: {}",
            again.out
        );
        assert!(
            !figures(&first).is_empty() && before == ["game", "out"].map(|name| contents(&folder.join(name)))
        );
        let page = fs::read_to_string(folder.join("out/report.html")).unwrap();
        let (_, commands) = page.split_once("To repeat this").unwrap();
        assert!(commands.contains(">doomdie repeat<"));
        assert!(["--write", "--update", "--junit", "--out"].iter().all(|option| !commands.contains(option)));
    }
}

#[test]
fn the_tables_for_a_book_are_repeated_too() {
    let arms = format!(
        "weapons = ['club', 'pike']\n{DUEL}\n[traits.club]\ndamage = 'd4'\n[traits.pike]\ndamage = 'd8'"
    );
    let folder = folder_with(&[("arms.toml", &arms)]);
    for line in ["weapons arms.toml", "encounters arms.toml --levels 1 --max-count 2"] {
        let first = doomdie_in(folder.path(), &format!("{line} --out out --format csv")).done();
        assert_eq!(doomdie_in(folder.path(), "repeat out --format csv").done().out, first.out);
    }
}

#[test]
fn a_repeated_check_of_one_scenario_misses_none_of_the_baselines_others() {
    let folder = folder_with(&[("a.toml", DUEL), ("more/b.toml", DUEL)]);
    doomdie_in(folder.path(), "check . --baseline b.txt --update").done();
    let first = doomdie_in(folder.path(), "check a.toml --baseline b.txt --out out").done();
    let again = doomdie_in(folder.path(), "repeat out").done();
    assert_eq!((again.out, &*again.err), (first.out, ""));
}

#[test]
fn an_edited_question_still_writes_nothing() {
    for (arguments, files, words) in
        [("[\"new\", \"doom\"]", "{}", "no analysis"), ("[]", "{\"../a\": \"\"}", "outside")]
    {
        let question = format!("{{\"format\": 1, \"arguments\": {arguments}, \"files\": {files}}}");
        doomdie_in(folder_with(&[("question.json", &question)]).path(), "repeat").refused(words);
    }
}

#[test]
fn a_report_lists_the_combatants_values_and_words_the_rules_as_played() {
    let report = |options| {
        doomdie(&format!("run scenarios/doom-duel.toml --trials 100 --format markdown {options}")).done().out
    };
    let usual = report("--set foes.bandit.hp=17");
    assert!(
        usual.lines().any(|line| line.starts_with("- foes.bandit: ") && line.contains("hp = 17")),
        "{usual}"
    );
    assert!(usual.contains("without the rule that a critical failure on a parry destroys the shield"));
    assert!(
        report("--set rules.shields_break=true").contains("with the rule that a critical failure on a parry")
    );
}
