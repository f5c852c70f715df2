use crate::{Ran, doomdie, doomdie_in, folder_with};
use std::fs;

/// A Ud8 lasts 4 + 3 + 2 uses on average.
pub const TORCH: &str = "system = 'usage'\nusage.die = 'd8'\n";
const KEPT: &str = "system = 'usage'\nusage.die = 'd8'\nexpect.uses.min = 9\n";
const BROKEN: &str = "system = 'usage'\nusage.die = 'd8'\nexpect.uses.min = 10.5\n";

impl Ran {
    /// Asserts the exit status, and that standard output has each of these.
    #[track_caller]
    pub fn says(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        phrases
            .iter()
            .for_each(|phrase| assert!(self.out.contains(phrase), "no `{phrase}` in\n{}", self.out));
        self
    }
}

#[test]
fn the_examples_keep_their_promises_and_their_baseline() {
    let ran = doomdie("check scenarios --baseline scenarios/baseline.txt").says(0, &["Passed"]);
    assert_eq!(ran.err, "");
}

#[test]
fn one_more_point_of_weapon_bonus_fails_a_check() {
    for (name, from, to) in
        [("pool-duel", "bonus = 2", "bonus = 3"), ("doom-party", "armor = 1", "armor = 1\nbonus = 1")]
    {
        let text =
            fs::read_to_string(format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let folder = folder_with(&[("before.toml", &text), ("after.toml", &text.replacen(from, to, 1))]);
        doomdie_in(folder.path(), "check before.toml").done();
        doomdie_in(folder.path(), "check after.toml").says(1, &["win should be", "too high"]);
    }
}

#[test]
fn a_failure_says_what_was_promised_and_measured_and_how_far_out_it_is() {
    let folder = folder_with(&[("torch.toml", BROKEN)]);
    let sentence = "torch.toml:3:8: uses should be at least 10.5, and is 9.00, solved exactly: 1.5 too low.";
    doomdie_in(folder.path(), "check torch.toml").says(1, &[sentence]);
    let ran = doomdie_in(folder.path(), "check torch.toml --format csv");
    assert!((ran.number("uses", "excess") + 1.5).abs() < 1e-9);
    assert_eq!(ran.rows()[0]["verdict"], "fail");
}

#[test]
fn the_command_of_a_failure_reproduces_it_to_the_digit_on_any_threads() {
    let folder = folder_with(&[("all/my torch.toml", KEPT), ("all/other.toml", KEPT)]);
    let line = "check all --sample --seed 7 --slack 0.5% --set 'my torch:usage.die=d6' --threads 1";
    let ran = doomdie_in(folder.path(), line).says(1, &["Failed: 1 of 2"]);
    let command = ran.out.lines().find_map(|line| line.strip_prefix("To reproduce: doomdie ")).unwrap();
    let again = doomdie_in(folder.path(), &format!("{command} --threads 3 --format csv")).says(1, &[]);
    assert_eq!(again.rows(), doomdie_in(folder.path(), &format!("{line} --format csv")).rows()[..1]);
}

#[test]
fn a_spent_budget_is_undecided_unless_something_failed() {
    let folder = folder_with(&[("close.toml", KEPT), ("far.toml", &KEPT.replace("min = 9", "min = 90"))]);
    let phrases = ["Undecided", "too close to call", "a budget of 5,000"];
    doomdie_in(folder.path(), "check close.toml --sample --trials 5000").says(3, &phrases);
    doomdie_in(folder.path(), "check . --sample --trials 5000").says(1, &["with 1 undecided"]);
}

#[test]
fn a_check_that_tests_nothing_does_not_pass() {
    let folder = folder_with(&[("empty/notes.txt", ""), ("idle/torch.toml", TORCH), ("kept.toml", KEPT)]);
    doomdie_in(folder.path(), "check empty").says(2, &["no scenario found"]);
    doomdie_in(folder.path(), "check empty kept.toml").says(2, &["no scenario found", "Passed: 1 test"]);
    doomdie_in(folder.path(), "check nowhere").says(2, &["cannot read `nowhere`"]);
    doomdie_in(folder.path(), "check idle").refused("nothing to test");
    assert!(doomdie_in(folder.path(), "check .").done().err.contains("torch.toml has no [expect]"));
}

#[test]
fn folders_are_searched_once_and_in_depth_but_not_for_fragments_or_hidden_files() {
    let folder = folder_with(&[
        ("a/deep/torch.toml", "include = '../promises.toml'\nusage.die = 'd8'"),
        ("a/promises.toml", "system = 'usage'\nexpect.uses.max = 9"),
        ("a/.old/torch.toml", BROKEN),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path().join("a/deep/up")).unwrap();
    doomdie_in(folder.path(), "check a ./a/deep/torch.toml").says(0, &["Passed: 1 test in 1 scenario."]);
}

#[test]
fn one_bad_file_hides_no_other_result_in_any_format() {
    let odd = format!("{TORCH}[variants.'<b>&|']\nexpect.uses.max = 1");
    let files =
        [("a.toml", "system = "), ("b.toml", &odd), ("c.toml", &KEPT.replace("9", "1")), ("d.toml", KEPT)];
    let folder = folder_with(&files);
    let line = "check . --sample --trials 5000 --junit out/j.xml --markdown out/m.md --format csv";
    let ran = doomdie_in(folder.path(), line).says(2, &[]);
    assert!(ran.err.contains("a.toml:1:"), "{}", ran.err);
    let verdicts: Vec<_> = ran.rows().into_iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts, ["error", "fail", "pass", "undecided"]);

    let read = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    let xml = read("j.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let tests: Vec<_> = junit.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let outcomes: Vec<_> =
        tests.iter().map(|test| Some(test.first_element_child()?.tag_name().name())).collect();
    assert_eq!(outcomes, [Some("error"), Some("failure"), None, Some("skipped")]);
    assert_eq!(tests[1].attribute("name"), Some("<b>&|: uses"));
    assert!(tests[1].first_element_child().unwrap().text().unwrap().contains("doomdie check ./b.toml"));
    let markdown = read("m.md");
    assert!(
        markdown.contains("## Error: ./a.toml") && markdown.contains(r"| fail | \<b\>\&\|: uses |"),
        "{markdown}"
    );
}

#[test]
fn bad_options_are_refused_and_no_scenario_is_overwritten() {
    let folder = folder_with(&[("torch.toml", KEPT)]);
    let run = |options| doomdie_in(folder.path(), &format!("check torch.toml {options}"));
    run("--update").refused("--baseline");
    run("--slack 0").refused("above 0");
    run("--baseline b.txt --update --tolerance 5").refused("below 1");
    run("--baseline torch.toml --update").refused("cannot use `torch.toml` as a baseline");
    assert!(run("--junit torch.toml").says(2, &[]).err.contains("would be overwritten"));
    assert_eq!(fs::read_to_string(folder.path().join("torch.toml")).unwrap(), KEPT);
}

#[test]
fn no_output_replaces_a_part_of_a_bad_scenario_or_the_baseline() {
    let (party, roster) = ("[heroes.a]\nstr = 12", "name,hp\nrat,1");
    let bad = "system = 'dom'\ninclude = 'party.toml'\nroster = 'check.csv'\n[foes.b]\nhp = 1";
    let folder = folder_with(&[
        ("f/party.toml", party),
        ("f/check.csv", roster),
        ("f/bad.toml", bad),
        ("kept.toml", KEPT),
    ]);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    doomdie_in(folder.path(), "check kept.toml --baseline out/check.csv --update").done();
    let baseline = read("out/check.csv");
    for line in [
        "check f --markdown f/party.toml",
        "check f --out f",
        "check kept.toml --baseline out/check.csv --out out",
    ] {
        let ran = doomdie_in(folder.path(), line);
        assert!(ran.status == 2 && ran.err.contains("would be overwritten"), "{line}: {}", ran.err);
    }
    assert_eq!(
        [read("f/party.toml"), read("f/check.csv"), read("out/check.csv")],
        [party, roster, &baseline]
    );
    doomdie_in(folder.path(), "check kept.toml --junit x --markdown x").refused("the same file");
}

#[test]
fn a_death_six_times_as_common_as_promised_fails_on_every_seed() {
    let party = "system = 'doom'\nheroes.h = { count = 4, str = 13, con = 12, armor = 1 }\nfoes.f.count = 4\n\
                 expect.killed.max = '0.01%'";
    let folder = folder_with(&[("party.toml", party)]);
    for seed in 1..=8 {
        doomdie_in(folder.path(), &format!("check party.toml --seed {seed}")).says(1, &["too high"]);
    }
}

#[test]
fn the_figure_shown_is_on_the_side_of_its_verdict() {
    // A Ud4 lasts 2 uses on average, so half of all samples are a little over.
    let on_it = "system = 'usage'\nusage.die = 'd4'\nexpect.uses = { min = 2, max = 2 }";
    // A test of 20 dice fails 0.0000954% of the time.
    let near = "system = 'pool'\nheroes.k = { hp = 9, dex = 20 }\nfoes.b = {}\nsteps = [{ test = 'dex', damage = 9 }]\n\
                expect.killed.max = '0.000096%'\nexpect.hp_left.min = 9";
    let folder = folder_with(&[("on.toml", on_it), ("near.toml", near)]);
    doomdie_in(folder.path(), "check on.toml --sample").says(0, &["on the bound (1.9"]);
    doomdie_in(folder.path(), "check near.toml").says(1, &[" 0.000095%", "is 8.99999,"]);
}

#[test]
fn a_file_that_only_offers_a_roster_is_no_scenario() {
    let duels = "system = 'doom'\nroster = 'beasts.csv'\nheroes.a.str = 9\n";
    let files = [
        ("beasts.csv", "name,hp\nrat,1"),
        ("beasts.toml", "roster = 'beasts.csv'"),
        ("duels.toml", duels),
        ("kept.toml", KEPT),
    ];
    let folder = folder_with(&files);
    doomdie_in(folder.path(), "check .").says(0, &["Passed: 1 test in 1 scenario."]);
    fs::write(folder.path().join("duels.toml"), format!("{duels}expect.win.min = 0.5")).unwrap();
    doomdie_in(folder.path(), "check .").says(2, &["Error: ./duels.toml"]);
}

#[test]
fn a_check_that_would_take_hours_is_refused() {
    let sides = "heroes.a = { count = 100, damage = 0 }\nfoes.b = { count = 100, damage = 0, attacks = 9 }";
    let folder = folder_with(&[(
        "s.toml",
        &format!("system = 'doom'\nmax_rounds = 10000\n{sides}\nexpect.draw.min = 1"),
    )]);
    doomdie_in(folder.path(), "check s.toml --threads 1").says(2, &["--force"]);
}

#[test]
fn a_variant_that_changes_a_pinned_level_gets_a_warning() {
    let duel = "system = 'doom'\nheroes.a.str = 9\nfoes.b.hp = 4\nexpect.win.min = 0.1\nvariants.up.set.foes.b.level = 5";
    let ran = doomdie_in(folder_with(&[("s.toml", duel)]).path(), "check s.toml").done();
    assert!(ran.err.contains("foes.b.hp is written down as 4"), "{}", ran.err);
}
