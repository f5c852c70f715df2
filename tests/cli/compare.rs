use super::*;

const BOTH: &str = "compare scenarios/doom-duel.toml scenarios/pool-duel.toml";

#[test]
fn variants_have_the_fixed_columns_and_say_what_they_set() {
    let text = format!("{DUEL}\n[variants.veteran]\nset = {{ 'heroes.*.level' = 3 }}");
    let folder = folder_with(&[("duel.toml", &text)]);
    let ran = doomdie_in(folder.path(), "compare duel.toml --metric killed --format csv").done();
    assert!(ran.out.starts_with("scenario,metric,value,low,high,method,trials,"));
    let names: Vec<_> =
        ran.rows().iter().map(|row| format!("{} {}", row["scenario"], row["metric"])).collect();
    assert_eq!(names, ["duel killed", "duel:veteran killed"]);
    assert!(ran.err.contains("duel:veteran: A hero's level does not raise attributes"));
    assert!(
        doomdie_in(folder.path(), "compare duel.toml")
            .out
            .contains("duel:veteran sets heroes.sellsword.level = 3.")
    );
    assert!(
        doomdie_in(folder.path(), "compare duel.toml --no-variants").out.contains("nothing to set beside it")
    );
}

#[test]
fn the_two_systems_are_matched_and_then_felt() {
    let vary = "--vary doom-duel:foes.bandit.hp=10..13 --vary pool-duel:foes.bandit.str=11..14";
    let rows = doomdie(&format!("{BOTH} --match win=0.7 {vary} --format csv")).done().rows();
    for name in ["doom-duel", "pool-duel"] {
        let row = |metric: &str| {
            rows.iter().find(|row| row["scenario"] == name && row["metric"] == metric).unwrap()
        };
        let set = row("win")["tuned"].replace(' ', "");
        let again =
            doomdie(&format!("run scenarios/{name}.toml --exact --detail --format csv --set {set}")).done();
        assert!((again.number("win", "value") - 0.7).abs() <= 0.05);
        for metric in ["win", "dice_rolled"] {
            assert!(
                (row(metric)["value"].parse::<f64>().unwrap() - again.number(metric, "value")).abs() < 1e-9
            );
        }
    }
}

#[test]
fn a_target_out_of_reach_shows_the_nearest_and_exits_1() {
    let ran = doomdie(&format!("{BOTH} --no-feel --match win=0.1 --vary foes.bandit.hp=9,10"));
    assert_eq!(ran.status, 1, "{}", ran.err);
    assert!(ran.out.contains("doom-duel comes nearest with foes.bandit.hp = 10"), "{}", ran.out);
}

#[test]
fn unmatched_systems_are_not_passed_off_as_a_fair_test() {
    let out = doomdie(BOTH).done().out;
    assert!(out.contains("not equally hard") && out.contains("How they feel"), "{out}");
}

#[test]
fn a_metric_needs_only_one_system_to_have_it() {
    let rows = doomdie(&format!("{BOTH} --no-feel --metric doomed --format csv")).done().rows();
    assert!(rows.len() == 1 && rows[0]["scenario"] == "doom-duel");
    doomdie(&format!("{BOTH} --metric domed")).refused("no metric `domed`");
}

#[test]
fn half_a_match_is_refused() {
    doomdie(&format!("{BOTH} --match win=0.7")).refused("nothing is varied");
    doomdie(&format!("{BOTH} --vary foes.bandit.hp=1..3")).refused("nothing to match");
    doomdie(&format!("{BOTH} --match win=0.7 --vary doom:foes.bandit.hp=1..3"))
        .refused("no file is called `doom`");
    doomdie(&format!("{BOTH} --match win=0.7 --vary foes.bandit.level=1..3")).refused("pool-duel: ");
}

#[test]
fn a_misspelt_stem_in_a_change_is_named_as_such() {
    doomdie("compare scenarios/doom-duel.toml scenarios/pool-duel.toml --set doom-dual:foes.bandit.hp=5")
        .refused("no file is called `doom-dual`; before the colon, write doom-duel or pool-duel");
    doomdie("check scenarios/doom-duel.toml --set doom-dual:foes.bandit.hp=5").refused("no file is called");
}
