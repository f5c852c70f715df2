//! How long the page waits for its figures and charts after a slider moves, through HTTP.
//! `page/bench.js` measures the same in a browser, up to the paint.

#[path = "../../tests/serve/served.rs"]
mod served;

use crate::timing::{median, seconds, show};
use serde_json::{Value, json};
use served::Served;

pub fn measure() {
    // The page asks to solve only after a quick solution.
    let cases = [
        ("doom-duel", "solve", 0.1),
        ("doom-boss", "solve", 0.1),
        ("pool-duel", "solve", 0.1),
        ("doom-pair", "glance", 0.3),
        ("doom-party", "glance", 0.3),
        ("pool-party", "glance", 0.3),
        ("doom-day", "glance", 0.3),
        ("pool-day", "glance", 0.3),
    ];
    for (name, haste, target) in cases {
        let path = format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let served = Served::new(&[("scenario.toml", &text)], &[]);
        let moves: Vec<_> = (1..=30).map(|hp| seconds(|| move_slider(&served, &text, haste, hp))).collect();
        let slowest = moves.iter().copied().fold(0.0, f64::max);
        show(&format!("serve {name}: a first figure, the median of 30 moves"), median(moves), target);
        show(&format!("serve {name}: the slowest of them"), slowest, target);
    }
}

/// The wait after one move on a page that has just opened this scenario.
pub fn first_figure(scenario: &str) -> f64 {
    let served = Served::new(&[("scenario.toml", scenario)], &[]);
    seconds(|| move_slider(&served, scenario, "glance", 20))
}

fn move_slider(served: &Served, text: &str, haste: &str, hp: u32) {
    let call = |name: &str, request: Value| {
        let (status, mut reply) = served.post(&format!("call/{hp}/{name}"), &request.to_string());
        assert!(status == 200 && reply["answer"].is_object(), "{reply}");
        reply["answer"].take()
    };
    let project = |text: Value| json!({ "main": "scenario.toml", "files": { "scenario.toml": text } });
    let edits = json!([{ "edit": "set", "path": "foes.*.hp", "value": hp.to_string() }]);
    let mut edited = call("edit", json!({ "project": project(text.into()), "edits": edits }));
    call("run", json!({ "project": project(edited["text"].take()), "haste": haste }));
}
