//! What a trait does to a sheet.

use super::keys::{ADD, WEAPON};
use crate::rules::{
    common_keys::{DAMAGE, UNARMED},
    keys::{Fallback, Key, Kind},
    spelling::same,
};
use serde_json::{Map, Value};

/// The sizes that `add` moves a die through.
const SIZES: [i64; 6] = [4, 6, 8, 10, 12, 20];
/// The most that `add` gives to dice or to a constant in their place.
pub(super) const MAX_ADDED: i64 = 100;

/// Changes a resolved sheet, which has these keys, as the trait says.
pub(crate) fn apply_trait(sheet: &mut Map<String, Value>, changes: &Map<String, Value>, keys: &[Key]) {
    keys.iter().for_each(|key| apply_to_key(sheet, changes, key));
}

/// The same for one key, in a sheet that has all the keys before it.
pub(crate) fn apply_to_key(sheet: &mut Map<String, Value>, changes: &Map<String, Value>, key: &Key) {
    // These described the weapon that is put down.
    if changes.get(WEAPON.name).is_some_and(|weapon| weapon == UNARMED.name) {
        if key.is_of_weapon {
            sheet.insert(key.name.into(), key.fixed_default());
        } else if let Some(fists) = sheet.get(UNARMED.name).filter(|_| key.name == DAMAGE.name) {
            sheet.insert(key.name.into(), fists.clone());
        }
    }
    // A trait that tells a weapon's damage from that of fists means the second for one who has no weapon.
    let changes_key =
        |name| changes.contains_key(name) || changes.get(ADD).is_some_and(|add| add.get(name).is_some());
    if key.name == DAMAGE.name
        && [DAMAGE.name, UNARMED.name].into_iter().all(changes_key)
        && !changes.contains_key(WEAPON.name)
        && sheet.get(WEAPON.name).is_some_and(|weapon| weapon == UNARMED.name)
        && let Some(fists) = sheet.get(UNARMED.name)
    {
        sheet.insert(key.name.into(), fists.clone());
        return;
    }
    match (sheet.get_mut(key.name), changes.get(key.name)) {
        (Some(Value::Array(own)), Some(Value::Array(more))) if key.name != "tags" => {
            let new: Vec<_> = more.iter().filter(|item| !own.contains(item)).cloned().collect();
            own.extend(new);
        }
        (_, Some(value)) => merge(sheet, key, value),
        _ => {}
    }
    if let Some(amount) = changes.get(ADD).and_then(|add| add[key.name].as_i64()) {
        let value = sheet.entry(key.name).or_insert_with(|| key.fixed_default());
        *value = added(value, amount, key);
    }
}

/// Tables merge key by key, and anything else replaces.
pub(crate) fn merge(table: &mut Map<String, Value>, key: &Key, new: &Value) {
    let merge_table = |own: &mut Value, new: &Value| {
        let mut inner = if let Value::Object(inner) = own.take() { inner } else { Map::new() };
        for key in key.children() {
            new.get(key.name).into_iter().for_each(|new| merge(&mut inner, key, new));
        }
        *own = inner.into();
    };
    if matches!(key.default, Fallback::Absent) && key.or_word.is_some_and(|none| new == none.name) {
        table.shift_remove(key.name);
        return;
    }
    let own = table.entry(key.name).or_insert(Value::Null);
    match (key.kind, new) {
        (Kind::Table(_), _) => merge_table(own, new),
        (Kind::Named(_), Value::Object(named)) => {
            for (name, new) in named {
                let known = own.as_object().and_then(|own| own.keys().find(|known| same(known, name)));
                let name = known.unwrap_or(name).clone();
                merge_table(&mut own[name], new);
            }
        }
        _ => *own = new.clone(),
    }
}

fn added(value: &Value, amount: i64, key: &Key) -> Value {
    match (key.kind, value) {
        (_, Value::String(dice)) if key.takes_dice => format!("{dice}{amount:+}").into(),
        (Kind::Whole(min, max), _) => {
            value.as_i64().map_or(value.clone(), |number| (number + amount).clamp(min, max).into())
        }
        (_, Value::String(text)) => match text.parse::<i64>() {
            Ok(number) => (number + amount).max(0).to_string().into(),
            Err(_) => resized(text, amount).into(),
        },
        _ => value.clone(),
    }
}

/// An expression with each die of a usual size so many sizes larger.
fn resized(dice: &str, steps: i64) -> String {
    let part = |part: &str| {
        let digits = part.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(part.len());
        let size = SIZES.iter().position(|size| part[..digits].parse() == Ok(*size))?;
        Some(format!("{}{}", SIZES[(size as i64 + steps).clamp(0, 5) as usize], &part[digits..]))
    };
    let mut parts = dice.split('d');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, after| format!("{text}d{}", part(after).as_deref().unwrap_or(after)))
}

/// An amount such as `d6 + level`, with each name replaced that `replacement` knows.
pub(crate) fn with_names(amount: &str, replacement: impl Fn(&str) -> Option<String>) -> String {
    let mut text = String::new();
    let mut rest = amount;
    while let Some(first) = rest.chars().next() {
        let is_name = |letter: char| letter.is_alphabetic() || letter == '_';
        let (word, after) =
            rest.split_at(rest.find(|letter| is_name(letter) != is_name(first)).unwrap_or(rest.len()));
        text += &replacement(word).unwrap_or_else(|| word.to_owned());
        rest = after;
    }
    text
}
