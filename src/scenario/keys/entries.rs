//! The values written for one table of keys.

use super::slot::Slot;
use super::table::{Table, unknown_key};
use super::value;
use crate::rules::Key;
use crate::rules::common_keys::NONE;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::limits::MAX_ENTRIES;
use crate::scenario::spelling::{Spelt, find, same};
use crate::scenario::text::node::{Field, Node, Shape, check_part_of_path};
use serde_json::Value;

/// One written value. It is null if it was written wrongly, so that it is not reported as missing too.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) slot: Slot,
    pub(crate) value: Value,
    pub(crate) place: Place,
    /// Whether it was set by its path, after the files were read.
    pub(crate) changed: bool,
    /// Whether it was written like `+1`, which is only plain where it replaces 0.
    has_plus: bool,
}

impl Entry {
    pub(crate) fn read(slot: Slot, path: &str, node: &Node, mistakes: &mut ScenarioError) -> Self {
        let value = mistakes.keep(value::read(slot.key(), path, node)).unwrap_or_default();
        let has_plus = matches!(&node.shape, Shape::Text(text) if value::has_idle_plus(slot.key(), text));
        Self { slot, value, place: node.place.clone(), changed: false, has_plus }
    }

    /// Whether what it means depends on the value that it replaces.
    pub(crate) fn depends_on_earlier(&self) -> bool {
        self.has_plus || !self.displaced().is_empty()
    }

    /// The keys that described what this value takes away.
    fn displaced(&self) -> &'static [&'static str] {
        self.slot.key().displaces.filter(|(word, _)| self.value == *word).map_or(&[], |(_, keys)| keys)
    }
}

/// Whether `node` says "none" of a table whose keys can all be none, as in `gift = "none"`.
pub(crate) fn clears(key: &Key, node: &Node) -> bool {
    matches!(&node.shape, Shape::Text(text) if NONE.is(text)) && key.is_optional_table()
}

