use super::*;

#[test]
fn a_shield_is_priced_in_weapon_bonus() {
    let win = |set| {
        doomdie(&format!("run scenarios/doom-duel.toml --exact --format csv {set}")).number("win", "value")
    };
    let rate = (win("--set heroes.sellsword.shield=true") - win(""))
        / (win("--set heroes.sellsword.bonus=1") - win(""));
    let ran = doomdie("weights scenarios/doom-duel.toml").done();
    assert!(
        ran.out.contains(&format!("A shield for sellsword is worth {rate:.2} points of sellsword's bonus."))
    );
    assert!(ran.out.contains("The exact answer is the same") && ran.out.contains("Solved exactly"));
    assert!(ran.err.contains("level does not raise attributes"));
    let rows = doomdie("weights scenarios/doom-duel.toml --format csv").done().rows();
    let shield = rows.iter().find(|row| row["path"] == "heroes.sellsword.shield").unwrap();
    assert!((shield["rate"].parse::<f64>().unwrap() - rate).abs() < 1e-9);
}

#[test]
fn too_few_trials_give_no_finding_and_no_rate() {
    let out = doomdie("weights scenarios/doom-party.toml --trials 4").done().out;
    assert!(
        out.contains("No single step makes a clear difference") && out.contains("no exchange rates"),
        "{out}"
    );
}

#[test]
fn draws_and_values_that_do_not_follow_are_warned_of() {
    let err =
        doomdie("weights scenarios/doom-duel.toml --set max_rounds=2 --set foes.bandit.hp=10").done().err;
    assert!(err.contains("of fights are drawn") && err.contains("does not follow level"), "{err}");
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let with = |threads| {
        doomdie(&format!("weights scenarios/doom-day.toml --trials 200 --format csv --threads {threads}"))
    };
    assert_eq!(with(1).done().out, with(3).done().out);
}

#[test]
fn a_wrong_metric_or_unit_is_refused() {
    doomdie("weights scenarios/doom-duel.toml --metric wins").refused("did you mean `win`?");
    doomdie("weights scenarios/doom-duel.toml --per max_rounds").refused("cannot be the unit");
}
