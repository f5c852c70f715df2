//! Adding, copying, renaming and removing combatants.

use super::{
    Refusal,
    document::{elsewhere, insert, remove_key, rename_keys, spelling, spelling_of_name, table_at},
    references, steps,
};
use crate::{
    rules::{
        common_keys::{FIGHT, LIKE},
        spelling::same,
    },
    scenario::{Scenario, Side, Spelt},
};
use toml_edit::{DocumentMut, Item, Table};

pub(super) fn add(
    scenario: &Scenario,
    document: &mut DocumentMut,
    side: &str,
    name: &str,
    like: Option<&str>,
) -> Result<(), Refusal> {
    let side = Side::named(side).ok_or_else(no_such_combatant)?;
    let mut sheet = Table::new();
    sheet.extend(like.map(|like| (LIKE.name, like)));
    insert(table_at(document.as_item_mut(), &side.word()), &unused(scenario, side, name), sheet.into());
    Ok(())
}

pub(super) fn copy(scenario: &Scenario, document: &mut DocumentMut, path: &str) -> Result<(), Refusal> {
    let (side, name) = split(scenario, path)?;
    let sheets = table_at(document.as_item_mut(), &side.word());
    match spelling_of_name(sheets, name).filter(|_| !scenario.is_described_elsewhere(side, name)) {
        Some(written) => {
            let mut sheet = sheets[&written].clone();
            sheet.as_table_mut().into_iter().for_each(|table| table.decor_mut().clear());
            insert(sheets, &unused(scenario, side, name), sheet);
            Ok(())
        }
        None => add(scenario, document, side.name(), name, Some(name)),
    }
}

pub(super) fn rename(
    scenario: &Scenario,
    document: &mut DocumentMut,
    path: &str,
    new: &str,
) -> Result<(), Refusal> {
    let ((side, old), new) = (own(scenario, path)?, new.trim());
    if scenario.combatants(side).into_iter().any(|other| other != old && same(other, new)) {
        return Err(Refusal::new(
            format!("one of the {} is already called {new}", side.name()),
            "pick another name",
        ));
    }
    let renamed = |name: &str| same(name, old).then(|| new.to_owned());
    let has_namesake = scenario.combatants(side.other()).into_iter().any(|other| same(other, old));
    for own_side in Side::BOTH.into_iter().filter(|own| *own == side || !has_namesake) {
        let sheets = table_at(document.as_item_mut(), &own_side.word()).as_table_like_mut();
        // A sheet that is like its own name means the creature of that name.
        for (_, sheet) in
            sheets.into_iter().flat_map(|sheets| sheets.iter_mut()).filter(|(name, _)| !same(name, old))
        {
            let like = spelling(sheet, |name| LIKE.is(name)).and_then(|like| sheet[&like].as_value_mut());
            if let Some(like) = like.filter(|like| like.as_str().is_some_and(|model| same(model, old))) {
                let decor = like.decor().clone();
                *like = new.into();
                *like.decor_mut() = decor;
            }
        }
    }
    let sheets = table_at(document.as_item_mut(), &side.word());
    sheets.as_table_like_mut().into_iter().for_each(|sheets| rename_keys(sheets, renamed));
    if side == Side::Foes {
        each_fight(document, |fight| {
            fight.as_table_like_mut().into_iter().for_each(|foes| rename_keys(foes, renamed))
        });
    }
    let names_side = |word: &str| side.word().is(word) || side == Side::Foes && FIGHT.is(word);
    references::follow(document, &|before, part| renamed(part).filter(|_| names_side(before)));
    Ok(())
}

pub(super) fn remove(scenario: &Scenario, document: &mut DocumentMut, path: &str) -> Result<(), Refusal> {
    let (side, name) = own(scenario, path)?;
    let remove = |table: &mut Item| {
        spelling_of_name(table, name).into_iter().for_each(|name| remove_key(table, &name))
    };
    remove(table_at(document.as_item_mut(), &side.word()));
    if side == Side::Foes {
        each_fight(document, remove);
        steps::remove_empty_fights(document)?;
    }
    Ok(())
}

fn each_fight(document: &mut DocumentMut, visit: impl Fn(&mut Item)) {
    let Some(list) = steps::list(document) else { return };
    for index in 0.. {
        let Some(step) = list.get_mut(index) else { break };
        spelling(step, |name| FIGHT.is(name)).into_iter().for_each(|fight| visit(&mut step[&fight]));
    }
}

/// The name, or else the name with the first number that makes it new.
fn unused(scenario: &Scenario, side: Side, name: &str) -> String {
    let (name, taken) = (name.trim(), scenario.combatants(side));
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = [name.to_owned()].into_iter().chain(numbered);
    names.find(|name| taken.iter().all(|other| !same(other, name))).unwrap_or_default()
}

fn split<'a>(scenario: &Scenario, path: &'a str) -> Result<(Side, &'a str), Refusal> {
    let found = path.split_once('.').and_then(|(side, name)| Some((Side::named(side)?, name)));
    found.filter(|(side, name)| scenario.combatants(*side).contains(name)).ok_or_else(no_such_combatant)
}

/// The same, for a combatant that no other file has a say in.
fn own<'a>(scenario: &Scenario, path: &'a str) -> Result<(Side, &'a str), Refusal> {
    let (side, name) = split(scenario, path)?;
    if scenario.is_described_elsewhere(side, name) { Err(elsewhere(name)) } else { Ok((side, name)) }
}

fn no_such_combatant() -> Refusal {
    Refusal::new("there is no such combatant", "reload the page")
}
