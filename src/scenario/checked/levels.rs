//! The heroes at a higher level, with all that their levels bring.

use super::scenario::Scenario;
use crate::rules::abilities::apply_trait;
use crate::rules::abilities::keys::{TRAITS, WITH};
use crate::rules::advice::{Hero, Levels};
use crate::scenario::draft::traits::{always_holds, names};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote};
use crate::scenario::keys::table::Side;
use crate::scenario::keys::value::text_of;
use crate::scenario::text::node::Node;
use serde_json::{Map, Value};
use std::ops::RangeInclusive;

impl Scenario {
    /// The levels that the whole party can be at: from that of its highest hero. None in a system with no levels.
    pub fn levels(&self) -> Option<RangeInclusive<u32>> {
        let Levels { key, highest, .. } = self.levelling().ok()?;
        let own = self.party().filter_map(|hero| self.resolved[Side::Heroes.name()][hero][key].as_u64());
        Some(own.max()? as u32..=*highest)
    }

    /// The scenario with each hero advanced to this level, from the one on its sheet. Setting `level` alone gives a
    /// hero no attributes and no gifts; this does.
    ///
    /// # Errors
    /// If the system has no such level, or a hero is already past it.
    pub fn at_level(&self, level: u32) -> Result<Self, ScenarioError> {
        let (levels, nowhere) = (self.levelling()?, Place::default());
        if let Some(range) = self.levels().filter(|range| !range.contains(&level)) {
            let (lowest, highest) = range.into_inner();
            let cause =
                format!("the party is written at level {lowest}, and cannot advance to level {level}");
            return Err(nowhere.mistake(cause, format!("use a level from {lowest} to {highest}")).into());
        }
        self.changed(|draft, mistakes| {
            draft.detach_from_heroes(mistakes);
            for name in self.party() {
                let index = draft.position(Side::Heroes, name).unwrap_or_default();
                let written = draft.flatten(Side::Heroes, index, mistakes).to_json();
                let sheet = &self.resolved[Side::Heroes.name()][name];
                let hero = Hero {
                    sheet,
                    written: &written,
                    played: &self.played(name).into(),
                    traits: self.lasting_traits(name),
                };
                for (key, value) in (levels.advance)(&hero, level) {
                    let path = format!("{}.{name}.{key}", Side::Heroes.name());
                    draft.set(&path, &Node::from_json(&value, &nowhere), mistakes);
                }
            }
        })
    }

    /// The levels in a list such as `1..5` or `1,5,10`, from the lowest.
    pub(crate) fn levels_in(&self, list: &str) -> Result<Vec<u32>, ScenarioError> {
        let values = self.values(&format!("{}.*.{}", Side::Heroes.name(), self.levelling()?.key), list)?;
        let mut levels: Vec<_> = values.iter().filter_map(|level| level.parse().ok()).collect();
        levels.sort_unstable();
        Ok(levels)
    }

    fn is_level(&self, key: &str) -> bool {
        self.levelling().is_ok_and(|levels| levels.key == key)
    }

    /// What a hero has that it had not in an earlier scenario, such as `str 14` and `bloodlust`.
    pub(crate) fn gains_since(&self, earlier: &Self, hero: &str) -> Vec<String> {
        let (now, before) = (self.played(hero), earlier.played(hero));
        let [sheet, old_sheet] = [self, earlier].map(|own| &own.resolved[Side::Heroes.name()][hero]);
        let raised = now.iter().filter(|&(key, value)| {
            !self.is_level(key)
                && key != WITH.name
                && sheet[key] != old_sheet[key]
                && before.get(key) != Some(value)
        });
        let learnt =
            names(&sheet[WITH.name]).filter(|name| names(&old_sheet[WITH.name]).all(|old| old != *name));
        raised
            .map(|(key, value)| format!("{key} {}", text_of(value)))
            .chain(learnt.map(str::to_owned))
            .collect()
    }

    /// The heroes who take part.
    pub(crate) fn party(&self) -> impl Iterator<Item = &str> {
        self.combatants(Side::Heroes).into_iter().filter(|hero| self.headcount(Side::Heroes, hero) > 0)
    }

    /// A hero's sheet with the traits that always hold.
    fn played(&self, hero: &str) -> Map<String, Value> {
        let mut sheet = self.resolved[Side::Heroes.name()][hero].as_object().cloned().unwrap_or_default();
        for changes in self.lasting_traits(hero) {
            apply_trait(&mut sheet, changes, Side::Heroes.keys(self.system()));
        }
        sheet
    }

    fn lasting_traits(&self, hero: &str) -> Vec<&Map<String, Value>> {
        let traits = self
            .traits_of(Side::Heroes, hero)
            .into_iter()
            .filter_map(|name| self.resolved[TRAITS.name][name].as_object());
        traits.filter(always_holds).collect()
    }

    fn levelling(&self) -> Result<&'static Levels, Mistake> {
        let system = self.system();
        system.combat.as_ref().and_then(|combat| combat.advice.levels.as_ref()).ok_or_else(|| {
            let cause = format!("heroes have no levels in the {} system", quote(system.name));
            Place::default()
                .mistake(cause, "leave the level out, and write a sheet for each stage of their careers")
        })
    }
}
