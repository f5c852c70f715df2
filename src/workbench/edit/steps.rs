//! Arranging a day.

use super::{
    Refusal,
    document::{OwnValues, place, spelling},
    references,
};
use crate::{
    rules::{
        Fallback, Key, Kind,
        common_keys::{COUNT, FIGHT, STEP_NAME},
    },
    scenario::{Owner, Scenario, Side, Spelt, each_heading, sections::STEPS},
};
use std::cell::Cell;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, value};

/// The text with the steps in it, even if they come from an included file.
pub(super) fn brought_in(scenario: &Scenario) -> Result<String, Refusal> {
    let first =
        scenario.settings().into_iter().find(|own| own.written && matches!(own.owner, Owner::Step(_)));
    super::set(scenario, first.map(|first| (first.path.clone(), first.text())).as_slice())
}

pub(super) fn list(document: &mut DocumentMut) -> Option<&mut Item> {
    spelling(document.as_item(), |name| STEPS.is(name)).map(|name| &mut document[&name])
}

/// The fight of a scenario that had no steps becomes its first.
pub(super) fn add(scenario: &Scenario, document: &mut DocumentMut, kind: &str) -> Result<(), Refusal> {
    let mut kinds = scenario.system().combat.iter().flat_map(|combat| combat.steps);
    let keys = kinds.find(|keys| keys[0].name == kind).ok_or_else(no_such_step)?;
    let foes = scenario.combatants(Side::Foes);
    let mut steps = take(document);
    if steps.is_empty() {
        let own = OwnValues::of(scenario, &document.to_string());
        let mut fight = InlineTable::new();
        for name in &foes {
            let count = scenario.resolved()[Side::Foes.name()][name][COUNT.name].as_i64().unwrap_or(1);
            fight.insert(*name, count.into());
            _ = own.remove(&format!("{}.{name}.{}", Side::Foes.name(), COUNT.name), document);
        }
        steps.push((None, Table::from_iter([(FIGHT.name, value(fight))])));
    }
    let example = |key: &Key| match (key.kind, key.choices()) {
        _ if key.name == FIGHT.name => {
            value(foes.last().map(|name| (*name, 1)).into_iter().collect::<InlineTable>())
        }
        (_, Some(choices)) => value(choices[0]),
        (Kind::Whole(min, max), _) => value(1.clamp(min, max)),
        _ => value("d6"),
    };
    let required = keys.iter().filter(|key| matches!(key.default, Fallback::Required));
    steps.push((None, required.map(|key| (key.name, example(key))).collect()));
    put(document, steps)
}

pub(super) fn copy(document: &mut DocumentMut, number: usize) -> Result<(), Refusal> {
    let mut steps = take(document);
    let mut copy = steps[index(number, &steps)?].1.clone();
    copy.decor_mut().clear();
    copy.retain(|key, _| !STEP_NAME.is(key));
    steps.insert(number, (None, copy));
    put(document, steps)
}

pub(super) fn shift(document: &mut DocumentMut, number: usize, to: usize) -> Result<(), Refusal> {
    let mut steps = take(document);
    let (from, to) = (index(number, &steps)?, index(to, &steps)?);
    let step = steps.remove(from);
    steps.insert(to, step);
    put(document, steps)
}

pub(super) fn remove(document: &mut DocumentMut, number: usize) -> Result<(), Refusal> {
    let mut steps = take(document);
    steps.remove(index(number, &steps)?);
    put(document, steps)
}

pub(super) fn remove_empty_fights(document: &mut DocumentMut) -> Result<(), Refusal> {
    let is_empty = |(key, foes): (&str, &Item)| {
        FIGHT.is(key) && foes.as_table_like().is_some_and(|foes| foes.is_empty())
    };
    let (empty, kept): (Vec<_>, _) =
        take(document).into_iter().partition(|(_, step)| step.iter().any(is_empty));
    if empty.is_empty() { Ok(()) } else { put(document, kept) }
}

/// A step's table, with the number that it had if it is not new.
type Step = (Option<usize>, Table);

fn take(document: &mut DocumentMut) -> Vec<Step> {
    let tables = list(document).and_then(|list| list.clone().into_array_of_tables().ok());
    (1..).map(Some).zip(tables.into_iter().flatten()).collect()
}

/// Writes the steps where the first of them was, and renumbers the paths that name them.
fn put(document: &mut DocumentMut, steps: Vec<Step>) -> Result<(), Refusal> {
    let orphaned = Cell::new(None);
    references::follow(document, &|before, part| {
        let old = part.parse().ok().filter(|_| STEPS.is(before))?;
        let index = steps.iter().position(|(number, _)| *number == Some(old));
        orphaned.set(orphaned.get().or(index.is_none().then_some(old)));
        Some((index? + 1).to_string())
    });
    if let Some(number) = orphaned.get() {
        let cause = format!("a promise or a variant is about step {number}");
        return Err(Refusal::new(cause, "take it out of the text first"));
    }
    replace(document, steps.into_iter().map(|(_, table)| table).collect());
    Ok(())
}

pub(super) fn replace(document: &mut DocumentMut, mut steps: ArrayOfTables) {
    let first = list(document).and_then(|list| list.as_array_of_tables()?.get(0)?.position());
    let mut last = None;
    each_heading(document.as_table_mut(), &mut |table| last = last.max(table.position()));
    let name = spelling(document.as_item(), |name| STEPS.is(name)).unwrap_or_else(|| STEPS.name.into());
    for step in steps.iter_mut() {
        let prefix = step.decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default();
        let spaced = format!("\n{}", prefix.trim_start_matches('\n'));
        step.decor_mut().set_prefix(spaced);
    }
    if document.get(&name).is_some_and(Item::is_value) || steps.is_empty() {
        document.remove(&name);
    }
    if !steps.is_empty() {
        document[&name] = Item::ArrayOfTables(steps);
        place(&mut document[&name], first.or(last.map(|last| last + 1)));
    }
}

fn index(number: usize, steps: &[Step]) -> Result<usize, Refusal> {
    number.checked_sub(1).filter(|index| *index < steps.len()).ok_or_else(no_such_step)
}

fn no_such_step() -> Refusal {
    Refusal::new("there is no such step", "reload the page")
}
