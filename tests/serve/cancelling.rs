//! Work that nobody is waiting for any more stops. Each job here would otherwise outlast its request's timeout.

use super::*;
use std::{thread, time::Duration};

fn endless_party() -> Served {
    Served::new(&[("party.toml", PARTY)], &["--force", "--trials", "1e12", "--threads", "1"])
}

fn wait_until_working(served: &Served) {
    let is_working = |_| {
        thread::sleep(Duration::from_millis(10));
        served.status("")["progress"].is_number()
    };
    assert!((0..3_000).any(is_working));
}

fn glance(served: &Served) -> Reply {
    served.call("run", json!({ "haste": "glance" }), json!({ "foes.raider.level": "3" }))
}

#[test]
fn a_moved_value_cancels_the_finer_figure() {
    let served = endless_party();
    thread::scope(|scope| {
        let stale = scope.spawn(|| served.run(json!({})));
        wait_until_working(&served);
        assert_eq!(glance(&served).answer()["isFinal"], false);
        stale.join().unwrap().refused(409, "a later request");
    });
    assert_eq!(served.status("")["progress"], Value::Null);
}

#[test]
fn a_moved_value_cancels_a_sweep() {
    let served = endless_party();
    let sweep = json!({ "name": "sweep", "path": "foes.raider.level", "values": "1..3", "metric": "win" });
    thread::scope(|scope| {
        let stale = scope.spawn(|| served.call("tool", sweep, json!({})));
        wait_until_working(&served);
        glance(&served).answer();
        stale.join().unwrap().refused(409, "a later request");
    });
}

#[test]
fn long_work_holds_up_no_other_lane_or_page_and_stops_when_its_page_closes() {
    let served = endless_party();
    thread::scope(|scope| {
        let long = scope.spawn(|| served.run(json!({})));
        wait_until_working(&served);
        served.call("tool", json!({ "name": "replay", "ending": "loss" }), json!({})).answer();
        served.post("run", &json!({ "page": 2, "turn": next_turn(), "ask": { "haste": "glance" } })).answer();
        assert!(!long.is_finished());
        served.call("stop", json!({ "lanes": ["results", "tool"] }), json!({})).answer();
        long.join().unwrap().refused(409, "a later request");
    });
}

#[test]
fn a_request_that_arrives_after_its_successor_is_not_begun() {
    let served = endless_party();
    let overtaken = next_turn();
    glance(&served).answer();
    let late = served.post("run", &json!({ "page": 1, "turn": overtaken, "ask": { "haste": "none" } }));
    late.refused(409, "a later request");
}
