//! The values written for one table of keys, and that table with its defaults filled in.

use super::error::{Mistake, Place, ScenarioError, quote};
use super::layout::{Table, unknown_key};
use super::node::{Field, Node, Shape};
use super::spelling::{Spelt, find};
use super::value;
use crate::rules::common_keys::NONE;
use crate::rules::keys::Known;
use crate::rules::{Fallback, Key, Kind};
use serde_json::{Map, Value};

/// The way from a table down to one key, such as `tactics` and then `effect`. It is never empty.
#[derive(Clone, Debug)]
pub(super) struct Slot(Vec<&'static Key>);

impl Slot {
    pub(super) fn new(above: &[&'static Key], key: &'static Key) -> Self {
        Self([above, &[key]].concat())
    }

    /// The slot of every value under these keys.
    pub(super) fn all(keys: &'static [Key]) -> Vec<Self> {
        keys.iter().flat_map(|key| Self(vec![key]).leaves()).collect()
    }

    /// The slot that a dotted path names, in any spelling.
    pub(super) fn find(mut keys: &'static [Key], path: &str) -> Option<Self> {
        let step = |name| find(keys, name).inspect(|key| keys = key.children());
        path.split('.').map(step).collect::<Option<_>>().map(Self)
    }

    /// This slot, or those inside it if it is a table.
    pub(super) fn leaves(self) -> Vec<Self> {
        match self.key().children() {
            [] => vec![self],
            children => children.iter().flat_map(|key| Self::new(&self.0, key).leaves()).collect(),
        }
    }

    pub(super) fn keys(&self) -> &[&'static Key] {
        &self.0
    }

    pub(super) fn key(&self) -> &'static Key {
        self.0[self.0.len() - 1]
    }

    pub(super) fn path(&self) -> String {
        self.0.iter().map(|key| key.name).collect::<Vec<_>>().join(".")
    }

    pub(super) fn is(&self, keys: &[&Key]) -> bool {
        self.0.iter().map(|key| key.name).eq(keys.iter().map(|key| key.name))
    }
}

/// One written value. It is null if it was written wrongly, so that it is not reported as missing too.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) slot: Slot,
    pub(super) value: Value,
    pub(super) place: Place,
    /// Whether it was set by its path, after the files were read.
    pub(super) changed: bool,
}

impl Entry {
    pub(super) fn read(slot: Slot, path: &str, node: &Node, mistakes: &mut ScenarioError) -> Self {
        let value = mistakes.keep(value::read(slot.key(), path, node)).unwrap_or_default();
        Self { slot, value, place: node.place.clone(), changed: false }
    }
}

/// Whether `node` says "none" of a table whose keys can all be none, as in `gift = "none"`.
pub(super) fn clears(key: &Key, node: &Node) -> bool {
    matches!(&node.shape, Shape::Text(text) if NONE.is(text)) && key.is_optional_table()
}

/// The mistake of writing one key twice in a table, in different spellings.
pub(super) fn spelt_twice(first: &str, field: &Field) -> Mistake {
    let cause = format!("{} and {} are the same key", quote(first), quote(&field.name));
    field.place.mistake(cause, "keep only one of the two")
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries(Vec<Entry>);

impl Entries {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub(super) fn get(&self, keys: &[&Key]) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.is(keys))
    }

    pub(super) fn at(&self, path: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.keys().iter().map(|key| key.name).eq(path.split('.')))
    }

    /// Adds an entry, in place of any earlier one for its key.
    pub(super) fn put(&mut self, entry: Entry) {
        match self.0.iter_mut().find(|old| old.slot.is(entry.slot.keys())) {
            Some(old) => *old = entry,
            None => self.0.push(entry),
        }
    }

    pub(super) fn remove(&mut self, key: &Key) {
        self.0.retain(|entry| !entry.slot.is(&[key]));
    }

    /// Reads the fields of a table, whose own path is `prefix`, over what is already here.
    pub(super) fn read<'a>(
        &mut self,
        table: Table,
        prefix: &str,
        fields: impl IntoIterator<Item = &'a Field>,
        mistakes: &mut ScenarioError,
    ) {
        self.read_under(table, &[], prefix, &mut fields.into_iter(), mistakes);
    }

    fn read_under(
        &mut self,
        table: Table,
        above: &[&'static Key],
        prefix: &str,
        fields: &mut dyn Iterator<Item = &Field>,
        mistakes: &mut ScenarioError,
    ) {
        let keys = above.last().map_or(table.keys, |key| key.children());
        let mut seen: Vec<(&str, &str)> = Vec::new();
        for field in fields {
            if mistakes.is_full() {
                return;
            }
            let Some(key) = find(keys, &field.name) else {
                mistakes.push(unknown_key(table, above, &field.name, &field.place));
                continue;
            };
            if let Some((_, first)) = seen.iter().find(|(name, _)| *name == key.name) {
                mistakes.push(spelt_twice(first, field));
                continue;
            }
            seen.push((key.name, &field.name));
            let slot = Slot::new(above, key);
            let path = format!("{prefix}{}", slot.path());
            match key.children().first() {
                Some(child) if !clears(key, &field.node) => {
                    let example = format!("{} = {{ {} = … }}", key.name, child.name);
                    let inner = mistakes.keep(field.node.table(&quote(&path), &example)).unwrap_or_default();
                    self.read_under(table, slot.keys(), prefix, &mut inner.iter(), mistakes);
                }
                _ => slot
                    .leaves()
                    .into_iter()
                    .for_each(|slot| self.put(Entry::read(slot, &path, &field.node, mistakes))),
            }
        }
    }
}

/// Fills in the defaults of one table.
pub(super) struct Filler<'a> {
    pub(super) entries: &'a Entries,
    /// The table's own path with a final dot, and its place, for messages.
    pub(super) prefix: &'a str,
    pub(super) place: &'a Place,
    pub(super) mistakes: &'a mut ScenarioError,
}

impl Filler<'_> {
    pub(super) fn fill(mut self, keys: &'static [Key], outer: Option<&Known<'_>>) -> Map<String, Value> {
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

    fn default(&mut self, key: &Key, way: &[&'static Key], known: &Known<'_>) -> Value {
        let mut refuse = |fault: &str| {
            let cause =
                format!("{} {fault}", quote(&format!("{}{}", self.prefix, Slot(way.to_vec()).path())));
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
pub(super) fn fixed_default(key: &Key) -> Value {
    match key.default {
        Fallback::Whole(number) => number.into(),
        Fallback::Share(share) => share.into(),
        Fallback::Flag(flag) => flag.into(),
        Fallback::Text(text) => text.into(),
        Fallback::List(items) => items.into(),
        Fallback::Required | Fallback::Absent | Fallback::Derived { .. } => Value::Null,
    }
}
