//! What every combat system reads alike from a resolved scenario: who is there, and the steps of the day.

use super::hazard::Hazard;
use crate::engine::{Activity, Combatant, Day, EngineError, Order, Profile, Side, Step, Vocabulary};
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

pub(super) fn read<T: DeserializeOwned>(resolved: &Value) -> Result<T, EngineError> {
    T::deserialize(resolved).map_err(|error| EngineError::Unreadable(error.to_string()))
}

/// Reads a number, or none for the word that stands in its place, such as `never`.
pub(super) fn number_or_word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    Ok(Value::deserialize(deserializer)?.as_f64())
}

/// The whole part of a share of a number. The nudge keeps 0.29 of 100 from being 28.
pub(super) fn share_of(share: f64, whole: i32) -> i32 {
    (share * f64::from(whole) + 1e-9) as i32
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Surprise {
    None,
    Heroes,
    Foes,
}

impl Surprise {
    pub(super) fn favours(self, side: Side) -> bool {
        matches!((self, side), (Self::Heroes, Side::Heroes) | (Self::Foes, Side::Foes))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Defeat {
    Death,
    Spared,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Range {
    #[default]
    Close,
    Nearby,
    Far,
    Distant,
}

#[derive(Debug, Deserialize)]
pub(super) struct Fight {
    fight: IndexMap<String, usize>,
    surprise: Surprise,
    #[serde(default)]
    range: Range,
}

/// A system's kind of rest.
pub(super) trait Rest {
    fn periods(&self) -> u16;
    fn label(&self) -> String;
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Written<Test, R> {
    Fight(Fight),
    Hazard(Hazard<Test>),
    Rest(R),
}

/// The steps of a day. A scenario that lists none has one fight against all its foes.
#[derive(Debug)]
pub(super) struct Agenda<Test, R>(Vec<Written<Test, R>>);

#[derive(Deserialize)]
struct Outline<Test, R> {
    max_rounds: u16,
    surprise: Surprise,
    #[serde(default)]
    range: Range,
    heroes: IndexMap<String, Count>,
    foes: IndexMap<String, Count>,
    steps: Vec<Written<Test, R>>,
}

#[derive(Deserialize)]
struct Count {
    count: usize,
}

/// A system's sheets for each side, in file order.
pub(super) fn sheets<T: DeserializeOwned>(resolved: &Value, side: &str) -> Result<Vec<T>, EngineError> {
    resolved[side].as_object().into_iter().flat_map(|sheets| sheets.values()).map(read).collect()
}

impl<Test: DeserializeOwned, R: Rest + DeserializeOwned> Agenda<Test, R> {
    /// Reads the steps, and the day that the engine plays. `profile` describes a sheet of a side.
    pub(super) fn read(
        resolved: &Value,
        order: Order,
        vocabulary: Vocabulary,
        profile: impl Fn(Side, usize) -> Profile,
    ) -> Result<(Self, Day), EngineError> {
        let Outline::<Test, R> { max_rounds, surprise, range, heroes, foes, mut steps } = read(resolved)?;
        let counts = |sheets: &IndexMap<String, Count>| {
            sheets.iter().map(|(name, sheet)| (name.clone(), sheet.count)).collect()
        };
        let itemised = !steps.is_empty();
        if !itemised {
            steps.push(Written::Fight(Fight { fight: counts(&foes), surprise, range }));
        }
        let mut combatants = Vec::new();
        let mut enlist = |side, sheets: &IndexMap<String, Count>, numbers: &IndexMap<String, usize>| {
            let first = combatants.len();
            for (sheet, name) in sheets.keys().enumerate() {
                let one = Combatant {
                    sheet_name: name.clone(),
                    copy: None,
                    side,
                    sheet,
                    profile: profile(side, sheet),
                };
                combatants.extend(std::iter::repeat_n(one, numbers.get(name).copied().unwrap_or(0)));
            }
            first..combatants.len()
        };
        let party = enlist(Side::Heroes, &heroes, &counts(&heroes));
        let mut plan = |(index, step): (usize, &Written<Test, R>)| match step {
            Written::Fight(Fight { fight, range, .. }) => {
                let present = fight.iter().filter(|&(_, &count)| count > 0);
                let names: Vec<_> = present
                    .map(|(name, &count)| if count == 1 { name.clone() } else { format!("{count} × {name}") })
                    .collect();
                let activity =
                    Activity::Fight { foes: enlist(Side::Foes, &foes, fight), distance: *range as u8 };
                Step { activity, label: format!("fight {}", names.join(", ")) }
            }
            Written::Hazard(Hazard { damage, .. }) => {
                let attribute = resolved["steps"][index]["test"].as_str().unwrap_or_default();
                Step { activity: Activity::Hazard, label: format!("{attribute} hazard, {damage}") }
            }
            Written::Rest(rest) => {
                Step { activity: Activity::Rest { periods: rest.periods() }, label: rest.label() }
            }
        };
        let planned = steps.iter().enumerate().map(&mut plan).collect();
        number_copies(&mut combatants);
        let day =
            Day { combatants, heroes: party.len(), steps: planned, itemised, max_rounds, order, vocabulary };
        Ok((Self(steps), day))
    }
}

/// Copies of a sheet are numbered through the whole day.
fn number_copies(combatants: &mut [Combatant]) {
    let mut copies: IndexMap<_, Vec<_>> = IndexMap::new();
    for combatant in combatants {
        copies.entry((combatant.side, combatant.sheet)).or_default().push(&mut combatant.copy);
    }
    for copies in copies.into_values().filter(|copies| copies.len() > 1) {
        (1..).zip(copies).for_each(|(number, copy)| *copy = Some(number));
    }
}

impl<Test, R> Agenda<Test, R> {
    pub(super) fn surprise(&self, step: usize) -> Surprise {
        if let Written::Fight(fight) = &self.0[step] { fight.surprise } else { Surprise::None }
    }

    pub(super) fn hazard(&self, step: usize) -> Option<&Hazard<Test>> {
        if let Written::Hazard(hazard) = &self.0[step] { Some(hazard) } else { None }
    }

    pub(super) fn rest(&self, step: usize) -> Option<&R> {
        if let Written::Rest(rest) = &self.0[step] { Some(rest) } else { None }
    }

    pub(super) fn starts_apart(&self) -> bool {
        self.0.iter().any(|step| matches!(step, Written::Fight(fight) if fight.range as u8 > 0))
    }
}
