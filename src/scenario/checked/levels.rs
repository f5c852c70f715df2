//! The heroes at a higher level, with all that their levels bring.

use super::{advance::Advance, scenario::Scenario};
use crate::rules::abilities::apply_trait;
use crate::rules::abilities::keys::WITH;
use crate::rules::common_keys::HP;
use crate::rules::levels::Levels;
use crate::scenario::draft::traits::names;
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
        let levels = self.levelling()?;
        if let Some(range) = self.levels().filter(|range| !range.contains(&level)) {
            let (lowest, highest) = range.into_inner();
            let cause =
                format!("the party is written at level {lowest}, and cannot advance to level {level}");
            return Err(Place::default()
                .mistake(cause, format!("use a level from {lowest} to {highest}"))
                .into());
        }
        let (keys, mut grown, mut taken) = (Side::Heroes.keys(self.system()), Vec::new(), Vec::new());
        for hero in self.party() {
            let traits = self.lasting_traits(Side::Heroes, hero).map(|(_, changes)| changes).collect();
            let mut advance = Advance::new(levels, keys, [self.sheet(hero), self.played(hero)], traits);
            let from = advance.sheet[levels.key].as_u64().unwrap_or_default() as u32;
            for id in levels.traits(from, level).filter_map(|name| self.draft.trait_called(&name)) {
                let (name, changes) = self.draft.spelt_out(id);
                advance.take(name, &changes);
                taken.push(name.to_owned());
            }
            advance.sheet[levels.key] = level.into();
            grown.push((hero, advance.sheet));
        }
        let mut advanced = self.with_sheets(&grown, |key| !levels.followers.contains(&key))?;
        advanced.draft.levels_taken.extend(taken);
        for (hero, sheet) in &mut grown {
            let hardiness = |own: &Self| own.played(hero)[levels.hardiness].as_i64().unwrap_or_default();
            let hp = sheet[HP.name].as_i64().map(|hp| hp + hardiness(&advanced) - hardiness(self));
            sheet[HP.name] = hp.into();
        }
        // A follower that has come to the right value by itself is left to follow.
        advanced.with_sheets(&grown, |key| levels.followers.contains(&key))
    }

    /// Writes down those of some keys in which the heroes differ from these sheets.
    fn with_sheets(
        &self,
        sheets: &[(&str, Map<String, Value>)],
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Self, ScenarioError> {
        let heroes = Side::Heroes.name();
        self.changed(|draft, mistakes| {
            draft.detach_from_heroes(mistakes);
            for (hero, sheet) in sheets {
                for (key, value) in sheet {
                    if is_wanted(key) && self.resolved[heroes][hero][key] != *value {
                        let node = Node::from_json(value, &Place::default());
                        draft.set(&format!("{heroes}.{hero}.{key}"), &node, mistakes);
                    }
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

    /// What a hero has that it had not in an earlier scenario, such as `str 14` and `bloodlust`.
    pub(crate) fn gains_since(&self, earlier: &Self, hero: &str) -> Vec<String> {
        let (now, before) = (self.played(hero), earlier.played(hero));
        let [sheet, old_sheet] = [self, earlier].map(|own| &own.resolved[Side::Heroes.name()][hero]);
        let raised = now.iter().filter(|&(key, value)| {
            self.draft.levels().is_none_or(|levels| levels.key != key)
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

    /// A hero's sheet with the traits that always hold.
    fn played(&self, hero: &str) -> Map<String, Value> {
        let mut sheet = self.sheet(hero);
        for (_, changes) in self.lasting_traits(Side::Heroes, hero) {
            apply_trait(&mut sheet, changes, Side::Heroes.keys(self.system()));
        }
        sheet
    }

    fn sheet(&self, hero: &str) -> Map<String, Value> {
        self.resolved[Side::Heroes.name()][hero].as_object().cloned().unwrap_or_default()
    }

    fn levelling(&self) -> Result<&'static Levels, Mistake> {
        self.draft.levels().ok_or_else(|| {
            let cause = format!("heroes have no levels in the {} system", quote(self.system().name));
            Place::default()
                .mistake(cause, "leave the level out, and write a sheet for each stage of their careers")
        })
    }
}
