//! Giving traits and actions, ordering them and taking them away.

use super::{
    Refusal,
    document::{insert, place, remove_key, spelling, spelling_of_name, table_at},
    rewritten, set,
};
use crate::{
    rules::{
        Word,
        abilities::keys::{ACTIONS, TRAITS, WEAPON, WITH},
        common_keys::DAMAGE,
        keys::word,
        spelling::same,
    },
    scenario::{Library, Scenario, Side, Spelt, each_heading},
    workbench::values::{self, GroupKind, Heading},
};
use toml_edit::{DocumentMut, Item, Table, value};

/// A new action is taken half the time, so that neither it nor those after it can never be taken.
const NEW_ACTION_CHANCE: f64 = 0.5;

pub(super) fn add_trait(scenario: &Scenario, text: &str, name: &str) -> Result<String, Refusal> {
    let mut used = scenario.resolved()[TRAITS.name].as_object().into_iter().flatten();
    if used.any(|(other, _)| same(other, name)) || Library::of(scenario.system()).traits.get(name).is_some() {
        return Err(Refusal::new(
            format!("there is already a trait called {name}"),
            "give that one, or pick another name",
        ));
    }
    rewritten(text, &|document| {
        insert(table_at(document.as_item_mut(), &TRAITS), name, Table::new().into());
        Ok(())
    })
}

pub(super) fn give(scenario: &Scenario, name: &str, combatant: &str) -> Result<String, Refusal> {
    let path = format!("{combatant}.{}", WITH.name);
    let had = scenario.find(&path)?.pop().map(|setting| setting.value).unwrap_or_default();
    let names: Vec<_> =
        had.as_array().into_iter().flatten().filter_map(|name| name.as_str()).chain([name]).collect();
    set(scenario, &[(path, names.join(", "))])
}

/// Takes a trait off every combatant, and out of the text if it is there.
pub(super) fn remove_trait(document: &mut DocumentMut, name: &str) {
    for side in Side::BOTH {
        let sheets = table_at(document.as_item_mut(), &side.word()).as_table_like_mut();
        for (_, sheet) in sheets.into_iter().flat_map(|sheets| sheets.iter_mut()) {
            let Some(with) = spelling(sheet, |key| WITH.is(key)) else { continue };
            let is_it = |item: &toml_edit::Value| item.as_str().is_some_and(|other| same(other, name));
            if let Some(list) = sheet[&with].as_array_mut().filter(|list| list.iter().any(is_it)) {
                list.retain(|item| !is_it(item));
                list.fmt();
            }
            if sheet[&with]
                .as_value()
                .is_some_and(|own| is_it(own) || own.as_array().is_some_and(|list| list.is_empty()))
            {
                remove_key(sheet, &with);
            }
        }
    }
    let traits = table_at(document.as_item_mut(), &TRAITS);
    spelling_of_name(traits, name).into_iter().for_each(|name| remove_key(traits, &name));
}

/// It goes first, where it is sure to be reached.
pub(super) fn add_action(scenario: &Scenario, owner: &Heading, name: &str) -> Result<String, Refusal> {
    let is_namesake = |other: &Heading| {
        other.kind == GroupKind::Action
            && other.owner == owner.owner
            && other.section == owner.section
            && same(&other.title, name)
    };
    if values::grouped(scenario).keys().any(is_namesake) {
        return Err(Refusal::new(
            format!("{} already has an action called {name}", owner.title),
            "pick another name",
        ));
    }
    edit_actions(scenario, owner, &|actions| {
        let action =
            Table::from_iter([("chance", value(NEW_ACTION_CHANCE)), (DAMAGE.name, value(WEAPON.name))]);
        insert(actions, name, action.into());
        reorder(actions, |names| names.rotate_right(1));
        Ok(())
    })
}

pub(super) fn promote(scenario: &Scenario, action: &Heading) -> Result<String, Refusal> {
    edit_actions(scenario, action, &|actions| {
        let name = own_action(actions, action)?;
        reorder(actions, |names| {
            let at = names.iter().position(|other| *other == name).unwrap_or(0);
            names.swap(at, at.saturating_sub(1));
        });
        Ok(())
    })
}

pub(super) fn remove_action(scenario: &Scenario, action: &Heading) -> Result<String, Refusal> {
    edit_actions(scenario, action, &|actions| {
        let name = own_action(actions, action)?;
        remove_key(actions, &name);
        Ok(())
    })
}

fn own_action(actions: &Item, action: &Heading) -> Result<String, Refusal> {
    spelling_of_name(actions, &action.title).ok_or_else(|| {
        let cause =
            format!("{} comes from what {} is like, or from another file", action.title, action.owner);
        Refusal::new(cause, "to do without it, set its `uses` to 0")
    })
}

/// Edits the table of actions of this group's combatant or trait.
fn edit_actions(
    scenario: &Scenario,
    group: &Heading,
    edit: &dyn Fn(&mut Item) -> Result<(), Refusal>,
) -> Result<String, Refusal> {
    let section = match group.section {
        GroupKind::Hero => Side::Heroes.word(),
        GroupKind::Foe => Side::Foes.word(),
        _ => TRAITS,
    };
    // Setting any value of a built-in trait copies all of it into the text.
    let prefix = format!("{}.{}.", TRAITS.name, group.owner);
    let of_trait = scenario
        .settings()
        .into_iter()
        .find(|own| group.section == GroupKind::Trait && own.path.starts_with(&prefix));
    let text = set(scenario, of_trait.map(|own| (own.path.clone(), own.text())).as_slice())?;
    rewritten(&text, &|document| {
        let owners = table_at(document.as_item_mut(), &section);
        let name = spelling_of_name(owners, &group.owner).unwrap_or_else(|| {
            insert(owners, &group.owner, Table::new().into());
            group.owner.clone()
        });
        edit(table_at(&mut owners[&name], &actions_word(scenario)))
    })
}

fn actions_word(scenario: &Scenario) -> Word {
    let key = Side::Foes.keys(scenario.system()).iter().find(|key| key.name == ACTIONS);
    word(ACTIONS, key.map_or(&[], |key| key.spellings))
}

fn reorder(actions: &mut Item, arrange: impl FnOnce(&mut Vec<String>)) {
    let mut positions = Vec::new();
    actions
        .as_table_mut()
        .into_iter()
        .for_each(|all| each_heading(all, &mut |one| positions.extend(one.position())));
    if let Some(table) = actions.as_table_like_mut() {
        let mut names: Vec<_> = table.iter().map(|(name, _)| name.to_owned()).collect();
        arrange(&mut names);
        for name in names {
            let entry = table.get_key_value(&name).map(|(key, item)| (key.clone(), item.clone()));
            table.remove(&name);
            entry.into_iter().for_each(|(key, item)| _ = table.entry_format(&key).or_insert(item));
        }
    }
    if actions.as_table().is_some_and(Table::is_implicit) {
        place(actions, positions.into_iter().min());
    }
}
