//! The page of `doomdie serve`, used as a designer would use it.

use super::*;
use chromium::{ENTER, RIGHT, SELECT_ALL, TAB};
use serde_json::json;
use served::Served;

/// Each rank lasts half its sides on average, so from a d4 up the die gives 2, 5, 9, 14, 20 and 30 uses.
const TORCH: &str = "# A torch\nsystem = 'usage'\nusage.die = 'd8'\n";
const PARTY: &str = include_str!("../../scenarios/doom-party.toml");
const LEAD: &str = "#scores .value";

fn visit(browser: Chromium, scenario: &str, options: &[&str]) -> (Chromium, Served) {
    let served = Served::new(&[("scenario.toml", scenario)], options);
    browser.open(&served.origin);
    browser.wait_until("/exactly|trials/.test(one('#method').innerText)");
    (browser, served)
}

fn control(path: &str, part: &str) -> String {
    format!("[data-path='{path}'] {part}")
}

fn save(served: &Served, text: &str) {
    std::fs::write(served.folder.path().join("scenario.toml"), text).unwrap();
}

#[test]
#[ignore = "needs Chromium"]
fn a_slider_moves_the_answer_and_the_charts_and_is_reset_by_keyboard() {
    let (browser, _served) = visit(Chromium::desktop(), DUEL, &[]);
    assert_eq!(browser.text(LEAD), "76.57%");
    browser.click("#pin");
    browser.wait_for("#scores .change", "no change");

    browser.press(&control("foes.bandit.level", "[type=range]"), &[RIGHT]);
    browser.wait_for("#since-pinned", "foes.bandit.hp: 10 → 15");
    let harder = browser.text(LEAD);
    assert!(harder.trim_end_matches('%').parse::<f64>().unwrap() < 70.0, "{harder}");
    assert!(browser.evaluate("one('#results svg').textContent").as_str().unwrap().contains(&harder));
    assert!(browser.text("#scores .change").starts_with('-'));
    assert!(browser.text("#changed").contains("foes.bandit.level = 3"));
    browser.wait_for(&control("foes.bandit.hp", ".note"), "was 10");

    browser.press(":focus", &[TAB, TAB]);
    assert_eq!(browser.text(":focus"), "Reset to 2");
    browser.press(":focus", &[ENTER]);
    browser.wait_for(LEAD, "76.57%");
    assert_eq!(browser.evaluate("all('.control.changed').length"), 0);
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_drag_ends_on_the_finer_figure_of_the_last_value() {
    let (browser, served) = visit(Chromium::desktop(), PARTY, &["--trials", "50000"]);
    browser.drag(&control("heroes.sellsword.str", "[type=range]"), (-60..=150).step_by(6));
    browser.wait_until("one('#method').innerText == '50,000 trials' && !one('#scores.stale')");
    assert!(browser.text("#changed").contains("heroes.sellsword.str = 20"));
    let arguments =
        ["run", "scenario.toml", "--trials=50000", "--set=heroes.sellsword.str=20", "--format=json"];
    let ran = served::doomdie_in(served.folder.path()).args(arguments).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&ran.stdout).unwrap();
    assert_eq!(browser.text("#results .answer"), report["answer"].as_str().unwrap());
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn every_kind_of_control_sets_its_value_and_a_bad_one_keeps_the_last_result() {
    let (browser, _served) = visit(Chromium::desktop(), DUEL, &[]);
    let damage = control("heroes.sellsword.damage", "input:last-of-type");
    browser.press(&damage, &[SELECT_ALL, "2d", ENTER]);
    browser.wait_for("#change-problem", "`heroes.sellsword.damage` cannot be `2d`");
    assert_eq!(browser.text(LEAD), "76.57%");
    browser.press(&damage, &[SELECT_ALL, "2D4", ENTER]);
    browser.wait_for("#changed", "damage = 2d4");
    assert_eq!(browser.text("#change-problem"), "");

    browser.press("#search", &["SELLSWORD"]);
    assert_eq!(browser.text(&control("foes.bandit.hp", "")), "");
    browser.click(&control("heroes.sellsword.shield", "input"));
    browser.click(&control("heroes.sellsword.advantage", "[value=attack]"));
    browser.click(&control("heroes.sellsword.tactics.effect", "option:nth-child(3)"));
    for change in ["damage=2d4", "shield=true", "advantage=attack", "tactics.effect=brutal"] {
        browser.wait_for("#results .command", change);
    }
    browser.click("#reset");
    browser.wait_for(LEAD, "76.57%");
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_selected_value_is_swept_tuned_replayed_and_downloaded() {
    let (browser, _served) = visit(Chromium::desktop(), TORCH, &[]);
    let download = |format: &str, name: &str| {
        browser.click("#downloads summary");
        browser.click(&format!("[data-format={format}]"));
        browser.downloaded(name)
    };
    browser.click(&control("usage.step_on", "label"));
    browser.click("button[data-tab=sweep]");
    browser.wait_for("#tool-results", "18.00");
    assert_eq!(browser.evaluate("one('#sweep [name=values]').placeholder"), "1..4");
    assert!(download("csv", "scenario-sweep.csv").starts_with("usage.step_on,metric,value"));

    browser.click(&control("usage.die", "label"));
    browser.click("button[data-tab=tune]");
    browser.press("#tune [name=target]", &[SELECT_ALL, "20", ENTER]);
    browser.wait_for("#adopt", "Use d12");
    browser.click("#adopt");
    browser.wait_for(LEAD, "20.00");
    assert_eq!(download("toml", "scenario-changed.toml"), TORCH.replace("'d8'", "\"d12\""));

    browser.click("button[data-tab=replay]");
    browser.wait_for("#tool-results", "This is seed 1.");
    browser.click("#another");
    browser.wait_for("#tool-results", "This is seed 2.");
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn saving_refreshes_the_page_and_a_mistake_shows_beside_the_last_good_result() {
    let (browser, served) = visit(Chromium::desktop(), TORCH, &[]);
    browser.press(&control("usage.step_on", "input:last-of-type"), &[SELECT_ALL, "1", ENTER]);
    browser.wait_for(LEAD, "18.00");
    save(&served, &TORCH.replace("d8", "d6"));
    browser.wait_for(LEAD, "10.00");

    save(&served, &TORCH.replace("d8", "<b>"));
    browser.wait_for("#file-problem", "scenario.toml:3:13: `usage.die` cannot be `<b>`");
    assert_eq!(browser.text(LEAD), "10.00");

    save(&served, &format!("{}usage.step_on = 4", TORCH.replace("d8", "d6")));
    browser.wait_for(LEAD, "2.50");
    assert_eq!(browser.text("#file-problem"), "");
    assert!(browser.text("#notice").contains("usage.step_on"));
    assert_eq!(browser.errors(), [""; 0]);

    drop(served);
    browser.wait_for("#server-problem", "doomdie is not answering");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_the_answer_stays_in_view_and_names_stay_text() {
    let (browser, _served) = visit(Chromium::phone(), HOSTILE, &["--sample", "--trials", "500"]);
    browser.press("[data-path^=foes][data-path$=armor] [type=range]", &[RIGHT]);
    browser.wait_until("one('#values').scrollTop > 500");
    assert_eq!(
        browser.evaluate(
            "[one('#scores .value'), one(':focus')].map((shown) => {
                const { x, y, height } = shown.getBoundingClientRect();
                return document.elementFromPoint(x + 2, y + height / 2) === shown;
            })"
        ),
        json!([true, true])
    );
    assert_nothing_runs_off_the_edge(&browser);
    for tab in ["results", "sweep", "tune", "replay"] {
        browser.click(&format!("button[data-tab={tab}]"));
        browser.wait_for(if tab == "results" { "#results" } else { "#tool-results" }, "</svg><marquee>");
        assert_nothing_runs_off_the_edge(&browser);
        assert_names_stayed_text(&browser);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_and_its_report_follow_a_dark_setting() {
    let (browser, _served) = visit(Chromium::desktop(), DUEL, &[]);
    for (scheme, is_light) in [("light", [true, false, true]), ("dark", [false, true, false])] {
        browser.emulate(json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }));
        let shades = "[['body', 'backgroundColor'], ['.report td', 'color'], ['.answer', 'backgroundColor']]
            .map(([css, part]) => getComputedStyle(one(css))[part].match(/\\d+/)[0] > 128)";
        assert_eq!(browser.evaluate(shades), json!(is_light), "{scheme}");
    }
}
