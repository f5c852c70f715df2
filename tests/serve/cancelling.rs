//! Work that nobody is waiting for any more stops. Each job here would otherwise outlast its request's timeout.

use super::*;
use std::{thread, time::Duration};

fn endless() -> (Served, String) {
    let request = json!({ "project": project(&format!("trials = 1e12\n{PARTY}")), "haste": "none" });
    (Served::new(&[("party.toml", PARTY)], &["--force", "--threads", "1"]), request.to_string())
}

#[test]
fn long_work_shows_its_progress_holds_up_no_other_and_stops_when_told() {
    let (served, request) = endless();
    thread::scope(|scope| {
        let long = scope.spawn(|| served.post("call/1/run", &request).1);
        let has_begun = |_| {
            thread::sleep(Duration::from_millis(10));
            served.post("progress/1", "").1.as_f64() > Some(0.0)
        };
        assert!((0..6_000).any(has_begun));
        let glance = json!({ "project": project(PARTY), "haste": "glance" });
        assert_eq!(served.post("call/2/run", &glance.to_string()).1["answer"]["trials"], 10_000);
        // More idle jobs than are remembered do not push out one that is running.
        (3..120).for_each(|job| _ = served.post(&format!("cancel/{job}"), ""));
        served.post("cancel/1", "");
        assert!(long.join().unwrap()["refusal"].is_array());
    });
}

#[test]
fn a_call_that_arrives_after_its_cancellation_stops_at_once() {
    let (served, request) = endless();
    served.post("cancel/1", "");
    assert!(served.post("call/1/run", &request).1["refusal"].is_array());
}
