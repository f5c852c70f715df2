//! What the analyses need to know of `doom`.

use crate::{
    dice::UsageDie,
    rules::{
        advice::{Advice, GoodPlay, IdleTactics},
        common_keys::BONUS,
        levels::Levels,
    },
};
use serde::Deserialize;
use serde_json::Value;

pub(super) const ADVICE: Advice = Advice {
    weapon_bonus: BONUS.name,
    surprise_is_order: &[],
    open_question: |_| None,
    idle_tactics,
    // Every bow in the rulebook takes two hands.
    conflicts: &[[("shield", "true"), ("weapon", "two-handed")], [("shield", "true"), ("weapon", "ranged")]],
    good_play: GoodPlay {
        choice_of: &[("call_doom", "call"), ("min_doom", "repeat")],
        conditions: &[
            &["doom >= d6", "doom <= d4"],
            &["not target.ongoing"],
            &["target.armed", "not target.armed"],
        ],
    },
    levels: Some(Levels {
        key: "level",
        highest: 10,
        followers: &["hp", "doom"],
        hardiness: "con",
        attack_attribute: |sheet| {
            sheet["attack_with"].as_str().unwrap_or(if sheet["weapon"] == "ranged" { "dex" } else { "str" })
        },
    }),
};

fn idle_tactics(sheet: &Value) -> Option<IdleTactics> {
    let die = |value| UsageDie::deserialize(value).ok();
    (die(&sheet["doom"])? < die(&sheet["tactics"]["min_doom"])?).then_some((
        &["repeat", "effect", "call_doom", "min_doom"],
        "risk no Doom (the die is under min_doom)",
    ))
}
