//! Who is there, how many, and with which traits.

use super::scenario::Scenario;
use crate::rules::abilities::keys::{TRAITS, WITH};
use crate::rules::common_keys::{COUNT, FIGHT};
use crate::scenario::draft::traits::{always_holds, names};
use crate::scenario::keys::table::Side;
use crate::scenario::text::sections::STEPS;
use serde_json::{Map, Value};

impl Scenario {
    /// The names on one side, in file order, whatever their `count`.
    pub fn combatants(&self, side: Side) -> Vec<&str> {
        self.draft.side(side).keys().map(String::as_str).collect()
    }

    /// Whether a combatant is first described in another file than the scenario's own.
    pub(crate) fn is_described_elsewhere(&self, side: Side, name: &str) -> bool {
        self.draft.side(side).get(name).is_some_and(|sheet| !sheet.place.same_file(&self.draft.place))
    }

    /// Every combatant, as its table and its name.
    pub(super) fn sheets(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let of_side = |side: Side| self.combatants(side).into_iter().map(move |name| (side.name(), name));
        Side::BOTH.into_iter().flat_map(of_side)
    }

    /// How many of this combatant take part, in all the fights together.
    pub(crate) fn headcount(&self, side: Side, name: &str) -> u64 {
        let count = |value: &Value| value.as_u64().unwrap_or_default();
        match self.resolved[STEPS.name].as_array().filter(|steps| side == Side::Foes && !steps.is_empty()) {
            Some(steps) => steps.iter().map(|step| count(&step[FIGHT.name][name])).sum(),
            None => count(&self.resolved[side.name()][name][COUNT.name]),
        }
    }

    /// The heroes who take part.
    pub(crate) fn party(&self) -> impl Iterator<Item = &str> {
        self.combatants(Side::Heroes).into_iter().filter(|hero| self.headcount(Side::Heroes, hero) > 0)
    }

    pub(crate) fn traits_of(&self, side: Side, name: &str) -> Vec<&str> {
        names(&self.resolved[side.name()][name][WITH.name]).collect()
    }

    /// Those of a combatant's traits that always hold, each with its keys.
    pub(super) fn lasting_traits(
        &self,
        side: Side,
        name: &str,
    ) -> impl Iterator<Item = (&str, &Map<String, Value>)> {
        let with_keys =
            |name| Some((name, self.resolved[TRAITS.name][name].as_object().filter(always_holds)?));
        self.traits_of(side, name).into_iter().filter_map(with_keys)
    }
}
