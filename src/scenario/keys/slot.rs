//! Where a key lies within its table.

use crate::rules::{Key, Kind};
use crate::scenario::spelling::{find, same, unquoted};
use serde_json::Value;
use std::sync::Arc;

/// The way from a table down to one key, such as `tactics` and then `effect`. It is never empty.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    keys: Vec<&'static Key>,
    /// Where the first key holds tables by name, the name of one: `bite` in `actions.bite.damage`.
    name: Option<Arc<str>>,
}

impl Slot {
    pub(crate) fn new(key: &'static Key) -> Self {
        Self { keys: vec![key], name: None }
    }

    /// The slot of a key inside `above`, or at the top.
    pub(crate) fn under(above: Option<&Self>, key: &'static Key) -> Self {
        let Some(above) = above else { return Self::new(key) };
        Self { keys: [&above.keys[..], &[key]].concat(), name: above.name.clone() }
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The slot of every value under these keys, but for those in named tables.
    pub(crate) fn all(keys: &'static [Key]) -> Vec<Self> {
        keys.iter().flat_map(|key| Self::new(key).leaves()).collect()
    }

    /// The slot that a dotted path names, in any spelling.
    pub(crate) fn find(keys: &'static [Key], path: &str) -> Option<Self> {
        let mut names = path.split('.');
        let first = Self::new(find(keys, names.next()?)?);
        names.try_fold(first, |slot, name| match slot.lacks_name() {
            true => Some(slot.named(unquoted(name.trim()))),
            false => Some(Self::under(Some(&slot), find(slot.key().children(), name)?)),
        })
    }

    /// Whether it stands for all the tables that go by name, rather than for one.
    pub(crate) fn lacks_name(&self) -> bool {
        matches!(self.key().kind, Kind::Named(_)) && self.name.is_none()
    }

    /// This slot, or those inside it if it is a table.
    pub(crate) fn leaves(self) -> Vec<Self> {
        match self.key().children() {
            [] => vec![self],
            _ if self.lacks_name() => Vec::new(),
            children => children.iter().flat_map(|key| Self::under(Some(&self), key).leaves()).collect(),
        }
    }

    pub(crate) fn keys(&self) -> &[&'static Key] {
        &self.keys
    }

    pub(crate) fn key(&self) -> &'static Key {
        self.keys[self.keys.len() - 1]
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The names along the way.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &str> {
        let names = self.keys.iter().map(|key| key.name);
        names.clone().take(1).chain(self.name()).chain(names.skip(1))
    }

    pub(crate) fn path(&self) -> String {
        self.parts().collect::<Vec<_>>().join(".")
    }

    pub(crate) fn is(&self, keys: &[&Key]) -> bool {
        self.keys.iter().map(|key| key.name).eq(keys.iter().map(|key| key.name))
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.is(&other.keys) && same(self.name().unwrap_or_default(), other.name().unwrap_or_default())
    }

    /// Its value in a resolved table.
    pub(crate) fn look_up<'a>(&self, table: &'a Value) -> Option<&'a Value> {
        self.parts().try_fold(table, |table, name| {
            let alike = || table.as_object()?.iter().find(|(own, _)| same(own, name)).map(|(_, value)| value);
            table.get(name).or_else(|| self.name.as_ref().and_then(|_| alike()))
        })
    }
}
