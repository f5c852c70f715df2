//! Which combatants and traits take part, and what of them is left out.

use super::scenario::Scenario;
use crate::rules::abilities::keys::{ACTIONS, AURA, INFLICTS, LEFT_OUT, SUMMONS, TRAITS, WITH};
use crate::scenario::draft::traits::{actions, names};
use crate::scenario::keys::table::Side;
use crate::scenario::library::Library;
use indexmap::IndexSet;
use serde_json::Value;

impl Scenario {
    /// The sheets that are in a fight or can be summoned to one, and the traits that they can come to have. Each is
    /// its table and its name.
    pub(crate) fn in_play(&self) -> IndexSet<(&'static str, &str)> {
        let fighting = Side::BOTH.into_iter().flat_map(|side| {
            let present =
                self.combatants(side).into_iter().filter(move |name| self.headcount(side, name) > 0);
            present.map(move |name| (side.name(), name))
        });
        self.reached_from(fighting.collect())
    }

    /// Whether a trait has this name, be it the scenario's own or built in.
    pub(crate) fn has_trait(&self, name: &str) -> bool {
        self.draft.trait_called(name).is_some()
    }

    /// These sheets and traits, with all that they bring.
    pub(crate) fn reached_from<'a>(
        &'a self,
        mut found: IndexSet<(&'static str, &'a str)>,
    ) -> IndexSet<(&'static str, &'a str)> {
        let mut next = 0;
        while let Some(&(table, name)) = found.get_index(next) {
            let holder = &self.resolved[table][name];
            let of_actions =
                |key: &'static str| actions(holder).filter_map(move |action| action[key].as_str());
            let traits =
                names(&holder[WITH.name]).chain(names(&holder[AURA.name])).chain(of_actions(INFLICTS.name));
            found.extend(
                traits
                    .map(|name| (TRAITS.name, name))
                    .chain(of_actions(SUMMONS.name).map(|name| (Side::Foes.name(), name))),
            );
            next += 1;
        }
        found
    }

    /// Whether a sheet, or one of the traits that it lists, has an action of this name.
    pub(crate) fn has_action(&self, side: Side, name: &str, action: &str) -> bool {
        let sheet = &self.resolved[side.name()][name];
        let traits = names(&sheet[WITH.name]).map(|name| &self.resolved[TRAITS.name][name]);
        traits.chain([sheet]).any(|holder| holder[ACTIONS].get(action).is_some())
    }

    /// A sentence for each sheet or trait in play that says what it leaves out, or takes a built-in one's place.
    pub(crate) fn omissions(&self) -> Vec<String> {
        let in_play = self.in_play();
        let left_out = in_play.iter().filter_map(|&(table, name)| {
            let text = self.resolved[table][name].get(LEFT_OUT.name).and_then(Value::as_str)?;
            Some(format!("Left out of {name}: {}.", text.trim_end_matches('.')))
        });
        let replaced = self.draft.traits.keys().filter(|name| {
            self.uses_built_in_creatures()
                && in_play.contains(&(TRAITS.name, name.as_str()))
                && Library::of(self.system()).traits.get(name).is_some()
        });
        let replaced =
            replaced.map(|name| format!("The scenario's own trait {name} replaces the built-in one."));
        left_out.chain(replaced).collect()
    }
}
