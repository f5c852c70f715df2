//! Finding things in a scenario's text, in whatever way they are spelt and laid out.

use super::Refusal;
use crate::{
    rules::spelling::same,
    scenario::{Scenario, Spelt, append_comment, each_heading, editable},
};
use std::collections::HashMap;
use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike};

/// One move from a table or a list into what it holds.
#[derive(Clone)]
pub(super) enum Hop {
    Key(String),
    Index(usize),
}

/// Where the text gives each value, by its canonical path.
pub(in crate::workbench) struct OwnValues(HashMap<String, Vec<Hop>>);

impl OwnValues {
    pub(in crate::workbench) fn of(scenario: &Scenario, text: &str) -> Self {
        let mut found = HashMap::new();
        let document = editable(text).unwrap_or_default();
        each_value(document.as_item(), &mut Vec::new(), &mut |route, _| {
            for setting in scenario.find(&path_of(route)).unwrap_or_default() {
                found.insert(setting.path, route.to_vec());
            }
        });
        Self(found)
    }

    pub(in crate::workbench) fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub(super) fn remove(&self, path: &str, document: &mut DocumentMut) -> Result<(), Refusal> {
        let route = self.0.get(path).ok_or_else(|| elsewhere("that value"))?;
        remove_at(document.as_item_mut(), route, 0);
        Ok(())
    }
}

/// A table that the removal leaves empty goes too, unless its name alone means something, as a combatant's does.
fn remove_at(item: &mut Item, route: &[Hop], depth: usize) {
    match route {
        [Hop::Key(name)] => remove_key(item, name),
        [Hop::Key(name), rest @ ..] => {
            remove_at(&mut item[name], rest, depth + 1);
            let is_bare = |table: &dyn TableLike| table.is_empty();
            let has_comment =
                item[name].as_table().is_some_and(|table| format!("{:?}", table.decor()).contains('#'));
            if depth.is_multiple_of(2) && !has_comment && item[name].as_table_like().is_some_and(is_bare) {
                remove_key(item, name);
            } else if let Some(table) = item[name].as_table_mut().filter(|table| table.is_empty()) {
                // A dotted table with no key would vanish from the text.
                if table.is_dotted() {
                    item[name] = toml_edit::value(InlineTable::new());
                } else {
                    table.set_implicit(false);
                }
            }
        }
        [Hop::Index(index), rest @ ..] => remove_at(&mut item[*index], rest, depth + 1),
        [] => {}
    }
}

/// The comments on the lines around a value stay.
pub(super) fn remove_key(parent: &mut Item, name: &str) {
    match parent {
        Item::Table(table) => {
            let Some((key, Item::Value(value))) = table.remove_entry(name) else { return };
            let above = key.leaf_decor().prefix().and_then(|raw| raw.as_str());
            let below = value.decor().suffix().and_then(|raw| Some(raw.as_str()?.split_once('\n')?.1));
            if !(table.is_dotted() && table.is_empty()) {
                above.into_iter().chain(below).for_each(|lines| append_comment(table, lines));
            }
        }
        _ => parent.as_inline_table_mut().into_iter().for_each(|table| {
            table.remove(name);
            table.fmt();
        }),
    }
}

pub(super) fn each_value(item: &Item, route: &mut Vec<Hop>, visit: &mut impl FnMut(&[Hop], &Item)) {
    let keyed = item.as_table_like().into_iter().flat_map(TableLike::iter);
    let mut inner: Vec<_> = keyed.map(|(name, item)| (Hop::Key(name.to_owned()), item)).collect();
    let listed = (0_usize..).map_while(|index| Some((Hop::Index(index), item.get(index)?)));
    inner.extend(listed.take_while(|(_, item)| item.is_table_like()));
    if inner.is_empty() && !item.is_table_like() {
        visit(route, item);
    }
    for (hop, item) in inner {
        route.push(hop);
        each_value(item, route, visit);
        route.pop();
    }
}

pub(super) fn path_of(route: &[Hop]) -> String {
    let name = |hop: &Hop| match hop {
        Hop::Key(name) => name.clone(),
        Hop::Index(index) => (index + 1).to_string(),
    };
    route.iter().map(name).collect::<Vec<_>>().join(".")
}

/// The text's own spelling of a key in this table.
pub(super) fn spelling(table: &Item, is: impl Fn(&str) -> bool) -> Option<String> {
    table.as_table_like()?.iter().map(|(name, _)| name).find(|name| is(name)).map(str::to_owned)
}

pub(super) fn spelling_of_name(table: &Item, name: &str) -> Option<String> {
    spelling(table, |other| other == name).or_else(|| spelling(table, |other| same(other, name)))
}

/// The table under this key, made if need be.
pub(in crate::workbench) fn table_at<'a>(parent: &'a mut Item, key: &impl Spelt) -> &'a mut Item {
    let name = spelling(parent, |name| key.is(name)).unwrap_or_else(|| key.name().to_owned());
    if !parent.get(&name).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(true);
        insert(parent, &name, Item::Table(table));
    }
    &mut parent[&name]
}

/// Adds an item at the end of a table, under a heading only if that table can have headings below it.
pub(super) fn insert(parent: &mut Item, name: &str, mut item: Item) {
    match parent.as_table_mut().filter(|table| !table.is_dotted()) {
        Some(table) => {
            let mut last = table.position();
            each_heading(table, &mut |inner| last = last.max(inner.position()));
            place(&mut item, last);
        }
        None => item.make_value(),
    }
    parent[name] = item;
}

/// Moves the headings of an item to this position in the text. With none, they follow the table before them.
pub(super) fn place(item: &mut Item, position: Option<isize>) {
    let mut holder = Table::new();
    holder.insert("", std::mem::take(item));
    each_heading(&mut holder, &mut |table| table.set_position(position));
    *item = holder.remove("").unwrap_or_default();
}

/// Gives the keys of a table the names that `renamed` has for them, and keeps their order and their comments.
pub(super) fn rename_keys(table: &mut dyn TableLike, renamed: impl Fn(&str) -> Option<String>) {
    if table.iter().all(|(name, _)| renamed(name).is_none()) {
        return;
    }
    let pairs = table.iter().filter_map(|(name, _)| table.get_key_value(name));
    let entries: Vec<_> = pairs.map(|(key, item)| (key.clone(), item.clone())).collect();
    table.clear();
    for (key, item) in entries {
        let like_it = |name| {
            Key::new(name)
                .with_leaf_decor(key.leaf_decor().clone())
                .with_dotted_decor(key.dotted_decor().clone())
        };
        table.entry_format(&renamed(key.get()).map_or_else(|| key.clone(), like_it)).or_insert(item);
    }
}

pub(super) fn elsewhere(what: &str) -> Refusal {
    Refusal::new(format!("{what} comes from another file"), "change it in the text of that file")
}
