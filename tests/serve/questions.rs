//! The page's questions give what the commands do.

use super::*;
use std::collections::{BTreeSet, HashMap};

fn ask(scenario: &str, name: &str, form: Value) -> Value {
    answer("ask", question(scenario, name, form))
}

#[test]
fn every_command_that_asks_about_a_scenario_is_a_question() {
    let served = serve(DUEL);
    let help =
        String::from_utf8(doomdie_in(served.folder.path()).arg("--help").output().unwrap().stdout).unwrap();
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).filter(|name| !name.is_empty());
    let others = ["new", "serve", "schema", "completions", "repeat", "help"];
    let mut commands: Vec<_> = commands.filter(|name| !others.contains(name)).collect();
    let outline = answer("outline", json!({ "project": project(DUEL), "saved": project(DUEL) }));
    let mut questions: Vec<_> =
        list(&outline["questions"]).iter().map(|question| text(&question["name"])).collect();
    commands.sort_unstable();
    questions.sort_unstable();
    assert_eq!(questions, commands);
}

#[test]
fn each_answer_names_a_command_that_gives_the_same_csv() {
    let variants = format!("trials = 500\n{DUEL}[variants.armed.set]\nheroes.sellsword.bonus = 2\n");
    let armed = format!("{DUEL}[traits.club]\ndamage = 'd4'\n[traits.pike]\ndamage = 'd8'\n");
    let cases = [
        (
            DUEL,
            "sweep",
            json!({ "vary": "foes.bandit.level", "vary.values": "1-3", "also-vary": "heroes.*.shield", "metric": "rounds.p90" }),
        ),
        (
            DAY,
            "sweep",
            json!({ "vary": "steps.3.fight.spider", "vary.values": "1, 2", "metric": "steps.3.killed", "trials": "300" }),
        ),
        (
            DUEL,
            "tune",
            json!({ "vary": "foes.bandit.hp", "vary.values": "4 to 12", "target": "win", "target.is": "at least 80%", "prefer": "largest" }),
        ),
        (
            DUEL,
            "replay",
            json!({ "where": "loss", "number": "3", "also": "rounds", "also.is": "at least 3" }),
        ),
        (DUEL, "weights", json!({ "metric": "killed" })),
        (DUEL, "readings", json!({ "method": "sample", "trials": "200" })),
        (PARTY, "matrix", json!({ "metric": "win" })),
        (&variants, "compare", json!({})),
        (&variants, "run", json!({})),
        (DUEL, "check", json!({})),
        (&armed, "weapons", json!({ "weapons": "club, pike", "tuning": "tune" })),
        (
            DUEL,
            "encounters",
            json!({ "named": "peasant", "levels": "1-2", "max-count": "3", "trials": "200" }),
        ),
        (DUEL, "library", json!({})),
        (DUEL, "dice", json!({ "rolls": "max(d4,d6), 2d6" })),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (scenario, name, form) in cases {
        std::fs::write(folder.path().join("scenario.toml"), scenario).unwrap();
        let shown = ask(scenario, name, form)["shown"].take();
        let words = shlex::split(&text(&shown["command"])).unwrap();
        let ran = doomdie_in(folder.path()).args(&words[1..]).arg("--format=csv").output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&ran.stdout),
            text(&shown["tables"][0]["comma"]),
            "{words:?}: {ran:?}"
        );
    }
}

#[test]
fn an_empty_list_stands_for_the_legal_values_of_the_control() {
    let swept = ask(TORCH, "sweep", json!({ "vary": "usage.die", "metric": "uses" }));
    assert_eq!(swept["assumed"]["vary.values"], "d4, d6, d8, d10, d12, d20");
    assert_eq!(
        ask(DUEL, "sweep", json!({ "vary": "foes.bandit.count" }))["assumed"]["vary.values"],
        "1 to 12"
    );
}

#[test]
fn targets_are_read_as_people_write_them() {
    let tuned = |target: &str, values: &str| {
        let form =
            json!({ "vary": "usage.die", "vary.values": values, "target": "uses", "target.is": target });
        ask(TORCH, "tune", form)["offer"].take()
    };
    for target in ["14", "13-15", "13 to 15", "13–15", "13,5 a 15", "=13..15"] {
        let offer = tuned(target, "d4 to d20");
        assert_eq!([&offer["label"], &offer["text"]], ["Set die to d10", &TORCH.replace("'d8'", "\"d10\"")]);
    }
    assert_eq!(tuned("At least 25", "")["label"], "Set die to d20");
    assert_eq!(tuned("At least 35", "")["label"], "Set die to d20 anyway");
    let percent = json!({ "vary": "foes.bandit.hp", "target": "win", "target.is": "70-80%" });
    assert!(text(&ask(DUEL, "tune", percent)["shown"]["command"]).contains("win=70..80%"));
}

#[test]
fn nothing_is_offered_for_the_present_value_or_for_one_with_no_effect() {
    assert!(
        ask(TORCH, "tune", json!({ "vary": "usage.die", "target": "uses", "target.is": "9" }))["offer"]
            .is_null()
    );
    let charm =
        json!({ "vary": "heroes.sellsword.cha", "vary.values": "3-6", "target": "win", "target.is": "75%" });
    assert!(ask(DUEL, "tune", charm)["offer"].is_null());
}

