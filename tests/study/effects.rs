//! The attack effects of `doom`, each under the tactics that suit it.

use crate::results::{Results, doomdie};
use crate::study::{Study, listed, points};
use doomdie::report::{Axis, Figure, HeatCell, HeatMap};

const SITUATIONS: [(&str, &str); 4] =
    [("duel", "One bandit"), ("mob", "Three thugs"), ("boss", "An ogre"), ("day", "A day of six fights")];

/// A trap loses at least this much in every situation.
const TRAP: f64 = 0.05;

fn every_effect(scenario: &str, method: &str) -> Results {
    let arguments = format!(
        "sweep doom-{scenario}.toml --{method} --metric win --vary 'heroes.*.tactics.effect=all'
        --best-over 'heroes.*.tactics.min_doom=d6,d4' --best-over 'heroes.*.tactics.repeat=true,false'"
    );
    doomdie(&format!("effects-{scenario}"), &arguments)
}

fn most(gains: impl IntoIterator<Item = f64>) -> f64 {
    gains.into_iter().fold(f64::MIN, f64::max)
}

pub fn attack_effects(study: &mut Study) {
    let runs = SITUATIONS.map(|(scenario, _)| every_effect(scenario, "exact"));
    let gains = |effect: &str| runs.each_ref().map(|run| run.value(effect) - run.value("none"));
    let mut effects: Vec<_> =
        runs[0].column("heroes.*.tactics.effect").filter(|&name| name != "none").collect();
    effects.sort_by(|one, other| most(gains(other)).total_cmp(&most(gains(one))));

    let (winners, others) = effects.split_at(2);
    assert_eq!(winners, ["sweep", "break"]);
    let ([_, sweep_on_mob, ..], [_, _, break_on_boss, _]) = (gains("sweep"), gains("break"));
    assert!(sweep_on_mob > 0.15 && break_on_boss > 0.15);
    assert!(winners.iter().all(|effect| gains(effect).iter().any(|&gain| gain < -TRAP)), "none dominates");
    let (traps, middling): (Vec<_>, Vec<_>) =
        others.iter().copied().partition(|effect| most(gains(effect)) < -TRAP);
    let middling_gain = most(middling.iter().flat_map(|effect| gains(effect)));
    let best_over_a_day = most(effects.iter().map(|effect| gains(effect)[3]));
    assert!(middling_gain > 0.0 && middling_gain < 0.03 && best_over_a_day < 0.0);

    let party = every_effect("party", "sample");
    let behind = |one: &str, other: &str| party.number(one, "high") < party.number(other, "low");
    assert!(
        behind("none", "break") && effects.iter().all(|&effect| effect == "break" || behind(effect, "break"))
    );
    assert!(effects.iter().all(|&effect| effect == "sweep" || behind("sweep", effect)));
    assert!(traps.iter().all(|trap| behind(trap, "none")));

    let cells = effects.iter().flat_map(|effect| gains(effect));
    let cells = cells.map(|gain| HeatCell {
        figure: Some(Figure::points(gain)),
        text: Some(format!("{:+.1}", 100.0 * gain)),
    });
    let columns = Axis::names("Situation", SITUATIONS.map(|(_, label)| label));
    let map =
        HeatMap::new(columns, Axis::names("Attack effect", &effects), "Change in the chance to win", cells);
    study
        .question(
            "Which attack effects dominate, and which are traps?",
            &format!("None dominates. Sweep and break each shine in one kind of fight, and {} of the {} are traps.", traps.len(), effects.len()),
        )
        .say(&format!(
            "Sweep gains {} against a mob, and break gains {} against a hard hitter. The traps are {}: each loses at least
            {:.0} points everywhere. That leaves {}, which never gain more than {}. Over a day, every effect does worse
            than plain attacks, the best of them by {}, since it spends Doom that later fights need.",
            points(sweep_on_mob), points(break_on_boss), listed(&traps), 100.0 * TRAP, listed(&middling),
            points(middling_gain), points(best_over_a_day),
        ))
        .chart("effects", "doom: each attack effect against plain attacks", map)
        .say(
            "To be fair to each effect, and to plain attacks, the hero takes whichever habits suit it best: attacking twice
            or not, and keeping the d4 or not. Allies rescue no trap. For four sellswords against a giant, which is sampled,
            every trap is still clearly behind plain attacks; break is best, and sweep, which hits friends too, is worst.",
        )
        .say(
            "The hero does declare the effect at every chance, in a bare room. A player who saves a sacrifice for the last
            blow, or has a cliff to shove someone off, may do better.",
        )
        .sources(runs.iter().chain([&party]));
}
