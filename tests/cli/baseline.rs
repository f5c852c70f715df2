use crate::{Ran, check::TORCH, doomdie_in, folder_with};
use std::fs;

const DUEL: &str = "system = 'doom'\nheroes.knight.con = 12\nfoes.bandit.level = 2\n";

/// A folder of scenarios with a baseline.
struct Recorded(tempfile::TempDir);

impl Recorded {
    fn new(files: &[(&str, &str)], options: &str) -> Self {
        let recorded = Self(folder_with(files));
        recorded.check(&format!("--update {options}")).done();
        recorded
    }

    fn check(&self, options: &str) -> Ran {
        doomdie_in(self.0.path(), &format!("check . --baseline base.txt {options}"))
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.0.path().join(name)).unwrap();
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("base.txt")).unwrap()
    }
}

#[test]
fn the_file_is_sorted_text_with_a_version_and_recording_again_changes_nothing() {
    let recorded = Recorded::new(&[("z.toml", TORCH), ("sub/daño \"1\".toml", DUEL)], "");
    let text = recorded.text();
    assert!(
        text.contains("\nformat = 1\n") && text.contains("\n\"z.toml\".figures.uses = 9.000000\n"),
        "{text}"
    );
    assert!(text.split("\n\n").skip(1).all(|scenario| scenario.lines().is_sorted()), "{text}");
    recorded.check("--update --seed 5").done();
    assert_eq!(recorded.text(), text);
    recorded.write("base.txt", &text.replace('\n', "\r\n"));
    assert_eq!(recorded.check("--tolerance 0").says(0, &["Passed: 11 tests"]).err, "");
}

#[test]
fn drift_fails_with_the_inputs_that_changed_until_it_is_recorded() {
    let recorded = Recorded::new(&[("duel.toml", DUEL)], "");
    recorded.write("duel.toml", &format!("{DUEL}heroes.knight.bonus = 1"));
    let command = "doomdie check ./duel.toml --baseline base.txt";
    recorded.check("").says(1, &["heroes.knight.bonus: 0 → 1", "Too far by", command]);
    recorded.check("--tolerance 0.3").done();
    recorded.check("--update").says(0, &["Drift accepted"]);
    recorded.check("").done();
}

#[test]
fn a_chance_may_move_by_a_point_and_a_mean_by_two_percent() {
    let mirror = "system = 'pool'\nheroes.left.bonus = 1\nfoes.right.bonus = 1";
    let recorded = Recorded::new(&[("mirror.toml", mirror), ("torch.toml", TORCH)], "");
    let text = recorded.text();
    for (now, before, status) in [
        ("win = 0.500000", "win = 0.5099", 0),
        ("win = 0.500000", "win = 0.5101", 1),
        ("win = 0.500000", "win = 0.4899", 1),
        ("win = 0.500000", "win = { value = 0.512, low = 0.509, high = 0.515 }", 0),
        ("uses = 9.000000", "uses = 8.83", 0),
        ("uses = 9.000000", "uses = 8.82", 1),
    ] {
        recorded.write("base.txt", &text.replace(now, before));
        assert_eq!(recorded.check("").status, status, "{before}");
    }
}

#[test]
fn another_seed_raises_no_alarm_even_with_no_tolerance_and_a_real_change_does() {
    let recorded = Recorded::new(&[("duel.toml", DUEL)], "--sample");
    assert!(recorded.text().contains("figures.win = { value = "));
    for seed in 2..6 {
        recorded.check(&format!("--sample --seed {seed}")).done();
    }
    recorded.check("--sample --seed 9 --tolerance 0").done();
    recorded.check("--tolerance 0").done();
    recorded.check("--sample --set heroes.knight.bonus=1").says(1, &["bonus: 0 → 1"]);
}

#[test]
fn a_variant_drifts_too() {
    let with = |die| format!("{TORCH}variants.big.set.usage.die = '{die}'");
    let recorded = Recorded::new(&[("torch.toml", &with("d10"))], "");
    recorded.write("torch.toml", &with("d12"));
    recorded.check("").says(1, &["big: uses", "variants.big.usage.die: d10 → d12"]);
}

#[test]
fn new_and_renamed_scenarios_are_reported_and_fail_nothing() {
    let recorded = Recorded::new(&[("old.toml", TORCH)], "");
    recorded.remove("old.toml");
    recorded.write("moved.toml", TORCH);
    recorded.write("fresh.toml", &TORCH.replace("d8", "d4"));
    let ran = recorded.check("").says(0, &["Passed: 1 test", "Not tested: 1 scenario"]);
    for notice in ["fresh.toml is new", "moved.toml was renamed from old.toml"] {
        assert!(ran.err.contains(notice), "{}", ran.err);
    }
    recorded.check("--update").done();
    assert_eq!(recorded.check("").says(0, &["Passed: 2 tests"]).err, "");
}

