//! The creatures and traits that come with a system.

use super::error::{Place, ScenarioError, Source, quote};
use super::keys::entries::{Entries, Sheet};
use super::keys::table::{Side, Table};
use super::spelling::{Spelt, fold, same, suggest_name};
use super::text::node::{Field, Shape, parse_toml};
use crate::rules::abilities::keys::{ALSO, TRAITS};
use crate::rules::{SYSTEMS, System};
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, OnceLock};

/// A creature that `like` can name, or a trait that `with` can.
#[derive(Debug)]
pub struct BuiltIn {
    /// What a scenario calls it.
    pub name: String,
    /// Its other names, the Spanish one first.
    pub also: Vec<String>,
    /// The part of the library that it is in, such as `backgrounds`.
    pub chapter: &'static str,
    table: Table,
    field: Field,
    sheet: OnceLock<Sheet>,
}

impl BuiltIn {
    fn new(field: &Field, table: Table, chapter: &'static str) -> Self {
        let also =
            fields(field).iter().filter(|field| ALSO.is(&field.name)).flat_map(|field| field.node.items());
        let also = also.filter_map(|name| name.text("").ok()).map(str::to_owned).collect();
        Self { name: field.name.clone(), also, chapter, table, field: field.clone(), sheet: OnceLock::new() }
    }

    /// The value of one of its keys, such as `note`, if it writes one.
    pub fn text(&self, key: &str) -> Option<&str> {
        fields(&self.field).iter().find(|field| field.name == key)?.node.text(key).ok()
    }

    /// Its table, as the library writes it.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.field.place.paragraph()
    }

    pub(crate) fn sheet(&self) -> &Sheet {
        self.sheet.get_or_init(|| {
            let (mut entries, mut mistakes) = (Entries::default(), ScenarioError::default());
            let is_key = |field: &&Field| !ALSO.is(&field.name) || self.table.search(ALSO.name).is_some();
            entries.read(self.table, "", fields(&self.field).iter().filter(is_key), &mut mistakes);
            debug_assert!(mistakes.is_empty(), "{mistakes}");
            Sheet { place: self.field.place.clone(), entries }
        })
    }
}

fn fields(field: &Field) -> &[Field] {
    if let Shape::Table(fields) = &field.node.shape { fields } else { &[] }
}

/// Built-in creatures, or traits.
#[derive(Debug, Default)]
pub struct BuiltIns {
    items: Vec<BuiltIn>,
    by_name: HashMap<String, usize>,
}

impl BuiltIns {
    /// All of them, in order.
    pub fn all(&self) -> &[BuiltIn] {
        &self.items
    }

    /// The one that has this name, whatever its case and accents.
    pub fn get(&self, name: &str) -> Option<&BuiltIn> {
        self.position(name).map(|index| &self.items[index])
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(&fold(name)).copied()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.items.iter().flat_map(|item| [&item.name].into_iter().chain(&item.also)).map(String::as_str)
    }

    fn add(&mut self, item: BuiltIn) {
        for name in [&item.name].into_iter().chain(&item.also) {
            let earlier = self.by_name.insert(fold(name), self.items.len());
            debug_assert!(earlier.is_none_or(|earlier| earlier == self.items.len()), "two are called {name}");
        }
        self.items.push(item);
    }
}

/// What comes with a system.
#[derive(Debug, Default)]
pub struct Library {
    /// The creatures.
    pub creatures: BuiltIns,
    /// The traits.
    pub traits: BuiltIns,
    files: Vec<Place>,
}

impl Library {
    /// It is read when it is first asked for.
    pub fn of(system: &System) -> &'static Self {
        static ALL: LazyLock<Vec<OnceLock<Library>>> =
            LazyLock::new(|| SYSTEMS.iter().map(|_| OnceLock::new()).collect());
        static EMPTY: LazyLock<Library> = LazyLock::new(Library::default);
        match SYSTEMS.iter().position(|known| std::ptr::eq(*known, system)) {
            Some(index) => ALL[index].get_or_init(|| Self::read(SYSTEMS[index])),
            None => &EMPTY,
        }
    }

    /// The system of this name, if it has a library.
    ///
    /// # Errors
    /// If there is no such system.
    pub fn system_named(name: &str) -> Result<&'static System, ScenarioError> {
        let systems = SYSTEMS
            .iter()
            .copied()
            .filter(|system| system.combat.as_ref().is_some_and(|combat| !combat.library.is_empty()));
        systems.clone().find(|system| same(system.name, name)).ok_or_else(|| {
            let fix = suggest_name(systems.map(|system| system.name), name);
            Place::default()
                .mistake(format!("no system with a library is called {}", quote(name)), fix)
                .into()
        })
    }

    /// The creatures, and then the traits.
    pub fn all(&self) -> impl Iterator<Item = &BuiltIn> {
        self.creatures.all().iter().chain(self.traits.all())
    }

    fn read(system: &'static System) -> Self {
        let mut library = Self::default();
        for &(chapter, text) in system.combat.iter().flat_map(|combat| combat.library) {
            let source = Arc::new(Source { name: format!("built-in {chapter}"), text: text.to_owned() });
            let sections = parse_toml(&source);
            debug_assert!(sections.is_ok(), "{sections:?}");
            for section in sections.unwrap_or_default() {
                let (list, table) = match TRAITS.is(&section.name) {
                    true => (&mut library.traits, Table::of_trait(system)),
                    false => (&mut library.creatures, Table::sheet(system, Side::Foes)),
                };
                fields(&section).iter().for_each(|field| list.add(BuiltIn::new(field, table, chapter)));
            }
            library.files.push(Place::whole(&source));
        }
        library
    }

    /// Whether this place is in one of its files, where a designer can mend nothing.
    pub(crate) fn holds(&self, place: &Place) -> bool {
        self.files.iter().any(|file| file.same_file(place))
    }
}
