//! The traits that a scenario writes, and the built-in ones that it names.

use super::written::Draft;
use crate::rules::Key;
use crate::rules::abilities::keys::{ACTIONS, ALSO, AURA, CURES, INFLICTS, TRAITS, WHEN, WITH};
use crate::rules::abilities::names_in;
use crate::rules::common_keys::WEAPONS;
use crate::rules::levels::LEARNS;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::entries::{Entries, Entry, Sheet};
use crate::scenario::keys::table::Table;
use crate::scenario::library::Library;
use crate::scenario::limits::MAX_SHEETS;
use crate::scenario::spelling::{did_you_mean, nearest, position, same};
use crate::scenario::text::node::{Node, check_name};
use indexmap::IndexSet;
use serde_json::{Map, Value};

/// A trait, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TraitId {
    Own(usize),
    BuiltIn(usize),
}

impl Draft {
    /// Reads `[traits]` over what earlier files gave.
    pub(crate) fn read_traits(&mut self, node: &Node, mistakes: &mut ScenarioError) {
        let (example, mut seen) = ("[traits.name]", IndexSet::new());
        let listed = mistakes.keep(node.table("`traits`", example)).unwrap_or_default();
        if self.traits.len() + listed.len() > MAX_SHEETS {
            let cause = format!("there are more than {MAX_SHEETS} traits");
            return mistakes.add(&node.place, cause, "keep only those that you need");
        }
        for field in listed {
            if mistakes.is_full() {
                return;
            }
            mistakes.keep(check_name(&field.name, &field.place));
            let (path, mut entries) = (format!("{}.{}", TRAITS.name, field.name), Entries::default());
            let fields = mistakes.keep(field.node.table(&quote(&path), example)).unwrap_or_default();
            entries.read(Table::of_trait(self.system), &format!("{path}."), fields, mistakes);
            let index = position(self.traits.keys(), &field.name).unwrap_or_else(|| {
                let sheet = Sheet { place: field.place.clone(), entries: Entries::default() };
                self.traits.insert_full(field.name.clone(), sheet).0
            });
            if !seen.insert(index) {
                let cause = format!(
                    "{} and {} could be one trait or two",
                    quote(&self.traits.keys()[index]),
                    quote(&field.name)
                );
                mistakes.add(&field.place, cause, "merge their tables, or rename one");
            }
            self.traits[index].entries.overlay(&entries, mistakes);
        }
    }

    /// A trait of the scenario's own takes the place of a built-in one that has its name in any language.
    pub(crate) fn trait_called(&self, name: &str) -> Option<TraitId> {
        let by_other_name = || {
            let has_name = |entry: &Entry| names(&entry.value).any(|other| same(other, name));
            self.traits
                .values()
                .position(|sheet| sheet.entries.get(&[&ALSO]).is_some_and(has_name))
                .map(TraitId::Own)
        };
        position(self.traits.keys(), name).map(TraitId::Own).or_else(by_other_name).or_else(|| {
            let built_in = &Library::of(self.system).traits;
            let index = built_in.position(name)?;
            let replacement = self.traits.keys().position(|own| built_in.position(own) == Some(index));
            Some(replacement.map_or(TraitId::BuiltIn(index), TraitId::Own))
        })
    }

    pub(crate) fn find_trait(&self, name: &str, place: &Place) -> Result<TraitId, Mistake> {
        self.trait_called(name).ok_or_else(|| {
            let known = self.traits.keys().map(String::as_str).chain(Library::of(self.system).traits.names());
            let fix =
                nearest(known, name).map_or_else(|| format!("add a table [traits.{name:?}]"), did_you_mean);
            place.mistake(format!("there is no trait called {}", quote(name)), fix)
        })
    }

    pub(crate) fn trait_at(&self, id: TraitId) -> (&str, &Sheet) {
        match id {
            TraitId::Own(index) => {
                (self.traits.get_index(index).map_or("", |(name, _)| name), &self.traits[index])
            }
            TraitId::BuiltIn(index) => {
                let built_in = &Library::of(self.system).traits.all()[index];
                (&built_in.name, built_in.sheet())
            }
        }
    }

    /// A built-in trait is copied whole into the scenario before it is changed.
    pub(crate) fn trait_to_change(&mut self, id: TraitId) -> &mut Entries {
        let (name, sheet) = self.trait_at(id);
        let (name, mut sheet) = (name.to_owned(), sheet.clone());
        sheet.entries.mark_changed();
        &mut self.traits.entry(name).or_insert(sheet).entries
    }

