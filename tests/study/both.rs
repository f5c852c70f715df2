//! Questions that are put to both systems.

use crate::results::{Results, doomdie};
use crate::study::{Study, percent, points};
use doomdie::report::{Axis, Bars, Figure, Lines};

pub fn weapon_damage(study: &mut Study) {
    let doom =
        doomdie("bonus-doom", "sweep doom-even.toml --exact --metric win --vary 'heroes.*.bonus=0..5'");
    let pool =
        doomdie("bonus-pool", "sweep pool-duel.toml --exact --metric win --vary 'heroes.*.bonus=2..7'");
    let curve = |run: &Results| run.column("value").map(|win| win.parse().unwrap()).collect::<Vec<f64>>();
    let (in_doom, in_pool) = (curve(&doom), curve(&pool));
    let step = |curve: &[f64], point: usize| curve[point] - curve[point - 1];
    assert!((in_doom[0] - 0.5).abs() < 0.02 && (in_pool[0] - 0.5).abs() < 0.02, "both fights are even");
    assert!((1..5).all(|point| step(&in_doom, point + 1) < step(&in_doom, point)));
    let ratio = step(&in_doom, 1) / step(&in_pool, 1);
    assert!(ratio > 1.5 && in_pool[5] > in_doom[1]);
    let to_match = (1..=5).find(|&point| in_pool[point] >= in_doom[1]).unwrap();

    let lines = Lines::new(Axis::numbers("Damage added to the hero's weapon", 0..=5), "Chance to win")
        .series("doom", in_doom.iter().copied().map(Figure::chance))
        .series("pool", in_pool.iter().copied().map(Figure::chance));
    study
        .question("What is +1 weapon damage worth?", &format!("About {ratio:.0} times as much in `doom` as in `pool`."))
        .say(&format!(
            "In a duel that is made even, it is worth {} in `doom` and {} in `pool`. One point is a large part of a d6, and a small part
            of a blow of ten dice. So don't carry magic weapons across at face value: it takes +{to_match} in `pool` to
            match +1 in `doom`. Each further point in `doom` is worth less than the last, down to {} for the fifth.",
            points(step(&in_doom, 1)), points(step(&in_pool, 1)), points(step(&in_doom, 5)),
        ))
        .chart("weapon-damage", "A better weapon in an even duel", lines)
        .sources([&doom, &pool]);
}

/// A rule's other reading, in a designer's words.
fn in_words(rule: &str, reading: &str) -> String {
    let words = match (rule.trim_start_matches("rules."), reading) {
        ("doomed_damage", "true") => "the Doomed deal less damage",
        ("shields_break", "true") => "shields can break",
        ("move_is_action", "true") => "moving takes one action",
        ("doom_before_test", "true") => "Doom is rolled first",
        ("break_deals_damage", "true") => "a break deals damage",
        ("dodge_ranged", "true") => "shots can be dodged",
        ("counter_staggers", "true") => "a counter costs a turn",
        ("double", "more-than") => "a double is more than twice",
        ("surprise", "easier") => "surprise only eases initiative",
        ("two_actions", "never") => "nobody acts twice",
        ("two_actions", "first-round") => "two actions only in round one",
        ("die", dice) => return format!("the dice are {dice}"),
        other => panic!("the study has no words for {other:?}"),
    };
    words.to_owned()
}

/// Each single reading and its change in `win`, the largest first.
fn shifts(run: &Results) -> Vec<(String, f64)> {
    let rows = run.column("path").zip(run.column("to")).zip(run.column("change"));
    let rules = rows.filter(|((rule, _), _)| !["", "rules.edition"].contains(rule));
    let mut shifts: Vec<(_, f64)> =
        rules.map(|((rule, to), change)| (in_words(rule, to), change.parse().unwrap())).collect();
    shifts.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
    shifts
}

