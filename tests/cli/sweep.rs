//! `doomdie sweep` and `doomdie matrix`.

use crate::{doomdie, doomdie_in, folder_with};

const SWEEP: &str = "sweep scenarios/doom-duel.toml";

#[test]
fn csv_has_a_column_for_each_path_and_the_figures_of_run() {
    let swept =
        doomdie(&format!("{SWEEP} --vary foes.bandit.level=3..4 --vary heroes.*.damage=d4,2d4 --format csv"))
            .done();
    assert!(swept.out.starts_with("foes.bandit.level,heroes.*.damage,metric,value,low,high,method,trials"));
    let ran = doomdie(
        "run scenarios/doom-duel.toml --set foes.bandit.level=3 --set heroes.*.damage=d4 --exact --format csv",
    );
    for metric in ["win", "rounds", "killed"] {
        assert!((swept.number(metric, "value") - ran.number(metric, "value")).abs() < 1e-12);
    }
}

#[test]
fn the_answer_says_which_way_the_result_moves() {
    let says = |options: &str, words: &str| {
        let ran = doomdie(&format!("{SWEEP} {options}")).done();
        assert!(ran.out.contains(words), "{}", ran.out);
    };
    says("--vary foes.bandit.level=1..6", "from 1 to 6, the chance that the heroes win falls from");
    says("--vary foes.*.tactics.target=all", "the foes' options for foes.*.tactics.target");
    says("--vary foes.*.tactics.target=all", "from the best for the foes");
    says("--vary heroes.*.cha=1..6", "makes no difference");
    says("--vary heroes.*.cha=1..6 --sample", "makes no clear difference");
    says("--vary heroes.*.tactics.defence=dodge,parry --vary foes.*.level=1..3", "parry is always best");
    says("--vary heroes.*.tactics.defence=dodge,parry", "dodge is not worth declaring at every chance");
    says(
        "--vary foes.*.level=1..2 --best-over heroes.*.tactics.defence=dodge,parry",
        "defence = parry throughout",
    );
}

#[test]
fn cautions_and_draws_are_not_hidden() {
    let pinned = doomdie(&format!("{SWEEP} --set foes.bandit.hp=9 --vary foes.bandit.level=1..2")).done();
    assert!(pinned.err.contains("foes.bandit.hp is written down as 9"), "{}", pinned.err);
    for line in [
        format!("{SWEEP} --vary max_rounds=1,100"),
        "matrix scenarios/doom-weapons.toml --set max_rounds=1".into(),
    ] {
        let drawn = doomdie(&format!("{line} --metric win")).done();
        assert!(drawn.err.contains("are drawn with") && drawn.out.contains("draw"), "{}", drawn.err);
    }
}

#[test]
fn a_set_value_that_is_also_varied_is_refused() {
    let with = |set: &str| doomdie(&format!("{SWEEP} --set {set}=9 --vary heroes.*.str=1..2"));
    with("heroes.sellsword.fuerza").refused("is both set and varied");
    assert_eq!(with("heroes.sellsword.dex").done().err, "");
    doomdie(&format!("{SWEEP} --seed 3 --vary seed=1,2")).refused("is both set and varied");
    doomdie(&format!("{SWEEP} --set trials=9 --precision 0.1 --vary heroes.*.str=9")).refused("overrules");
}

#[test]
fn a_precision_holds_for_a_number_too() {
    for (line, metric, precision) in [
        ("sweep scenarios/usage-d20.toml --vary usage.die=d8,d20", "uses", 0.02),
        ("weights scenarios/usage-d20.toml", "uses", 0.02),
        ("compare scenarios/doom-duel.toml --metric damage_taken", "damage_taken", 0.01),
        ("run scenarios/doom-duel.toml --metric damage_taken", "damage_taken", 0.01),
    ] {
        let rows = doomdie(&format!("{line} --sample --precision {precision} --format csv")).done().rows();
        for row in rows {
            let [low, high] = ["low", "high"].map(|end| row[end].parse::<f64>().unwrap());
            assert!(
                row["metric"] == metric && high > low && high - low <= 2.0 * precision,
                "{line}: {row:?}"
            );
        }
    }
}

#[test]
fn dice_are_swept_in_order_of_their_means() {
    let ran = doomdie(&format!("{SWEEP} --vary heroes.*.damage=d12,d4,2d6,d8 --metric win --format csv"));
    let order: Vec<_> = ran.done().rows().iter().map(|row| row["heroes.*.damage"].clone()).collect();
    assert_eq!(order, ["d4", "d8", "d12", "2d6"]);
}

