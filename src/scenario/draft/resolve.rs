//! From a draft to the resolved scenario, with the checks that span several values.

use super::written::{Draft, Step};
use crate::rules::common_keys::{COUNT, FIGHT, RULES, STEP_NAME, TITLE};
use crate::rules::keys::Known;
use crate::rules::script::SCRIPT;
use crate::scenario::error::{Place, ScenarioError, quote};
use crate::scenario::keys::defaults::Filler;
use crate::scenario::keys::table::Side;
use crate::scenario::limits::{MAX_COMBATANTS, MAX_DAY_COMBATANTS};
use crate::scenario::spelling::same;
use crate::scenario::text::node::check_part_of_path;
use crate::scenario::text::sections::{FORMAT, FORMAT_VERSION, STEPS, SYSTEM};
use serde_json::{Map, Value};

impl Draft {
    /// The resolved scenario, which is only whole if no mistake is added.
    pub(crate) fn resolve(&self, default_title: &str, mistakes: &mut ScenarioError) -> Value {
        let mut top = Map::new();
        top.insert(FORMAT.name.into(), FORMAT_VERSION.into());
        top.insert(TITLE.name.into(), default_title.into());
        top.insert(SYSTEM.name.into(), self.system.name.into());
        top.extend(self.script.as_deref().map(|text| (SCRIPT.name.into(), text.into())));
        top.extend(Filler { entries: &self.top, prefix: "", place: &self.place, mistakes }.fill(
            self.system.keys,
            None,
            &[],
        ));
        if self.system.combat.is_some() {
            let scenario = Known { table: &top, outer: None };
            let rules = top.get(RULES).and_then(Value::as_object).map(|table| Known { table, outer: None });
            let sheets = self.resolve_sheets(rules.as_ref(), mistakes);
            let step = |(number, step)| self.resolve_step(number, step, &scenario, mistakes);
            let steps = (1..).zip(&self.steps).map(step).collect();
            top.extend(sheets);
            top.insert(STEPS.name.into(), steps);
            self.check_numbers(&top, mistakes);
            self.check_step_names(mistakes);
            self.check_level_keys(mistakes);
        }
        let resolved = Value::Object(top);
        if self.top.iter().all(|entry| !entry.value.is_null()) {
            for conflict in (self.system.conflicts)(&resolved) {
                let written = conflict.paths.iter().find_map(|path| self.top.at(path));
                mistakes.add(written.map_or(&self.place, |entry| &entry.place), conflict.cause, conflict.fix);
            }
        }
        self.check_difficulties(&resolved, mistakes);
        resolved
    }

    fn check_step_names(&self, mistakes: &mut ScenarioError) {
        for (index, step) in self.steps.iter().enumerate() {
            let (Some(name), Some(entry)) = (step.name(), step.entries.get(&[&STEP_NAME])) else { continue };
            mistakes.keep(check_part_of_path(name, &entry.place));
            if name.parse::<usize>().is_ok() {
                mistakes.add(
                    &entry.place,
                    "a step's name cannot be a number",
                    "use a word, such as `ambush`",
                );
            } else if self.steps[..index].iter().filter_map(Step::name).any(|earlier| same(earlier, name)) {
                mistakes.add(
                    &entry.place,
                    format!("an earlier step is also called {}", quote(name)),
                    "rename one",
                );
            }
        }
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
        table.extend(Filler { entries: &step.entries, prefix, place: &step.place, mistakes }.fill(
            step.plain_keys(),
            Some(scenario),
            &[],
        ));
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
