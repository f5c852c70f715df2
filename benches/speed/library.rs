//! What the built-in creatures cost: an action beside a plain attack, and solving a duel.

use crate::{
    rules::cost,
    timing::{median, seconds, show, verdict},
};
use doomdie::{
    analysis::{Method, Options, run},
    scenario::{BuiltIn, Library, Scenario},
};
use serde_json::Value;
use std::collections::BTreeMap;

const PARTY: [(&str, &str); 4] = [
    ("str = 14\ncon = 13\narmor = 2\nshield = true", "'legionnaire', 'raider'"),
    ("str = 14\ncon = 12\narmor = 1\nweapon = 'two-handed'", "'berserker', 'vicious'"),
    ("dex = 13\nwis = 12\narmor = 1\nweapon = 'ranged'", "'hunter', 'scout'"),
    ("dex = 12\narmor = 1", "'herbalist', 'sword master'"),
];

fn level(creature: &BuiltIn) -> &str {
    creature.text("level").unwrap()
}

/// Four heroes against two foes, all of one level.
fn fight(level: &str, has_backgrounds: bool, foe: &str) -> Scenario {
    let hero = |(number, (keys, backgrounds))| {
        let with = if has_backgrounds { backgrounds } else { "" };
        format!("[heroes.hero{number}]\nlevel = {level}\n{keys}\nwith = [{with}]\n")
    };
    let heroes: String = PARTY.into_iter().enumerate().map(hero).collect();
    Scenario::parse(&format!("system = 'doom'\n{heroes}[foes.foe]\ncount = 2\n{foe}"), "fight").unwrap()
}

/// Whether `attacks` leaves it out: it is for oneself or an ally, or is set off by an event and lands with no roll.
fn is_no_attack(action: &Value) -> bool {
    let has = |key| action.get(key).is_some();
    has("summons")
        || ["self", "ally", "allies", "fallen"].iter().any(|whom| action["affects"] == *whom)
        || (has("on") && action["on"] != "turn" && !has("test") && !has("defence"))
}

/// Nanoseconds in a default run: for each combatant that an action affects, and for each attack.
///
/// `attacks` counts every enemy whom an action is aimed at. Any other action counts once, however many it affects.
fn costs(scenario: &Scenario) -> [f64; 2] {
    let options = Options { trials: Some(10_000), ..Options::with(Method::Sample) };
    let (figures, resolved) = (run(scenario, true, &options).unwrap(), scenario.resolved());
    let mean = |metric: &str| figures.measure(metric).map_or(0.0, |figure| figure.estimate.value);
    let entries = |table| Value::as_object(table).into_iter().flatten();
    let mut others = 0.0;
    for side in ["heroes", "foes"] {
        for (name, sheet) in entries(&resolved[side]) {
            let holders = entries(&resolved["traits"]).map(|(_, changes)| changes).chain([sheet]);
            let actions: BTreeMap<_, _> = holders.flat_map(|holder| entries(&holder["actions"])).collect();
            for (action, _) in actions.into_iter().filter(|(_, keys)| is_no_attack(keys)) {
                others +=
                    sheet["count"].as_f64().unwrap() * mean(&format!("{side}.{name}.actions.{action}.times"));
            }
        }
    }
    let (cost, attacks) = (cost(scenario, 1_000_000), mean("attacks"));
    [cost / (attacks + others), cost / attacks]
}

/// None if the duel is too large to solve.
fn seconds_to_solve(creature: &BuiltIn) -> Option<f64> {
    let text = format!(
        "system = 'doom'\n[heroes.hero]\nlevel = {}\n{}\n[foes.foe]\nlike = {:?}",
        level(creature),
        PARTY[0].0,
        creature.name
    );
    let (duel, mut is_solved) = (Scenario::parse(&text, "duel").unwrap(), false);
    let time = seconds(|| is_solved = run(&duel, false, &Options::with(Method::Exact)).is_ok());
    is_solved.then_some(time)
}

pub fn measure() {
    let (mut ratios, mut by_attacks, mut duels) = (Vec::new(), Vec::new(), Vec::new());
    for creature in Library::of(Library::system_named("doom").unwrap()).creatures.all() {
        let plain = fight(level(creature), false, &format!("level = {}", level(creature)));
        let whole = fight(level(creature), true, &format!("like = {:?}", creature.name));
        let ([plain, _], duel) = (costs(&plain), seconds_to_solve(creature));
        let [ratio, by_attack] = costs(&whole).map(|cost| cost / plain);
        by_attacks.push(by_attack);
        let solved = duel.map_or("too large".into(), |seconds| format!("{:.1} ms", seconds * 1e3));
        println!("  {:<28} {ratio:>5.2}x a plain attack   duel: {solved}", creature.name);
        ratios.push(ratio);
        duels.push(duel.unwrap_or(f64::INFINITY));
    }
    let worst = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
    for (what, ratio, target) in
        [("in the median", median(ratios.clone()), 1.5), ("at worst", worst(&ratios), 3.0)]
    {
        println!(
            "an action costs {ratio:.2}x a plain attack {what}   target {target}x  {}",
            verdict(ratio <= target)
        );
    }
    println!(
        "if only attacks count: {:.2}x in the median, {:.2}x at worst",
        median(by_attacks.clone()),
        worst(&by_attacks)
    );
    show("solving a duel, in the median", median(duels.clone()), 0.1);
    show("solving a duel, at worst", worst(&duels), 0.1);
}
