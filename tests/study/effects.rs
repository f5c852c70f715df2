//! The attack effects of `doom`, chosen well and declared blindly.

use crate::results::{Results, doomdie};
use crate::study::{Study, listed, points};
use doomdie::report::{Axis, Figure, HeatCell, HeatMap};

const SITUATIONS: [(&str, &str); 6] = [
    ("blade", "A hired blade"),
    ("bear", "A giant bear"),
    ("peasants", "Three peasants"),
    ("bow", "The bear, with a bow"),
    ("pair", "The blade, two to one"),
    ("road", "A day of three fights"),
];

const EFFECTS: [&str; 10] =
    ["break", "brutal", "disarm", "entangle", "flurry", "pin", "sacrifice", "shove", "sweep", "vicious"];

/// A trap never gains this much.
const TRAP: f64 = 0.001;

fn chosen(scenario: &str) -> Results {
    let lists = EFFECTS.map(|effect| format!("repeat+{effect}")).join(",");
    let arguments = format!(
        "sweep doom-{scenario}.toml --exact --metric win --set 'heroes.*.tactics.play=best'
        --vary 'heroes.*.tactics.choices=repeat,{lists}'"
    );
    doomdie(&format!("effects-{scenario}"), &arguments)
}

fn most(gains: impl IntoIterator<Item = f64>) -> f64 {
    gains.into_iter().fold(f64::MIN, f64::max)
}

pub fn attack_effects(study: &mut Study) {
    let runs = SITUATIONS.map(|(scenario, _)| chosen(scenario));
    let gains = |effect: &str| {
        runs.each_ref().map(|run| run.value(&format!("repeat+{effect}")) - run.value("repeat"))
    };
    let mut effects = EFFECTS;
    effects.sort_by(|one, other| most(gains(other)).total_cmp(&most(gains(one))));
    let (traps, sound): (Vec<_>, Vec<_>) = effects.into_iter().partition(|effect| most(gains(effect)) < TRAP);
    let least = |effect: &str| -most(gains(effect).map(|gain| -gain));
    let (always, at_times): (Vec<_>, Vec<_>) =
        sound.iter().copied().partition(|effect| least(effect) > 5.0 * TRAP);
    assert_eq!(at_times, ["sweep", "break"]);
    assert!(always[0] == "vicious" && always.contains(&"sacrifice"));
    let ([_, _, sweep_on_mob, ..], [break_on_blade, break_on_bear, ..]) = (gains("sweep"), gains("break"));
    assert!(sweep_on_mob > 0.15 && break_on_blade > 0.05 && break_on_bear == 0.0);

    let together = doomdie(
        "traps-together",
        &format!(
            "sweep doom-bow.toml --exact --metric win --set 'heroes.*.tactics.play=best'
            --vary 'heroes.*.tactics.choices=repeat+{}'",
            traps.join("+")
        ),
    );
    assert!(together.value(&format!("repeat+{}", traps.join("+"))) - runs[3].value("repeat") < TRAP);

    let blind = doomdie(
        "effects-blind",
        "sweep doom-bear.toml --exact --metric win --vary 'heroes.*.tactics.effect=all'
        --best-over 'heroes.*.tactics.min_doom=d6,d4' --best-over 'heroes.*.tactics.repeat=true,false'",
    );
    let blind_sacrifice = blind.value("sacrifice") - blind.value("none");
    assert!(blind_sacrifice < -0.03 && gains("sacrifice")[1] > 0.03);

    let cells = effects.iter().flat_map(|effect| gains(effect));
    let cells = cells.map(|gain| HeatCell {
        figure: Some(Figure::points(gain)),
        text: Some(format!("{:.1}", 100.0 * gain)),
    });
    let columns = Axis::names("Situation", SITUATIONS.map(|(_, label)| label));
    let map =
        HeatMap::new(columns, Axis::names("Attack effect", effects), "Gain in the chance to win", cells);
    study
        .question(
            "Which attack effects are traps even for a good player?",
            &format!("{} of the {}: {}. Sacrifice only looks like one.", traps.len(), effects.len(), listed(&traps)),
        )
        .say(&format!(
            "Here the hero may declare one effect whenever that is best, and decides on each second attack too. Even so, {}
            never gain {} in any of six situations. They buy a little time for a Doom roll, and most of them for the blow's
            damage as well. Nor do they help one another: an archer who may use them all, at range, still gains less than that.",
            listed(&traps), points(TRAP),
        ))
        .chart("effects", "doom: what each attack effect gains, when it is chosen well", map)
        .say(&format!(
            "Four effects pay everywhere: {}. Vicious is the best of them, at {} to {}. The other two are specialists. Sweep
            gains {} against a mob. Break gains {} against a swordsman, and nothing against a bear, which has no weapon to lose.",
            listed(&always), points(least("vicious")), points(most(gains("vicious"))), points(sweep_on_mob), points(break_on_blade),
        ))
        .say(&format!(
            "Timing is what separates sacrifice from the traps. Declared at every chance it *loses* {} against the bear, under
            the habits that suit it best. Kept for the right moment it gains {}. The fights are in a bare room: a cliff to
            shove someone off is not counted.",
            points(blind_sacrifice), points(gains("sacrifice")[1]),
        ))
        .sources(runs.iter().chain([&together, &blind]));
    assert_eq!(always.len(), 4);
}
