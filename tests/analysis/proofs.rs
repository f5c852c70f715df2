//! Whatever the rules are said to ignore, exact solutions must show them to ignore.

use crate::separately::{exactly, sampling, scenario};
use doomdie::{
    analysis::{Finding, Weighing, readings, run, weights},
    scenario::Scenario,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::collections::BTreeSet;

/// Lines of a scenario. One of the choices between each pair of `<` and `>` is drawn.
const DOOM: &str = "system = 'doom'
max_rounds = 3
surprise = '<none|none|heroes|foes>'
range = '<close|close|nearby>'
rules = { edition = '<source|srd>', defeat = 'spared' }
<||steps = [{ fight = { orc = 1 } }, { rest = 'short' }]|steps = [{ test = 'dex', damage = '2' }, { fight = { orc = 1 } }]>
[heroes.knight]
hp = 5
level = <1|3>
str = <10|11|14>
dex = <10|11|14>
shield = <true|false>
weapon = '<one-handed|one-handed|ranged|ranged|unarmed>'
tactics = { defence = '<best|best|parry|dodge>', effect = '<none|none|shove|sacrifice>' }
[foes.orc]
hp = 4
damage = 2
level = <1|2|3>
weapon = '<melee|melee|ranged>'";

const POOL: &str = "system = 'pool'
max_rounds = 2
surprise = '<none|heroes>'
rules.dodge_ranged = <true|false>
<||steps = [{ test = 'agi', damage = '1' }, { fight = { orc = 1 } }]>
[heroes.knight]
hp = 3
str = 2
dex = 2
agi = 2
spd = 1
weapon = '<melee|ranged|unarmed>'
tactics = { attack = '<strike|charge>', defence = '<dodge|parry|none>' }
[foes.orc]
like = 'knight'
weapon = '<melee|ranged|unarmed>'
tactics = { attack = '<strike|charge>', defence = '<dodge|parry|none>' }";

fn draw(template: &str, luck: &mut Pcg64Mcg) -> String {
    let pieces = template.split(['<', '>']).map(|piece| {
        let choices: Vec<_> = piece.split('|').collect();
        choices[luck.random_range(0..choices.len())]
    });
    pieces.collect()
}

fn every_figure(scenario: &Scenario) -> Vec<(String, f64)> {
    let solved = run(scenario, true, &exactly()).unwrap().measurements();
    solved.into_iter().map(|(metric, found)| (metric.name, found.estimate.value)).collect()
}

/// Checks each proof that sampled analyses give for these scenarios, and returns the reasons that came up.
fn reasons_checked(template: &str) -> BTreeSet<&'static str> {
    let (mut luck, mut reasons) = (Pcg64Mcg::seed_from_u64(1), BTreeSet::new());
    for _ in 0..60 {
        let text = draw(template, &mut luck);
        let (fight, options) = (scenario(&text), sampling(1));
        let mut claims = Vec::new();
        for weight in weights(&fight, &Weighing::default(), &options).unwrap().weights {
            // The foe is like the hero, and must stay as it is.
            let held = fight.find(&format!("foes.orc.{}", weight.setting.label)).unwrap_or_default();
            for step in weight.steps() {
                let mut changes: Vec<_> = held.iter().map(|held| (held.path.clone(), held.text())).collect();
                changes.push((weight.setting.path.clone(), step.value.clone()));
                claims.push((step.shift.finding, changes));
            }
        }
        let rules = readings(&fight, None, &options).unwrap().rules;
        claims.extend(
            rules.into_iter().flat_map(|rule| rule.others).map(|other| (other.shift.finding, other.changes)),
        );
        let before = every_figure(&fight);
        for (finding, changes) in claims {
            let Finding::Nothing(reason) = finding else { continue };
            let after = every_figure(&fight.set_all(changes.clone()).unwrap());
            for ((metric, before), (_, after)) in before.iter().zip(after) {
                assert!((before - after).abs() < 1e-9, "{reason}, yet {changes:?} moves {metric} in\n{text}");
            }
            reasons.insert(reason);
        }
    }
    reasons
}

#[test]
fn what_doom_is_said_to_ignore_moves_no_figure() {
    let reasons = reasons_checked(DOOM);
    assert!(reasons.len() >= 11, "{reasons:?}");
}

#[test]
fn what_pool_is_said_to_ignore_moves_no_figure() {
    let reasons = reasons_checked(POOL);
    assert!(reasons.len() >= 7, "{reasons:?}");
}
