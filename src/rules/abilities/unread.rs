//! Keys of a weapon that nothing would ever read, since its owner's actions leave no room for a plain attack.

use super::{
    action::Action,
    catalogue::{Abilities, SIDES, conflict, entries},
    sheets::Sheet,
    system::ActionRules,
};
use crate::{
    engine::{Side, Whom},
    rules::{
        keys::{Fallback, Known},
        registry::Conflict,
        values::Range,
    },
};
use serde_json::Value;

impl<R: ActionRules> Abilities<R> {
    /// Refuses each that is not at its default. It is for a system whose plain attacks are made on one's own turn alone.
    pub(crate) fn check_weapon_keys(&self, resolved: &Value) -> Result<(), Conflict> {
        for (side, table) in SIDES {
            for (index, (name, written)) in entries(&resolved[table]).enumerate() {
                let (path, sheet) = (format!("{table}.{name}"), self.base(side, index));
                if sheet.actions.is_empty() || self.may_change_actions(side, index) {
                    continue;
                }
                let lasting = self.with_lasting_traits(side, &path, written)?;
                let Some(usual) = always_possible(sheet, &lasting) else { continue };
                let reads_damage = sheet.actions.iter().any(Action::uses_weapon);
                let reads_ongoing = entries(&lasting["actions"]).any(|(_, keys)| keys["ongoing"] == "weapon");
                for (key, is_read, reader) in [
                    ("damage", reads_damage, "damage"),
                    ("bonus", reads_damage, "damage"),
                    ("ongoing", reads_ongoing, "ongoing"),
                ] {
                    if !is_read
                        && self.default(side, key, &lasting).is_some_and(|usual| usual != written[key])
                    {
                        let cause = format!(
                            "`{path}.{key}` has no effect, since `{}` always takes the place of the plain attack",
                            usual.name
                        );
                        let fix = format!(
                            "give an action `{reader} = \"weapon\"`, or change the action's own `{reader}`"
                        );
                        return Err(conflict(format!("{path}.{key}"), cause, fix));
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether a trait that comes and goes may change which action is taken.
    fn may_change_actions(&self, side: Side, sheet: usize) -> bool {
        let conditional =
            self.sheets[side as usize][sheet].traits.conditional.iter().map(|(number, _)| number);
        let mut passing =
            conditional.chain(&self.reachable[side as usize]).map(|&number| &self.traits[number]);
        passing
            .any(|known| ["actions", "tactics", "weapon"].iter().any(|key| known.changes.contains_key(*key)))
    }

    /// None for a key that this side lacks.
    fn default(&self, side: Side, name: &str, sheet: &Value) -> Option<Value> {
        let key = self.keys[side as usize].iter().find(|key| key.name == name)?;
        Some(match key.default {
            Fallback::Derived { value, .. } => value(&Known { table: sheet.as_object()?, outer: None }),
            _ => key.fixed_default(),
        })
    }
}

/// An action that is allowed whenever a plain attack could land.
fn always_possible<'a, R: ActionRules>(sheet: &'a Sheet<R>, keys: &Value) -> Option<&'a Action<R::Action>> {
    sheet.actions.iter().find(|action| {
        let reaches = keys["weapon"] != "ranged" || matches!(action.reach, None | Some(Range::Distant));
        action.whom() == Whom::Enemies
            && reaches
            && action.is_sure(&keys["actions"][&action.name])
            && !sheet.chooses(&action.name)
    })
}
