//! What the analyses need to know of `pool`.

use crate::rules::{
    advice::{Advice, Holder, OpenQuestion, fights, is_tested, sheets},
    common_keys::BONUS,
};
use serde_json::Value;

pub(super) const ADVICE: Advice = Advice {
    weapon_bonus: BONUS.name,
    surprise_is_order: &[("rules.surprise", "first")],
    open_question: other_dice,
    unused,
};

/// The dice that the rulebook may have meant: sides, and the ladder from `ridiculous` to `extreme`.
const PLAUSIBLE_DICE: [(i64, [i64; 5]); 4] =
    [(10, [2, 4, 6, 8, 10]), (6, [2, 3, 4, 5, 6]), (6, [2, 4, 5, 6, 6]), (10, [2, 6, 8, 9, 10])];

fn other_dice(scenario: &Value) -> Option<OpenQuestion> {
    let rules = &scenario["rules"];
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

fn unused(scenario: &Value, holder: Holder<'_>, key: &str) -> Option<&'static str> {
    let mut everyone = sheets(scenario, "heroes").chain(sheets(scenario, "foes"));
    let shoots = |sheet: &Value| sheet["weapon"] == "ranged";
    let defends = |sheet: &Value, way: &str| sheet["tactics"]["defence"] == way;
    let attacks = |sheet: &Value, way: &str| !shoots(sheet) && sheet["tactics"]["attack"] == way;
    let (holds, reason) = match (holder, key) {
        (Holder::Rules, "surprise") => {
            (fights(scenario).all(|fight| fight["surprise"] == "none"), "nobody is surprised")
        }
        (Holder::Rules, "dodge_ranged") => (!everyone.any(shoots), "nobody shoots"),
        (Holder::Rules, "counter_staggers") => {
            (!everyone.any(|sheet| defends(sheet, "dodge")), "nobody dodges")
        }
        (Holder::Rules, _) => return None,
        (Holder::Hero(_), _) if is_tested(scenario, key) => return None,
        (Holder::Hero(sheet) | Holder::Foe(sheet), _) => match key {
            "aim" | "aim_penalty" => (!shoots(sheet), "it never shoots"),
            "bonus" => (sheet["weapon"] == "unarmed", "it has no weapon"),
            "agi" => (!defends(sheet, "dodge") && !attacks(sheet, "charge"), "it neither dodges nor charges"),
            "dex" => (
                !(defends(sheet, "parry")
                    || attacks(sheet, "strike")
                    || (shoots(sheet) && scenario["rules"]["dodge_ranged"] == true)),
                "it neither strikes nor parries",
            ),
            _ => return None,
        },
    };
    holds.then_some(reason)
}
