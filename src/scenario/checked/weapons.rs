//! The scenario's list of weapons, and putting one in the heroes' hands.

use super::{
    scenario::Scenario,
    settings::{Owner, Setting},
};
use crate::rules::abilities::keys::{ADD, TRAITS, WITH};
use crate::rules::common_keys::{BONUS, WEAPONS};
use crate::scenario::draft::traits::names;
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::table::Side;
use crate::scenario::text::node::Node;

impl Scenario {
    /// The traits that its `weapons` lists, each under its own name.
    pub fn weapons(&self) -> Vec<&str> {
        let listed = names(&self.resolved[WEAPONS.name]).filter_map(|name| self.draft.trait_called(name));
        listed.map(|id| self.draft.trait_at(id).0).collect()
    }

    /// The scenario with this trait in place of whichever of the `weapons` each hero has. For one who has none it
    /// comes first, so that the other traits can add to it.
    ///
    /// # Errors
    /// If there is no such trait, or a hero cannot have it.
    pub fn armed_with(&self, weapon: &str) -> Result<Self, ScenarioError> {
        let weapons = self.weapons();
        self.changed(|draft, mistakes| {
            draft.detach_from_heroes(mistakes);
            for hero in self.combatants(Side::Heroes) {
                let mut traits = self.traits_of(Side::Heroes, hero);
                let place = traits.iter().position(|own| weapons.contains(own)).unwrap_or(0);
                traits.retain(|own| !weapons.contains(own));
                traits.insert(place, weapon);
                let path = format!("{}.{hero}.{}", Side::Heroes.name(), WITH.name);
                draft.set(&path, &Node::from_json(&traits.into(), &Place::default()), mistakes);
            }
        })
    }

    /// Which of the `weapons` a value belongs to.
    pub(crate) fn weapon_of(&self, setting: &Setting) -> Option<usize> {
        self.weapons().iter().position(|weapon| matches!(&setting.owner, Owner::Trait(own) if own == weapon))
    }

    /// The `bonus` that a weapon sets, if it sets one and adds none, and otherwise the one that it adds.
    pub(crate) fn bonus_of(&self, weapon: &str) -> Result<Vec<Setting>, ScenarioError> {
        let keys = &self.resolved[TRAITS.name][weapon];
        let is_set = keys.get(BONUS.name).is_some() && keys[ADD].get(BONUS.name).is_none();
        let within = if is_set { String::new() } else { format!("{ADD}.") };
        self.find(&format!("{}.{weapon}.{within}{}", TRAITS.name, BONUS.name))
    }
}
