//! A running `doomdie serve`, for its tests and for the benchmark.

use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};
use tempfile::TempDir;

pub struct Served {
    child: Child,
    #[allow(dead_code, reason = "the benchmark only needs it kept")]
    pub folder: TempDir,
    /// Such as `http://127.0.0.1:40000`.
    pub origin: String,
}

impl Served {
    /// Serves the first of these files, given as (name, text), from a folder of their own.
    pub fn new(files: &[(&str, &str)], options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let mut command = doomdie_in(folder.path());
        command.args(["serve", files[0].0, "--port", "0"]).args(options);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "it did not start: {address:?}");
        Self { child, folder, origin: address.trim().trim_end_matches('/').to_owned() }
    }

    /// The status and the reply for an address under `/api/`.
    pub fn post(&self, address: &str, body: &str) -> (u16, Value) {
        let request = minreq::post(format!("{}/api/{address}", self.origin)).with_timeout(120);
        let response =
            request.with_header("Content-Type", "application/json").with_body(body).send().unwrap();
        (response.status_code, serde_json::from_slice(response.as_bytes()).unwrap())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn doomdie_in(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doomdie"));
    command.current_dir(folder);
    command
}
