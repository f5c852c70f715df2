//! Headless Chromium, driven through ChromeDriver with the few WebDriver commands that the tests need.

use serde_json::{Value, json};
use std::{
    io::{self, BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

pub const RIGHT: &str = "\u{e014}";
pub const TAB: &str = "\u{e004}";
pub const ENTER: &str = "\u{e007}";
pub const SELECT_ALL: &str = "\u{e009}a\u{e000}";

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

pub struct Chromium {
    driver: Child,
    /// The address of the session, once there is one.
    address: String,
    downloads: TempDir,
}

impl Chromium {
    pub fn desktop() -> Self {
        Self::start(json!({ "width": 1360, "height": 860, "mobile": false, "touch": false }))
    }

    pub fn phone() -> Self {
        Self::start(json!({ "width": 360, "height": 740, "mobile": true, "touch": false }))
    }

    fn start(screen: Value) -> Self {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("these tests need Chromium, and chromedriver on the PATH");
        let mut output = BufReader::new(driver.stdout.take().unwrap());
        let mut lines = (&mut output).lines().map(Result::unwrap);
        let port = lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));
        let address = format!("http://127.0.0.1:{}/session", port.expect("chromedriver did not start"));
        let mut browser = Self { driver, address, downloads: tempfile::tempdir().unwrap() };

        let flags: Vec<_> = FLAGS.into_iter().chain(browser.is_root().then_some("--no-sandbox")).collect();
        let options = json!({
            "args": flags,
            "mobileEmulation": { "deviceMetrics": screen },
            "prefs": {
                "download.default_directory": browser.downloads.path(),
                "profile.default_content_setting_values.automatic_downloads": 1,
            },
        });
        let wanted = json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "SEVERE" } });
        let session = browser.command("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.address += &format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    /// Chromium refuses to run as root with its sandbox.
    fn is_root(&self) -> bool {
        #[cfg(unix)]
        return std::os::unix::fs::MetadataExt::uid(&self.downloads.path().metadata().unwrap()) == 0;
        #[cfg(not(unix))]
        false
    }

    #[track_caller]
    fn command(&self, path: &str, body: Value) -> Value {
        let request = minreq::post(format!("{}{path}", self.address)).with_body(body.to_string());
        let response = request.with_timeout(2 * PATIENCE.as_secs()).send().unwrap();
        let mut reply: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert_eq!(response.status_code, 200, "{path} {body}: {}", reply["value"]["message"]);
        reply["value"].take()
    }

    pub fn open(&self, url: &str) {
        self.command("/url", json!({ "url": url }));
    }

    /// The value of a JavaScript expression, in which `one` and `all` find elements.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        let script = format!(
            "const one = (css) => document.querySelector(css), all = (css) => [...document.querySelectorAll(css)];
             return {expression};"
        );
        self.command("/execute/sync", json!({ "script": script, "args": [] }))
    }

    /// The text of an element, or nothing if it is not shown.
    #[track_caller]
    pub fn text(&self, css: &str) -> String {
        let css = json!(css);
        let text = self.evaluate(&format!("one({css})?.checkVisibility() ? one({css}).innerText : ''"));
        text.as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, css: &str, words: &str) {
        if !eventually(|| self.text(css).contains(words)) {
            panic!("{css} says {:?} and not {words:?}; errors: {:?}", self.text(css), self.errors());
        }
    }

    #[track_caller]
    pub fn wait_until(&self, condition: &str) {
        assert!(eventually(|| self.evaluate(condition) == true), "{condition}; errors: {:?}", self.errors());
    }

    #[track_caller]
    fn find(&self, css: &str) -> (Value, String) {
        let element = self.command("/element", json!({ "using": "css selector", "value": css }));
        let id = element.as_object().unwrap().values().next().unwrap().as_str().unwrap().to_owned();
        (element, format!("/element/{id}"))
    }

    #[track_caller]
    pub fn click(&self, css: &str) {
        self.command(&(self.find(css).1 + "/click"), json!({}));
    }

    #[track_caller]
    pub fn press(&self, css: &str, keys: &[&str]) {
        self.command(&(self.find(css).1 + "/value"), json!({ "text": keys.concat() }));
    }

    /// Drags the mouse through these distances from the middle of an element.
    pub fn drag(&self, css: &str, distances: impl IntoIterator<Item = i32>) {
        let origin = self.find(css).0;
        let moved = |x| json!({ "type": "pointerMove", "origin": origin, "x": x, "y": 0, "duration": 0 });
        let mut actions: Vec<_> = distances.into_iter().map(moved).collect();
        actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
        actions.push(json!({ "type": "pointerUp", "button": 0 }));
        self.command(
            "/actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    /// Pretends to be other media, as DevTools' `Emulation.setEmulatedMedia` describes it.
    pub fn emulate(&self, media: Value) {
        self.command("/goog/cdp/execute", json!({ "cmd": "Emulation.setEmulatedMedia", "params": media }));
    }

    #[track_caller]
    pub fn downloaded(&self, name: &str) -> String {
        let file: PathBuf = self.downloads.path().join(name);
        assert!(eventually(|| file.metadata().is_ok_and(|file| file.len() > 0)), "{name} was not downloaded");
        std::fs::read_to_string(file).unwrap()
    }

    /// What the console has complained of, apart from refusals, which are the server's way to say no.
    pub fn errors(&self) -> Vec<String> {
        let log = self.command("/se/log", json!({ "type": "browser" }));
        let messages = log.as_array().unwrap().iter().map(|entry| entry["message"].to_string());
        messages.filter(|text| !text.contains("status of 409") && !text.contains("status of 422")).collect()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = minreq::delete(&self.address).with_timeout(PATIENCE.as_secs()).send();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}

fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while !holds() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(30));
    }
    true
}
