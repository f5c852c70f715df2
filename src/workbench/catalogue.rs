//! What can be added to a scenario: creatures, traits, kinds of step, and the values that a group does not show yet.

use super::{
    Project, Refusal,
    controls::choices,
    values::{self, GroupKind, Heading},
};
use crate::{
    rules::{
        Combat, Key, Kind,
        abilities::keys::{ACTIONS, ALSO, LEFT_OUT, NOTE, PICK, TRAITS},
        common_keys::{COUNT, FIGHT, LIKE},
    },
    scenario::{BuiltIn, Library, Scenario, Setting, Side},
};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub(super) struct Request {
    project: Project,
    /// The group whose further values are wanted, if any.
    path: String,
}

pub(super) fn catalogue(Request { project, path }: &Request) -> Result<Value, Refusal> {
    let scenario = project.any_scenario()?;
    let combat = scenario.system().combat.as_ref();
    let combat = combat.ok_or_else(|| Refusal::new("this system has no fights", "open another scenario"))?;
    let library = Library::of(scenario.system());
    let entry = |name: &str, summary: &str| json!({ "name": name, "summary": summary });
    let rows: Vec<_> = scenario.roster().iter().map(|name| entry(name, "From your roster")).collect();
    let used = scenario.resolved()[TRAITS.name].as_object().into_iter().flatten();
    let own_traits = used.filter(|(name, _)| library.traits.get(name).is_none());
    let traits = own_traits
        .map(|(name, keys)| entry(name, &in_brief(keys)))
        .chain(library.traits.all().iter().map(described));
    let mut creatures: Vec<_> = library.creatures.all().iter().collect();
    creatures.sort_by_key(|creature| &creature.name);
    let groups = values::grouped(&scenario);
    let group = groups.iter().find(|(heading, _)| !path.is_empty() && heading.path == *path);
    Ok(json!({
        "levels": scenario.levels().into_iter().flatten().skip(1).map(|level| level.to_string()).collect::<Vec<_>>(),
        "heroes": rows,
        "foes": rows.iter().cloned().chain(creatures.into_iter().map(described)).collect::<Vec<_>>(),
        "traits": traits.collect::<Vec<_>>(),
        "steps": combat.steps.iter().map(|keys| entry(keys[0].name, keys[0].meaning.split(", as in").next().unwrap_or_default())).collect::<Vec<_>>(),
        "keys": group.map(|(heading, shown)| unshown(&scenario, combat, heading, shown)).unwrap_or_default(),
    }))
}

fn described(built_in: &BuiltIn) -> Value {
    let words = [built_in.also.join(" "), built_in.chapter.into()].join(" ");
    json!({ "name": built_in.name, "summary": in_brief(&built_in.sheet().entries.to_json()), "words": words })
}

/// Such as `level 3, damage 3, bite, web`.
fn in_brief(table: &Value) -> String {
    let phrase = |(key, value): (&String, &Value)| match value {
        _ if [ALSO.name, NOTE.name, LEFT_OUT.name].contains(&key.as_str()) => None,
        Value::Object(actions) if key == ACTIONS => {
            Some(actions.keys().cloned().collect::<Vec<_>>().join(", "))
        }
        Value::Object(tactics) if tactics.keys().eq([PICK.name]) => None,
        Value::Bool(true) => Some(key.replace('_', " ")),
        _ => Some(format!("{} {}", key.replace('_', " "), in_brief(value))),
    };
    match value_parts(table, phrase) {
        parts if parts.is_empty() => table[NOTE.name].as_str().unwrap_or_default().to_owned(),
        parts => parts.join(", "),
    }
}

fn value_parts(value: &Value, phrase: impl Fn((&String, &Value)) -> Option<String>) -> Vec<String> {
    match value {
        Value::Object(table) => table.iter().filter_map(phrase).collect(),
        Value::Array(items) => items.iter().map(in_brief).collect(),
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    }
}

fn unshown(scenario: &Scenario, combat: &Combat, heading: &Heading, shown: &[Setting]) -> Vec<Value> {
    let paths = match heading.kind {
        GroupKind::Hero => leaves(combat.hero),
        GroupKind::Foe => leaves(combat.foe),
        GroupKind::Action => leaves(combat.action),
        GroupKind::Trait => leaves(combat.trait_keys()),
        _ => {
            let foes = scenario.combatants(Side::Foes).into_iter().map(|foe| format!("{}.{foe}", FIGHT.name));
            let mut paths: Vec<_> = foes.collect();
            for path in combat.steps.iter().flat_map(|keys| leaves(keys)) {
                paths.extend((!paths.contains(&path)).then_some(path));
            }
            paths
        }
    };
    let paths = paths.into_iter().filter(|path| ![LIKE.name, COUNT.name].contains(&path.as_str()));
    let settings = paths.filter_map(|path| scenario.find(&format!("{}.{path}", heading.path)).ok()?.pop());
    let described = |setting: Setting| {
        let mut key = json!(choices(&setting, &setting));
        (key["path"], key["label"]) = (setting.path.clone().into(), values::label(&setting).into());
        key
    };
    settings.filter(|new| shown.iter().all(|old| old.path != new.path)).map(described).collect()
}

fn leaves(keys: &[Key]) -> Vec<String> {
    let of_key = |key: &Key| match key.kind {
        Kind::Named(_) => Vec::new(),
        Kind::Table(inner) => leaves(inner).iter().map(|path| format!("{}.{path}", key.name)).collect(),
        _ => vec![key.name.to_owned()],
    };
    keys.iter().flat_map(of_key).collect()
}
