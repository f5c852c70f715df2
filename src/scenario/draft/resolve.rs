//! From a draft to the resolved scenario, with the checks that span several values.

use super::written::{Draft, Step};
use crate::rules::common_keys::{COUNT, FIGHT, RULES, TITLE};
use crate::rules::keys::Known;
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::defaults::Filler;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::limits::{MAX_COMBATANTS, MAX_DAY_COMBATANTS};
use crate::scenario::text::sections::{FORMAT, FORMAT_VERSION, STEPS, SYSTEM};
use serde_json::{Map, Value};

impl Draft {
    /// The resolved scenario, which is only whole if no mistake is added.
    pub(crate) fn resolve(&self, default_title: &str, mistakes: &mut ScenarioError) -> Value {
        let mut top = Map::new();
        top.insert(FORMAT.name.into(), FORMAT_VERSION.into());
        top.insert(TITLE.name.into(), default_title.into());
        top.insert(SYSTEM.name.into(), self.system.name.into());
        top.extend(
            Filler { entries: &self.top, prefix: "", place: &self.place, mistakes }
                .fill(self.system.keys, None),
        );
        if self.system.combat.is_some() {
            let scenario = Known { table: &top, outer: None };
            let rules = top.get(RULES).and_then(Value::as_object).map(|table| Known { table, outer: None });
            let sides = Side::BOTH.map(|side| self.resolve_side(side, rules.as_ref(), mistakes));
            let step = |(number, step)| self.resolve_step(number, step, &scenario, mistakes);
            let steps = (1..).zip(&self.steps).map(step).collect();
            top.extend(Side::BOTH.map(|side| side.name().to_owned()).into_iter().zip(sides));
            top.insert(STEPS.name.into(), steps);
            self.check_numbers(&top, mistakes);
        }
        let resolved = Value::Object(top);
        if self.top.iter().all(|entry| !entry.value.is_null()) {
            for conflict in (self.system.conflicts)(&resolved) {
                let written = conflict.paths.iter().find_map(|path| self.top.at(path));
                mistakes.add(written.map_or(&self.place, |entry| &entry.place), conflict.cause, conflict.fix);
            }
        }
        resolved
    }

    fn resolve_side(&self, side: Side, rules: Option<&Known<'_>>, mistakes: &mut ScenarioError) -> Value {
        let keys = Table::sheet(self.system, side).keys;
        let sheets = self.side(side).iter().enumerate().map(|(index, (name, sheet))| {
            let entries = &self.flatten(side, index, mistakes);
            let prefix = &format!("{}.{name}.", side.name());
            (name.clone(), Filler { entries, prefix, place: &sheet.place, mistakes }.fill(keys, rules))
        });
        sheets.collect()
    }

    fn resolve_step(
        &self,
        number: usize,
        step: &Step,
        scenario: &Known<'_>,
        mistakes: &mut ScenarioError,
    ) -> Value {
        let mut table = Map::new();
        if step.is_fight() {
            let names = self.side(Side::Foes).keys();
            let foes = step.foes.iter().map(|(&foe, entry)| (names[foe].clone(), entry.value.clone()));
            table.insert(FIGHT.name.into(), foes.collect());
        }
        let prefix = &format!("steps.{number}.");
        table.extend(
            Filler { entries: &step.entries, prefix, place: &step.place, mistakes }
                .fill(step.plain_keys(), Some(scenario)),
        );
        table.into()
    }

    /// Whether it lacks a side, as a file that is only meant to be included does.
    fn lacks(&self, side: Side) -> bool {
        self.system.combat.is_some()
            && self.side(side).is_empty()
            && (side == Side::Heroes || self.steps.is_empty())
    }

    /// Each fight needs somebody on both sides, and not too many.
    fn check_numbers(&self, top: &Map<String, Value>, mistakes: &mut ScenarioError) {
        let heroes = self.head_count(Side::Heroes, top, mistakes);
        let mut fights = Vec::new();
        if self.steps.is_empty() {
            fights.push((self.head_count(Side::Foes, top, mistakes), &self.place, "the fight".to_owned()));
        }
        for (number, step) in (1..).zip(&self.steps).filter(|(_, step)| step.is_fight()) {
            let foes = step.foes.values().map(|entry| entry.value.as_i64().unwrap_or(1)).sum();
            if foes == 0 {
                let cause = format!("the fight of step {number} has no foes");
                mistakes.add(&step.place, cause, "name at least one, as in `fight = { bandit = 2 }`");
            }
            fights.push((foes, &step.place, format!("the fight of step {number}")));
        }
        let mut limit = |place: &Place, what: &str, count: i64, most: i64| {
            if count > most {
                mistakes.add(
                    place,
                    format!("{what} has {count} combatants, and the limit is {most}"),
                    "use fewer",
                );
            }
        };
        fights.iter().for_each(|(foes, place, what)| limit(place, what, heroes + foes, MAX_COMBATANTS));
        if fights.is_empty() {
            limit(&self.place, "the party", heroes, MAX_COMBATANTS);
        } else if !self.steps.is_empty() {
            let all = heroes + fights.iter().map(|fight| fight.0).sum::<i64>();
            limit(&self.place, "the day", all, MAX_DAY_COMBATANTS);
        }
    }

    fn head_count(&self, side: Side, top: &Map<String, Value>, mistakes: &mut ScenarioError) -> i64 {
        let count = |name: &String| top[side.name()][name][COUNT.name].as_i64().unwrap_or(1);
        let total = self.side(side).keys().map(count).sum();
        let name = side.name();
        // Where a step or a table was refused, a missing side is only the echo of that mistake.
        if self.lacks(side) && mistakes.is_empty() {
            let fix = format!("add a table such as [{name}.name], or run the file that includes this one");
            mistakes.add(&self.place, format!("there are no {name}"), fix);
        } else if total == 0
            && let Some((_, sheet)) = self.side(side).first()
        {
            let place = sheet.entries.get(&[&COUNT]).map_or(&sheet.place, |entry| &entry.place);
            mistakes.add(place, format!("all the {name} have a `count` of 0"), "raise one of them");
        }
        total
    }
}
