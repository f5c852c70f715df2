//! What each rule adds to the cost of an action, and a day beside its fights.

use crate::{
    generator::EFFECTS,
    timing::{example, typical_seconds, verdict},
};
use doomdie::{
    analysis::{Method, Options, run},
    engine::{Engine, Progress, Sampler, Sampling},
    scenario::Scenario,
};

const TRIALS: u64 = 400_000;

const DOOM: [(&str, &str); 7] = [
    ("range", "distant"),
    ("heroes.*.gift.damage", "2d6"),
    ("heroes.*.gift.heal", "d6"),
    ("heroes.*.tactics.call_doom", "attack"),
    ("foes.*.ongoing", "d6"),
    ("foes.*.flee_at", "0.5"),
    ("rules.edition", "srd"),
];
const POOL: [(&str, &str); 4] = [
    ("heroes.*.tactics.attack", "charge"),
    ("heroes.*.tactics.guard", "first-round"),
    ("heroes.*.weapon", "ranged"),
    ("foes.*.flee_at", "0.5"),
];

/// Nanoseconds for each trial, from action tables whatever the size of the fight. More than four heroes get
/// fewer trials.
pub fn cost(scenario: &Scenario, trials: u64) -> f64 {
    let (game, progress) = (scenario.game().unwrap(), Progress::default());
    let heroes = scenario.resolved()["heroes"].as_object().unwrap().values();
    let trials = trials * 4 / heroes.filter_map(|hero| hero["count"].as_u64()).sum::<u64>().max(4);
    let sampling =
        Sampling { seed: 1, expected_trials: trials, detail: false, engine: Some(Engine::ActionTables) };
    typical_seconds(3, || Sampler::new(&game, sampling, &progress).unwrap().play(0..trials).unwrap()) * 1e9
        / trials as f64
}

fn mean(scenario: &Scenario, metric: &str) -> f64 {
    let options = Options { trials: Some(10_000), ..Options::with(Method::Sample) };
    run(scenario, true, &options).unwrap().measure(metric).unwrap().estimate.value
}

pub fn measure() {
    let doom: Vec<_> =
        EFFECTS.map(|effect| ("heroes.*.tactics.effect", effect)).into_iter().chain(DOOM).collect();
    for (name, changes) in [("doom-party", &doom[..]), ("pool-party", &POOL[..])] {
        let for_each_attack = |scenario: &Scenario| cost(scenario, TRIALS) / mean(scenario, "attacks");
        let (party, plain) = (example(name), for_each_attack(&example(name)));
        println!("{name}: {plain:.1} ns for each attack, moves and all other actions included");
        for (path, value) in changes {
            println!(
                "  {:<48} {:.2}x",
                format!("{path}={value}"),
                for_each_attack(&party.set(path, value).unwrap()) / plain
            );
        }
        let battle = |count| party.set_all([("heroes.*.count", count), ("foes.*.count", count)]).unwrap();
        let ratio = for_each_attack(&battle("100")) / for_each_attack(&battle("10"));
        println!(
            "  {:<48} {ratio:.2}x   target 2x  {}",
            "100 against 100, over 10 against 10",
            verdict(ratio <= 2.0)
        );
    }
    for name in ["doom-party", "pool-party"] {
        let text = std::fs::read_to_string(example(name).files()[0].clone()).unwrap();
        let scenario = example(name);
        let (foe, sheet) = scenario.resolved()["foes"].as_object().unwrap().iter().next().unwrap();
        let day =
            text.clone() + &format!("\n[[steps]]\nfight = {{ {foe} = {} }}\n", sheet["count"]).repeat(4);
        // The heroes are too tough to fall, so that the day's four fights are all played.
        let tough = |text: &str| Scenario::parse(text, name).unwrap().set("heroes.*.hp", "500").unwrap();
        let (day, fight) = (tough(&day), tough(&text));
        let (time, attacks) =
            (cost(&day, TRIALS) / cost(&fight, TRIALS), mean(&day, "attacks") / mean(&fight, "attacks"));
        println!(
            "a day of four {name} fights has {attacks:.1}x the attacks of one, and takes {time:.1}x the time"
        );
    }
}
