//! The price of a hero's gifts, spells, demons and spirits.

use super::{
    condition::{Fighter, Occasion},
    events::{Cause, Degree, Event, Test},
    sheets::{Action, ActionTest, Attribute, Cost, Doom, Roll},
};
use crate::{dice::Chance, engine::Whom, rules::abilities::Landing};
use serde_json::{Map, Value, json};

/// As a spell's uses: it has failed, and is lost until a long rest.
const LOST: u8 = u8::MAX;

/// Writes a `gift` as the actions that it is short for, ahead of any others.
pub(super) fn expand_gift(sheet: &mut Map<String, Value>, rules: &Value) {
    let (gift, mut actions) = (sheet.get("gift").unwrap_or(&Value::Null), Map::new());
    if let Some(heal) = gift["heal"].as_str() {
        let when = format!("target.hp <= {}%", rules["heal_at"].as_f64().unwrap_or_default() * 100.0);
        actions.insert(
            "healing gift".into(),
            json!({ "cost": "doom", "affects": "ally", "when": when, "heal": heal }),
        );
    }
    if let Some(damage) = gift["damage"].as_str() {
        actions.insert("gift".into(), json!({ "cost": "doom", "reach": "distant", "damage": damage }));
    }
    if let Some(Value::Object(own)) = sheet.shift_remove("actions") {
        actions.extend(own);
    }
    for spell in actions.values_mut().filter(|action| action["cost"] == "spell" && action["per"].is_null()) {
        spell["per"] = "day".into();
    }
    sheet.insert("actions".into(), actions.into());
}

impl Doom {
    pub(super) fn can_pay(&self, action: &Action, hero: &Fighter) -> bool {
        !hero.condition.dead
            && match action.own.cost {
                Cost::None => true,
                Cost::Spell => hero.condition.abilities.spent(action.id) != LOST,
                Cost::Doom | Cost::Demon | Cost::Spirit => {
                    self.is_willing(hero) || self.is_free_to(&action.name, hero)
                }
            }
    }

    /// Returns how the action failed, if it comes to nothing.
    pub(super) fn pay_for(
        &self,
        action: &Action,
        hero: &mut Fighter,
        chance: &mut impl Chance,
    ) -> Option<Landing> {
        let is_hostile = matches!(action.whom(), Whom::Enemies | Whom::Everyone);
        if action.own.cost == Cost::None && is_hostile {
            // A repeated attack is paid for beside its test.
            return None;
        }
        let repeated =
            !action.is_reaction() && std::mem::take(&mut hero.condition.turn.occasion) == Occasion::Repeated;
        match action.own.cost {
            Cost::None | Cost::Spell if repeated => _ = self.roll_doom(hero, Cause::Repeat, false, chance),
            Cost::None | Cost::Spell => {}
            Cost::Doom => _ = self.roll_doom(hero, Cause::Gift, repeated, chance),
            Cost::Demon | Cost::Spirit => {
                let again = std::mem::replace(
                    &mut hero.condition.has_summoned[usize::from(action.own.cost == Cost::Spirit)],
                    true,
                );
                self.roll_doom(hero, Cause::Gift, again, chance);
            }
        }
        let degree = match (action.own.cost, action.own.test) {
            (Cost::Spell, _) => {
                let was_cast = hero.condition.abilities.spent(action.id);
                let degree = self.roll_test(
                    hero,
                    Test { disadvantage: was_cast > 0, ..Test::plain(Roll::Spell, Attribute::Int) },
                    chance,
                );
                hero.condition
                    .abilities
                    .set_spent(action.id, if degree.passed() { was_cast.max(1) } else { LOST });
                degree
            }
            (_, Some(ActionTest::Attribute(attribute))) if !is_hostile => {
                self.roll_test(hero, Test::plain(Roll::Other, attribute), chance)
            }
            _ => return None,
        };
        (!degree.passed()).then(|| {
            chance.tell(hero.role, Event::Fails { is_spell: action.own.cost == Cost::Spell });
            if degree == Degree::CriticalFailure { Landing::Fumble } else { Landing::Miss }
        })
    }
}
