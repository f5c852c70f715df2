//! A scenario's values in the groups that a designer thinks of, and how two scenarios differ.

use crate::{
    rules::{
        Category,
        abilities::keys::{ACTIONS, TRAITS},
    },
    scenario::{Owner, Scenario, Setting, Side},
};
use indexmap::IndexMap;
use serde::Serialize;
use std::{cmp::Reverse, collections::HashSet};

/// Whose values a group holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Heading {
    pub(super) kind: GroupKind,
    /// What its paths start with, such as `foes.bandit`. Empty for the scenario's own values.
    pub(super) path: String,
    pub(super) title: String,
    /// For an action, the title of the group that it belongs to. Any other group is its own.
    pub(super) owner: String,
    /// The kind of that group.
    #[serde(skip)]
    pub(super) section: GroupKind,
}

/// In the order of the page, but for actions, which follow their owners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum GroupKind {
    Hero,
    Foe,
    Trait,
    Action,
    Step,
    Scenario,
    Rules,
}

pub(super) type Groups = IndexMap<Heading, Vec<Setting>>;

impl Heading {
    fn new(kind: GroupKind, path: &str, title: &str) -> Self {
        Self { kind, path: path.into(), title: title.into(), owner: title.into(), section: kind }
    }

    /// Such as `bandit`, or `bandit's stab`.
    fn full_title(&self) -> String {
        if self.kind == GroupKind::Action {
            format!("{}'s {}", self.owner, self.title)
        } else {
            self.title.clone()
        }
    }
}

pub(super) fn grouped(scenario: &Scenario) -> Groups {
    let mut groups = Groups::new();
    for setting in scenario.settings() {
        groups.entry(owner(&setting)).or_default();
        groups.entry(heading(&setting)).or_default().push(setting);
    }
    // A trait that is new has no value yet.
    for (name, _) in scenario.resolved()[TRAITS.name].as_object().into_iter().flatten() {
        groups.entry(Heading::new(GroupKind::Trait, &format!("{}.{name}", TRAITS.name), name)).or_default();
    }
    let is_last =
        |settings: &[Setting]| settings.first().is_some_and(|first| first.key.category == Category::Run);
    groups.sort_by_cached_key(|heading, settings| (heading.section, is_last(settings)));
    groups
}

fn owner(setting: &Setting) -> Heading {
    let path = setting.path.strip_suffix(&setting.label).unwrap_or_default().trim_end_matches('.');
    let (kind, title) = match (&setting.owner, setting.key.category) {
        (Owner::Combatant(Side::Heroes, name), _) => (GroupKind::Hero, name.as_str()),
        (Owner::Combatant(Side::Foes, name), _) => (GroupKind::Foe, name.as_str()),
        (Owner::Trait(name), _) => (GroupKind::Trait, name.as_str()),
        (Owner::Step(number), _) => return Heading::new(GroupKind::Step, path, &format!("Step {number}")),
        (_, Category::Plain | Category::Weighed) if !setting.label.starts_with("rules.") => {
            (GroupKind::Scenario, "The scenario")
        }
        (_, Category::Reading) => (GroupKind::Rules, "Unclear rules"),
        (_, Category::Run) => (GroupKind::Rules, "Title and trials"),
        _ => (GroupKind::Rules, "House rules"),
    };
    Heading::new(kind, path, title)
}

/// The name of the action that a setting is of, and its key there.
fn action(setting: &Setting) -> Option<(&str, &str)> {
    setting.label.strip_prefix(ACTIONS)?.strip_prefix('.')?.split_once('.')
}

fn heading(setting: &Setting) -> Heading {
    let owner = owner(setting);
    let Some((name, _)) = action(setting) else { return owner };
    Heading {
        kind: GroupKind::Action,
        path: format!("{}.{ACTIONS}.{name}", owner.path),
        title: name.into(),
        ..owner
    }
}

/// A setting's name within its group, such as `tactics: min doom`.
pub(super) fn label(setting: &Setting) -> String {
    if let Some(foe) = setting.label.strip_prefix("fight.") {
        return foe.into();
    }
    let own = ["rules.", "usage."].iter().find_map(|table| setting.label.strip_prefix(table));
    action(setting).map(|(_, key)| key).or(own).unwrap_or(&setting.label).replace('.', ": ").replace('_', " ")
}

