//! A changed scenario as TOML again, with the user's comments, layout and spellings kept.

use super::scenario::Scenario;
use crate::rules::abilities::keys::TRAITS;
use crate::rules::script::SCRIPT;
use crate::rules::{Key, Kind};
use crate::scenario::draft::written::Step;
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::entries::{Entries, Entry};
use crate::scenario::keys::table::Side;
use crate::scenario::spelling::{Spelt, find, same};
use crate::scenario::text::editing::{editable, with_line_endings_of};
use crate::scenario::text::files::{identity, names_a_script};
use crate::scenario::text::sections::{INCLUDE, ROSTER, STEPS, SYSTEM};
use serde_json::Value;
use std::path::Path;
use toml_edit::{ArrayOfTables, InlineTable, Item, Table};

impl Scenario {
    /// The scenario's own file with every value that was set since loading written into it.
    ///
    /// Included files are left alone: a value of theirs is overridden here. If the text is to be saved at a
    /// `destination` in another folder, its `include`, `roster` and script are made to point back at the same files.
    /// A scenario with no TOML of its own, such as a duel, is written out afresh.
    ///
    /// # Errors
    /// If the file holds TOML that can be read but not edited, such as an integer beyond 64 bits.
    pub fn to_toml(&self, destination: Option<&Path>) -> Result<String, ScenarioError> {
        let original = self.origin.text.as_ref().map(|source| source.text.as_str());
        let mut document = editable(original.unwrap_or_default()).map_err(|error| {
            let place = error.span().map_or_else(Place::default, |span| self.draft.place.at(span.start));
            place.mistake(
                format!("the file cannot be rewritten: {}", error.message()),
                "change the values by hand",
            )
        })?;
        let (draft, afresh) = (&self.draft, original.is_none());
        let root = document.as_item_mut();
        if afresh {
            root[SYSTEM.name] = toml_edit::value(draft.system.name);
            draft.script.iter().for_each(|text| root[SCRIPT.name] = toml_edit::value(&**text));
        }
        let wanted = |entry: &&Entry| afresh || entry.changed;
        draft.top.iter().filter(wanted).for_each(|entry| put(root, entry, Style::Heading));
        for side in Side::BOTH {
            for (name, sheet) in draft.side(side) {
                let mut entries = sheet.entries.iter().filter(wanted).peekable();
                if afresh || entries.peek().is_some() {
                    let sheets = descend(root, spelt(root, &side.word()), Style::Implicit);
                    let written =
                        existing(sheets, |other| draft.position(side, other) == draft.position(side, name));
                    let table = descend(sheets, written.unwrap_or_else(|| name.clone()), Style::Heading);
                    remove_displaced(table, side.keys(draft.system), &sheet.entries);
                    entries.for_each(|entry| put(table, entry, Style::Inline));
                }
            }
        }
        for (name, sheet) in
            draft.traits.iter().filter(|(_, sheet)| afresh || sheet.entries.iter().any(|entry| entry.changed))
        {
            let traits = descend(root, spelt(root, &TRAITS), Style::Implicit);
            let written = existing(traits, |other| same(other, name));
            let table = descend(traits, written.unwrap_or_else(|| name.clone()), Style::Heading);
            sheet.entries.iter().filter(wanted).for_each(|entry| put(table, entry, Style::Inline));
        }
        self.write_steps(root, afresh);
        if let Some((from, to)) = self.files().first().zip(destination) {
            repoint(root, &folder(from), &folder(to));
        }
        Ok(with_line_endings_of(original.unwrap_or_default(), &document))
    }

    /// A list is replaced whole, so one changed value brings in all the steps of an included file.
    fn write_steps(&self, root: &mut Item, afresh: bool) {
        let steps = &self.draft.steps;
        let changed = |step: &Step| step.entries.iter().chain(step.foes.values()).any(|entry| entry.changed);
        if steps.is_empty() || !(afresh || steps.iter().any(changed)) {
            return;
        }
        let name = spelt(root, &STEPS);
        let whole = root.get(&name).is_none();
        if whole {
            root[&name] = steps.iter().map(|_| Table::new()).collect::<ArrayOfTables>().into();
        }
        for (index, step) in steps.iter().enumerate() {
            let table = &mut root[&name][index];
            for (&foe, entry) in step.foes.iter().filter(|(_, entry)| whole || entry.changed) {
                let fight = descend(table, spelt(table, entry.slot.key()), Style::Inline);
                let names_foe =
                    |name: &str| self.draft.find(Side::Foes, name, &entry.place).is_ok_and(|at| at == foe);
                let name = existing(fight, names_foe)
                    .unwrap_or_else(|| self.draft.side(Side::Foes).keys()[foe].clone());
                assign(fight, &name, entry);
            }
            step.entries
                .iter()
                .filter(|entry| whole || entry.changed)
                .for_each(|entry| put(table, entry, Style::Inline));
        }
    }
}

