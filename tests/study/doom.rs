//! Levels, and the spending of Doom.

use crate::results::doomdie;
use crate::study::{Study, percent, points};
use doomdie::report::{Axis, Figure, HeatMap, Lines};

/// The values of `tactics.min_doom`, for a hero whose Doom die starts as a d6.
const HABITS: [(&str, &str); 3] =
    [("d8", "Never attacks twice"), ("d6", "Stops at the d4"), ("d4", "Spends it all")];

/// The steps of `doom-day.toml` that are fights.
const FIGHTS: [u8; 6] = [1, 2, 3, 5, 6, 7];

pub fn levels(study: &mut Study) {
    let run = doomdie(
        "levels",
        "sweep doom-duel.toml --exact --metric win --vary heroes.sellsword.level=1..10 --vary foes.bandit.level=1..7",
    );
    let win = |hero: u8, foe: u8| run.value(&format!("{hero},{foe}"));
    assert!((1..7).all(|level| win(level + 1, level + 1) < win(level, level)));
    assert!((5..=7).all(|hero| win(hero, 4) == win(4, 4)), "the plateau");
    assert!(win(8, 4) > win(7, 4) && win(10, 4) - win(9, 4) > win(8, 4) - win(7, 4));
    let hardest = |hero| (1..=7).rfind(|&foe| win(hero, foe) > 0.5).unwrap();

    let cells = (1..=10).flat_map(|hero| (1..=7).map(move |foe| (hero, foe)));
    let cells = cells.map(|(hero, foe)| Figure::chance(win(hero, foe)));
    let map = HeatMap::new(
        Axis::names("Foe's level", 1..=7),
        Axis::names("Hero's level", 1..=10),
        "Chance to win",
        cells,
    );
    study
        .question("How hard is each foe level for each hero level?", "In `doom`, foes outgrow heroes: equal levels are not an equal fight.")
        .say(&format!(
            "Against a foe of the same level, the sellsword wins {} of duels at level 1, {} at level 4 and {} at level 7.
            The hardest foe that the hero beats more often than not is level {} at the start, and level {} nine levels
            later. A foe gains hit points and damage with each level. The hero gains one hit point, and here keeps the
            same attributes and gear, so those must make up the rest.",
            percent(win(1, 1)), percent(win(4, 4)), percent(win(7, 7)), hardest(1), hardest(10),
        ))
        .chart("levels", "doom: a duel at each pair of levels", map)
        .say(&format!(
            "Foes deal fixed damage, so a hit point counts only when it lets the hero stand one more blow. Against a
            level 4 foe, heroes of levels 4 to 7 all win exactly as often. Level 10 brings a d8 of Doom, which is worth
            {} in that fight.",
            points(win(10, 4) - win(9, 4)),
        ))
        .sources([&run]);
}

