//! What the analyses need to know of `pool`.

use super::faces;
use crate::rules::{
    advice::{Advice, GoodPlay, OpenQuestion},
    common_keys::BONUS,
};
use serde_json::Value;

pub(super) const ADVICE: Advice = Advice {
    weapon_bonus: BONUS.name,
    surprise_is_order: &[("rules.surprise", "first")],
    open_question: other_dice,
    idle_tactics: |_| None,
    conflicts: &[],
    good_play: GoodPlay::USUAL,
    levels: None,
};

/// The dice that the rulebook may have meant: sides, and the ladder from `ridiculous` to `extreme`.
const PLAUSIBLE_DICE: [(i64, [i64; 5]); 4] =
    [(10, [2, 4, 6, 8, 10]), (6, [2, 3, 4, 5, 6]), (6, [2, 4, 5, 6, 6]), (10, [2, 6, 8, 9, 10])];

fn other_dice(scenario: &Value) -> Option<OpenQuestion> {
    let rules = Some(&scenario["rules"]).filter(|rules| !faces::are_named(rules))?;
    let ladder = rules["ladder"].as_object()?;
    let usual = ladder.keys().position(|rung| rules["difficulty"] == *rung)?;
    let own = (rules["die"].as_i64()?, ladder.values().filter_map(Value::as_i64).collect::<Vec<_>>());
    let name = |die: i64, targets: &[i64]| format!("d{die} on {}+", targets[usual]);
    let now = name(own.0, &own.1);
    let others = PLAUSIBLE_DICE.iter().map(|(die, targets)| {
        let rungs =
            ladder.keys().zip(targets).map(|(rung, at)| (format!("rules.ladder.{rung}"), at.to_string()));
        (name(*die, targets), [("rules.die".to_owned(), die.to_string())].into_iter().chain(rungs).collect())
    });
    let others = others.filter(|(name, _)| *name != now).collect();
    let meaning = "which dice are rolled, and what counts as a success";
    Some(OpenQuestion { path: "rules.die".to_owned(), meaning, now, others })
}
