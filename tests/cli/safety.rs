//! Whatever goes wrong, earlier results and inputs stay whole.

use super::{run::contents, *};
use std::{fs, process::Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_doomdie");

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in ["run scenarios/doom-duel.toml --trials 100", "new", "schema", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(PROGRAM);
        command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split(' ')).stdout(writer);
        let output = command.output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn a_bad_scenario_leaves_earlier_results() {
    let folder = folder_with(&[("duel.toml", "system = 'doom'"), ("out/summary.csv", "earlier")]);
    doomdie_in(folder.path(), "run duel.toml --out out").refused("no heroes");
    assert_eq!(fs::read_to_string(folder.path().join("out/summary.csv")).unwrap(), "earlier");
}

#[test]
fn results_are_not_saved_on_top_of_a_roster() {
    let roster = "name,level\nrat,1\n";
    let scenario = format!("roster = 'summary.csv'\n{DUEL}");
    let folder = folder_with(&[("duel.toml", &scenario), ("summary.csv", roster)]);
    let ran = doomdie_in(folder.path(), "run duel.toml --trials 100 --out .");
    assert!(ran.status == 2 && ran.err.contains("summary.csv is an input"), "{}", ran.err);
    assert_eq!(fs::read_to_string(folder.path().join("summary.csv")).unwrap(), roster);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn the_scenario_itself_is_not_taken_for_the_folder() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    let ran = doomdie_in(folder.path(), "run duel.toml --trials 100 --out duel.toml");
    assert!(ran.status == 2 && ran.err.contains("results need a folder"), "{}", ran.err);
    assert_eq!(fs::read_to_string(folder.path().join("duel.toml")).unwrap(), DUEL);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_earlier_results_and_no_litter() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    doomdie_in(folder.path(), "dice d6 --out out").done();
    let earlier = contents(&folder.path().join("out"));
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 16; exec "$0" run duel.toml --trials 100 --out out"#;
    let output =
        Command::new("sh").current_dir(folder.path()).args(["-c", script, PROGRAM]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
    assert!(contents(&folder.path().join("out")) == earlier);
}

#[test]
fn no_color_wins_even_where_colour_is_forced() {
    let is_coloured = |line: &str, no_color: &str| {
        let mut command = Command::new(PROGRAM);
        command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split(' '));
        let output = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output().unwrap();
        [output.stdout, output.stderr].concat().contains(&0x1b)
    };
    for line in ["run scenarios/doom-duel.toml --trials 100", "run missing.toml", "--help"] {
        assert!(is_coloured(line, "") && !is_coloured(line, "1"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_save_leaves_the_files_of_one_run_and_no_litter() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    let out = folder.path().join("out");
    doomdie_in(folder.path(), "run duel.toml --trials 100 --out expected").done();
    fs::create_dir(&out).unwrap();
    // A shell's own loop and `kill` are quick enough to strike as soon as the first temporary file appears.
    let script = r#"while kill -0 $0 && [ ! -e out/report.html ]; do
        for file in out/.doomdie-*.tmp; do [ -e "$file" ] && kill -INT $0 && exit; done
    done"#;
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder.path()).args("run duel.toml --trials 100 --out out".split(' '));
    let mut program = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut watcher = Command::new("sh")
        .current_dir(folder.path())
        .args(["-c", script, &program.id().to_string()])
        .spawn()
        .unwrap();
    program.wait().unwrap();
    watcher.wait().unwrap();
    assert!(contents(&out) == contents(&folder.path().join("expected")), "{:?}", contents(&out).keys());
}
