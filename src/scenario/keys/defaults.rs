//! A table of keys with its defaults filled in.

use super::entries::Entries;
use super::slot::Slot;
use super::value;
use crate::rules::{Fallback, Key, Kind, Known};
use crate::scenario::error::{Place, ScenarioError, quote};
use serde_json::{Map, Value};

/// Fills in the defaults of one table.
pub(crate) struct Filler<'a> {
    pub(crate) entries: &'a Entries,
    /// The table's own path with a final dot, and its place, for messages.
    pub(crate) prefix: &'a str,
    pub(crate) place: &'a Place,
    pub(crate) mistakes: &'a mut ScenarioError,
}

impl Filler<'_> {
    pub(crate) fn fill(mut self, keys: &'static [Key], outer: Option<&Known<'_>>) -> Map<String, Value> {
        self.fill_under(keys, &mut Vec::new(), outer)
    }

    fn fill_under(
        &mut self,
        keys: &'static [Key],
        way: &mut Vec<&'static Key>,
        outer: Option<&Known<'_>>,
    ) -> Map<String, Value> {
        let mut table = Map::with_capacity(keys.len());
        for key in keys {
            way.push(key);
            let known = Known { table: &table, outer };
            let value = match (key.kind, self.entries.get(way).map(|entry| &entry.value)) {
                (Kind::Table(children), _) => self.fill_under(children, way, Some(&known)).into(),
                (_, Some(Value::Null)) if matches!(key.default, Fallback::Required) => Value::Null,
                (_, None | Some(Value::Null)) => self.default(key, way, &known),
                (_, Some(value)) => value.clone(),
            };
            let none = value.is_null() || key.or_word.is_some_and(|word| value == word.name);
            if !(none && matches!(key.default, Fallback::Absent)) {
                table.insert(key.name.to_owned(), value);
            }
            way.pop();
        }
        table
    }

    fn default(&mut self, key: &'static Key, way: &[&'static Key], known: &Known<'_>) -> Value {
        let mut refuse = |fault: &str| {
            let cause = format!(
                "{} {fault}",
                quote(&format!("{}{}", self.prefix, Slot::new(&way[..way.len() - 1], key).path()))
            );
            self.mistakes.add(self.place, cause, format!("set it to {}", value::describe(key)));
            Value::Null
        };
        match key.default {
            Fallback::Required => refuse("is missing"),
            Fallback::Derived { formula, value, .. } => match (key.kind, value(known)) {
                (Kind::Whole(min, max), value) if value.as_i64().is_some_and(|n| n < min || n > max) => {
                    refuse(&format!("comes to {value}, as {formula}"))
                }
                (_, value) => value,
            },
            _ => fixed_default(key),
        }
    }
}

/// The default of a key if it is always the same, and null otherwise.
pub(crate) fn fixed_default(key: &Key) -> Value {
    match key.default {
        Fallback::Whole(number) => number.into(),
        Fallback::Share(share) => share.into(),
        Fallback::Flag(flag) => flag.into(),
        Fallback::Text(text) => text.into(),
        Fallback::List(items) => items.into(),
        Fallback::Required | Fallback::Absent | Fallback::Derived { .. } => Value::Null,
    }
}
