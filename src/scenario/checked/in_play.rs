//! Which combatants and traits take part, and what of them is left out.

use super::scenario::Scenario;
use crate::rules::abilities::keys::{ACTIONS, AURA, INFLICTS, LEFT_OUT, SUMMONS, TRAITS, WITH};
use crate::rules::{common_keys::LIKE, levels::LEARNS};
use crate::scenario::draft::traits::{actions, names};
use crate::scenario::draft::variants::Variant;
use crate::scenario::error::{Place, ScenarioError, quote};
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::library::Library;
use indexmap::IndexSet;
use serde_json::{Map, Value};

impl Scenario {
    /// The sheets that are in a fight or can be summoned to one, and the traits that they can come to have. Each is
    /// its table and its name.
    pub(crate) fn in_play(&self) -> IndexSet<(&'static str, &str)> {
        let fighting = |side: Side| {
            let present =
                self.combatants(side).into_iter().filter(move |name| self.headcount(side, name) > 0);
            present.map(move |name| (side.name(), name))
        };
        self.reached_from(Side::BOTH.into_iter().flat_map(fighting).collect())
    }

    /// Whether anyone in play can come to have this trait, or the heroes have advanced by it.
    pub(crate) fn uses_trait(&self, name: &str) -> bool {
        self.in_play().contains(&(TRAITS.name, name)) || self.draft.levels_taken.iter().any(|own| own == name)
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

    /// A warning for each trait of the main file that no sheet or roster row can come to have, even once these paths
    /// are varied. An included file is expected to hold more than one scenario uses.
    pub fn unheld_traits<'a>(&'a self, paths: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let draft = &self.draft;
        let all: Vec<_> = paths.into_iter().chain(self.variants().iter().flat_map(Variant::paths)).collect();
        if draft.traits.is_empty() || self.recorded().is_some() || self.may_hand_out_traits(&all) {
            return Vec::new();
        }
        let traits = self.weapons().into_iter().chain(self.traits_of_roster()).chain(self.traits_ahead());
        let held = self.reached_from(self.sheets().chain(traits.map(|name| (TRAITS.name, name))).collect());
        let unheld = draft.traits.iter().filter(|(name, sheet)| {
            sheet.place.same_file(&draft.place) && !held.contains(&(TRAITS.name, name.as_str()))
        });
        let fix = "add it to a `with` or an `inflicts`, or remove it";
        unheld
            .map(|(name, sheet)| {
                sheet
                    .place
                    .mistake(format!("nobody can come to have the trait {}", quote(name)), fix)
                    .in_brief()
            })
            .collect()
    }

    /// The traits that the roster's creatures have, or can inflict.
    pub(super) fn traits_of_roster(&self) -> impl Iterator<Item = &str> {
        let (draft, mut named, unheeded) = (&self.draft, IndexSet::new(), &mut ScenarioError::default());
        for row in draft.opponents() {
            let mut entries = row.entries(Table::sheet(draft.system, Side::Foes), unheeded);
            draft.name_traits(&mut entries, &mut named, unheeded);
        }
        draft.resolve_traits(&mut Map::new(), &mut named, unheeded);
        named.into_iter().map(|id| draft.trait_at(id).0)
    }

    /// The traits that heroes can come to by advancing.
    pub(super) fn traits_ahead(&self) -> impl Iterator<Item = &str> {
        let (draft, levels) = (&self.draft, self.draft.level_traits());
        let of_levels = levels.iter().flat_map(|&id| draft.trait_at(id).1.entries.under(&LEARNS));
        let learnt = of_levels.chain(draft.written_under(&LEARNS)).flat_map(|entry| names(&entry.value));
        let learnt: Vec<_> = learnt.filter_map(|name| draft.trait_called(name)).collect();
        levels.into_iter().chain(learnt).map(|id| draft.trait_at(id).0)
    }

    pub(super) fn may_hand_out_traits(&self, paths: &[&str]) -> bool {
        let addresses = paths.iter().flat_map(|path| self.draft.locate(path, &Place::default()));
        addresses.flatten().any(|address| {
            [WITH, AURA, INFLICTS, SUMMONS, LIKE].iter().any(|key| key.name == address.slot.key().name)
        })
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
                && Library::of(self.system()).traits.get(name).is_some_and(|built_in| {
                    self.draft.trait_called(&built_in.name) == self.draft.trait_called(name)
                })
        });
        let replaced =
            replaced.map(|name| format!("The scenario's own trait {name} replaces the built-in one."));
        left_out.chain(replaced).collect()
    }
}