#[test]
fn a_recorded_figure_that_goes_untested_fails_until_the_baseline_is_updated() {
    let shielded = format!("{DUEL}variants.shield.set.heroes.knight.shield = true");
    for (name, text) in [
        ("moved.toml", shielded.replace("con = 12", "con = 6")),
        ("duel.txt", shielded.clone()),
        ("duel.toml", shielded.replace("variants.shield", "variants.buckler")),
        ("duel.toml", DUEL.to_owned()),
        ("duel.toml", TORCH.to_owned()),
    ] {
        let recorded = Recorded::new(&[("duel.toml", &shielded), ("torch.toml", TORCH)], "");
        recorded.remove("duel.toml");
        recorded.write(name, &text);
        let ran = recorded.check("--junit j.xml").says(1, &["Failed: recorded figures of 1 scenario"]);
        assert!(ran.err.contains("--update"), "{}", ran.err);
        assert!(fs::read_to_string(recorded.0.path().join("j.xml")).unwrap().contains("<failure"));
        recorded.check("--update").done();
        assert_eq!(recorded.check("").done().err, "");
    }
}

#[test]
fn another_default_round_limit_neither_fails_a_baseline_nor_hides_a_new_name() {
    let recorded = Recorded::new(&[("duel.toml", &format!("{DUEL}max_rounds = 500"))], "");
    recorded.remove("duel.toml");
    recorded.write("moved.toml", DUEL);
    recorded.check("").says(0, &["Passed: 10 tests", "was duel.toml"]);
}

#[test]
fn figures_that_are_too_noisy_to_show_drift_are_not_recorded() {
    let recorded = Recorded::new(&[("duel.toml", DUEL)], "");
    let text = recorded.text();
    recorded.check("--update --sample --trials 1000").says(2, &["too much noise"]);
    assert_eq!(recorded.text(), text);
}

#[test]
fn a_new_name_does_not_hide_drift() {
    let recorded = Recorded::new(&[("old.toml", &format!("{TORCH}title = 'Torch'"))], "");
    recorded.remove("old.toml");
    recorded.write("new.toml", "system = 'usage'\nusage.die = 'd6'\ntitle = 'Torch'");
    recorded.check("").says(1, &["usage.die: d8 → d6", "was old.toml"]);
    recorded.write("new.toml", DUEL);
    recorded.check("").says(1, &["old.toml is missing"]);
}

#[test]
fn scenarios_that_are_outside_the_check_or_unreadable_keep_their_entries() {
    let recorded = Recorded::new(&[("sub/a.toml", TORCH), ("b.toml", DUEL)], "");
    let (text, inside) = (recorded.text(), recorded.0.path().join("sub"));
    assert_eq!(doomdie_in(&inside, "check a.toml --baseline ../base.txt").done().err, "");
    doomdie_in(&inside, "check a.toml --baseline ../base.txt --update").done();
    recorded.write("b.toml", "system = ");
    recorded.check("--update").says(2, &["Recorded 1 scenario"]);
    assert_eq!(recorded.text(), text);
}

#[test]
fn an_update_does_not_excuse_a_broken_promise() {
    let recorded = Recorded::new(&[("torch.toml", TORCH)], "");
    recorded.write("torch.toml", &format!("{TORCH}expect.uses.min = 10"));
    recorded.check("--update").says(1, &["1 too low"]);
}

#[test]
fn a_baseline_that_is_absent_damaged_or_newer_is_refused() {
    let recorded = Recorded::new(&[("torch.toml", TORCH)], "");
    let text = recorded.text();
    for (from, to, words) in [
        ("format = 1", "format = 2", "its format is 2"),
        ("format = 1", "format = 1\n<<<<<<< ours", "line 3"),
        ("9.000000", "nan", "`uses` is not a number"),
        ("9.000000", "'nine'", "must be a number"),
    ] {
        recorded.write("base.txt", &text.replace(from, to));
        recorded.check("").refused(words);
        recorded.check("--update").refused(words);
    }
    recorded.remove("base.txt");
    recorded.check("").refused("add --update");
}

#[test]
fn a_baseline_from_before_some_keys_knows_a_renamed_file_and_lists_only_real_changes() {
    let recorded = Recorded::new(&[("duel.toml", DUEL)], "");
    let text = recorded.text().replace("max_rounds = \"none\"", "max_rounds = \"100\"");
    let older: Vec<_> = text.lines().filter(|line| !line.contains("break_deals_damage")).collect();
    recorded.write("base.txt", &older.join("\n"));
    recorded.remove("duel.toml");
    recorded.write("moved.toml", DUEL);
    recorded.check("").says(0, &["Passed: 10 tests"]);
    recorded.remove("moved.toml");
    recorded.write("duel.toml", &format!("{DUEL}foes.bandit.armor = 2"));
    assert!(!recorded.check("").says(1, &["foes.bandit.armor"]).out.contains("break_deals_damage"));
}
