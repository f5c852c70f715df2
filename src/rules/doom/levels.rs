//! What each level brings a hero, and what we choose where its player would.

use crate::rules::{
    abilities::keys::{LEARNS, WITH, optional},
    advice::{Hero, Levels},
    keys::{Key, Kind, Word},
};
use serde_json::Value;

const HIGHEST: i64 = 10;
/// No level raises an attribute above this.
const ATTRIBUTE_LIMIT: i64 = 18;

pub(super) const LEVELS: Levels = Levels { key: "level", highest: HIGHEST as u32, advance };

#[derive(Clone, Copy)]
enum Benefit {
    /// A point each in so many attributes.
    Attributes(usize),
    Gift,
    /// The Doom die is a d8.
    Doom,
}

/// From level 2. Each level but the last also brings a hit point.
const BENEFITS: [Benefit; HIGHEST as usize - 1] = {
    use Benefit::{Attributes, Doom, Gift};
    [Attributes(1), Gift, Attributes(2), Gift, Attributes(1), Gift, Attributes(2), Gift, Doom]
};

/// After any that the hero `raises`, and the one that it attacks with.
const USUAL_ATTRIBUTES: [&str; 6] = ["con", "str", "dex", "wis", "int", "cha"];
/// After any that the hero `learns`. There are enough for one who has four of them already.
const USUAL_GIFTS: [&str; 8] = [
    "bloodlust",
    "battle hardened",
    "second wind",
    "paranoid",
    "will to live",
    "tough as nails",
    "meditation",
    "fortress of the mind",
];

pub(super) const fn raises(attributes: &'static [Word]) -> Key {
    optional("raises", Kind::Pattern(attributes))
        .means("the attributes that it raises first as it advances")
        .also(&["sube", "mejora"])
}

/// The hero's new values at this level, which is not below its own.
fn advance(hero: &Hero<'_>, level: u32) -> Vec<(String, Value)> {
    let number = |sheet: &Value, key: &str| sheet[key].as_i64().unwrap_or_default();
    let list = |key: &str| hero.played[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    let mut gains: Vec<_> = Vec::new();
    for name in list("raises").chain([attack_attribute(hero.played)]).chain(USUAL_ATTRIBUTES) {
        if !hero.is_replaced(name) && gains.iter().all(|&(known, _)| known != name) {
            gains.push((name, 0));
        }
    }
    let mut traits: Vec<_> = list(WITH.name).collect();
    let (mut hit_points, mut changes) = (0, vec![(LEVELS.key, Value::from(level))]);
    for benefit in BENEFITS.iter().take(level as usize - 1).skip(number(hero.sheet, LEVELS.key) as usize - 1)
    {
        match *benefit {
            Benefit::Attributes(count) => {
                let open = gains
                    .iter_mut()
                    .filter(|(name, gain)| number(hero.played, name) + gain < ATTRIBUTE_LIMIT);
                open.take(count).for_each(|(_, gain)| *gain += 1);
            }
            Benefit::Gift => {
                let gift = list(LEARNS.name).chain(USUAL_GIFTS).find(|gift| !traits.contains(gift));
                traits.extend(gift);
            }
            // One that is not written follows the level by itself, as hit points do.
            Benefit::Doom if hero.written["doom"] == "d4" || hero.written["doom"] == "d6" => {
                changes.push(("doom", "d8".into()))
            }
            Benefit::Doom => {}
        }
        hit_points += i64::from(!matches!(benefit, Benefit::Doom));
    }
    hit_points += gains.iter().find(|(name, _)| *name == "con").map_or(0, |&(_, gain)| gain);
    changes.extend(hero.written["hp"].as_i64().map(|written| ("hp", (written + hit_points).into())));
    let raised = gains.into_iter().filter(|&(_, gain)| gain > 0);
    changes.extend(raised.map(|(name, gain)| (name, (number(hero.sheet, name) + gain).into())));
    changes.extend((traits.len() > list(WITH.name).count()).then(|| (WITH.name, traits.into())));
    changes.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn attack_attribute(sheet: &Value) -> &str {
    sheet["attack_with"].as_str().unwrap_or(if sheet["weapon"] == "ranged" { "dex" } else { "str" })
}