    /// Gives each trait that these entries name its own spelling, and adds it to `named`.
    pub(crate) fn name_traits(
        &self,
        entries: &mut Entries,
        named: &mut IndexSet<TraitId>,
        mistakes: &mut ScenarioError,
    ) {
        for entry in entries.iter_mut() {
            let (key, place) = (entry.slot.key(), &entry.place);
            let mut spell = |name: &mut Value| {
                let Some(text) =
                    name.as_str().filter(|text| key.or_word.is_none_or(|none| none.name != *text))
                else {
                    return;
                };
                if key.name == CURES.name && ["ongoing", "continuo"].contains(&text) {
                    *name = "ongoing".into();
                } else if let Some(id) = mistakes.keep(self.find_trait(text, place)) {
                    // Until it is learnt, a gift is no part of the game.
                    named.extend(Some(id).filter(|_| key.name != LEARNS.name));
                    *name = self.trait_at(id).0.into();
                }
            };
            match &mut entry.value {
                Value::Array(all) if [WITH.name, AURA.name, LEARNS.name].contains(&key.name) => {
                    all.iter_mut().for_each(spell);
                    *all = all.drain(..).collect::<IndexSet<_>>().into_iter().collect();
                }
                one if [INFLICTS.name, CURES.name].contains(&key.name) => spell(one),
                Value::String(when) if key.name == WHEN.name => {
                    named.extend(names_in(when).iter().filter_map(|name| self.trait_called(name)));
                }
                _ => {}
            }
        }
    }

    /// Refuses a sheet's change to an action where a built-in trait, which the designer cannot see, would undo it.
    pub(crate) fn check_overruled(&self, entries: &Entries, mistakes: &mut ScenarioError) {
        let with = entries.get(&[&WITH]).into_iter().flat_map(|with| names(&with.value));
        let built_in =
            with.filter_map(|name| self.trait_called(name)).filter(|id| matches!(id, TraitId::BuiltIn(_)));
        for (name, sheet) in built_in.map(|id| self.trait_at(id)) {
            for own in entries.iter().filter(|own| own.slot.name().is_some()) {
                let path = own.slot.path();
                let differs = |other: &Entry| {
                    same(&other.slot.path(), &path) && !other.value.is_array() && other.value != own.value
                };
                if sheet.entries.at(WHEN.name).is_none() && sheet.entries.iter().any(differs) {
                    let cause = format!(
                        "{} has no effect, since the built-in trait {} replaces it",
                        quote(&path),
                        quote(name)
                    );
                    mistakes.add(&own.place, cause, "copy that trait from the library, and change it there");
                }
            }
        }
    }

    /// Refuses a name in `weapons` that is no trait, or is there twice.
    pub(crate) fn listed_weapons(&self, mistakes: &mut ScenarioError) -> IndexSet<TraitId> {
        let mut found = IndexSet::new();
        let Some(Entry { value, place, .. }) = self.top.get(&[&WEAPONS]) else { return found };
        for name in names(value) {
            if mistakes.keep(self.find_trait(name, place)).is_some_and(|id| !found.insert(id)) {
                mistakes.add(place, format!("{} is among the `weapons` twice", quote(name)), "keep only one");
            }
        }
        found
    }

    /// Every value that is written under this key, at any depth, for a combatant or in a trait.
    pub(crate) fn written_under(&self, key: &Key) -> impl Iterator<Item = &Entry> {
        let sheets = self.sides.iter().chain([&self.traits]).flat_map(|sheets| sheets.values());
        sheets.flat_map(|sheet| sheet.entries.under(key))
    }

    /// Adds those in `named` that it lacks to the resolved traits, and then those that they name.
    pub(crate) fn resolve_traits(
        &self,
        resolved: &mut Map<String, Value>,
        named: &mut IndexSet<TraitId>,
        mistakes: &mut ScenarioError,
    ) {
        while let Some(&id) = named.get_index(resolved.len()) {
            let (name, changes) = self.resolve_trait(id, named, mistakes);
            resolved.insert(name.to_owned(), changes);
        }
    }

    /// A trait's name and its keys, as the resolved scenario has them or would.
    pub(crate) fn spelt_out(&self, id: TraitId) -> (&str, Value) {
        self.resolve_trait(id, &mut IndexSet::new(), &mut ScenarioError::default())
    }

    fn resolve_trait(
        &self,
        id: TraitId,
        named: &mut IndexSet<TraitId>,
        mistakes: &mut ScenarioError,
    ) -> (&str, Value) {
        let (name, sheet) = self.trait_at(id);
        let mut entries = sheet.entries.clone();
        self.name_traits(&mut entries, named, mistakes);
        let mut changes = entries.to_json();
        // Built-in conditions ask for it by its English name.
        if let Some(replaced) = Library::of(self.system).traits.get(name)
            && self.trait_called(&replaced.name) == Some(id)
            && names(&changes[ALSO.name]).chain([name]).all(|own| !same(own, &replaced.name))
        {
            changes[ALSO.name] = names(&changes[ALSO.name]).chain([replaced.name.as_str()]).collect();
        }
        // So that the order in which its keys were written leaves no trace.
        changes.as_object_mut().into_iter().for_each(Map::sort_keys);
        (name, changes)
    }
}

pub(crate) fn names(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub(crate) fn always_holds(changes: &&Map<String, Value>) -> bool {
    changes.get(WHEN.name).is_none_or(|when| when == "always")
}

/// The actions of a resolved sheet or trait.
pub(crate) fn actions(holder: &Value) -> impl Iterator<Item = &Value> {
    holder[ACTIONS].as_object().into_iter().flat_map(Map::values)
}
