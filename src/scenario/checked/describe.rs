//! A scenario in words: who fights whom, and what was assumed.

use super::scenario::Scenario;
use super::settings::Owner;
use crate::rules::abilities::keys::WITH;
use crate::rules::common_keys::TACTICS;
use crate::rules::{Category, Key, Kind};
use crate::scenario::draft::like::Model;
use crate::scenario::draft::traits::names;
use crate::scenario::error::{ScenarioError, series};
use crate::scenario::keys::table::Side;
use crate::scenario::keys::value::text_of;
use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

impl Scenario {
    /// Who fights whom, and then with which tactics. Names are as the user wrote them.
    pub fn description(&self) -> String {
        if self.system().combat.is_none() {
            let settings =
                self.settings().into_iter().filter(|setting| setting.key.category != Category::Run);
            let phrases = settings.map(|setting| phrase(setting.key, &setting.value));
            return format!("This is {}. It {}.", self.system().summary, series(phrases, "and"));
        }
        let [heroes, foes] = Side::BOTH.map(|side| self.line_up(side));
        let mut line = if foes.is_empty() { heroes } else { format!("{heroes} against {foes}") };
        if self.draft.steps.is_empty() {
            line += &self.scene();
        } else {
            let kinds: Vec<_> = self.draft.steps.iter().map(|step| step.kind().path()).collect();
            line += &format!(", over a day: {}", kinds.join(", "));
        }
        format!("{line}.{}", self.tactics(|side, name| self.headcount(side, name) > 0))
    }

    /// Surprise and range, each after a comma, where they are not the usual ones.
    pub(crate) fn scene(&self) -> String {
        let choices = self.system().keys.iter().filter(|key| key.choices().is_some());
        let unusual = choices.filter(|key| self.resolved[key.name] != key.fixed_default());
        unusual.map(|key| format!(", {}", phrase(key, &self.resolved[key.name]))).collect()
    }

    /// A sentence for each set of tactics among those who take part, each after a space.
    pub(crate) fn tactics(&self, takes_part: impl Fn(Side, &str) -> bool) -> String {
        let mut followers: IndexMap<String, IndexSet<&str>> = IndexMap::new();
        for side in Side::BOTH {
            let keys = side.keys(self.system());
            let tactics = keys.iter().find(|key| key.name == TACTICS).map_or(&[][..], Key::children);
            for name in self.combatants(side).into_iter().filter(|name| takes_part(side, name)) {
                let sheet = &self.resolved[side.name()][name];
                let chosen = tactics.iter().filter_map(|key| {
                    let of_traits = self.lasting_traits(side, name).filter_map(|(_, own)| own.get(TACTICS));
                    let holders = [&sheet[TACTICS]].into_iter().chain(of_traits);
                    Some((key, holders.filter_map(|own| own.get(key.name)).last()?))
                });
                // A trait could bring an idle tactic into play.
                let combat =
                    self.system().combat.as_ref().filter(|_| names(&sheet[WITH.name]).next().is_none());
                let (idle, why) = combat.and_then(|own| (own.advice.idle_tactics)(sheet)).unzip();
                let notable = chosen
                    .filter(|(key, value)| !is_inert(key, value) && !idle.unwrap_or(&[]).contains(&key.name));
                let phrases = notable.map(|(key, value)| phrase(key, value)).chain(why.map(str::to_owned));
                let phrases = series(phrases, "and");
                followers.entry(phrases).or_default().insert(name);
            }
        }
        let sentence = |(at, (phrases, names))| {
            format!(" {} {}: {phrases}.", if at == 0 { "Tactics for" } else { "For" }, series(names, "and"))
        };
        followers.into_iter().enumerate().map(sentence).collect()
    }

    /// What a result rests on that the scenario did not choose, in sentences.
    pub fn assumptions(&self) -> Vec<String> {
        let draft = &self.draft;
        let creatures = draft.system.combat.as_ref().filter(|_| self.uses_built_in_creatures());
        let own = (draft.system.assumption)(&self.resolved, &|path| draft.top.at(path).is_some());
        own.into_iter()
            .chain(creatures.map(|combat| combat.library_note.to_owned()))
            .chain(self.omissions())
            .collect()
    }

    pub(super) fn uses_built_in_creatures(&self) -> bool {
        let is_built_in = |side, index| {
            matches!(
                self.draft.ancestry(side, index, &mut ScenarioError::default()).model,
                Some(Model::Creature(_))
            )
        };
        Side::BOTH
            .into_iter()
            .any(|side| (0..self.draft.side(side).len()).any(|index| is_built_in(side, index)))
    }

    /// The readings and house rules that the scenario sets itself, as `rules.edition = srd`.
    pub fn chosen_rules(&self) -> Vec<String> {
        let settings = self.settings().into_iter().take_while(|setting| setting.owner == Owner::Scenario);
        let rules = settings.filter(|setting| {
            setting.written && matches!(setting.key.category, Category::Reading | Category::HouseRule)
        });
        rules.map(|setting| format!("{} = {}", setting.path, setting.text())).collect()
    }

    pub(crate) fn line_up(&self, side: Side) -> String {
        let traits = |name: &str| {
            let written = self.draft.side(side)[name].entries.get(&[&WITH]);
            let traits: Vec<_> = written.into_iter().flat_map(|with| names(&with.value)).collect();
            if traits.is_empty() { String::new() } else { format!(" ({})", traits.join(", ")) }
        };
        let counted = self.combatants(side).into_iter().filter_map(|name| match self.headcount(side, name) {
            0 => None,
            1 => Some(format!("{name}{}", traits(name))),
            count => Some(format!("{count} × {name}{}", traits(name))),
        });
        series(counted, "and")
    }
}

/// Whether a tactic is left at a default that means "do nothing".
fn is_inert(key: &Key, value: &Value) -> bool {
    *value == key.fixed_default() && (*value == false || *value == "none" || *value == "never")
}

fn phrase(key: &Key, value: &Value) -> String {
    match value {
        Value::Array(items) if matches!(key.kind, Kind::Names(_)) => key.phrase(&if items.is_empty() {
            "nothing".to_owned()
        } else {
            items.iter().map(text_of).collect::<Vec<_>>().join(" + ")
        }),
        Value::Array(items) => key.phrase(&items.iter().map(text_of).collect::<Vec<_>>().join(" → ")),
        _ => key.phrase(&text_of(value)),
    }
}
