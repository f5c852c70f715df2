//! In every command, a value that is written or set either reaches the game that is played or is refused.

use crate::{Ran, doomdie_in, folder_with};
use doomdie::{
    analysis::{Method, Options, run},
    scenario::{Scenario, Setting},
};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

const DOOM: &str = "system = 'doom'
roster = 'foes.csv'
heroes.knight = { hp = 6, str = 12, armor = 1 }
foes.orc = { hp = 6, damage = 3 }
expect.win = { min = 0.001 }
";
const POOL: &str = "system = 'pool'
roster = 'foes.csv'
heroes.knight = { hp = 4, str = 3, dex = 3, armor = 1 }
foes.orc = { hp = 4, str = 3, dex = 3 }
expect.win = { min = 0.001 }
";
const STEPS: &str = "steps = [{ test = 'dex', damage = '2' }, { fight = { orc = 1 } }]";

/// Whatever is varied takes the value that the file gives it, so each command plays that game among others.
const COMMANDS: [&str; 12] = [
    "run --exact",
    "replay",
    "sweep --vary heroes.knight.armor=1,2",
    "sweep --vary seed=1 --best-over heroes.knight.armor=1",
    "tune --vary heroes.knight.armor=1 --target win>=0",
    "tune --matrix --vary heroes.knight.armor=1 --target win>=0",
    "weights",
    "readings",
    "matrix",
    "matrix --roster",
    "compare",
    "check",
];

fn win(scenario: &Scenario) -> f64 {
    run(scenario, false, &Options::with(Method::Exact)).unwrap().measure("win").unwrap().estimate.value
}

/// Another choice, or a value a step or two away.
fn other_value(scenario: &Scenario, setting: &Setting, luck: &mut Pcg64Mcg) -> Option<String> {
    if let Ok(all) = scenario
        .values(&setting.path, "all")
        .map(|all| all.into_iter().filter(|value| *value != setting.text()))
    {
        let others: Vec<_> = all.collect();
        if (1..8).contains(&others.len()) {
            return Some(others[luck.random_range(0..others.len())].clone());
        }
    }
    let up = luck.random();
    setting.stepped(up).or_else(|| setting.stepped(!up))
}

/// What a command found, without the words that merely repeat the scenario.
fn findings(ran: &Ran) -> Vec<String> {
    ran.rows().iter().map(|row| row.get("value").unwrap_or_else(|| &row["event"]).clone()).collect()
}

fn each_change_reaches_the_game_or_is_refused(text: &str, seed: u64) {
    let roster = if text.contains("doom") {
        "name,hp,damage\nraider,6,3\n"
    } else {
        "name,hp,str,dex\nraider,4,3,3\n"
    };
    let folder = folder_with(&[("s.toml", text), ("foes.csv", roster)]);
    let (scenario, mut luck) =
        (Scenario::load(folder.path().join("s.toml")).unwrap(), Pcg64Mcg::seed_from_u64(seed));
    let (before, mut settings) = (win(&scenario), scenario.settings());
    settings.shuffle(&mut luck);
    // What the commands vary, and what duels drop, are always tried.
    settings.sort_by_key(|setting| !["count", "armor"].contains(&setting.label.as_str()));
    let changes = settings.iter().filter_map(|setting| {
        let value = other_value(&scenario, setting, &mut luck)?;
        let changed = scenario.set(&setting.path, &value).ok()?;
        ((win(&changed) - before).abs() > 0.02).then_some((format!("{}={value}", setting.path), changed))
    });
    let changes: Vec<_> = changes.take(10).collect();
    assert!(changes.len() >= 6, "{text}");

    let play = |command: &str, file: &str, more: &str| {
        doomdie_in(folder.path(), &format!("{command} {file} {more} --format csv"))
    };
    for (change, changed) in changes {
        let written = folder.path().join("written.toml");
        std::fs::write(&written, changed.to_toml(Some(&written)).unwrap()).unwrap();
        for command in COMMANDS {
            let set = play(command, "s.toml", &format!("--set {change}"));
            if set.status == 2 {
                let may_refuse =
                    command.contains("matrix") || command.contains(change.split('=').next().unwrap());
                assert!(may_refuse && set.out.is_empty(), "{command} --set {change}: {}", set.err);
                continue;
            }
            assert_eq!(
                findings(&set),
                findings(&play(command, "written.toml", "")),
                "{command} with {change} written"
            );
            let differs = |more: &str| {
                findings(&play(command, "s.toml", &format!("{more} --set {change}")))
                    != findings(&play(command, "s.toml", more))
            };
            // One story may happen not to turn on the change.
            let reaches = if command == "replay" {
                (1..200).any(|seed| differs(&format!("--seed {seed}")))
            } else {
                differs("")
            };
            assert!(reaches, "{command} accepts --set {change} and plays without it, in\n{text}");
        }
    }
}