pub fn unclear_rules(study: &mut Study) {
    let runs = [
        doomdie(
            "readings-doom",
            "readings doom-day.toml --exact --set heroes.sellsword.shield=true --set range=nearby",
        ),
        doomdie("readings-archer", "readings pool-archer.toml --exact"),
        doomdie("readings-brute", "readings pool-brute.toml --exact"),
        doomdie("readings-soldier", "readings pool-soldier.toml --exact"),
    ];
    let [day, archer, brute, soldier] = runs.each_ref().map(shifts);
    assert_eq!([&day[0].0, &archer[0].0], ["the Doomed deal less damage", "shots can be dodged"]);
    assert!(brute[0].0.starts_with("the dice are") && brute[0].1 < 0.0 && archer[0].1 > 0.0);
    assert!(soldier[0].1.abs() < archer[0].1.min(-brute[0].1) / 2.0);
    let edition = runs[0].number("rules.edition", "change");
    assert!(day[0].1 < 0.0 && edition < 0.0);

    let cases = [
        ("doom, a day", &day),
        ("pool, an archer", &archer),
        ("pool, a brute", &brute),
        ("pool, a soldier", &soldier),
    ];
    let bars = cases.into_iter().flat_map(|(case, shifts)| {
        shifts[..2].iter().map(move |(words, change)| (format!("{case}: {words}"), Figure::points(*change)))
    });
    study
        .question(
            "Which unclear rules matter?",
            "In `doom`, whether the Doomed deal less damage. In `pool`, which dice are rolled, and whether shots can be dodged.",
        )
        .say(&format!(
            "Each unclear rule was read the other way, one at a time. Over a `doom` day with a shield, giving the Doomed
            disadvantage on damage costs {}, and all four of the English edition's differences together cost {}. In `pool`
            it depends on the foe. A nimble duellist gains {} against an archer if shots can be dodged, and loses {}
            against a clumsy brute if {}. Against a soldier, who is a closer match, no reading moves
            more than {}.",
            points(day[0].1), points(edition), points(archer[0].1), points(brute[0].1), brute[0].0, points(soldier[0].1),
        ))
        .chart("readings", "The two readings that matter most in each scenario", Bars::new("Change in the chance to win", bars))
        .sources(&runs);
}

pub fn feel(study: &mut Study) {
    let run = doomdie("systems", "compare doom-even.toml pool-duel.toml --exact");
    let both =
        |metric: &str| ["doom-even", "pool-duel"].map(|scenario| run.value(&format!("{scenario},{metric}")));
    let ratio = |metric: &str| both(metric)[1] / both(metric)[0];
    assert!((0.95..1.05).contains(&ratio("win")) && (0.75..1.0).contains(&ratio("rounds")));
    assert!(ratio("attacks") < 0.6 && ratio("idle_share") < 0.8 && ratio("worth_acting_first") > 1.0);
    assert!(ratio("dice_rolled") > 2.0 && ratio("lethality") > 2.0);
    assert!(both("win").iter().zip(both("worth_outnumbered")).all(|(win, change)| win + change < 0.05));

    let number: fn(f64) -> String = |number| format!("{number:.1}");
    let change: fn(f64) -> String = |change| format!("{:+.1} points", 100.0 * change);
    let rows = [
        ("Chance to win", "win", percent as fn(f64) -> String),
        ("Rounds", "rounds", number),
        ("Attacks", "attacks", number),
        ("Attacks that do nothing", "idle_share", percent),
        ("Dice rolled", "dice_rolled", number),
        ("Turns lost", "turns_lost", number),
        ("Someone falls to a single blow", "one_blow_finish", percent),
        ("The hero dies, if foes spare the fallen", "lethality", percent),
        ("Acting first rather than last", "worth_acting_first", change),
        ("A second foe", "worth_outnumbered", change),
    ]
    .map(|(label, metric, shown)| std::iter::once(label.to_owned()).chain(both(metric).map(shown)).collect());
    study
        .question("How do the two systems differ?", "`doom` is many light swings, and its fallen can get up. `pool` is a few heavy ones that kill.")
        .say(&format!(
            "Hit points mean different things in the two games, so both duels are made even first. They then last about as
            many rounds, but `pool` has fewer attacks, wastes fewer of them, and rolls {:.0} times as many dice. It rewards
            acting first more, and when foes spare the fallen it still kills the hero {:.0} times as often. In both, a second
            foe turns an even fight into a nearly hopeless one.",
            ratio("dice_rolled"), ratio("lethality"),
        ))
        .table(&["An even duel", "`doom`", "`pool`"], rows)
        .sources([&run]);
}
