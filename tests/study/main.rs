//! Writes the balance study in `reports/` from runs of the program, and keeps it from going stale.
//!
//! Each question runs the commands that it shows, takes its figures from their output, and asserts whatever
//! else its prose claims. `UPDATE_REPORTS=1 cargo test --test study` rewrites the folder.

mod both;
mod creatures;
mod doom;
mod effects;
mod pool;
mod results;
mod study;

use std::{
    fs,
    path::{Path, PathBuf},
};
use study::Study;

const OPENING: &str = "\
# A balance study of two games

Ten questions about [`doom`](../docs/doom.md), where a hero rolls a d20 and pushes their luck with a Doom die,
and [`pool`](../docs/pool.md), where both sides roll handfuls of dice.";

const METHOD: &str = "\
Every figure is solved exactly, so none has a margin of error. A *point* is a percentage point of the chance to
win. The findings hold for [these fighters](scenarios), who fight to the death. They follow fixed tactics, except that a
*good player* makes some choices [as well as can be](../docs/best-play.md). The `pool` rulebook never names its dice, so we
assume a d10 that succeeds on 6 or more.

The `doom` hero is a sellsword with STR 13, 12 hit points, light armour and a d6 weapon. Effects and levels are judged on
the SRD's creatures, with their actions. Thugs (level 1), the bandit (level 2) and the ogre (level 4) are plain foes. The
`pool` hero has 10 in every characteristic and a +2 weapon, and meets an equal. To repeat a finding or try your own fighters,
run a section's commands in `reports/scenarios`.
`UPDATE_REPORTS=1 cargo test --test study` writes this page, its charts and its data afresh.";

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("reports")
}

/// The files on disk that the study is in charge of, by their paths from its folder.
fn written_files() -> Vec<String> {
    let files_in = |name: &'static str| {
        let entries = fs::read_dir(folder().join(name)).into_iter().flatten();
        entries.map(move |entry| format!("{name}/{}", entry.unwrap().file_name().display()))
    };
    files_in("charts").chain(files_in("data")).collect()
}

#[test]
fn the_study_says_what_the_program_finds_today() {
    let mut study = Study::default();
    doom::levels(&mut study);
    creatures::mislabelled(&mut study);
    both::weapon_damage(&mut study);
    doom::attacking_twice(&mut study);
    effects::attack_effects(&mut study);
    doom::doom_over_a_day(&mut study);
    pool::dodge_or_parry(&mut study);
    pool::first_strike(&mut study);
    both::unclear_rules(&mut study);
    both::feel(&mut study);
    let files = study.files(OPENING, METHOD);

    let on_disk = |name: &str| fs::read_to_string(folder().join(name)).map(|text| text.replace("\r\n", "\n"));
    let changed: Vec<_> =
        files.keys().filter(|name| on_disk(name).ok().as_ref() != Some(&files[*name])).collect();
    let unused: Vec<_> = written_files().into_iter().filter(|name| !files.contains_key(name)).collect();

    if std::env::var_os("UPDATE_REPORTS").is_some() {
        for name in changed {
            let path = folder().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &files[name]).unwrap();
        }
        unused.iter().for_each(|name| fs::remove_file(folder().join(name)).unwrap());
    } else {
        assert!(
            changed.is_empty() && unused.is_empty(),
            "reports/ is stale: {changed:?} changed and {unused:?} are unused. \
             Rewrite it with `UPDATE_REPORTS=1 cargo test --test study`."
        );
    }
}
