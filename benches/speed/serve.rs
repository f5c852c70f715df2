//! How long the page waits for its figures and charts after a slider moves, through HTTP.

#[path = "../../tests/serve/served.rs"]
mod served;

use crate::timing::{median, seconds, show};
use serde_json::json;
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
        let text = std::fs::read_to_string(format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR")));
        let served = Served::new(&[("scenario.toml", &text.unwrap())], &[]);
        let moves: Vec<_> = (1..=30).map(|hp| seconds(|| move_slider(&served, haste, hp))).collect();
        let slowest = moves.iter().copied().fold(0.0, f64::max);
        show(&format!("serve {name}: a first figure, the median of 30 moves"), median(moves), target);
        show(&format!("serve {name}: the slowest of them"), slowest, target);
    }
}

/// The wait after one move on a page that has just opened this scenario.
pub fn first_figure(scenario: &str) -> f64 {
    let served = Served::new(&[("scenario.toml", scenario)], &[]);
    seconds(|| move_slider(&served, "glance", 20))
}

fn move_slider(served: &Served, haste: &str, hp: u32) {
    let body = json!({ "page": 1, "turn": hp, "changes": { "foes.*.hp": hp.to_string() }, "ask": { "haste": haste } });
    let request = minreq::post(format!("{}/api/run", served.origin)).with_body(body.to_string());
    let response = request.with_header("Content-Type", "application/json").send().unwrap();
    assert_eq!(response.status_code, 200, "{}", response.as_str().unwrap());
}
