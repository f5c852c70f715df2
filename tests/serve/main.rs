//! `doomdie serve` through HTTP, with no browser. The page itself is tested in `tests/browser`.

mod cancelling;
mod controls;
mod guards;
mod questions;
mod saving;
mod served;

use serde_json::{Value, json};
use served::{Served, doomdie_in};
use std::sync::atomic::{AtomicU64, Ordering};

const DUEL: &str = include_str!("../../scenarios/doom-duel.toml");
const PARTY: &str = include_str!("../../scenarios/doom-party.toml");
/// Each rank lasts half its sides on average, so from a d4 up the die gives 2, 5, 9, 14, 20 and 30 uses.
const TORCH: &str = "# A torch\nsystem = 'usage'\n\n[usage]\ndie = 'd8' # a good one\n";

fn serve(scenario: &str) -> Served {
    Served::new(&[("scenario.toml", scenario)], &[])
}

/// A turn that is later than all before it.
fn next_turn() -> u64 {
    static TURNS: AtomicU64 = AtomicU64::new(1);
    TURNS.fetch_add(1, Ordering::Relaxed)
}

struct Reply {
    status: u16,
    body: Value,
}

impl Served {
    fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn post(&self, call: &str, body: &Value) -> Reply {
        let request = minreq::post(format!("{}/api/{call}", self.origin)).with_timeout(120);
        let request = request.with_header("Content-Type", "application/json").with_body(body.to_string());
        let response = request.send().unwrap();
        Reply { status: response.status_code, body: serde_json::from_slice(response.as_bytes()).unwrap() }
    }

    fn call(&self, call: &str, ask: Value, changes: Value) -> Reply {
        self.post(call, &json!({ "page": 1, "turn": next_turn(), "changes": changes, "ask": ask }))
    }

    fn run(&self, changes: Value) -> Reply {
        self.call("run", json!({ "haste": "none" }), changes)
    }

    #[track_caller]
    fn status(&self, revision: &str) -> Value {
        self.call("status", json!({ "revision": revision }), json!({})).answer()
    }

    #[track_caller]
    fn download(&self, lane: &str, format: &str, changes: Value) -> String {
        text(&self.call("download", json!({ "lane": lane, "format": format }), changes).answer()["text"])
    }
}

impl Reply {
    #[track_caller]
    fn answer(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    /// The first figure of the scoreboard.
    #[track_caller]
    fn lead(self) -> String {
        text(&self.answer()["scoreboard"]["scores"][0]["value"])
    }

    #[track_caller]
    fn refused(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(text(&self.body["error"]).contains(words), "{}", self.body);
    }
}

#[track_caller]
fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).to_owned()
}
