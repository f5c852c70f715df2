//! What the analyses need to know of `doom`.

use crate::rules::{
    advice::{Advice, Holder, fights, is_tested, sheets, steps},
    common_keys::BONUS,
};
use serde_json::Value;

pub(super) const ADVICE: Advice =
    Advice { weapon_bonus: BONUS.name, surprise_is_order: &[], open_question: |_| None, unused };

fn unused(scenario: &Value, holder: Holder<'_>, key: &str) -> Option<&'static str> {
    let (mut heroes, mut foes) = (sheets(scenario, "heroes"), sheets(scenario, "foes"));
    let level = |sheet: &Value| sheet["level"].as_i64();
    let (holds, reason) = match (holder, key) {
        (Holder::Rules, "edition") => (true, "the readings that it stands for make no difference"),
        (Holder::Rules, "shields_break") => {
            (heroes.all(|hero| hero["shield"] == false), "nobody has a shield")
        }
        (Holder::Rules, "move_is_action") => (
            fights(scenario).all(|fight| fight["range"] == "close")
                && heroes.all(|hero| hero["tactics"]["effect"] != "shove"),
            "nobody has to move",
        ),
        (Holder::Foe(foe), "level") => (heroes.all(|hero| level(hero) >= level(foe)), "it outranks no hero"),
        (Holder::Hero(hero), "level") => (foes.all(|foe| level(foe) <= level(hero)), "no foe is higher"),
        (Holder::Hero(hero), _) if !is_tested(scenario, key) => unused_by_hero(scenario, hero, key)?,
        _ => return None,
    };
    holds.then_some(reason)
}

fn unused_by_hero(scenario: &Value, hero: &Value, key: &str) -> Option<(bool, &'static str)> {
    let (weapon, defence) = (&hero["weapon"], &hero["tactics"]["defence"]);
    let keeps_weapon = weapon != "unarmed" && hero["tactics"]["effect"] != "sacrifice";
    // Over a day, injuries may change which defence is the better.
    let prefers = |one: &str, other: &str| {
        defence == "best" && steps(scenario).is_empty() && hero[one].as_i64() >= hero[other].as_i64()
    };
    Some(match key {
        "int" | "cha" => (true, "no hazard tests it"),
        "wis" => (fights(scenario).all(|fight| fight["surprise"] != "none"), "surprise settles who is first"),
        "con" => (
            steps(scenario).iter().all(|step| step.get("rest").is_none()),
            "the hit points are written down, and nobody rests",
        ),
        "str" => (
            weapon == "ranged"
                && keeps_weapon
                && (defence == "dodge" || (hero["shield"] == false && prefers("dex", "str"))),
            "the hero shoots and dodges",
        ),
        "dex" => (
            weapon != "ranged"
                && keeps_weapon
                && (defence == "parry" || prefers("str", "dex"))
                && sheets(scenario, "foes").all(|foe| foe["weapon"] != "ranged"),
            "the hero always parries",
        ),
        "damage" | "bonus" => (weapon == "unarmed", "the hero has no weapon"),
        "shield" => (defence == "dodge", "the hero always dodges"),
        _ => return None,
    })
}
