//! The traits that say what each level brings.

use super::{traits::TraitId, written::Draft};
use crate::{
    rules::levels::{LEVEL_KEYS, Levels},
    scenario::error::{ScenarioError, quote},
};

impl Draft {
    /// None in a system whose heroes have no levels.
    pub(crate) fn levels(&self) -> Option<&'static Levels> {
        self.system.combat.as_ref()?.advice.levels.as_ref()
    }

    /// The traits that lead from the first level to the last.
    pub(crate) fn level_traits(&self) -> Vec<TraitId> {
        let names = self.levels().into_iter().flat_map(|levels| levels.traits(1, levels.highest));
        names.filter_map(|name| self.trait_called(&name)).collect()
    }

    /// Refuses a key of a level in a trait that is none.
    pub(super) fn check_level_keys(&self, mistakes: &mut ScenarioError) {
        for (index, (name, sheet)) in self.traits.iter().enumerate() {
            if let Some(entry) = LEVEL_KEYS.iter().find_map(|key| sheet.entries.get(&[key]))
                && !self.level_traits().contains(&TraitId::Own(index))
            {
                let cause =
                    format!("`{}` has no effect, since {} is no level", entry.slot.path(), quote(name));
                mistakes.add(&entry.place, cause, "write it in a trait such as [traits.\"level 2\"]");
            }
        }
    }
}
