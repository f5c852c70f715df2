//! The `report.html` of `run --out`, opened from the disk with nothing beside it.

use super::*;
use serde_json::json;
use std::fs;

const DAY: &str = include_str!("../../scenarios/doom-day.toml");

fn open_report(browser: &Chromium, scenario: &str) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scenario.toml"), scenario).unwrap();
    let arguments = ["run", "scenario.toml", "--trials=2000", "--detail", "--out=out"];
    let ran = served::doomdie_in(folder.path()).args(arguments).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    let alone = folder.path().join("alone.html");
    fs::rename(folder.path().join("out/report.html"), &alone).unwrap();
    browser.open(&format!("file://{}", alone.display()));
}

#[track_caller]
fn assert_labels_stay_in_their_charts(browser: &Chromium) {
    let strays = browser.evaluate(
        "all('svg text').filter((label) => {
            const [own, chart] = [label, label.closest('svg')].map((shape) => shape.getBoundingClientRect());
            return own.left < chart.left - 1 || own.right > chart.right + 1 || own.bottom > chart.bottom + 1;
        }).map((label) => label.textContent)",
    );
    assert_eq!(strays, json!([]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_report_opens_with_its_answer_and_needs_no_other_file() {
    let browser = Chromium::desktop();
    open_report(&browser, DUEL);
    assert!(browser.text(".answer").starts_with("The heroes win"));
    assert!(browser.text(".command") == "doomdie repeat");
    let tops = "['.answer', 'svg', 'section > .table', '.assumptions', '.command'].map((css) => \
                one(css).getBoundingClientRect().top)";
    let tops: Vec<f64> = serde_json::from_value(browser.evaluate(tops)).unwrap();
    assert!(tops.is_sorted(), "{tops:?}");
    assert_eq!(browser.evaluate("all('script, link, [src]').length"), 0);
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_report_can_be_read_on_a_phone_whatever_its_names() {
    let browser = Chromium::phone();
    for scenario in [DAY, HOSTILE] {
        open_report(&browser, scenario);
        assert_nothing_runs_off_the_edge(&browser);
        assert_labels_stay_in_their_charts(&browser);
        let hidden = "all('section > .table').filter((box) => \
                      box.querySelector('td.number')?.getBoundingClientRect().right > screen.width).length";
        assert_eq!(browser.evaluate(hidden), 0, "a main figure is out of sight");
        let smallest = "Math.min(...all('svg text').map((label) => \
                        parseFloat(getComputedStyle(label).fontSize) * Math.hypot(label.getScreenCTM().a, label.getScreenCTM().b)))";
        let smallest = browser.evaluate(smallest).as_f64().unwrap();
        assert!(smallest >= 8.0, "a label is {smallest} pixels high");
    }
    assert_names_stayed_text(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn nothing_in_a_printed_report_is_cut_off() {
    let browser = Chromium::desktop();
    browser.emulate(json!({ "media": "print" }));
    for scenario in [DAY, HOSTILE] {
        open_report(&browser, scenario);
        // A4, less the usual margins.
        browser.evaluate("document.body.style.width = '19cm'");
        let cut = "all('section > .table table, svg, pre, p, h1')
            .filter((part) => part.getBoundingClientRect().right > one('body').getBoundingClientRect().right + 1)
            .map((part) => part.textContent.slice(0, 60))";
        assert_eq!(browser.evaluate(cut), json!([]));
        assert_labels_stay_in_their_charts(&browser);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_report_follows_a_dark_setting() {
    let browser = Chromium::desktop();
    open_report(&browser, DUEL);
    let red = |css, property| {
        browser.evaluate(&format!("parseInt(getComputedStyle(one('{css}')).{property}.slice(4))")).as_u64()
    };
    assert!(red("body", "backgroundColor") > red(".report", "color"));
    browser.emulate(json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }));
    assert!(red("body", "backgroundColor") < red(".report", "color"));
}