/// How to write a table that the file does not have yet.
#[derive(Clone, Copy)]
enum Style {
    Heading,
    /// Only as part of the headings of the tables inside it.
    Implicit,
    Inline,
}

fn existing(table: &Item, is: impl Fn(&str) -> bool) -> Option<String> {
    table.as_table_like()?.iter().map(|(name, _)| name).find(|name| is(name)).map(str::to_owned)
}

/// The user's spelling of a key in this table, or else ours.
fn spelt(table: &Item, key: &impl Spelt) -> String {
    existing(table, |name| key.is(name)).unwrap_or_else(|| key.name().to_owned())
}

/// The table of this name inside `parent`, made if need be.
fn descend(parent: &mut Item, name: String, style: Style) -> &mut Item {
    let takes_headings = parent.as_table().is_some_and(|table| !table.is_dotted());
    if !parent.get(&name).is_some_and(Item::is_table_like) {
        let mut table = Table::new();
        table.set_implicit(matches!(style, Style::Implicit));
        match style {
            Style::Heading | Style::Implicit if takes_headings => parent[&name] = table.into(),
            _ => replace(parent, &name, InlineTable::new().into()),
        }
    }
    &mut parent[&name]
}

/// Takes out of the file what a change took out of the sheet, such as the damage of a weapon put down.
fn remove_displaced(table: &mut Item, keys: &[Key], entries: &Entries) {
    let displaceable = keys.iter().filter_map(|key| key.displaces).flat_map(|(_, names)| names);
    for key in displaceable.filter(|name| entries.at(name).is_none()).filter_map(|name| find(keys, name)) {
        let name = spelt(table, key);
        table.as_table_like_mut().and_then(|table| table.remove(&name));
    }
}

fn put(mut table: &mut Item, entry: &Entry, mut style: Style) {
    let keys = entry.slot.keys();
    for key in &keys[..keys.len() - 1] {
        let name = spelt(table, *key);
        // `gift = "none"` must go on cancelling the gifts of a `like` once it is a table.
        let was_none = table.get(&name).is_some_and(|item| !item.is_table_like());
        if let Some(action) = entry.slot.name() {
            let actions = descend(table, name, Style::Implicit);
            let written = existing(actions, |other| same(other, action));
            table = descend(actions, written.unwrap_or_else(|| action.to_owned()), Style::Heading);
            continue;
        }
        table = descend(table, name, style);
        for child in key.children().iter().filter(|_| was_none) {
            replace(table, child.name, "none".into());
        }
        style = Style::Inline;
    }
    assign(table, &spelt(table, entry.slot.key()), entry);
}

fn assign(table: &mut Item, name: &str, entry: &Entry) {
    let constant =
        entry.value.as_str().filter(|_| matches!(entry.slot.key().kind, Kind::Dice | Kind::Amount(_)));
    let constant = constant.and_then(|text| text.parse::<i64>().ok());
    replace(table, name, constant.map_or_else(|| toml_value(&entry.value), Into::into));
}

fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into)
        }
        Value::Array(items) => items.iter().map(toml_value).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

/// Sets a value, keeping the spaces and the comment around any that was there.
fn replace(table: &mut Item, name: &str, mut value: toml_edit::Value) {
    if let Some(old) = table.get(name).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    } else if let Some((_, last)) =
        table.as_inline_table_mut().and_then(|inline| InlineTable::iter_mut(inline).last())
    {
        // The space before a closing brace belongs to the last value, which this one now is.
        let closing = last.decor().suffix().cloned();
        if let Some(space) = closing.filter(|space| space.as_str().is_some_and(|text| text.trim().is_empty()))
        {
            last.decor_mut().set_suffix("");
            value.decor_mut().set_suffix(space);
        }
    }
    table[name] = Item::Value(value);
}

fn folder(file: &Path) -> std::path::PathBuf {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    identity(file.parent().unwrap_or(&file))
}

/// Makes the paths that started from the folder `from` start from `to`.
fn repoint(root: &mut Item, from: &Path, to: &Path) {
    if from == to {
        return;
    }
    let way_back = pathdiff::diff_paths(from, to).unwrap_or_else(|| from.to_owned());
    let moved = |path: &mut toml_edit::Value| {
        let decor = path.decor().clone();
        *path = way_back.join(path.as_str().unwrap_or_default()).to_string_lossy().as_ref().into();
        *path.decor_mut() = decor;
    };
    let has_text = existing(root, |name| SCRIPT.is(name)).is_some();
    let system = existing(root, |name| SYSTEM.is(name)).and_then(|name| root[&name].as_str());
    let script = system.is_some_and(|system| names_a_script(system) && !has_text).then_some(SYSTEM);
    for section in [INCLUDE, ROSTER].into_iter().chain(script) {
        let name = existing(root, |name| section.is(name));
        match name.and_then(|name| root[&name].as_value_mut()) {
            Some(toml_edit::Value::Array(paths)) => paths.iter_mut().for_each(moved),
            Some(path) => moved(path),
            None => {}
        }
    }
}
