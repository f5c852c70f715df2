//! What a trait does to a sheet.

use crate::rules::keys::{Key, Kind};
use serde_json::{Map, Value};

/// The sizes that `add` moves a die through.
const SIZES: [i64; 6] = [4, 6, 8, 10, 12, 20];

/// Changes a resolved sheet, which has these keys, as the trait says.
pub(crate) fn apply_trait(sheet: &mut Map<String, Value>, changes: &Map<String, Value>, keys: &[Key]) {
    if changes.get("weapon").is_some_and(|weapon| weapon == "unarmed") {
        // These described the weapon that is put down.
        let fists = sheet.get("unarmed").cloned().map(|fists| ("damage".to_owned(), fists));
        sheet.extend(fists.into_iter().chain([("bonus".to_owned(), 0.into())]));
    }
    for (name, value) in changes.iter().filter(|(name, _)| !matches!(name.as_str(), "when" | "until" | "add"))
    {
        match (name.as_str(), sheet.get_mut(name), value) {
            ("actions", Some(Value::Object(own)), Value::Object(more)) => {
                more.iter().for_each(|(name, action)| merge(own.entry(name).or_insert(Value::Null), action));
            }
            (_, Some(Value::Array(own)), Value::Array(more)) if name != "tags" && name != "choices" => {
                let new: Vec<_> = more.iter().filter(|item| !own.contains(item)).cloned().collect();
                own.extend(new);
            }
            _ => merge(sheet.entry(name).or_insert(Value::Null), value),
        }
    }
    for (name, amount) in changes.get("add").and_then(Value::as_object).into_iter().flatten() {
        let key = keys.iter().find(|key| key.name == name);
        if let (Some(key), Some(value), Some(amount)) = (key, sheet.get_mut(name), amount.as_i64()) {
            *value = added(value, amount, key.kind);
        }
    }
}

/// Tables merge key by key, and anything else replaces.
fn merge(own: &mut Value, new: &Value) {
    match (own, new) {
        (Value::Object(own), Value::Object(new)) => own.extend(new.clone()),
        (own, new) => *own = new.clone(),
    }
}

fn added(value: &Value, amount: i64, kind: Kind) -> Value {
    match (kind, value) {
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

/// An amount such as `d6 + level`, with the numbers of a sheet in place of their names.
pub(crate) fn with_numbers(amount: &str, number: impl Fn(&str) -> Option<i64>) -> String {
    let mut text = String::new();
    let mut rest = amount;
    while let Some(first) = rest.chars().next() {
        let is_name = |letter: char| letter.is_alphabetic() || letter == '_';
        let (word, after) =
            rest.split_at(rest.find(|letter| is_name(letter) != is_name(first)).unwrap_or(rest.len()));
        text += &number(word).map_or_else(|| word.to_owned(), |number| number.to_string());
        rest = after;
    }
    text
}