/// The mistake of writing one key twice in a table, in different spellings.
pub(crate) fn spelt_twice(first: &str, field: &Field) -> Mistake {
    let cause = format!("{} and {} are the same key", quote(first), quote(&field.name));
    field.place.mistake(cause, "keep only one of the two")
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Entries(Vec<Entry>);

impl Entries {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.0.iter_mut()
    }

    pub(crate) fn mark_changed(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.changed = true);
    }

    pub(crate) fn of(&self, slot: &Slot) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.is_same(slot))
    }

    /// The names of its actions, some more than once.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().filter_map(|entry| entry.slot.name())
    }

    pub(crate) fn to_json(&self) -> Value {
        let mut table = Value::Object(serde_json::Map::new());
        for entry in &self.0 {
            *entry.slot.parts().fold(&mut table, |table, name| &mut table[name]) = entry.value.clone();
        }
        table
    }

    pub(crate) fn get(&self, keys: &[&Key]) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.is(keys))
    }

    /// Those of this key, at any depth.
    pub(crate) fn under(&self, key: &Key) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(|entry| entry.slot.key().name == key.name)
    }

    pub(crate) fn at(&self, path: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.parts().eq(path.split('.')))
    }

    /// Adds an entry, in place of any earlier one for its key.
    pub(crate) fn put(&mut self, mut entry: Entry) {
        // An action keeps the spelling under which it first appeared.
        if let Some(first) = entry.slot.name().and_then(|name| self.names().find(|own| same(own, name))) {
            entry.slot = entry.slot.named(first);
        }
        match self.0.iter_mut().find(|old| old.slot.is_same(&entry.slot)) {
            Some(old) => *old = entry,
            None => self.0.push(entry),
        }
    }

    /// Puts the entries of a later file, or of a sheet that is like this one, over these.
    pub(crate) fn overlay(&mut self, later: &Self, mistakes: &mut ScenarioError) {
        for entry in later.iter().filter(|entry| entry.depends_on_earlier()) {
            let earlier = self.of(&entry.slot).map(|earlier| earlier.value.clone());
            self.make_way(entry, earlier, mistakes);
        }
        later.iter().for_each(|entry| self.put(entry.clone()));
    }

    /// Prepares for `entry` to replace the value `earlier`. What was set by path is never displaced.
    pub(crate) fn make_way(&mut self, entry: &Entry, earlier: Option<Value>, mistakes: &mut ScenarioError) {
        if entry.has_plus && !entry.value.is_null() && earlier.as_ref().is_some_and(|earlier| earlier != 0) {
            let text = format!("+{}", entry.value);
            mistakes.push(value::ambiguous_plus(&quote(&entry.slot.path()), &text, &entry.place));
        }
        if earlier.as_ref() != Some(&entry.value) {
            self.retain(|old| old.changed || !entry.displaced().contains(&old.slot.path().as_str()));
        }
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        self.0.retain(keep);
    }

    pub(crate) fn remove(&mut self, key: &Key) {
        self.0.retain(|entry| !entry.slot.is(&[key]));
    }

    /// Reads the fields of a table, whose own path is `prefix`, over what is already here.
    pub(crate) fn read<'a>(
        &mut self,
        table: Table,
        prefix: &str,
        fields: impl IntoIterator<Item = &'a Field>,
        mistakes: &mut ScenarioError,
    ) {
        self.read_under(table, None, prefix, &mut fields.into_iter(), mistakes);
    }

    /// Reads tables that go by name, as actions do.
    fn read_named(
        &mut self,
        table: Table,
        slot: &Slot,
        prefix: &str,
        node: &Node,
        mistakes: &mut ScenarioError,
    ) {
        let path = format!("{prefix}{}", slot.path());
        let example = format!("[{path}.name]");
        let named = mistakes.keep(node.table(&quote(&path), &example)).unwrap_or_default();
        if named.len() > MAX_ENTRIES / 10 {
            return mistakes.add(
                &node.place,
                format!("{} has {} tables", quote(&path), named.len()),
                "use fewer",
            );
        }
        for (index, field) in named.iter().enumerate() {
            let path = quote(&format!("{path}.{}", field.name));
            mistakes.keep(check_part_of_path(&field.name, &field.place));
            if let Some(first) = named[..index].iter().find(|other| same(&other.name, &field.name)) {
                mistakes.push(spelt_twice(&first.name, field));
            }
            match mistakes.keep(field.node.table(&path, &example)) {
                Some([]) => mistakes.add(
                    &field.place,
                    format!("{path} is empty"),
                    "give it `damage` or another effect",
                ),
                Some(inner) => {
                    let slot = slot.clone().named(&field.name);
                    self.read_under(table, Some(&slot), prefix, &mut inner.iter(), mistakes);
                }
                None => {}
            }
        }
    }

    fn read_under(
        &mut self,
        table: Table,
        above: Option<&Slot>,
        prefix: &str,
        fields: &mut dyn Iterator<Item = &Field>,
        mistakes: &mut ScenarioError,
    ) {
        let keys = above.map_or(table.keys, |slot| slot.key().children());
        let mut seen: Vec<(&str, &str)> = Vec::new();
        for field in fields {
            if mistakes.is_full() {
                return;
            }
            let Some(key) = find(keys, &field.name) else {
                mistakes.push(unknown_key(table, above.map_or(&[], Slot::keys), &field.name, &field.place));
                continue;
            };
            if let Some((_, first)) = seen.iter().find(|(name, _)| *name == key.name) {
                mistakes.push(spelt_twice(first, field));
                continue;
            }
            seen.push((key.name, &field.name));
            let slot = Slot::under(above, key);
            let path = format!("{prefix}{}", slot.path());
            match key.children().first() {
                Some(_) if slot.lacks_name() => self.read_named(table, &slot, prefix, &field.node, mistakes),
                Some(child) if !clears(key, &field.node) => {
                    let example = format!("{} = {{ {} = … }}", key.name, child.name);
                    let inner = mistakes.keep(field.node.table(&quote(&path), &example)).unwrap_or_default();
                    self.read_under(table, Some(&slot), prefix, &mut inner.iter(), mistakes);
                }
                _ => slot
                    .leaves()
                    .into_iter()
                    .for_each(|slot| self.put(Entry::read(slot, &path, &field.node, mistakes))),
            }
        }
    }
}

/// What was written for one combatant, or for a trait.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) place: Place,
    pub(crate) entries: Entries,
}
