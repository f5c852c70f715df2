//! Results, the pin, the tools and the downloads.

use super::*;

fn tool(served: &Served, ask: Value) -> Value {
    served.call("tool", ask, json!({})).answer()
}

#[test]
fn a_duel_is_solved_at_once_and_a_party_is_refined() {
    let duel = serve(DUEL).call("run", json!({ "haste": "solve" }), json!({})).answer();
    assert_eq!([&duel["isFinal"], &duel["trials"]], [&json!(true), &Value::Null]);
    assert_eq!(duel["scoreboard"]["scores"][0]["value"], "76.57%");

    let party = Served::new(&[("party.toml", PARTY)], &["--trials", "30000"]);
    let first = party.call("run", json!({ "haste": "glance" }), json!({})).answer();
    assert_eq!([&first["isFinal"], &first["trials"]], [&json!(false), &json!(10_000)]);
    assert_eq!(controls::control(&first, "trials")["value"], "30000");
    assert_eq!(party.run(json!({})).answer()["trials"], 30_000);
    assert_eq!(party.run(json!({ "trials": "500" })).answer()["trials"], 500);
}

#[test]
fn each_result_names_a_command_that_gives_the_same_csv() {
    let questions = [
        ("run", json!({ "haste": "none" })),
        (
            "tool",
            json!({ "name": "sweep", "path": "heroes.sellsword.armor", "values": "0..2", "metric": "rounds" }),
        ),
        (
            "tool",
            json!({ "name": "tune", "path": "heroes.sellsword.str", "values": "12..15", "metric": "win", "target": "10%..99%" }),
        ),
        ("tool", json!({ "name": "replay", "ending": "win" })),
    ];
    for (scenario, change) in [(DUEL, "foes.bandit.hp"), (PARTY, "foes.raider.hp")] {
        let served = Served::new(&[("a fight.toml", scenario)], &["--trials", "2000", "--seed", "5"]);
        for (call, ask) in questions.clone() {
            let html = text(&served.call(call, ask, json!({ change: "7" })).answer()["html"]);
            let shown = &html[html.find("<pre class=\"command\">").unwrap()..];
            let shown = roxmltree::Document::parse(shown.lines().next().unwrap()).unwrap();
            let words = shlex::split(shown.root_element().text().unwrap()).unwrap();
            let ran = doomdie_in(served.folder.path())
                .args(&words[1..])
                .args(["--format", "csv"])
                .output()
                .unwrap();
            let csv = served.download(if call == "run" { "results" } else { "tool" }, "csv", json!({}));
            assert!(csv.lines().count() > 1);
            assert_eq!(csv, String::from_utf8_lossy(&ran.stdout), "{words:?}");
        }
    }
}

#[test]
fn a_pinned_result_is_compared_with_later_ones_even_after_a_save() {
    let served = serve(TORCH);
    served.run(json!({})).answer();
    served.call("pin", json!({ "pinned": true }), json!({})).answer();
    let board = &served.run(json!({ "usage.die": "d12" })).answer()["scoreboard"];
    assert_eq!([&board["scores"][0]["pinned"], &board["scores"][0]["change"]], ["9.00", "+11.00"]);
    assert_eq!(board["sincePinned"], json!(["usage.die: d8 → d12"]));

    served.save("scenario.toml", &TORCH.replace("d8", "d6"));
    served.status("");
    assert_eq!(served.run(json!({})).answer()["scoreboard"]["scores"][0]["change"], "-4.00");
    let board = served.call("pin", json!({ "pinned": false }), json!({})).answer();
    assert_eq!([&board["scores"][0]["change"], &board["sincePinned"]], [&Value::Null; 2]);
}

#[test]
fn a_pinned_first_figure_is_refined_and_noise_is_not_called_a_change() {
    let served = Served::new(&[("party.toml", PARTY)], &["--trials", "200000"]);
    served.call("run", json!({ "haste": "glance" }), json!({})).answer();
    served.call("pin", json!({ "pinned": true }), json!({})).answer();
    let rounds = &served.run(json!({})).answer()["scoreboard"]["scores"][2];
    assert_eq!([&rounds["pinned"], &rounds["change"]], [&rounds["value"], &json!("no change")]);
    // Charisma plays no part in a fight.
    let idle = served.run(json!({ "heroes.sellsword.cha": "3" })).answer();
    assert_eq!(idle["scoreboard"]["scores"][0]["change"], "no clear change");
}

#[test]
fn a_sweep_with_no_values_takes_the_legal_ones_of_the_control() {
    let served = Served::new(&[("duel.toml", DUEL)], &["--sample", "--trials", "100"]);
    let cases = [
        ("heroes.sellsword.count", "1..12"),
        ("heroes.sellsword.doom", "d4,d6,d8,d10,d12,d20"),
        ("heroes.sellsword.shield", "false,true"),
        ("heroes.sellsword.advantage", "none,initiative,attack,defence,damage,doom,hazard,spell,helpless"),
        ("rules.difficulty", "-5..5"),
    ];
    for (path, values) in cases {
        let swept = tool(&served, json!({ "name": "sweep", "path": path, "values": "", "metric": "win" }));
        assert_eq!(swept["offers"]["values"], values);
    }
}

#[test]
fn tuning_offers_the_value_that_meets_the_target() {
    let served = serve(TORCH);
    let ask = |target| json!({ "name": "tune", "path": "usage.die", "values": "", "metric": "uses", "target": target });
    for (target, die) in [("14", "d10"), ("4..6", "d6"), (" >= 25", "d20")] {
        assert_eq!(tool(&served, ask(target))["offers"]["tuned"], die);
    }
    served.call("tool", ask("lots"), json!({})).refused(422, "needs a number");
}

#[test]
fn another_replay_has_the_same_ending_and_another_seed() {
    let served = serve(DUEL);
    let first = tool(&served, json!({ "name": "replay", "ending": "loss" }));
    let second =
        tool(&served, json!({ "name": "replay", "ending": "loss", "seed": first["offers"]["seed"] }));
    assert!([&first, &second].iter().all(|replay| text(&replay["html"]).contains("The heroes lose after")));
    assert_ne!(first["html"], second["html"]);
}

#[test]
fn downloads_keep_the_files_comments_and_suit_a_spanish_spreadsheet() {
    let served = serve(TORCH);
    let early = served.call("download", json!({ "lane": "results", "format": "csv" }), json!({}));
    early.refused(404, "no result to download yet");
    let changed = served.download("results", "toml", json!({ "usage.die": "d12" }));
    assert_eq!(changed, TORCH.replace("'d8'", "\"d12\""));
    served.run(json!({})).answer();
    assert!(
        served.download("results", "spanish-csv", json!({})).starts_with("\u{feff}scenario;metric;value")
    );
    assert!(served.download("results", "html", json!({})).starts_with("<!doctype html>"));
}
