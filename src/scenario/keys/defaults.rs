//! A table of keys with its defaults filled in.

use super::entries::Entries;
use super::value;
use crate::rules::abilities::{apply_to_key, merge};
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
    /// Derived defaults follow the `traits`. Those are not themselves applied, so that the result means the same if
    /// it is read again.
    pub(crate) fn fill(
        mut self,
        keys: &'static [Key],
        outer: Option<&Known<'_>>,
        traits: &[&Map<String, Value>],
    ) -> Map<String, Value> {
        self.fill_under(keys, &mut Vec::new(), outer, traits)
    }

    fn fill_under(
        &mut self,
        keys: &'static [Key],
        way: &mut Vec<&'static Key>,
        outer: Option<&Known<'_>>,
        traits: &[&Map<String, Value>],
    ) -> Map<String, Value> {
        let (mut table, mut changed) = (Map::with_capacity(keys.len()), Map::new());
        for key in keys {
            way.push(key);
            let known = Known { table: if traits.is_empty() { &table } else { &changed }, outer };
            let value = match (key.kind, self.entries.get(way).map(|entry| &entry.value)) {
                (Kind::Table(_), _) if key.is_sparse && !self.writes_under(way) => Value::Null,
                (Kind::Table(children), _) => self.fill_under(children, way, Some(&known), &[]).into(),
                (Kind::Named(_), _) => self.named_tables(key),
                (_, Some(Value::Null)) if matches!(key.default, Fallback::Required) => Value::Null,
                (_, None | Some(Value::Null)) if key.is_sparse => Value::Null,
                (_, None | Some(Value::Null)) => self.default(key, way, &known),
                (_, Some(value)) => value.clone(),
            };
            let is_optional = matches!(key.default, Fallback::Absent);
            let is_none = is_optional && key.or_word.is_some_and(|word| value == word.name);
            if !(is_none || value.is_null() && (is_optional || key.is_sparse)) {
                changed.extend(traits.first().map(|_| (key.name.to_owned(), value.clone())));
                table.insert(key.name.to_owned(), value);
            }
            traits.iter().for_each(|changes| apply_to_key(&mut changed, changes, key));
            way.pop();
        }
        table
    }

    fn writes_under(&self, way: &[&'static Key]) -> bool {
        self.entries
            .iter()
            .any(|entry| way.iter().zip(entry.slot.keys()).all(|(own, other)| own.name == other.name))
    }

    fn named_tables(&self, key: &Key) -> Value {
        if !self.entries.iter().any(|entry| entry.slot.name().is_some()) {
            return Value::Null;
        }
        let mut holder = Map::new();
        merge(&mut holder, key, &self.entries.to_json()[key.name]);
        holder.shift_remove(key.name).unwrap_or_default()
    }

    fn default(&mut self, key: &'static Key, way: &[&'static Key], known: &Known<'_>) -> Value {
        let mut refuse = |fault: &str| {
            let path = way.iter().map(|key| key.name).collect::<Vec<_>>().join(".");
            let cause = format!("{} {fault}", quote(&format!("{}{path}", self.prefix)));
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
            _ => key.fixed_default(),
        }
    }
}
