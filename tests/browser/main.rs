//! The live page and `report.html` in headless Chromium: `cargo test --test browser -- --ignored`.
//!
//! They need `chromedriver` on the PATH, with a Chromium that it can find, and fail without.

mod chromium;
mod page;
mod report;
#[path = "../serve/served.rs"]
mod served;

use chromium::Chromium;

const DUEL: &str = include_str!("../../scenarios/doom-duel.toml");

/// Names that would run, or run off the edge, if they could.
const HOSTILE: &str = r#"
title = "</title><script>window.ran = 1</script> La expedición de Ñuño & compañía por los páramos"
system = "doom"
[heroes."<img src=x onerror='window.ran = 1'>"]
str = 13
[heroes."Doña_Inés_de_la_Santísima_Trinidad_y_de_todos_los_Santos_del_cielo_y_la_tierra"]
dex = 14
[foes.'"></text></svg><marquee>']
level = 2
"#;

#[track_caller]
fn assert_names_stayed_text(browser: &Chromium) {
    assert_eq!(
        browser.evaluate("[window.ran ?? 0, all('marquee, [onerror]').length]"),
        serde_json::json!([0, 0])
    );
    assert!(browser.evaluate("document.title").as_str().unwrap().starts_with("</title><script>"));
    assert_eq!(browser.errors(), [""; 0]);
}

/// Only a table, a chart or a command may scroll sideways, each in a box of its own.
#[track_caller]
fn assert_nothing_runs_off_the_edge(browser: &Chromium) {
    let too_wide = browser.evaluate(
        "all('html, main, aside, header, #answer')
            .filter((box) => box.scrollWidth > Math.min(box.clientWidth + 12, screen.width))
            .map((box) => `${box.tagName} ${box.id} ${box.scrollWidth}`)",
    );
    assert_eq!(too_wide, serde_json::json!([]));
}
