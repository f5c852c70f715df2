//! No output replaces a file that is not ours, and a folder holds one command's results.

use super::{run::contents, *};
use std::{
    fs,
    time::{Duration, SystemTime},
};

const RUN: &str = "run duel.toml --trials 100";
const SWEEP: &str = "sweep duel.toml --vary foes.bandit.level=1..2 --trials 100";
const TUNE: &str = "tune duel.toml --vary foes.bandit.hp=1..30 --target win=0.6";
const CHECK: &str = "check duel.toml";

/// Asserts that the command is refused with these words, and that it changes nothing in `within`.
#[track_caller]
fn assert_changes_nothing(folder: &Path, within: &str, line: &str, words: &str) {
    let before = contents(&folder.join(within));
    let ran = doomdie_in(folder, line);
    assert!(ran.status == 2 && ran.err.contains(words), "{line}: {}", ran.err);
    assert!(contents(&folder.join(within)) == before, "{line}");
}

fn append(file: &Path, text: &str) {
    fs::write(file, fs::read_to_string(file).unwrap() + text).unwrap();
}

#[test]
fn a_named_file_is_replaced_only_by_its_own_kind_and_only_while_it_is_unedited() {
    let other = DUEL.replace("sellsword", "knight");
    let writers = [
        format!("{CHECK} --markdown"),
        format!("{CHECK} --junit"),
        format!("{CHECK} --update --baseline"),
        format!("{TUNE} --write"),
        "schema".into(),
    ];
    for writer in &writers {
        let folder = folder_with(&[("duel.toml", DUEL), ("other.toml", &other)]);
        let folder = folder.path();
        assert_changes_nothing(folder, "", &format!("{writer} other.toml"), "other.toml");
        doomdie_in(folder, &format!("{writer} saved.toml")).done();
        append(&folder.join("duel.toml"), "# Changed\n");
        doomdie_in(folder, &format!("{writer} saved.toml")).done();
        for another in writers.iter().filter(|&another| another != writer) {
            assert_changes_nothing(folder, "", &format!("{another} saved.toml"), "saved.toml");
        }
        append(&folder.join("saved.toml"), "# My note\n");
        assert_changes_nothing(folder, "", &format!("{writer} saved.toml"), "has been edited");
    }
}

#[test]
fn an_option_mistaken_for_a_flag_is_refused_before_any_verdict() {
    let folder = folder_with(&[("a.toml", DUEL), ("b.toml", DUEL)]);
    doomdie_in(folder.path(), "check --markdown a.toml b.toml").refused("a.toml would be overwritten");
}

#[test]
fn signed_files_still_read_as_what_they_are() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    doomdie_in(folder.path(), "schema s.json").done();
    serde_json::from_slice::<serde_json::Value>(&fs::read(folder.path().join("s.json")).unwrap()).unwrap();
    doomdie_in(folder.path(), &format!("{TUNE} --write tuned.toml")).done();
    doomdie_in(folder.path(), "run tuned.toml --trials 100").done();
}

#[test]
fn a_folder_holds_the_last_results_and_the_users_own_files() {
    let folder = folder_with(&[("duel.toml", DUEL), ("out/mine.svg", "mine"), ("out/ranking.csv", "mine")]);
    let (folder, out) = (folder.path(), folder.path().join("out"));
    doomdie_in(folder, &format!("{RUN} --png --out out")).done();
    append(&out.join("distributions.csv"), "my sum\n");
    assert_changes_nothing(
        folder,
        "out",
        &format!("{RUN} --out out"),
        "distributions.csv would be overwritten",
    );
    doomdie_in(folder, &format!("{SWEEP} --out out")).done();
    doomdie_in(folder, &format!("{SWEEP} --out alone")).done();
    let mut found = contents(&out);
    for name in ["mine.svg", "ranking.csv", "distributions.csv"] {
        assert!(found.remove(name).is_some(), "{name}");
    }
    assert!(found == contents(&folder.join("alone")), "{:?}", found.keys());
}

#[test]
fn one_file_in_the_way_stops_every_output() {
    let folder = folder_with(&[("duel.toml", DUEL), ("out/check.csv", "mine"), ("out/summary.csv", "mine")]);
    let folder = folder.path();
    assert_changes_nothing(folder, "out", &format!("{RUN} --out out"), "summary.csv would be overwritten");
    let line = format!("{CHECK} --out out --junit out/j.xml --baseline out/b.txt --update");
    assert_changes_nothing(folder, "out", &line, "check.csv would be overwritten");
    let line = format!("{CHECK} --markdown out/a --junit new/../out/a");
    assert_changes_nothing(folder, "out", &line, "the same file");
}