/// The same with whose it is, such as `bandit's hp`.
pub(super) fn full_label(setting: &Setting) -> String {
    match heading(setting) {
        Heading { path, .. } if path.is_empty() => label(setting),
        heading @ Heading { kind: GroupKind::Action, .. } => {
            format!("{} {}", heading.full_title(), label(setting))
        }
        Heading { title, .. } => format!("{title}'s {}", label(setting)),
    }
}

/// For each group of `now`, the position of the one in `then` that it comes from. A step is known by what it holds,
/// since its number may have changed.
pub(super) fn origins(then: &Groups, now: &Groups) -> Vec<Option<usize>> {
    let [old, new] = [then, now].map(|groups| {
        let traits = |settings: &[Setting]| {
            let written = settings.iter().filter(|setting| setting.written);
            let facts = written.flat_map(|own| [own.label.clone(), format!("{}={}", own.label, own.text())]);
            facts.chain(settings.first().map(|first| first.key.name.to_owned())).collect()
        };
        let of_step = |(heading, settings): (&Heading, &Vec<Setting>)| {
            if heading.kind == GroupKind::Step { traits(settings) } else { HashSet::new() }
        };
        groups.iter().map(of_step).collect::<Vec<_>>()
    });
    let origin = |(heading, step): (&Heading, _)| {
        if heading.kind == GroupKind::Step { step } else { then.get_index_of(heading) }
    };
    now.keys().zip(counterparts(&old, &new)).map(origin).collect()
}

/// For each of `new`, the most alike of `old` that has something in common with it. None is taken twice.
pub(super) fn counterparts(old: &[HashSet<String>], new: &[HashSet<String>]) -> Vec<Option<usize>> {
    let filled =
        |sets: &[HashSet<String>]| (0..sets.len()).filter(|&at| !sets[at].is_empty()).collect::<Vec<_>>();
    let (earlier, later) = (filled(old), filled(new));
    let mut pairs: Vec<_> =
        earlier.iter().flat_map(|&from| later.iter().map(move |&to| (from, to))).collect();
    pairs.retain(|&(from, to)| !old[from].is_disjoint(&new[to]));
    pairs.sort_by_cached_key(|&(from, to)| {
        let (a, b) = (&old[from], &new[to]);
        (a != b, Reverse(a.intersection(b).count()), a.symmetric_difference(b).count(), from, to)
    });
    let (mut found, mut taken) = (vec![None; new.len()], HashSet::new());
    for (from, to) in pairs {
        if found[to].is_none() && taken.insert(from) {
            found[to] = Some(from);
        }
    }
    found
}

/// What differs, a phrase for each value. A combatant or a step that came or went is one phrase.
pub(super) fn differences(then: &Scenario, now: &Scenario) -> Vec<String> {
    let (then, now) = (grouped(then), grouped(now));
    let origins = origins(&then, &now);
    let mut phrases = Vec::new();
    for ((heading, settings), origin) in now.iter().zip(&origins) {
        let Some(earlier) = origin.map(|origin| &then[origin]) else {
            phrases.extend(is_alone(heading, &then).then(|| format!("{} added", heading.full_title())));
            continue;
        };
        let text = |settings: &[Setting], label: &str| {
            settings.iter().find(|setting| setting.label == label).map_or("not set".into(), Setting::text)
        };
        let gone = earlier.iter().filter(|old| settings.iter().all(|new| new.label != old.label));
        for setting in settings.iter().chain(gone) {
            let (before, after) = (text(earlier, &setting.label), text(settings, &setting.label));
            phrases.extend((before != after).then(|| format!("{}: {before} → {after}", full_label(setting))));
        }
    }
    let removed = then.keys().enumerate().filter(|(index, _)| !origins.contains(&Some(*index)));
    let removed = removed.map(|(_, heading)| heading).filter(|heading| is_alone(heading, &now));
    phrases.extend(removed.map(|heading| format!("{} removed", heading.full_title())));
    let steps = now.keys().zip(&origins).filter(|(heading, _)| heading.kind == GroupKind::Step);
    phrases.extend((!steps.filter_map(|(_, origin)| *origin).is_sorted()).then(|| "steps reordered".into()));
    phrases
}

/// Whether a group that `others` lack came or went by itself, and not as an action along with its owner.
fn is_alone(heading: &Heading, others: &Groups) -> bool {
    heading.kind != GroupKind::Action
        || others.keys().any(|other| other.kind == heading.section && other.title == heading.owner)
}