pub fn attacking_twice(study: &mut Study) {
    let runs = ["duel", "mob", "boss", "day"].map(|name| {
        let arguments = format!(
            "sweep doom-{name}.toml --exact --metric win
            --vary 'heroes.*.shield=false,true' --vary 'heroes.*.tactics.min_doom=d8,d6,d4'"
        );
        doomdie(&format!("twice-{name}"), &arguments)
    });
    let [duel, mob, boss, day] = &runs;
    let cases = [
        ("One bandit", duel, false),
        ("Three thugs at once", mob, false),
        ("An ogre", boss, false),
        ("A day of six thugs, one at a time", day, false),
        ("That day, with a shield", day, true),
    ]
    .map(|(label, run, shield)| (label, HABITS.map(|(die, _)| run.value(&format!("{shield},{die}")))));
    let [fights @ .., over_a_day, shielded] = cases.map(|(_, [never, wary, _])| wary - never);
    let (least, most) = (fights.into_iter().fold(1.0, f64::min), fights.into_iter().fold(0.0, f64::max));
    assert!(least > 0.1 && over_a_day > 0.0 && over_a_day < least / 3.0 && shielded < 0.0);
    let last_rank = cases.map(|(_, [_, wary, reckless])| reckless - wary);
    let (best_case, over_the_day) = (last_rank.into_iter().fold(0.0, f64::max), last_rank[3]);
    assert!(best_case > 0.0 && best_case < 0.02 && over_the_day < 0.0);

    let chosen = ["duel", "mob", "boss", "day"].map(|name| {
        let arguments = format!(
            "sweep doom-{name}.toml --exact --metric win --vary 'heroes.*.shield=false,true'
            --set 'heroes.*.tactics.play=best' --set 'heroes.*.tactics.choices=repeat'"
        );
        doomdie(&format!("twice-chosen-{name}"), &arguments)
    });
    let [duel, mob, boss, day] = chosen.each_ref().map(|run| run.value("false"));
    let best = [duel, mob, boss, day, chosen[3].value("true")];
    let [day_gain, shielded_gain] = [3, 4].map(|case| best[case] - cases[case].1[0]);
    assert!(day_gain > 2.5 * over_a_day && shielded_gain > 0.0);

    let rule = doomdie("twice-rule", "run doom-day-patient.toml --exact");
    let kept = (rule.value("doom-day-patient,win") - cases[3].1[1]) / (best[3] - cases[3].1[1]);
    assert!(kept > 0.5);

    let rows = cases.into_iter().zip(best).map(|((label, wins), best)| {
        let cells = wins.into_iter().chain([best]).map(|win| format!("{:.1}%", 100.0 * win));
        std::iter::once(label.to_owned()).chain(cells).collect()
    });
    study
        .question("Is attacking twice worth the Doom?", "In one fight, yes. Over a day, only for a player who picks the moment: when hurt.")
        .say(&format!(
            "A second attack costs a Doom roll. Taking it by habit until the die is down to a d4 gains from {} to {} in a single
            fight, but only {} over a day. Risking the d4 as well gains {} at best, and costs {} over the day. A good player, who
            decides each time, gains {} over that day.",
            points(least), points(most), points(over_a_day), points(best_case), points(over_the_day), points(day_gain),
        ))
        .table(&["Chance to win", HABITS[0].1, HABITS[1].1, HABITS[2].1, "A good player"], rows)
        .say(&format!(
            "One rule of thumb keeps {} of that player's lead over stopping at the d4: *attack only once while you have more
            than 7 hit points.*",
            percent(kept),
        ))
        .say(&format!(
            "With a shield the habit *costs* {} over the day, since a hero who is seldom hit has no need to hurry, and being
            Doomed cancels the shield's advantage. A good player still gains {}. (In the commands, a `min_doom` of d8 is a hero
            who never risks the d6.)",
            points(shielded), points(shielded_gain),
        ))
        .sources(runs.iter().chain(&chosen).chain([&rule]));
}

pub fn doom_over_a_day(study: &mut Study) {
    let metrics = FIGHTS.map(|step| format!("steps.{step}.doomed")).join(",");
    let arguments = format!(
        "sweep doom-day.toml --exact --vary 'heroes.*.tactics.min_doom=d8,d6,d4'
        --metric {metrics}"
    );
    let run = doomdie("doom-by-fight", &arguments);
    let curves = HABITS.map(|(die, _)| FIGHTS.map(|step| run.value(&format!("{die},steps.{step}.doomed"))));
    let [never, wary, reckless] = curves;
    let fights = 1 + reckless.iter().position(|&doomed| doomed > 0.5).unwrap();
    assert!(wary[5] < 0.5 && wary[5] > 3.0 * never[5]);

    let mut lines =
        Lines::new(Axis::names("Fights so far", 1..=FIGHTS.len()), "Chance of being Doomed by then");
    for ((_, habit), curve) in HABITS.into_iter().zip(curves).rev() {
        lines = lines.series(habit, curve.map(Figure::chance));
    }
    study
        .question("How long does Doom last in a day?", &format!("About {fights} small fights if it is spent freely, and usually all day if the d4 is kept."))
        .say(&format!(
            "The sellsword meets six thugs in turn, with a short rest half way, which restores no Doom. Spending it all
            leaves the hero Doomed on {} of days by the end of fight {fights}, and on {} by nightfall. Stopping at the d4
            brings that last figure down to {}.",
            percent(reckless[fights - 1]), percent(reckless[5]), percent(wary[5]),
        ))
        .chart("doom-over-a-day", "doom: running out of Doom over a day", lines)
        .say(&format!(
            "Nobody is safe, because a natural 20 forces a Doom roll: a hero who never chooses to risk the die is still
            Doomed on {} of days. These figures count all days, including those that the hero does not live to finish.",
            percent(never[5]),
        ))
        .sources([&run]);
}
