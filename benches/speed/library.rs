//! What the built-in creatures cost: an action beside a plain attack, and solving a duel.

use crate::{
    rules::cost,
    timing::{median, seconds, show, verdict},
};
use doomdie::{
    analysis::{Method, Options, run},
    scenario::{BuiltIn, Library, Scenario},
};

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

/// Nanoseconds for each combatant whom an action is aimed at. `attacks` counts one for each enemy, so actions that are
/// for oneself or an ally are paid for and not counted, and the figure errs on the high side.
fn cost_of_action(scenario: &Scenario) -> f64 {
    let options = Options { trials: Some(10_000), ..Options::with(Method::Sample) };
    cost(scenario) / run(scenario, true, &options).unwrap().measure("attacks").unwrap().estimate.value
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
    let (mut ratios, mut duels) = (Vec::new(), Vec::new());
    for creature in Library::of(Library::system_named("doom").unwrap()).creatures.all() {
        let plain = fight(level(creature), false, &format!("level = {}", level(creature)));
        let whole = fight(level(creature), true, &format!("like = {:?}", creature.name));
        let (ratio, duel) = (cost_of_action(&whole) / cost_of_action(&plain), seconds_to_solve(creature));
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
    show("solving a duel, in the median", median(duels.clone()), 0.1);
    show("solving a duel, at worst", worst(&duels), 0.1);
}
