//! The calls that the page makes, and `doomdie serve` around them. `page/tests` tries the page itself in browsers.

mod cancelling;
mod disk;
mod edits;
mod guards;
mod merging;
mod outline;
mod questions;
mod results;
mod served;

use doomdie::{analysis::Options, scenario::Scenario, workbench};
use serde_json::{Value, json};
use served::{Served, doomdie_in};

const DUEL: &str = include_str!("../../scenarios/doom-duel.toml");
const PARTY: &str = include_str!("../../scenarios/doom-party.toml");
const DAY: &str = include_str!("../../scenarios/doom-day.toml");
/// Each rank lasts half its sides on average, so from a d4 up the die gives 2, 5, 9, 14, 20 and 30 uses.
const TORCH: &str = "# A torch\nsystem = 'usage'\n\n[usage]\ndie = 'd8' # a good one\n";

fn serve(scenario: &str) -> Served {
    Served::new(&[("scenario.toml", scenario)], &[])
}

fn project(text: &str) -> Value {
    json!({ "main": "scenario.toml", "files": { "scenario.toml": text } })
}

fn question(text: &str, name: &str, form: Value) -> Value {
    json!({ "project": project(text), "question": name, "form": form })
}

fn set(path: &str, value: &str) -> Value {
    json!({ "edit": "set", "path": path, "value": value })
}

fn reply(name: &str, request: &Value) -> Value {
    serde_json::from_str(&workbench::call(name, &request.to_string(), &Options::default())).unwrap()
}

#[track_caller]
fn answer(name: &str, request: Value) -> Value {
    let mut reply = reply(name, &request);
    assert!(reply["refusal"].is_null(), "{reply}");
    reply["answer"].take()
}

/// The first reason why a call is refused.
#[track_caller]
fn cause_of(name: &str, request: Value) -> String {
    text(&reply(name, &request)["refusal"][0]["cause"])
}

#[track_caller]
fn edited(scenario: &str, edits: Value) -> String {
    text(&answer("edit", json!({ "project": project(scenario), "edits": edits }))["text"])
}

#[track_caller]
fn resolved(text: &str) -> Value {
    Scenario::parse(text, "scenario").unwrap_or_else(|error| panic!("{error}\n{text}")).resolved().clone()
}

#[track_caller]
fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}