#[test]
fn the_answer_is_about_the_metric_that_was_asked_for() {
    let answer = |line: &str| doomdie(line).done().out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        answer("matrix scenarios/doom-weapons.toml --metric rounds")
            .contains("the average number of rounds fought runs from")
    );
    assert!(
        answer(&format!("{SWEEP} --vary heroes.*.tactics.defence=dodge,parry --metric rounds"))
            .contains("the average number of rounds fought ranges from")
    );
    let mixed = answer("compare scenarios/doom-duel.toml scenarios/usage-d20.toml");
    assert!(
        mixed.contains("76.57% in doom-duel") && mixed.contains("Uses until the die is depleted: "),
        "{mixed}"
    );
}

#[test]
fn the_best_hero_on_average_is_not_also_called_never_the_best() {
    // The maul is the best against the golem, and the plate against the swarm.
    let text = "system = 'doom'\nmax_rounds = 1000\nheroes.maul = { damage = 30, hp = 1, str = 19, wis = 19 }\n\
                heroes.plate = { damage = 4, armor = 1, hp = 60, str = 19, crit_on = 0 }\n\
                heroes.both = { damage = 7, armor = 1, hp = 12, str = 13 }\n\
                foes.golem = { armor = 4, hp = 8, damage = 5 }\nfoes.swarm = { hp = 300, damage = 1 }";
    let folder = folder_with(&[("s.toml", text)]);
    doomdie_in(folder.path(), "matrix s.toml --out out").done();
    let ranking = std::fs::read_to_string(folder.path().join("out/ranking.csv")).unwrap();
    assert!(
        ranking.lines().any(|row| row.starts_with("heroes,both,") && row.ends_with(",1,false,,false,false")),
        "{ranking}"
    );
}

#[test]
fn a_few_hard_duels_among_easy_ones_are_solved_too() {
    let day = include_str!("../../scenarios/doom-day.toml");
    let folder = folder_with(&[("cast.toml", day.split("[[steps]]").next().unwrap())]);
    let rows = doomdie_in(folder.path(), "matrix cast.toml --metric win --format csv").done().rows();
    assert!(rows.len() == 16 && rows.iter().all(|row| row["method"] == "exact"));
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let mistakes = [
        ("--vary foes.bandit.level", "such as foes.bandit.level=1..6"),
        ("--vary foes.ogre.level=1..2", "ogre"),
        ("--vary heroes.*.str=1..21", "cannot be `21`"),
        (
            "--vary heroes.*.str=1..2 --vary heroes.sellsword.fuerza=3",
            "`heroes.sellsword.str` is varied twice",
        ),
        ("--vary heroes.*.str=1..2 --best-over heroes.*.str=3", "varied twice"),
        ("--vary foes.*.count=0 --vary heroes.*.str=9,10", "with foes.*.count = 0, heroes.*.str = 9,"),
        (
            "--vary foes.*.hp=1..9901 --vary heroes.*.hp=1..101",
            "9901 × 101 combinations, and the limit is 1000000",
        ),
        ("--vary trials=10,20", "no part of the game"),
        ("--vary heroes.*.str=9 --best-over seed=1..9", "luckiest"),
        ("--vary heroes.*.str=9 --metric wins", "did you mean `win`"),
        ("--vary foes.*.count=5..100 --trials 1e12", "--force"),
    ];
    for (options, words) in mistakes {
        doomdie(&format!("{SWEEP} {options}")).refused(words);
    }
    doomdie("matrix scenarios/doom-weapons.toml --metric heroes.reaver.killed").refused("not in every duel");
    doomdie("sweep scenarios/doom-day.toml --vary foes.robber.count=1..3").refused("has no effect in a day");
    doomdie("matrix scenarios/doom-weapons.toml --roster --best-over foes.*.tactics.target=all")
        .refused("the roster takes the place of the foes");
    doomdie("matrix scenarios/usage-d20.toml").refused("nobody to fight duels");
    doomdie("matrix scenarios/doom-duel.toml --roster").refused("has no roster");
}

#[test]
fn results_do_not_depend_on_threads() {
    let line = "sweep scenarios/doom-party.toml --vary foes.*.count=4..6 \
                --best-over heroes.*.tactics.target=all --trials 2000 --format json";
    assert_eq!(
        doomdie(&format!("{line} --threads 1")).done().out,
        doomdie(&format!("{line} --threads 3")).out
    );
}

#[test]
fn out_saves_csv_and_a_chart() {
    let cases = [
        (format!("{SWEEP} --vary foes.*.level=1..3"), ["sweep.csv", "sweep-win.svg"]),
        (
            format!("{SWEEP} --vary foes.*.level=1..3 --vary heroes.*.shield=all"),
            ["sweep.csv", "sweep-win.svg"],
        ),
        ("matrix scenarios/doom-weapons.toml".into(), ["matrix.csv", "matrix-win.svg"]),
        (
            "tune scenarios/usage-d20.toml --vary usage.die=d4..d20 --target uses=9".into(),
            ["tune.csv", "tune-uses.svg"],
        ),
    ];
    for (line, files) in cases {
        let folder = folder_with(&[]);
        doomdie(&format!("{line} --out {}", folder.path().display())).done();
        assert!(files.iter().all(|file| folder.path().join(file).is_file()), "{line}");
    }
}

