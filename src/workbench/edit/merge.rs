//! Keeping the page's changes when a file is saved on disk.

use super::{
    document::{each_value, insert, path_of, remove_key, spelling},
    steps,
};
use crate::{
    scenario::{Contents, Spelt, editable, has_extension, sections::STEPS, with_line_endings_of},
    workbench::{Project, values::counterparts},
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashSet;
use toml_edit::{DocumentMut, Item, Table, TableLike};

#[derive(Deserialize)]
pub(in crate::workbench) struct Request {
    /// The files as they were on disk before.
    saved: Project,
    /// The same with the page's changes.
    project: Project,
    disk: Project,
}

/// The files with both sets of changes, and the names of those in which the disk overruled the page.
pub(in crate::workbench) fn merge(Request { saved, project, disk }: Request) -> Value {
    let (mut files, mut overruled) = (disk.files.0.clone(), Vec::new());
    for (name, ours) in project.files.0.iter().filter(|(name, ours)| saved.files.0.get(*name) != Some(ours)) {
        let (base, theirs) = (saved.files.0.get(name), disk.files.0.get(name));
        let (merged, is_whole) = match (base, ours, theirs) {
            (_, _, None) => (ours.clone(), true),
            _ if theirs == base || theirs == Some(ours) => (ours.clone(), true),
            (Some(Contents::Text(base)), Contents::Text(ours), Some(Contents::Text(theirs))) => {
                let (text, is_whole) =
                    merge_texts(has_extension(name.as_ref(), &["toml"]), base, ours, theirs);
                (Contents::Text(text), is_whole)
            }
            (_, _, Some(theirs)) => (theirs.clone(), false),
        };
        files.insert(name.clone(), merged);
        overruled.extend((!is_whole).then_some(name));
    }
    json!({ "files": files, "overruled": overruled })
}

/// Line by line if that works, which keeps the comments of both. Otherwise value by value.
fn merge_texts(is_toml: bool, base: &str, ours: &str, theirs: &str) -> (String, bool) {
    let by_lines = diffy::merge(base, ours, theirs).ok().filter(|text| !is_toml || editable(text).is_ok());
    let by_values = || {
        let [base, ours, mut merged] = [editable(base).ok()?, editable(ours).ok()?, editable(theirs).ok()?];
        let is_whole = merge_documents(base, ours, &mut merged);
        Some((with_line_endings_of(theirs, &merged), is_whole))
    };
    let merged = by_lines.map(|text| (text, true)).or_else(|| is_toml.then(by_values).flatten());
    merged.unwrap_or_else(|| (theirs.to_owned(), false))
}

/// Gives whether all of our changes were kept.
fn merge_documents(mut base: DocumentMut, mut ours: DocumentMut, theirs: &mut DocumentMut) -> bool {
    let [old, own] = [&mut base, &mut ours].map(|document| {
        let name = spelling(document.as_item(), |name| STEPS.is(name));
        tables(name.and_then(|name| document.remove(&name)))
    });
    let mut is_whole = merge_tables(base.as_item(), ours.as_item(), theirs.as_item_mut());
    if old.iter().map(facts).ne(own.iter().map(facts)) {
        let merged = merge_steps(&old, &own, tables(steps::list(theirs).cloned()), &mut is_whole);
        steps::replace(theirs, merged.into_iter().filter_map(|step| step.into_table().ok()).collect());
    }
    is_whole
}

fn merge_tables(base: &Item, ours: &Item, theirs: &mut Item) -> bool {
    let names = [ours, base].into_iter().filter_map(Item::as_table_like).flat_map(TableLike::iter);
    let (mut seen, mut is_whole, nothing) = (HashSet::new(), true, Item::Table(Table::new()));
    for (name, _) in names.filter(|(name, _)| seen.insert(*name)) {
        let [old, own, other] = [base, ours, theirs].map(|table| table.get(name).map(facts));
        match ours.get(name) {
            _ if own == old || own == other => {}
            Some(own) if own.is_table_like() && theirs.get(name).is_some_and(Item::is_table_like) => {
                is_whole &= merge_tables(base.get(name).unwrap_or(&nothing), own, &mut theirs[name]);
            }
            _ if other != old => is_whole = false,
            Some(own) => insert(theirs, name, own.clone()),
            None => remove_key(theirs, name),
        }
    }
    is_whole
}

/// Each change stays with its step, wherever that has moved. The order is ours unless theirs has changed.
fn merge_steps(base: &[Item], ours: &[Item], theirs: Vec<Item>, is_whole: &mut bool) -> Vec<Item> {
    let described = |steps: &[Item]| steps.iter().map(facts).collect::<Vec<_>>();
    let (old, own, other) = (described(base), described(ours), described(&theirs));
    if other == old {
        return ours.to_vec();
    }
    let (our_origins, mut merged) = (counterparts(&old, &own), Vec::new());
    *is_whole &= our_origins.iter().flatten().is_sorted();
    for (mut step, origin) in theirs.into_iter().zip(counterparts(&old, &other)) {
        match origin.map(|origin| (origin, our_origins.iter().position(|own| *own == Some(origin)))) {
            Some((origin, Some(own))) => *is_whole &= merge_tables(&base[origin], &ours[own], &mut step),
            Some((origin, None)) if facts(&step) == old[origin] => continue,
            Some(_) => *is_whole = false,
            None => {}
        }
        merged.push((origin, step));
    }
    let mut next = 0;
    for (step, origin) in ours.iter().zip(our_origins) {
        match (origin, merged.iter().position(|(other, _)| *other == origin)) {
            (Some(_), Some(at)) => next = at + 1,
            (Some(origin), None) => *is_whole &= facts(step) == old[origin],
            (None, _) => {
                merged.insert(next, (None, step.clone()));
                next += 1;
            }
        }
    }
    merged.into_iter().map(|(_, step)| step).collect()
}

fn tables(list: Option<Item>) -> Vec<Item> {
    list.and_then(|list| list.into_array_of_tables().ok()).into_iter().flatten().map(Item::Table).collect()
}

/// What an item says, whatever its layout: each key, each path, and each path with its value.
fn facts(item: &Item) -> HashSet<String> {
    let mut facts: HashSet<_> =
        item.as_table_like().into_iter().flat_map(TableLike::iter).map(|(name, _)| name.to_owned()).collect();
    each_value(item, &mut Vec::new(), &mut |route, value| {
        let bare = value.as_value().map(|value| value.clone().decorated("", "").to_string());
        facts.extend([path_of(route), format!("{}={}", path_of(route), bare.unwrap_or_default())]);
    });
    facts
}
