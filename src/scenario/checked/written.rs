//! What was written apart from what was derived, so that a record follows a change as its scenario would.

use super::scenario::Scenario;
use crate::rules::Fallback;
use crate::rules::abilities::keys::TRAITS;
use crate::rules::common_keys::{FIGHT, TITLE};
use crate::rules::script::SCRIPT;
use crate::scenario::draft::like::Model;
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::table::Side;
use crate::scenario::text::node::Node;
use crate::scenario::text::sections::{STEPS, SYSTEM};
use serde_json::Value;

impl Scenario {
    /// The scenario as one file with no default filled in. Roster rows are copied to those who are like them.
    pub(crate) fn as_written(&self) -> Value {
        let (draft, mistakes) = (&self.draft, &mut ScenarioError::default());
        let mut top = draft.top.to_json();
        top[SYSTEM.name] = draft.system.name.into();
        draft.script.iter().for_each(|text| top[SCRIPT.name] = (**text).into());
        top[TITLE.name] = self.title().into();
        for side in Side::BOTH {
            for (index, (name, sheet)) in draft.side(side).iter().enumerate() {
                let ancestry = draft.ancestry(side, index, mistakes);
                top[side.name()][name] = match (ancestry.combatants.len(), ancestry.model) {
                    (1, Some(Model::Row(_))) => draft.flatten(side, index, mistakes).to_json(),
                    _ => sheet.entries.to_json(),
                };
            }
        }
        draft.traits.iter().for_each(|(name, sheet)| top[TRAITS.name][name] = sheet.entries.to_json());
        let steps = draft.steps.iter().map(|step| {
            let mut table = step.entries.to_json();
            for (&foe, entry) in &step.foes {
                table[FIGHT.name][&draft.side(Side::Foes).keys()[foe]] = entry.value.clone();
            }
            table
        });
        if !draft.steps.is_empty() {
            top[STEPS.name] = steps.collect();
        }
        top
    }

    /// The same game, with each value that is just what would be derived left to be derived.
    pub(crate) fn with_derived_unwritten(self) -> Self {
        let (mut loose, wanted) = (self.clone(), self.settings());
        let sheets = loose
            .draft
            .sides
            .iter_mut()
            .flat_map(|sheets| sheets.values_mut())
            .map(|sheet| &mut sheet.entries);
        let steps = loose.draft.steps.iter_mut().map(|step| &mut step.entries);
        for entries in sheets.chain(steps).chain([&mut loose.draft.top]) {
            entries.retain(|entry| !matches!(entry.slot.key().default, Fallback::Derived { .. }));
        }
        let mistakes = &mut ScenarioError::default();
        loose.resolved = loose.draft.resolve(self.title(), mistakes);
        for (found, wanted) in loose.settings().iter().zip(&wanted).filter(|(a, b)| a.value != b.value) {
            loose.draft.set(&found.path, &Node::from_json(&wanted.value, &Place::default()), mistakes);
        }
        loose.resolved = loose.draft.resolve(self.title(), mistakes);
        if loose.resolved == self.resolved { loose } else { self }
    }
}