#[test]
fn the_traits_of_best_play_can_be_taken_over() {
    let duel = edited(DUEL, json!([set("heroes.sellsword.tactics.choices", "repeat+brutal")]));
    let found = ask(&duel, "best", json!({}));
    let win =
        |text: &str| answer("run", json!({ "project": project(text), "haste": "none" }))["scores"][0].take();
    let (before, after) = (win(&duel), win(&text(&found["offer"]["text"])));
    assert!(after["estimate"][1].as_f64() > before["estimate"][1].as_f64());
    assert!(text(&found["shown"]["html"]).contains(&text(&after["value"])));
}

#[test]
fn a_promise_is_checked_before_it_is_kept() {
    assert!(cause_of("ask", question(TORCH, "check", json!({}))).contains("nothing is promised"));
    let promised = ask(TORCH, "check", json!({ "figure": "uses", "min": "10" }));
    assert!(text(&promised["shown"]["html"]).contains("data-verdict=\"bad\""));
    assert_eq!(promised["offer"]["text"], format!("{TORCH}\n[expect]\nuses = {{ min = \"10\" }}\n"));
}

/// Two torches, one of which leans on a fragment.
fn torches(lantern: &str) -> Value {
    let mut project = project(TORCH);
    project["files"]["lantern.toml"] =
        format!("include = '../common/kind.toml'\nusage.die = '{lantern}'").into();
    project["files"]["kind.toml"] = "system = 'usage'".into();
    project
}

/// The file, the figure and the verdict of each row.
fn verdicts(answer: &Value) -> Vec<String> {
    let table = text(&answer["shown"]["tables"][0]["comma"]);
    let rows = csv::Reader::from_reader(table.as_bytes()).into_deserialize::<HashMap<String, String>>();
    rows.flatten().map(|row| ["file", "metric", "verdict"].map(|column| &*row[column]).join(" ")).collect()
}

#[test]
fn a_baseline_is_recorded_and_then_holds_every_scenario_that_is_open() {
    let check = |project: &Value, form: Value, others: Value| {
        answer("ask", json!({ "project": project, "question": "check", "form": form, "others": others }))
    };
    let offer =
        check(&torches("d10"), json!({ "which": "files", "update": "update" }), json!([]))["offer"].take();
    for line in ["\"scenario.toml\".figures.uses = 9.000000", "\"lantern.toml\".figures.uses = 14.000000"] {
        assert!(text(&offer["text"]).lines().any(|own| own == line), "{offer}");
    }
    let mut drifted = torches("d12");
    drifted["files"][text(&offer["file"])] = offer["text"].clone();
    assert_eq!(verdicts(&check(&drifted, json!({}), json!([]))), ["scenario.toml uses pass"]);
    let all = check(&drifted, json!({ "which": "files" }), json!([]));
    assert_eq!(verdicts(&all), ["scenario.toml uses pass", "lantern.toml uses fail"]);
    assert_eq!(all["shown"]["command"], "doomdie check . --baseline baseline.txt");

    let candle =
        json!({ "main": "candle.toml", "files": { "candle.toml": format!("expect.uses.max = 8\n{TORCH}") } });
    let with_earlier = check(&drifted, json!({ "which": "earlier" }), json!([candle, project(TORCH)]));
    assert_eq!(verdicts(&with_earlier)[2..], ["candle.toml  new", "candle.toml uses fail"]);
    assert!(text(&with_earlier["shown"]["html"]).contains("Only the latest work on scenario.toml"));
}

#[test]
fn a_baseline_of_the_command_line_is_read_and_kept_whole() {
    let baseline =
        include_str!("../../scenarios/baseline.txt").replace("\n\"doom-duel", "\n\"fights/doom-duel");
    let project =
        json!({ "main": "doom-duel.toml", "files": { "doom-duel.toml": DUEL, "old.txt": baseline } });
    assert_eq!(answer("attach", json!({ "project": project, "added": ["old.txt"] }))["text"], DUEL);
    let check = |form| answer("ask", json!({ "project": project, "question": "check", "form": form }));
    let found = verdicts(&check(json!({})));
    assert!(found.contains(&"doom-duel.toml rounds pass".into()), "{found:?}");
    assert!(found.iter().all(|row| row.ends_with("pass")), "{found:?}");
    let updated = check(json!({ "update": "update" }))["offer"].take();
    let figures =
        |text: &str| text.lines().filter(|line| line.contains(".figures.")).map(str::to_owned).collect();
    let [before, after]: [BTreeSet<_>; 2] = [&baseline, &text(&updated["text"])].map(|text| figures(text));
    assert_eq!((&updated["file"], after), (&json!("old.txt"), before));
}

#[test]
fn heroes_with_no_foes_can_meet_a_roster() {
    let mut project = project("system = 'doom'\nroster = 'beasts.csv'\n[heroes.knight]");
    project["files"]["beasts.csv"] = "name,level\nwolf,1\nogre,4".into();
    let outline = answer("outline", json!({ "project": project, "saved": project }));
    assert!(list(&outline["groups"]).iter().all(|group| group["kind"] != "foe"));
    let duels =
        answer("ask", json!({ "project": project, "question": "matrix", "form": { "against": "roster" } }));
    assert!(text(&duels["shown"]["tables"][0]["comma"]).contains("ogre"));
}
