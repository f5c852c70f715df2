//! Changes to a scenario's text, made as its author would make them: comments, layout and spellings stay.

mod abilities;
mod attach;
mod combatants;
mod document;
mod merge;
mod references;
mod steps;

pub(super) use attach::attach;
pub(super) use document::{OwnValues, table_at};
pub(super) use merge::merge;

use super::{
    Project, Refusal,
    values::{self, GroupKind},
};
use crate::scenario::{Scenario, editable, with_line_endings_of};
use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::DocumentMut;

#[derive(Deserialize)]
pub(super) struct Request {
    project: Project,
    edits: Vec<Edit>,
}

/// A `path` names a value, or else a group such as `foes.bandit`. Steps are numbered from 1.
#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
pub(super) enum Edit {
    Set {
        path: String,
        value: String,
    },
    /// Leaves a value to its default, or to what the sheet is like.
    Unset {
        path: String,
    },
    /// `to` is a side.
    Add {
        to: String,
        name: String,
        like: Option<String>,
    },
    Copy {
        path: String,
    },
    Rename {
        path: String,
        name: String,
    },
    Remove {
        path: String,
    },
    /// Takes every hero to a level, with all that it brings.
    Advance {
        level: String,
    },
    AddTrait {
        name: String,
    },
    /// Gives a trait to a combatant.
    Give {
        name: String,
        to: String,
    },
    AddAction {
        name: String,
        to: String,
    },
    /// Moves an action one place up.
    Promote {
        path: String,
    },
    AddStep {
        kind: String,
    },
    CopyStep {
        step: usize,
    },
    MoveStep {
        step: usize,
        to: usize,
    },
    RemoveStep {
        step: usize,
    },
}

/// The scenario's new text. An edit that would leave a mistake in it is refused.
pub(super) fn edit(Request { project, edits }: Request) -> Result<Value, Refusal> {
    Ok(json!({ "text": edited(project, edits)? }))
}

pub(super) fn edited(mut project: Project, edits: Vec<Edit>) -> Result<String, Refusal> {
    let mut scenario = project.any_scenario()?;
    for edit in edits {
        project = project.with_text(edit.apply(&scenario, project.text())?);
        scenario = project.any_scenario().map_err(|error| Refusal::from(error).without_places())?;
    }
    Ok(project.text().to_owned())
}

impl Edit {
    fn apply(&self, scenario: &Scenario, text: &str) -> Result<String, Refusal> {
        let edited = |edit: &dyn Fn(&mut DocumentMut) -> Result<(), Refusal>| rewritten(text, edit);
        let of_day = |edit: &dyn Fn(&mut DocumentMut) -> Result<(), Refusal>| {
            rewritten(&steps::brought_in(scenario)?, edit)
        };
        let group = |path: &str| {
            let found = values::grouped(scenario).into_keys().find(|heading| heading.path == path);
            found.ok_or_else(|| Refusal::new("that is no longer there", "reload the page"))
        };
        match self {
            Self::Set { path, value } => set(scenario, &[(path, value)]),
            Self::Unset { path } => edited(&|document| OwnValues::of(scenario, text).remove(path, document)),
            Self::Add { to, name, like } => {
                edited(&|document| combatants::add(scenario, document, to, name, like.as_deref()))
            }
            Self::Copy { path } => edited(&|document| combatants::copy(scenario, document, path)),
            Self::Rename { path, name } => {
                edited(&|document| combatants::rename(scenario, document, path, name))
            }
            Self::Remove { path } => match group(path)? {
                action if action.kind == GroupKind::Action => abilities::remove_action(scenario, &action),
                heading if heading.kind == GroupKind::Trait => {
                    let without = edited(&|document| {
                        abilities::remove_trait(document, &heading.title);
                        Ok(())
                    })?;
                    let cause = format!("{} comes with a creature, an action or another file", heading.title);
                    if without == text {
                        Err(Refusal::new(cause, "remove or change that instead"))
                    } else {
                        Ok(without)
                    }
                }
                _ => edited(&|document| combatants::remove(scenario, document, path)),
            },
            Self::Advance { level } => {
                let level = level
                    .parse()
                    .map_err(|_| Refusal::new(format!("`{level}` is not a level"), "write a whole number"))?;
                Ok(scenario.at_level(level)?.to_toml(None)?)
            }
            Self::AddTrait { name } => abilities::add_trait(scenario, text, name.trim()),
            Self::Give { name, to } => abilities::give(scenario, name, to),
            Self::AddAction { name, to } => abilities::add_action(scenario, &group(to)?, name.trim()),
            Self::Promote { path } => abilities::promote(scenario, &group(path)?),
            Self::AddStep { kind } => of_day(&|document| steps::add(scenario, document, kind)),
            Self::CopyStep { step } => of_day(&|document| steps::copy(document, *step)),
            Self::MoveStep { step, to } => of_day(&|document| steps::shift(document, *step, *to)),
            Self::RemoveStep { step } => of_day(&|document| steps::remove(document, *step)),
        }
    }
}

/// The text with these values in it.
pub(super) fn set(
    scenario: &Scenario,
    changes: &[(impl AsRef<str>, impl AsRef<str>)],
) -> Result<String, Refusal> {
    let changed = scenario.set_all(changes.iter().map(|(path, value)| (path, value)));
    Ok(changed.map_err(|error| Refusal::from(error).without_places())?.to_toml(None)?)
}

pub(super) fn rewritten(
    text: &str,
    edit: &dyn Fn(&mut DocumentMut) -> Result<(), Refusal>,
) -> Result<String, Refusal> {
    let mut document = editable(text).map_err(|error| {
        Refusal::new(format!("the text cannot be rewritten: {}", error.message()), "edit it by hand")
    })?;
    edit(&mut document)?;
    Ok(with_line_endings_of(text, &document))
}
