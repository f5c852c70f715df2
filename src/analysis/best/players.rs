//! Those who choose, and the scenario as they would play it: best, or by habit with some traits.

use crate::{
    analysis::AnalysisError,
    engine::{EngineError, Game},
    rules::{
        abilities::keys::{CHOICES, PLAY, TRAITS, WHEN, WITH},
        common_keys::TACTICS,
        spelling::same,
    },
    scenario::{Scenario, Side},
};
use serde_json::{Map, Value, json};

/// A trait that changes some tactics while a condition holds.
#[derive(Clone, Debug, PartialEq)]
pub struct SuggestedTrait {
    /// One that the scenario does not use yet.
    pub name: String,
    /// Empty if it always holds.
    pub when: String,
    /// Its other keys, each as a path and a value, such as `tactics.effect` and `"brutal"`.
    pub changes: Vec<(Vec<String>, Value)>,
    /// Who gets it, after the traits that they have.
    pub holders: Vec<String>,
}

pub(super) struct Players<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) side: Side,
    pub(super) names: Vec<String>,
}

impl<'a> Players<'a> {
    pub(super) fn of(scenario: &'a Scenario, side: Side) -> Result<Self, AnalysisError> {
        let in_play = scenario.in_play();
        let names =
            in_play.iter().filter(|(table, _)| *table == side.name()).map(|&(_, name)| name.to_owned());
        let mut players = Self { scenario, side, names: names.collect() };
        if players.names.is_empty() {
            let cause =
                format!("the scenario has no {} who fight, so nobody has anything to choose", side.name());
            return Err(AnalysisError::request(cause, "give it a scenario with a fight"));
        }
        let plays_best = |name: &&String| players.tactic(name, PLAY.name).is_some_and(|play| play == "best");
        let told: Vec<_> = players.names.iter().filter(plays_best).cloned().collect();
        if !told.is_empty() {
            players.names = told;
        }
        Ok(players)
    }

    pub(super) fn sheet(&self, name: &str) -> &'a Value {
        &self.scenario.resolved()[self.side.name()][name]
    }

    /// A player's sheet, and then the traits that it always has.
    pub(super) fn holders(&self, name: &str) -> Vec<&'a Value> {
        let (sheet, all) = (self.sheet(name), &self.scenario.resolved()[TRAITS.name]);
        let traits =
            sheet[WITH.name].as_array().into_iter().flatten().filter_map(|name| all.get(name.as_str()?));
        [sheet].into_iter().chain(traits.filter(|changes| changes.get(WHEN.name).is_none())).collect()
    }

    pub(super) fn tactic(&self, name: &str, key: &str) -> Option<&'a Value> {
        self.holders(name).into_iter().rev().find_map(|holder| holder[TACTICS].get(key))
    }

    pub(super) fn may_choose(&self, name: &str, choice: &str) -> bool {
        let listed = self.tactic(name, CHOICES.name).and_then(Value::as_array);
        listed.is_none_or(|listed| listed.iter().filter_map(Value::as_str).any(|own| same(own, choice)))
    }

    pub(super) fn playing_best(&self) -> Result<Game, EngineError> {
        self.game("best", &[])
    }

    pub(super) fn by_habit(&self, traits: &[SuggestedTrait]) -> Result<Game, EngineError> {
        self.game("habit", &self.named(traits))
    }

    fn game(&self, play: &str, traits: &[SuggestedTrait]) -> Result<Game, EngineError> {
        let mut resolved = self.scenario.resolved().clone();
        for name in &self.names {
            for held in self.sheet(name)[WITH.name].as_array().into_iter().flatten().filter_map(Value::as_str)
            {
                let held = &mut resolved[TRAITS.name][held];
                if let Some(own) = held.get_mut(TACTICS).and_then(|tactics| tactics.get_mut(PLAY.name)) {
                    *own = if *own == "best" { play.into() } else { own.take() };
                }
            }
            resolved[self.side.name()][name][TACTICS][PLAY.name] = play.into();
        }
        for added in traits {
            let changes = &mut resolved[TRAITS.name][&added.name];
            *changes =
                if added.when.is_empty() { Map::new().into() } else { json!({ WHEN.name: added.when }) };
            for (path, value) in &added.changes {
                *path.iter().fold(&mut *changes, |table, key| &mut table[key]) = value.clone();
            }
            for holder in &added.holders {
                let with = &mut resolved[self.side.name()][holder][WITH.name];
                *with = with.as_array().into_iter().flatten().cloned().chain([json!(added.name)]).collect();
            }
        }
        (self.scenario.system().build)(&resolved)?
    }

    /// Gives each trait a name of its own.
    pub(super) fn named(&self, traits: &[SuggestedTrait]) -> Vec<SuggestedTrait> {
        let names = (1..).map(|number| format!("tactic-{number}"));
        let free = names.filter(|name| !self.scenario.has_trait(name));
        traits.iter().zip(free).map(|(known, name)| SuggestedTrait { name, ..known.clone() }).collect()
    }
}
