//! A script as a [`System`], and a scenario under it as a game.

use super::{
    compiled::Script,
    functions::Hook,
    keys::{Description, describe},
    mistake::ScriptMistake,
    sheets::{Scripted, in_order},
};
use crate::{
    engine::{Day, Order},
    rules::{
        System,
        abilities::Abilities,
        common_keys::RULES,
        keys::{Word, word},
        registry::Conflict,
        setup::{self, Steps},
    },
};
use serde_json::Value;
use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

/// Where a resolved scenario holds the text of its script.
pub(crate) const SCRIPT: Word = word("script", &["guion"]);

/// What the descriptions of all the scripts that one process reads may take, about: some thousands of them.
const MAX_DESCRIBED_BYTES: usize = 128 << 20;

/// Why a script cannot be a system.
pub(crate) struct Refusal {
    /// Where in its text, in bytes.
    pub(crate) offset: Option<usize>,
    pub(crate) cause: String,
    pub(crate) fix: String,
}

/// The system that a script describes, under the name of its file.
pub(crate) fn system(name: &str, text: &str) -> Result<&'static System, Refusal> {
    let described = Script::of(text).and_then(|script| description(name, &script));
    described.map(|description| &description.system).map_err(|ScriptMistake { location, cause, fix }| {
        Refusal { offset: super::source::Source(text).offset(location), cause, fix }
    })
}

/// Keys last as long as the program, like those of the built-in systems. So they are made once for each set of
/// declarations, and editing a function makes no more.
fn description(name: &str, script: &Script) -> Result<&'static Description, ScriptMistake> {
    static KNOWN: Mutex<(BTreeMap<String, &Description>, usize)> = Mutex::new((BTreeMap::new(), 0));
    let signature = format!("{name} {:?}", script.declarations);
    let (known, bytes) = &mut *KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(description) = known.get(&signature) {
        return Ok(description);
    }
    // The shared keys, and then the script's own: on each side, in a trait and in its `add`.
    *bytes += (24 << 10) + 8 * signature.len();
    if *bytes > MAX_DESCRIBED_BYTES {
        return Err(ScriptMistake::new(
            "too many different scripts have been read",
            "start doomdie again, or reload the page",
        ));
    }
    let description = Box::leak(Box::new(describe(name, script)?));
    known.insert(signature, description);
    Ok(description)
}

pub(super) fn read(resolved: &Value) -> Result<(Day, Scripted), Conflict> {
    let [name, text] = ["system", SCRIPT.name].map(|key| resolved[key].as_str().unwrap_or_default());
    let conflict = |ScriptMistake { cause, fix, .. }| Conflict { paths: Vec::new(), cause, fix };
    let script = Script::of(text).map_err(conflict)?;
    let Description { sheets, quantities, vocabulary, .. } = description(name, &script).map_err(conflict)?;
    let mut abilities = Abilities::read(resolved, *sheets, quantities, *vocabulary)?;
    abilities.heals = abilities.heals.map(|heals| heals || script.heals);
    let order =
        if script.functions.hook(Hook::Initiative).is_some() { Order::Contested } else { Order::Listed };
    let (steps, day) = Steps::read(resolved, order, &abilities)?;
    let (house_rules, common_rules) =
        (in_order(&script.declarations.rules, &resolved[RULES]), setup::read(&resolved[RULES])?);
    Ok((day, Scripted { name: name.to_owned(), script, house_rules, common_rules, abilities, steps }))
}

/// What the scenario asks for that needs a function which the script lacks.
pub(super) fn missing_functions(resolved: &Value) -> Vec<Conflict> {
    let Ok(script) = Script::of(resolved[SCRIPT.name].as_str().unwrap_or_default()) else {
        return Vec::new();
    };
    let all = |table: &str| resolved[table].as_object().into_iter().flatten().map(|(_, holder)| holder);
    let holders = || ["heroes", "foes", "traits"].into_iter().flat_map(all);
    let actions =
        holders().filter_map(|holder| holder["actions"].as_object()).flat_map(|actions| actions.values());
    let steps = || resolved["steps"].as_array().into_iter().flatten();
    let tests = actions.chain(steps()).any(|table| table["test"].as_str().is_some_and(|test| test != "none"))
        || all("traits").any(|changes| changes["until"].is_string());
    let needs = [
        (Hook::Test, tests, "a test", "fn test(me, score) { d(20) <= score }"),
        (
            Hook::Rest,
            steps().any(|step| step["rest"] == "short"),
            "a short rest",
            "fn rest(me, length) { me.heal(d(6)); }",
        ),
    ];
    let missing =
        needs.into_iter().filter(|&(hook, is_needed, ..)| is_needed && script.functions.hook(hook).is_none());
    let conflict = |(_, _, what, example)| Conflict {
        paths: Vec::new(),
        cause: format!("the scenario has {what}, and its script does not say how that is played"),
        fix: format!("give the script a function such as `{example}`"),
    };
    missing.map(conflict).collect()
}
