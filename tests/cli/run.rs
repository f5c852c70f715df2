use super::*;
use std::{collections::BTreeMap, fs};

/// From `tests/engine/expected.csv`.
fn exact_win_of_the_duel() -> f64 {
    let row =
        include_str!("../engine/expected.csv").lines().find_map(|row| row.strip_prefix("doom-duel,win,"));
    row.unwrap().split(',').next().unwrap().parse().unwrap()
}

pub(super) fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn csv_has_the_fixed_columns_and_an_exact_figure_has_no_width() {
    let ran = doomdie("run scenarios/doom-duel.toml --exact --format csv").done();
    assert!(ran.out.starts_with("scenario,metric,value,low,high,method,trials\ndoom-duel,win,"));
    assert!((ran.number("win", "value") - exact_win_of_the_duel()).abs() < 1e-9);
    assert!(
        ran.rows()
            .iter()
            .all(|row| row["method"] == "exact" && row["low"] == row["value"] && row["high"] == row["value"])
    );
    assert_eq!(ran.err, "");
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let files =
        "scenarios/doom-duel.toml scenarios/pool-party.toml scenarios/doom-day.toml scenarios/usage-d20.toml";
    let with = |threads| {
        let out = tempfile::tempdir().unwrap();
        let ran = doomdie(&format!(
            "run {files} --trials 70001 --threads {threads} --out {}",
            out.path().display()
        ))
        .done();
        (ran.out, contents(out.path()))
    };
    let alone = with(1);
    assert!(alone == with(2) && alone == with(7));
}

#[test]
fn run_json_repeats_a_run() {
    for options in
        ["--precision 0.004 --seed 9", "--exact --detail", "--trials 5000 --set foes.bandit.level=3"]
    {
        let folder = folder_with(&[("duel.toml", DUEL)]);
        let first =
            doomdie_in(folder.path(), &format!("run duel.toml {options} --out out --format csv")).done();
        assert_eq!(
            doomdie_in(folder.path(), "run out/run.json --format csv").done().out,
            first.out,
            "{options}"
        );
    }
}

#[test]
fn an_exact_run_is_repeated_exactly_after_an_editor_has_saved_its_record() {
    let folder = folder_with(&[("duel.toml", DUEL)]);
    let first = doomdie_in(folder.path(), "run duel.toml --exact --detail --out out --format csv").done();
    let record = fs::read_to_string(folder.path().join("out/run.json")).unwrap();
    fs::write(folder.path().join("saved.json"), format!("\u{feff}{}", record.replace('\n', "\r\n"))).unwrap();
    assert_eq!(doomdie_in(folder.path(), "run saved.json --format csv").done().out, first.out);
}

#[test]
fn a_precision_is_met_without_much_waste() {
    let ran = doomdie("run scenarios/doom-duel.toml --precision 0.1% --format csv").done();
    assert!(ran.number("win", "high") - ran.number("win", "value") <= 0.001);
    assert!(ran.number("win", "value") - ran.number("win", "low") <= 0.001);
    let win = exact_win_of_the_duel();
    assert!(ran.number("win", "trials") < 1.3 * win * (1.0 - win) * (1.96_f64 / 0.001).powi(2));
}

#[test]
fn the_folder_has_tables_charts_and_a_page_and_distributions_sum_to_one() {
    let out = tempfile::tempdir().unwrap();
    doomdie(&format!(
        "run scenarios/doom-duel.toml scenarios/usage-d20.toml --trials 1e4 --out {}",
        out.path().display()
    ))
    .done();
    let files = contents(out.path());
    let charts = ["outcomes", "rounds", "damage-dealt", "damage-taken", "attack-damage"]
        .map(|name| format!("doom-duel-{name}.svg"));
    let others = ["summary.csv", "report.html", "run.json", "usage-d20-survival.svg", "usage-d20-ranks.svg"];
    assert!(
        charts.iter().map(String::as_str).chain(others).all(|name| files.contains_key(name)),
        "{:?}",
        files.keys()
    );
    assert!(files["distributions.csv"].starts_with(b"scenario,metric,value,probability\n"));
    let mut sums = BTreeMap::new();
    for row in csv::Reader::from_reader(&files["distributions.csv"][..]).deserialize() {
        let (scenario, metric, _, chance): (String, String, u32, f64) = row.unwrap();
        *sums.entry((scenario, metric)).or_insert(0.0) += chance;
    }
    assert!(sums.len() >= 6 && sums.values().all(|sum| (sum - 1.0).abs() < 1e-12), "{sums:?}");
}

#[test]
fn a_fight_in_which_nobody_can_be_hurt_is_drawn_with_a_warning_that_says_why() {
    let harmless = "--set heroes.sellsword.damage=0 --set foes.bandit.damage=0";
    let ran = doomdie(&format!("run scenarios/doom-duel.toml {harmless} --trials 1000 --format csv")).done();
    assert_eq!((ran.number("draw", "value"), ran.number("rounds", "value")), (1.0, 100.0));
    assert!(
        ran.err.contains("in a stalemate") && ran.err.contains("sellsword cannot hurt bandit"),
        "{}",
        ran.err
    );
}