#[test]
fn a_record_that_is_read_stays_in_its_folder() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    doomdie_in(folder.path(), &format!("{RUN} --out out")).done();
    doomdie_in(folder.path(), "replay out/run.json --out out").done();
    assert!(folder.path().join("out/run.json").exists() && !folder.path().join("out/summary.csv").exists());
    doomdie_in(folder.path(), &format!("{RUN} --seed 2 --out out")).done();
}

#[test]
fn two_commands_at_once_leave_the_results_of_one() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    let save = |line: &str, out: &str| _ = doomdie_in(folder.path(), &format!("{line} --out {out}")).done();
    let lines = ["dice d6 d8", "dice d10"];
    let alone = lines.map(|line| {
        save(line, "alone");
        contents(&folder.path().join("alone"))
    });
    for attempt in 0..25 {
        let out = format!("out{}", attempt % 5);
        std::thread::scope(|scope| _ = lines.map(|line| scope.spawn(|| save(line, &out))));
        assert!(alone.contains(&contents(&folder.path().join(out))));
    }
}

#[test]
fn a_save_clears_away_what_a_killed_one_left_but_not_what_another_is_writing() {
    let folder = folder_with(&[(".doomdie-active.tmp", "")]);
    for name in [".doomdie-killed.tmp", "mine.tmp"] {
        fs::File::create(folder.path().join(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    doomdie_in(folder.path(), "new doom").done();
    assert_eq!(
        Vec::from_iter(contents(folder.path()).keys()),
        [".doomdie-active.tmp", "doom.toml", "mine.tmp"]
    );
}

/// What the first release saved for `dice d4 d6 --out .`, and for `check` and `tune` of `duel.toml`.
fn released_files() -> tempfile::TempDir {
    let folder = folder_with(&[]);
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/stored/outputs");
    contents(&stored).iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    // The page is the last file of a save, however slowly these were copied.
    touch(&folder.path().join("report.html"), 0);
    folder
}

fn touch(file: &Path, seconds_ahead: u64) {
    let file = fs::File::options().write(true).open(file).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(seconds_ahead)).unwrap();
}

#[test]
fn what_the_first_release_saved_takes_a_rerun() {
    let folder = released_files();
    let folder = folder.path();
    fs::copy(folder.join("dice-d4-and-d6.svg"), folder.join("kept.svg")).unwrap();
    doomdie_in(folder, &format!("{RUN} --out .")).done();
    let exist = ["pairs.csv", "dice-d4-and-d6.svg", "kept.svg"].map(|name| folder.join(name).exists());
    assert_eq!(exist, [false, false, true]);
    doomdie_in(
        folder,
        &format!("{CHECK} --junit check.xml --markdown check.md --baseline baseline.txt --update"),
    )
    .done();
    doomdie_in(folder, "tune duel.toml --vary foes.bandit.hp=1..30 --target win=0.6 --write tuned.toml")
        .done();
}

#[test]
fn what_the_first_release_saved_is_the_users_once_it_is_edited() {
    let folder = released_files();
    append(&folder.path().join("summary.csv"), "my note\n");
    assert_changes_nothing(folder.path(), "", "dice d8 --out .", "summary.csv would be overwritten");
    touch(&folder.path().join("dice.csv"), 60);
    assert_changes_nothing(folder.path(), "", "dice d8 --out .", "dice.csv would be overwritten");
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn a_link_is_written_through_only_to_a_file_of_ours() {
        let folder = folder_with(&[("duel.toml", DUEL), ("mine.csv", "mine"), ("out/notes", "")]);
        let folder = folder.path();
        symlink("../mine.csv", folder.join("out/summary.csv")).unwrap();
        assert_changes_nothing(
            folder,
            "out",
            &format!("{RUN} --out out"),
            "summary.csv would be overwritten",
        );
        doomdie_in(folder, &format!("{CHECK} --markdown real.md")).done();
        symlink("real.md", folder.join("link.md")).unwrap();
        doomdie_in(folder, &format!("{CHECK} --set heroes.sellsword.str=12 --markdown link.md"));
        assert!(folder.join("link.md").is_symlink());
        assert!(fs::read_to_string(folder.join("real.md")).unwrap().contains("str = 12"));
    }

    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = folder_with(&[("usual", "")]);
        let mode = |name: &str| fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777;
        doomdie_in(folder.path(), "dice d6 --out .").done();
        assert_eq!(mode("dice.csv"), mode("usual"));
        fs::set_permissions(folder.path().join("dice.csv"), fs::Permissions::from_mode(0o660)).unwrap();
        doomdie_in(folder.path(), "dice d8 --out .").done();
        assert_eq!(mode("dice.csv"), 0o660);
    }
}
