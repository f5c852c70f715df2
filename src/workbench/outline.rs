//! All that the page lays out for a scenario: its controls, its figures and its questions.

use super::{
    Project, Refusal,
    controls::{Choices, choices},
    edit::OwnValues,
    metrics, questions,
    values::{self, GroupKind, Heading},
};
use crate::{
    engine::Game,
    rules::{Category, common_keys::FIGHT},
    scenario::{Owner, Scenario, Setting},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A combatant shows these and what its file writes down, and folds the rest away.
const ALWAYS_SHOWN: [&str; 5] = ["count", "level", "hp", "damage", "armor"];

#[derive(Deserialize)]
pub(super) struct Request {
    project: Project,
    /// The same as it was opened or last saved, which changes are marked against.
    saved: Project,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Group<'a> {
    #[serde(flatten)]
    heading: &'a Heading,
    /// What a step is, in a few words.
    summary: String,
    is_new: bool,
    controls: Vec<Control>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Control {
    path: String,
    label: String,
    #[serde(flatten)]
    choices: Choices,
    value: String,
    /// The saved value, if that differs.
    was: Option<String>,
    /// Whether the text says something else about it than the saved one does. If not, it only follows another.
    is_changed: bool,
    /// What the saved text says, which a reset brings back. With none, a reset leaves the value unwritten.
    reset: Option<String>,
    /// Whether it can be left out altogether, as most of the values of traits and actions can.
    is_removable: bool,
    is_folded: bool,
    /// Whether it is a part of the game, and so worth sweeping.
    varies: bool,
}

/// A scenario with the paths that its own text gives values.
struct Version {
    scenario: Scenario,
    own: OwnValues,
    /// If not, the one that stands in for them is no part of it, and nor are its traits.
    has_foes: bool,
}

impl Version {
    fn of(project: &Project) -> Result<Self, Refusal> {
        let whole = project.scenario();
        let (has_foes, scenario) = (whole.is_ok(), whole.or_else(|_| project.any_scenario())?);
        Ok(Self { own: OwnValues::of(&scenario, project.text()), scenario, has_foes })
    }

    fn own_text(&self, setting: &Setting) -> Option<String> {
        // A built-in trait is copied whole once it is changed, and the copy is no change in itself.
        (self.own.has(&setting.path) || matches!(setting.owner, Owner::Trait(_))).then(|| setting.text())
    }
}

pub(super) fn outline(Request { project, saved }: &Request) -> Result<Value, Refusal> {
    let now = Version::of(project)?;
    let saved = (saved != project).then(|| Version::of(saved).ok()).flatten();
    let saved = saved.as_ref().unwrap_or(&now);
    let (before, after) = (values::grouped(&saved.scenario), values::grouped(&now.scenario));
    // The results say why a scenario cannot be played, and its controls are the way to mend that.
    let game = now.scenario.game().ok();
    let steps = game.as_ref().map(Game::steps).unwrap_or_default();
    let mut steps = steps.iter();
    let group = |((heading, settings), origin): ((_, &Vec<Setting>), Option<usize>)| {
        let control = |setting: &Setting| {
            let earlier =
                origin.and_then(|origin| before[origin].iter().find(|old| old.label == setting.label));
            let reset = earlier.and_then(|earlier| saved.own_text(earlier));
            Control {
                path: setting.path.clone(),
                label: values::label(setting),
                // The scale follows the saved value, so that it stays still while a slider moves.
                choices: choices(earlier.unwrap_or(setting), setting),
                value: setting.text(),
                was: earlier.map(Setting::text).filter(|was| *was != setting.text()),
                is_changed: origin.is_some() && now.own_text(setting) != reset,
                reset,
                is_removable: now.own.has(&setting.path) && is_optional(heading, setting),
                is_folded: is_folded(heading, setting) && earlier.is_none_or(|old| is_folded(heading, old)),
                varies: setting.key.category != Category::Run,
            }
        };
        let summary = (heading.kind == GroupKind::Step).then(|| steps.next()).flatten();
        Group {
            heading,
            summary: summary.map_or_else(String::new, |summary| (*summary).to_owned()),
            is_new: origin.is_none(),
            controls: settings.iter().map(control).collect(),
        }
    };
    let groups = after.iter().zip(values::origins(&before, &after));
    let is_stand_in = |heading: &Heading| match heading.section {
        GroupKind::Foe => true,
        GroupKind::Trait => !project.text().contains(&heading.owner),
        _ => false,
    };
    let groups = groups.filter(|((heading, _), _)| now.has_foes || !is_stand_in(heading));
    Ok(json!({
        "title": now.scenario.title(),
        "hasFights": now.scenario.system().combat.is_some(),
        "groups": groups.map(group).collect::<Vec<_>>(),
        "metrics": game.as_ref().map(metrics::offered).unwrap_or_default(),
        "questions": questions::offered(&now.scenario),
    }))
}

fn is_optional(heading: &Heading, setting: &Setting) -> bool {
    setting.key.is_sparse
        || setting.key.name == FIGHT.name
        || matches!(heading.kind, GroupKind::Trait | GroupKind::Action)
}

fn is_folded(heading: &Heading, setting: &Setting) -> bool {
    matches!(heading.kind, GroupKind::Hero | GroupKind::Foe)
        && !setting.written
        && !ALWAYS_SHOWN.contains(&setting.label.as_str())
}