#[test]
fn two_files_with_one_stem_keep_their_own_results() {
    let folder =
        folder_with(&[("a/duel.toml", DUEL), ("b/duel.toml", &DUEL.replace("level = 2", "level = 5"))]);
    let ran =
        doomdie_in(folder.path(), "run a/duel.toml b/duel.toml --exact --metric win --format csv --out out")
            .done();
    let rows = ran.rows();
    assert_eq!([&rows[0]["scenario"], &rows[1]["scenario"]], ["duel", "duel-2"]);
    assert_ne!(rows[0]["value"], rows[1]["value"]);
    assert!(folder.path().join("out/duel-2-outcomes.svg").exists());
}

#[test]
fn a_change_can_name_one_of_several_files() {
    let both = "run scenarios/doom-duel.toml scenarios/usage-d20.toml --exact --format csv";
    let ran = doomdie(&format!("{both} --set usage-d20:usage.die=d6")).done();
    assert!((ran.number("uses", "value") - 5.0).abs() < 1e-9);
    doomdie(&format!("{both} --set usage.die=d6")).refused("doom-duel: ");
}

#[test]
fn a_finer_figure_can_be_singled_out() {
    let ran = doomdie(
        "run scenarios/doom-duel.toml --exact --metric heroes.sellsword.killed,rounds.p95 --format csv",
    )
    .done();
    assert_eq!(ran.rows().len(), 2);
    // A lone hero dies just when the fight is lost.
    assert!((ran.number("heroes.sellsword.killed", "value") - (1.0 - exact_win_of_the_duel())).abs() < 1e-9);
}

#[test]
fn a_day_says_by_which_step_half_the_party_is_doomed() {
    let ran = doomdie("run scenarios/doom-day.toml --trials 4000 --set heroes.*.doom=d4").done();
    assert!(
        ran.out.contains("), at least half the party has been Doomed") && ran.out.contains("\nBy step "),
        "{}",
        ran.out
    );
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    doomdie("run scenarios/doom-duel.toml --trials 0").refused("from 1 to");
    doomdie("run scenarios/doom-duel.toml --precision 5").refused("between 0 and 1");
    doomdie("run scenarios/doom-duel.toml --precision 1e-9").refused("--precision");
    doomdie("run scenarios/doom-duel.toml --set foes.bandit.lvel=3").refused("level");
    doomdie("run scenarios/doom-duel.toml --metric wins").refused("did you mean `win`");
    doomdie("run scenarios/pool-party.toml --trials 1e12 --threads 2").refused("--force");
    doomdie("run missing.toml lost.toml").refused("lost.toml");
}

/// A change here is a change to the random streams, which the changelog has to announce.
#[test]
fn the_same_seed_gives_the_same_figures_in_every_build() {
    let files = "scenarios/doom-duel.toml scenarios/pool-party.toml scenarios/doom-day.toml";
    let ran =
        doomdie(&format!("run {files} --trials 200000 --seed 7 --metric win,rounds --format csv")).done();
    let die =
        doomdie("run scenarios/usage-d20.toml --trials 200000 --seed 7 --metric uses --format csv").done();
    assert_eq!(ran.out + &die.out, include_str!("pinned.csv"));
}

#[test]
fn a_senseless_expectation_is_a_mistake_for_every_command() {
    let die = "system = 'doom'\nheroes.a.str = 9\nfoes.b.hp = 3\n[expect]\nwin.min = 75\nwinn.max = 1";
    let ran = doomdie_in(folder_with(&[("s.toml", die)]).path(), "run s.toml");
    ran.refused("did you mean \"75%\"?");
    ran.refused("s.toml:6:");
}

#[test]
fn a_hit_that_armour_stops_is_told_from_a_miss() {
    // STR 11 hits on half the faces. Armour 3 stops half of the nine plain hits, and no critical, which adds 6.
    let text = "system = 'doom'\nheroes.knight.str = 11\nfoes.orc.armor = 3";
    let out =
        crate::doomdie_in(crate::folder_with(&[("s.toml", text)]).path(), "run s.toml --exact").done().out;
    let row = out.lines().find(|line| line.starts_with("knight on orc")).unwrap_or_else(|| panic!("{out}"));
    assert_eq!(row.split_whitespace().skip(3).collect::<Vec<_>>(), ["50.00%", "22.50%", "27.50%"]);
}

#[test]
fn what_a_day_without_a_fight_cannot_give_is_an_exact_zero() {
    let day = "system = 'pool'\nheroes.k = {}\nfoes.b = {}\nsteps = [{ test = 'dex', damage = 3 }, { fight = { b = 1 } }]";
    let ran =
        doomdie_in(folder_with(&[("s.toml", day)]).path(), "run s.toml --trials 100 --format csv").done();
    for metric in ["draw", "rounds", "damage_dealt"] {
        assert_eq!(ran.number(&format!("steps.1.{metric}"), "high"), 0.0);
        assert!(ran.number(metric, "high") > 0.0);
    }
}