#[test]
fn in_a_doom_fight() {
    each_change_reaches_the_game_or_is_refused(DOOM, 1);
}

#[test]
fn in_a_pool_fight() {
    each_change_reaches_the_game_or_is_refused(POOL, 2);
}

#[test]
fn in_a_day() {
    each_change_reaches_the_game_or_is_refused(&format!("{DOOM}{STEPS}"), 3);
}

#[test]
fn every_command_refuses_to_change_a_foe_who_is_in_no_fight() {
    let scenario = "system = 'doom'\nheroes.a = {}\nfoes.rat = {}\nfoes.bear.count = 0\nexpect.win.min = 0";
    let folder = folder_with(&[("a.toml", scenario)]);
    let run = |line: &str| doomdie_in(folder.path(), line);
    for command in ["run", "replay", "weights", "readings", "compare"] {
        run(&format!("{command} a.toml --set foes.bear.hp=2")).refused("is in no fight");
    }
    assert!(run("check a.toml --set foes.bear.hp=2").err.contains("is in no fight"));
    run("sweep a.toml --vary foes.bear.hp=1,2").refused("is in no fight");
    run("tune a.toml --vary foes.bear.hp=1,2 --target win=50%").refused("is in no fight");
    run("sweep a.toml --set foes.bear.hp=2 --vary foes.bear.count=0,1").done();
    run("matrix a.toml --set foes.bear.hp=2").done();
}

#[test]
fn duels_refuse_to_change_a_trait_that_nobody_has() {
    let scenario = "system = 'doom'\nheroes.a = {}\nfoes.rat = {}\ntraits.tough.add.armor = 1";
    let folder = folder_with(&[("a.toml", scenario)]);
    for command in ["matrix", "tune --matrix --vary heroes.a.bonus=0,1 --target win=50%"] {
        doomdie_in(folder.path(), &format!("{command} a.toml --set traits.tough.add.armor=2"))
            .refused("tough");
    }
}

#[test]
fn a_seed_or_trials_that_would_go_unused_are_refused() {
    let folder =
        folder_with(&[("a.toml", "system = 'doom'\nheroes.a = {}\nfoes.b = {}\nexpect.win.min = 0")]);
    let run = |line: &str| doomdie_in(folder.path(), line);
    for command in ["run", "check", "weights", "matrix", "compare", "sweep --vary foes.b.hp=1,2"] {
        for seed in ["--seed 3", "--set seed=3", "--set a:Semilla=3"] {
            run(&format!("{command} a.toml --exact {seed}")).refused("a seed changes nothing");
        }
        run(&format!("{command} a.toml --trials 500 --set ensayos=900")).refused("give only one");
    }
    assert_eq!(
        run("matrix a.toml --sample --set ensayos=900 --format csv").done().number("win", "trials"),
        900.0
    );
}

#[test]
fn a_result_names_no_tactic_that_the_hero_never_follows() {
    let hero = "system = 'doom'\nfoes.b = {}\nheroes.a = { doom = 'd4', tactics.effect = 'brutal' }";
    let folder = folder_with(&[("a.toml", hero)]);
    let told = |options| doomdie_in(folder.path(), &format!("run a.toml --exact {options}")).done().out;
    assert!(told("").contains("declare the brutal effect, risk Doom at d4 or more"));
    let unwilling = told("--set heroes.a.tactics.min_doom=d6");
    assert!(unwilling.contains("risk no Doom") && !unwilling.contains("brutal"), "{unwilling}");
}
