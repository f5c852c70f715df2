//! Putting files that were added to a project to use.

use super::{Refusal, document::spelling, rewritten};
use crate::{
    scenario::{Contents, Spelt, has_extension, sections::ROSTER},
    workbench::Project,
};
use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::{Array, value};

#[derive(Deserialize)]
pub(in crate::workbench) struct Request {
    project: Project,
    added: Vec<String>,
}

/// The scenario's text with each new roster named in it. Other files could be meant in several ways, so they get advice.
pub(in crate::workbench) fn attach(Request { project, added }: &Request) -> Result<Value, Refusal> {
    let is_named = |name: &str| {
        let names_it = |file: &Contents| matches!(file, Contents::Text(text) if text.to_lowercase().contains(&name.to_lowercase()));
        name == project.main
            || project
                .files
                .0
                .iter()
                .any(|(own, file)| has_extension(own.as_ref(), &["toml"]) && names_it(file))
    };
    let (mut text, mut advice) = (project.text().to_owned(), Vec::new());
    for name in added.iter().filter(|name| !is_named(name)) {
        let is = |extensions| has_extension(name.as_ref(), extensions);
        if project.baseline().is_some_and(|(baseline, _)| baseline == name) {
            advice.push("Promises, under Questions, now compares the figures with that baseline.".into());
            continue;
        } else if is(&["toml"]) || is(&["rhai"]) {
            let key = if is(&["toml"]) { "include" } else { "system" };
            advice.push(format!("To use it, write {key} = \"{name}\" at the top of the scenario."));
            continue;
        }
        text = rewritten(&text, &|document| {
            let key =
                spelling(document.as_item(), |key| ROSTER.is(key)).unwrap_or_else(|| ROSTER.name.into());
            document[&key] = match document.get(&key).and_then(|item| item.as_value()) {
                None => value(name),
                Some(named) => {
                    let mut all =
                        named.as_array().cloned().unwrap_or_else(|| Array::from_iter(named.as_str()));
                    all.push(name);
                    value(all)
                }
            };
            Ok(())
        })?;
        advice.push("Its creatures are under Add, and under Questions in Duels.".into());
    }
    advice.dedup();
    Ok(json!({ "text": text, "advice": advice.join(" ") }))
}
