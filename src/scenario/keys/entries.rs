//! The values written for one table of keys.

use super::slot::Slot;
use super::table::{Table, unknown_key};
use super::value;
use crate::rules::Key;
use crate::rules::common_keys::NONE;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::spelling::{Spelt, find};
use crate::scenario::text::node::{Field, Node, Shape};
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

    pub(crate) fn get(&self, keys: &[&Key]) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.is(keys))
    }

    pub(crate) fn at(&self, path: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.slot.keys().iter().map(|key| key.name).eq(path.split('.')))
    }

    /// Adds an entry, in place of any earlier one for its key.
    pub(crate) fn put(&mut self, entry: Entry) {
        match self.0.iter_mut().find(|old| old.slot.is(entry.slot.keys())) {
            Some(old) => *old = entry,
            None => self.0.push(entry),
        }
    }

    /// Puts the entries of a later file, or of a sheet that is like this one, over these.
    pub(crate) fn overlay(&mut self, later: &Self, mistakes: &mut ScenarioError) {
        for entry in later.iter().filter(|entry| entry.depends_on_earlier()) {
            let earlier = self.get(entry.slot.keys()).map(|earlier| earlier.value.clone());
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

/// What was written for one combatant.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) place: Place,
    pub(crate) entries: Entries,
}
