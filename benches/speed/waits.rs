//! How long each command, with its defaults, keeps a user waiting on generated scenarios.

use crate::{
    generator::generate,
    serve,
    timing::{median, program, seconds},
};
use std::{fs, process::Stdio};

/// Seeds that the other sections don't use.
const SEEDS: std::ops::Range<u64> = 1_024..1_056;

const COMMANDS: [&str; 11] = [
    "run FILE --out OUT",
    "run FILE --detail --trials 1e5",
    "replay FILE --where loss",
    "sweep FILE --vary foes.*.armor=0..9 --vary heroes.*.armor=0..4",
    "tune FILE --vary foes.*.hp=5..100:5 --target win=0.75",
    "weights FILE",
    "readings FILE",
    "best FILE",
    "matrix FILE",
    "compare FILE FILE",
    "check FILE",
];

pub fn measure() {
    let folder = tempfile::tempdir().unwrap();
    let (file, out) = (folder.path().join("generated.toml"), folder.path().join("out"));
    println!("{:<64} {:>9} {:>9}  the slowest scenario", "", "median", "slowest");
    for command in COMMANDS {
        let line = command.replace("FILE", file.to_str().unwrap()).replace("OUT", out.to_str().unwrap());
        show(command, |text| {
            let line = if text.contains(".rhai") { line.replace("armor", "bonus") } else { line.clone() };
            fs::write(
                &file,
                format!("{text}[expect]\nwin = {{ min = 0.3, max = 0.9 }}\nrounds.p90.max = 12\n"),
            )
            .unwrap();
            seconds(|| {
                let ran = program(&line).stdout(Stdio::null()).output().unwrap();
                assert!(
                    matches!(ran.status.code(), Some(0 | 1 | 3)),
                    "{line}: {}",
                    String::from_utf8_lossy(&ran.stderr)
                );
            })
        });
    }
    show("serve: a first figure", serve::first_figure);
}

fn show(what: &str, wait: impl Fn(&str) -> f64) {
    let waits: Vec<_> =
        SEEDS.map(generate).map(|generated| (wait(&generated.text), generated.summary)).collect();
    let (slowest, which) = waits.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let usual = median(waits.iter().map(|(wait, _)| *wait).collect());
    println!("{what:<64} {usual:>7.3} s {slowest:>7.3} s  {which}");
}
