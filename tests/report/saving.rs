use std::fs;
use std::path::Path;

use doomdie::report::{Chart, CsvDialect, Histogram, Report, SaveError, SaveOptions, Table, write_file};
use tempfile::tempdir;

fn report_with_charts(names: &[&str]) -> Report {
    let mut report = Report::new("Duel", "Even.");
    report.data("summary", Table::new(["año", "value"]).rows([[1.into(), 0.5.into()]]));
    for &name in names {
        report.section("").chart(Chart::new(name, name, Histogram::new("Rounds").series("", [(1, 1.0)])));
    }
    report
}

fn listing(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_report_is_saved_in_a_new_folder_with_what_was_asked_for() {
    let root = tempdir().unwrap();
    let folder = root.path().join("new/out");
    let report = report_with_charts(&["rounds"]);
    report.save(&folder, &SaveOptions::default()).unwrap();
    assert_eq!(listing(&folder), ["report.html", "rounds.svg", "summary.csv"]);
    assert_eq!(read(folder.join("summary.csv")), "año,value\n1,0.5\n");

    let extra_files = vec![("run.json".into(), "{}".into())];
    let options = SaveOptions { dialect: CsvDialect::Semicolon, png: true, extra_files, inputs: Vec::new() };
    assert_eq!(report.save(&folder, &options).unwrap().len(), 5);
    assert_eq!(listing(&folder), ["report.html", "rounds.png", "rounds.svg", "run.json", "summary.csv"]);
    assert_eq!(read(folder.join("summary.csv")), "\u{feff}año;value\n1;0,5\n");
}

#[test]
fn chart_names_are_made_safe_and_unique() {
    let folder = tempdir().unwrap();
    let long = format!("{}-rounds", "ñ".repeat(300));
    let report = report_with_charts(&["duel", "Duel", "duel-2", "../../up", "CON", "", "Araña\0: 1?", &long]);
    report.save(folder.path(), &SaveOptions::default()).unwrap();
    let shortened = format!("{}-rounds", "ñ".repeat(49));
    let expected = ["_", "araña-1", "con_", "duel-2-2", "duel-2", "duel", "up", &shortened];
    let names = listing(folder.path());
    assert_eq!(names.iter().filter_map(|name| name.strip_suffix(".svg")).collect::<Vec<_>>(), expected);
}

#[test]
fn a_failure_at_the_last_file_leaves_the_earlier_results_and_no_litter() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("summary.csv"), "earlier").unwrap();
    fs::create_dir(folder.path().join("report.html")).unwrap();
    let error = report_with_charts(&["rounds"]).save(folder.path(), &SaveOptions::default()).unwrap_err();
    assert!(error.to_string().contains("report.html: it is a folder"), "{error}");
    assert_eq!(listing(folder.path()), ["report.html", "summary.csv"]);
    assert_eq!(read(folder.path().join("summary.csv")), "earlier");
}

#[test]
fn an_input_is_not_overwritten_under_another_spelling() {
    let folder = tempdir().unwrap();
    let roster = folder.path().join("summary.csv");
    fs::write(&roster, "roster").unwrap();
    let options = SaveOptions { inputs: vec![roster.clone()], ..SaveOptions::default() };
    let saved = report_with_charts(&[]).save(&folder.path().join("new/.."), &options);
    assert!(matches!(saved, Err(SaveError::WouldOverwriteInput(_))));
    let written = write_file(&folder.path().join("other/../summary.csv"), "", &options.inputs);
    assert!(matches!(written, Err(SaveError::WouldOverwriteInput(_))));
    assert_eq!(read(roster), "roster");
}

#[test]
fn a_save_clears_away_what_a_killed_one_left_but_not_what_another_is_writing() {
    let folder = tempdir().unwrap();
    for name in [".doomdie-killed.tmp", "mine.tmp"] {
        fs::File::create(folder.path().join(name)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    fs::write(folder.path().join(".doomdie-active.tmp"), "").unwrap();
    write_file(&folder.path().join("new.csv"), "", &[]).unwrap();
    assert_eq!(listing(folder.path()), [".doomdie-active.tmp", "mine.tmp", "new.csv"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_is_written_through_unless_either_end_is_an_input() {
        let folder = tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, "old").unwrap();
        symlink(&file, &link).unwrap();
        for (output, input) in [(&link, &file), (&file, &link)] {
            let written = write_file(output, "new", std::slice::from_ref(input));
            assert!(matches!(written, Err(SaveError::WouldOverwriteInput(_))));
        }
        assert_eq!(read(&file), "old");
        write_file(&link, "new", &[]).unwrap();
        assert!(link.is_symlink());
        assert_eq!(read(&file), "new");
    }

    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = tempdir().unwrap();
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        let (usual, ours) = (folder.path().join("usual"), folder.path().join("ours"));
        fs::write(&usual, "").unwrap();
        write_file(&ours, "one", &[]).unwrap();
        assert_eq!(mode(&ours), mode(&usual));
        fs::set_permissions(&ours, fs::Permissions::from_mode(0o660)).unwrap();
        write_file(&ours, "two", &[]).unwrap();
        assert_eq!((mode(&ours), read(&ours).as_str()), (0o660, "two"));
    }
}
