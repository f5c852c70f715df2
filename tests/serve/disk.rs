//! What `serve` tells the page of the files on disk, and what the page makes of files that are picked.

use super::*;
use std::fs;

#[test]
fn a_save_of_any_file_is_a_new_revision_and_nothing_else_is() {
    let main = format!("include = 'more.toml'\nroster = 'beasts.csv'\n{DUEL}");
    let served = Served::new(
        &[("duel.toml", &main), ("more.toml", "seed = 2"), ("beasts.csv", "name,level\nwolf,1")],
        &[],
    );
    let mut known = served.post("disk/", "").1;
    assert_eq!(known["project"]["files"]["duel.toml"], main);
    for (name, contents) in
        [("more.toml", "seed = 3"), ("beasts.csv", "name,level\nwolf,2"), ("duel.toml", "sytem = 1")]
    {
        let address = format!("disk/{}", text(&known["revision"]));
        assert!(served.post(&address, "").1.is_null());
        fs::write(served.folder.path().join(name), contents).unwrap();
        known = served.post(&address, "").1;
        assert_eq!(known["project"]["files"][name], contents);
    }
    fs::remove_file(served.folder.path().join("duel.toml")).unwrap();
    let missing = served.post(&format!("disk/{}", text(&known["revision"])), "").1;
    assert!(missing["project"].is_null() && missing["revision"].is_string());
}

#[test]
fn files_in_other_folders_are_found_again_in_memory() {
    let served = serve(DUEL);
    let folder = served.folder.path();
    fs::create_dir(folder.join("parts")).unwrap();
    fs::write(folder.join("parts/party.toml"), "include = '../seed.toml'\n[heroes.sellsword]\ncha = 17")
        .unwrap();
    fs::write(folder.join("seed.toml"), "seed = 5").unwrap();
    fs::write(folder.join("scenario.toml"), format!("include = './parts/party.toml'\n{DUEL}")).unwrap();
    let project = served.post("disk/", "").1["project"].take();
    let outline = answer("outline", json!({ "project": project, "saved": project }));
    assert_eq!(outline::control(&outline, "heroes.sellsword.cha")["value"], "17");
    assert_eq!(outline::control(&outline, "seed")["value"], "5");
}

#[test]
fn the_command_lines_changes_go_to_the_page() {
    let served =
        Served::new(&[("torch.toml", TORCH)], &["--set", "usage.die=d4", "--seed", "3", "--trials", "50"]);
    assert_eq!(
        served.post("disk/", "").1["changes"],
        json!([["usage.die", "d4"], ["seed", "3"], ["trials", "50"]])
    );
    let alone = doomdie_in(served.folder.path()).args(["serve", "--seed", "3"]).output().unwrap();
    assert!(String::from_utf8_lossy(&alone.stderr).contains("name its file"), "{alone:?}");
}

#[test]
fn of_the_files_that_are_picked_the_scenario_is_the_one_that_names_the_others() {
    let files = json!({
        "party.toml": DUEL.as_bytes(),
        "night.toml": b"include = '../common/Party.toml'\ntitle = 'A\xf1o'".to_vec(),
        "beasts.csv": b"name,level".to_vec(),
    });
    let project = answer("import", json!({ "files": files }));
    assert_eq!(project["main"], "night.toml");
    assert_eq!(answer("outline", json!({ "project": project, "saved": project }))["title"], "Año");
}

#[test]
fn a_saved_run_opens_as_a_scenario() {
    let served = serve(DAY);
    let arguments = ["run", "scenario.toml", "--trials=10", "--out=out"];
    assert!(doomdie_in(served.folder.path()).args(arguments).output().unwrap().status.success());
    let record = fs::read(served.folder.path().join("out/run.json")).unwrap();
    let opened = answer("import", json!({ "files": { "run.json": record } }));
    let (opened, original) = (resolved(&text(&opened["files"]["scenario.toml"])), resolved(DAY));
    assert!(["heroes", "foes", "steps"].iter().all(|part| opened[part] == original[part]));
}

#[test]
fn an_added_roster_is_named_in_the_scenario_once() {
    let attach = |scenario: &str| {
        let mut project = project(scenario);
        project["files"]["beasts.csv"] = "name,level\nwolf,1".into();
        text(&answer("attach", json!({ "project": project, "added": ["beasts.csv"] }))["text"])
    };
    let named = attach(DUEL);
    assert_eq!(named, DUEL.replace("\"doom\"\n", "\"doom\"\nroster = \"beasts.csv\"\n"));
    assert_eq!(attach(&named), named);
}