#[test]
fn a_matrix_names_who_is_dominated() {
    let ran = doomdie("matrix scenarios/doom-weapons.toml").done();
    assert!(ran.out.contains("cutpurse") && ran.out.contains("dominated by"), "{}", ran.out);
    let rows = doomdie("matrix scenarios/doom-weapons.toml --roster --metric win --format csv").done().rows();
    assert_eq!((rows.len(), &*rows[9]["hero"], &*rows[9]["foe"]), (24, "reaver", "goblin slinger"));
}

#[test]
fn a_change_that_may_be_noise_is_not_shown_as_one() {
    let ran = doomdie(&format!("{SWEEP} --vary heroes.*.cha=1..3 --sample")).done();
    assert_eq!(
        ran.out.lines().filter(|line| line.contains("  no clear difference  ")).count(),
        2,
        "{}",
        ran.out
    );
}

#[test]
fn a_matrix_against_the_roster_needs_no_foe_in_the_file() {
    let party = "system = 'doom'\nroster = 'foes.csv'\n[heroes.knight]\nstr = 13\n";
    let written = format!("{party}[foes.rata]\nlevel = 1\n[foes.'dragón']\nlevel = 4\n");
    let roster = "name,level\nrata,1\ndragón,4\n";
    let folder = folder_with(&[("party.toml", party), ("written.toml", &written), ("foes.csv", roster)]);
    let ran = |line| doomdie_in(folder.path(), line);
    assert_eq!(
        ran("matrix party.toml --roster --format csv").done().out,
        ran("matrix written.toml --format csv").out
    );
    ran("matrix party.toml").refused("there are no foes");
    ran("tune party.toml --matrix --roster --vary heroes.knight.bonus=0..3 --target win>=0.1 --largest \
         --write new.toml")
    .done();
    let written = std::fs::read_to_string(folder.path().join("new.toml")).unwrap();
    assert_eq!(written.split_once("# Saved by doomdie").unwrap().0, format!("{party}bonus = 3\n"));
}

#[test]
fn duels_refuse_a_day_and_a_change_that_they_would_drop() {
    doomdie("matrix scenarios/doom-day.toml").refused("is a day");
    for command in ["matrix", "tune --matrix --vary heroes.reaver.bonus=0,1 --target spread=0.6"] {
        let with = |options| doomdie(&format!("{command} scenarios/doom-weapons.toml {options}"));
        with("--roster --set foes.ogre.hp=1").refused("the roster takes the place of the foes");
    }
}

#[test]
fn a_matrix_fights_as_many_as_the_count() {
    let options = "scenarios/doom-duel.toml --set foes.bandit.count=2 --exact --metric win";
    let win = |command| doomdie(&format!("{command} {options} --format csv")).done().number("win", "value");
    assert_eq!(win("matrix"), win("run"));
    assert!(doomdie(&format!("matrix {options}")).done().out.contains("sellsword against 2 × bandit"));
}

#[test]
fn the_spread_of_a_matrix_is_of_its_first_metric() {
    let rows = |line: &str| {
        doomdie(&format!("{line} scenarios/doom-weapons.toml --metric rounds --format csv")).done().rows()
    };
    let duels = rows("matrix --set heroes.reaver.bonus=0");
    let rounds =
        duels.iter().filter(|row| row["metric"] == "rounds").map(|row| row["value"].parse().unwrap());
    let means: Vec<_> =
        rounds.collect::<Vec<f64>>().chunks(4).map(|row| row.iter().sum::<f64>() / 4.0).collect();
    let expected = means.iter().copied().fold(0.0, f64::max) - means.iter().copied().fold(f64::MAX, f64::min);
    let tuned = rows("tune --matrix --vary heroes.reaver.bonus=0 --target spread=9");
    let spread: f64 = tuned.iter().find(|row| row["metric"] == "spread").unwrap()["value"].parse().unwrap();
    assert!(expected > 0.5 && (spread - expected).abs() < 1e-9, "{spread} and {expected}");
}

#[test]
fn weights_say_that_a_step_leaves_out_those_who_are_like_the_stepped() {
    let twins = "system = 'doom'\nheroes.a.str = 9\nfoes.b.hp = 3\nfoes.c.like = 'b'";
    let ran = crate::doomdie_in(crate::folder_with(&[("s.toml", twins)]).path(), "weights s.toml").done();
    assert!(ran.out.contains("one combatant alone"), "{}", ran.out);
}
