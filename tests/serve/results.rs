//! The figures that follow the controls, and the pin.

use super::*;

fn run(scenario: &str, haste: &str) -> Value {
    answer("run", json!({ "project": project(scenario), "haste": haste, "watched": ["steps.1.killed"] }))
}

fn since(pinned: &str, now: &str) -> Value {
    let scored = |text| json!({ "project": project(text), "scores": run(text, "solve")["scores"] });
    answer("since", json!({ "pinned": scored(pinned), "now": scored(now) }))
}

#[test]
fn a_duel_is_solved_at_once_and_a_party_is_refined() {
    let state = |run: Value| json!([run["trials"], run["isFinal"]]);
    assert_eq!(state(run(DUEL, "solve")), json!([null, true]));
    assert_eq!(state(run(PARTY, "glance")), json!([10_000, false]));
    let shorter = json!({ "project": project(PARTY), "haste": "glance", "trials": 600 });
    assert_eq!(state(answer("run", shorter)), json!([600, false]));
    assert_eq!(state(run(&format!("trials = 20000\n{PARTY}"), "none")), json!([20_000, true]));
}

#[test]
fn a_written_value_that_would_have_followed_is_warned_of() {
    let request = json!({ "project": project(&format!("{DUEL}hp = 9")), "haste": "solve", "touched": "foes.bandit.level" });
    assert!(text(&answer("run", request)["shown"]["html"]).contains("so it does not follow level"));
}

#[test]
fn a_scripts_mistake_in_play_comes_with_its_line() {
    let mut project = project("system = 'own.rhai'\n[heroes.a]\n[foes.b]");
    project["files"]["own.rhai"] =
        "const SHEET = #{ hp: 3 };\nfn act(me, foe) {\n    foe.hurt(6 / (d(6) - 1));\n}".into();
    let reason = reply("run", &json!({ "project": project, "haste": "solve" }))["refusal"][0].take();
    assert_eq!(json!([reason["file"], reason["line"]]), json!(["own.rhai", 3]));
    assert_eq!(reason["cause"], "this divides by zero, after: d(6) gave 1");
}

#[test]
fn a_pin_tells_how_far_a_figure_moved_and_noise_is_not_called_a_change() {
    let better = since(TORCH, &TORCH.replace("d8", "d10"));
    assert_eq!(better["changes"][0], json!({ "pinned": "9.00", "change": "+5.00" }));
    assert_eq!(better["differences"], json!(["die: d8 → d10"]));
    assert_eq!(since(PARTY, PARTY)["changes"][0]["change"], "no change");
    assert_eq!(since(PARTY, &format!("seed = 2\n{PARTY}"))["changes"][0]["change"], "no clear change");
}

#[test]
fn a_steps_figure_can_be_pinned_and_a_new_foe_is_not_listed_value_by_value() {
    let edits = json!([{ "edit": "add", "to": "foes", "name": "ogre", "like": "giant bear" }, set("steps.1.fight.ogre", "3")]);
    let since = since(DAY, &edited(DAY, edits));
    assert_eq!(since["differences"], json!(["ogre added", "hugged added", "Step 1's ogre: not set → 3"]));
    assert!(text(&since["changes"][4]["change"]).starts_with('+'), "{since}");
}
