//! The program's peak memory, which Linux alone reports in this way.

use crate::timing::{program, verdict};
use std::{fs, process::Stdio, thread, time::Duration};

/// The high-water mark, as last seen before the process ended.
fn peak_mebibytes(line: &str) -> Option<f64> {
    let mut child = program(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kibibytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse::<f64>().ok());
        peak = kibibytes.map(|kibibytes| kibibytes / 1024.0).or(peak);
        thread::sleep(Duration::from_micros(200));
    }
    peak
}

pub fn measure() {
    let show = |line: String, most: f64| match peak_mebibytes(&line) {
        Some(peak) => println!("{line:<64} {peak:>8.1} MiB  target {most:>6} MiB  {}", verdict(peak < most)),
        None => println!("{line:<64} not measured"),
    };
    for trials in ["1e6", "1e9"] {
        show(format!("run scenarios/doom-duel.toml --trials {trials}"), 100.0);
    }
    for name in ["doom-party", "pool-party", "doom-pair", "doom-day"] {
        for trials in ["1e6", "2e7"] {
            show(format!("run scenarios/{name}.toml --trials {trials}"), 100.0);
        }
        show(format!("run scenarios/{name}.toml --exact"), if name == "doom-pair" { 100.0 } else { 1024.0 });
    }
}
