//! Best play: how long it takes, and how much of its gain the search for traits keeps.

use crate::{
    generator::{Feature, generate_with},
    timing::{doomdie, median, show, typical_seconds, verdict},
};
use doomdie::{
    analysis::{Method, Options, best},
    engine::{Effort, Progress, Solving},
    scenario::{Scenario, Side},
};

pub fn measure() {
    let choosing = "--set heroes.*.tactics.play=best --set heroes.*.tactics.choices=repeat+brutal";
    for (name, target) in [("doom-duel", 0.013), ("doom-boss", 0.021)] {
        let line = format!("run scenarios/{name}.toml --exact");
        let seconds = typical_seconds(21, || doomdie(&format!("{line} {choosing}"), 0));
        show(&format!("{line}, repeat+brutal"), seconds, target);
    }
    let files =
        [("scenarios/doom-duel", 0.5), ("tests/engine/best/six-thugs", 3.0), ("scenarios/doom-party", 10.0)];
    for (file, target) in files {
        let line = format!("best {file}.toml");
        show(&line, typical_seconds(3, || doomdie(&line, 0)), target);
    }
}

/// On scenarios that can be solved, the search samples as it would for a party, and knows nothing of the solution.
pub fn search() {
    const SCENARIOS: usize = 25;
    /// With less to gain, the share would be mostly noise.
    const LEAST_GAIN: f64 = 0.01;
    let small = (2_000..).filter(|seed| seed / 2 % 4 < 2).map(|seed| generate_with(seed, Feature::Plain));
    let shares = small.filter_map(|generated| {
        let scenario = generated.scenario();
        let win = |scenario: &Scenario, effort| {
            let game = scenario.game().unwrap();
            let tally =
                game.solve(Solving { effort, detail: false, distributions: false }, &Progress::default());
            game.metric("win").unwrap().value(&tally.ok()?)
        };
        // One that takes longer by habit is hardly ever solved with every choice.
        let habit = win(&scenario, Effort::Within(0.02))?;
        let gain = win(&scenario.set("heroes.*.tactics.play", "best").unwrap(), Effort::Full)? - habit;
        if gain < LEAST_GAIN {
            return None;
        }
        let sampled = Options { trials: Some(1_000_000), ..Options::with(Method::Sample) };
        let searched = best(&scenario, Side::Heroes, &sampled).unwrap();
        let share = searched.with_traits().minus(&searched.habit).value / gain;
        println!("{:<64} {:>5.1} points, {:>3.0}% kept", generated.summary, 100.0 * gain, 100.0 * share);
        Some(share)
    });
    let kept = median(shares.take(SCENARIOS).collect());
    println!("{:<64} {:>17.0}%   target 75%  {}", "the median", 100.0 * kept, verdict(kept >= 0.75));
}
