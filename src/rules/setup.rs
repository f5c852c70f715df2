//! What every combat system reads alike from a resolved scenario: who is there, and the steps of the day.

use super::{
    abilities::{Abilities, ActionRules},
    common_keys::MAX_COMBATANTS,
    hazard::Hazard,
    registry::Conflict,
    values::{Range, number_or_word},
};
use crate::engine::{Activity, Combatant, Day, Order, Side, Step};
use indexmap::IndexMap;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use std::iter::repeat_n;

pub(super) fn read<T: DeserializeOwned>(resolved: &Value) -> Result<T, Conflict> {
    T::deserialize(resolved).map_err(|error| Conflict {
        paths: Vec::new(),
        cause: format!("the rules cannot read a checked scenario: {error}"),
        fix: "report it, since it is a bug in doomdie".into(),
    })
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

#[derive(Debug, Deserialize)]
pub(super) struct Fight {
    fight: IndexMap<String, usize>,
    surprise: Surprise,
    #[serde(default)]
    range: Range,
}

impl Fight {
    fn present(&self) -> impl Iterator<Item = (&String, usize)> {
        self.fight.iter().map(|(name, &count)| (name, count)).filter(|&(_, count)| count > 0)
    }

    /// Each sheet in it, how many there are, and whether they wait to be summoned.
    fn foes(
        &self,
        sheets: &IndexMap<String, Count>,
        abilities: &Abilities<impl ActionRules>,
    ) -> Vec<(usize, usize, bool)> {
        let mut listed: Vec<_> = self
            .present()
            .filter_map(|(name, count)| Some((sheets.get_index_of(name)?, count, false)))
            .collect();
        listed.sort_unstable();
        let summoned = |&(sheet, count, _): &(usize, usize, bool)| {
            abilities.summoned_by(sheet).map(move |(sheet, each)| (sheet, each * count, true))
        };
        listed.iter().copied().chain(listed.iter().flat_map(summoned)).collect()
    }

    fn label(&self) -> String {
        let counted = |(name, count): (&String, _)| {
            if count == 1 { name.clone() } else { format!("{count} × {name}") }
        };
        format!("fight {}", self.present().map(counted).collect::<Vec<_>>().join(", "))
    }
}

/// A system's kind of rest.
pub(super) trait Rest {
    /// With none, it lasts until nobody needs another.
    fn periods(&self) -> Option<u16>;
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
pub(super) struct Steps<Test, R>(Vec<Written<Test, R>>);

#[derive(Deserialize)]
struct Outline<Test, R> {
    #[serde(deserialize_with = "number_or_word")]
    max_rounds: Option<f64>,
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

impl<Test: DeserializeOwned, R: Rest + DeserializeOwned> Steps<Test, R> {
    /// Reads the steps, and the day that the engine plays.
    pub(super) fn read(
        resolved: &Value,
        order: Order,
        abilities: &Abilities<impl ActionRules>,
    ) -> Result<(Self, Day), Conflict> {
        let Outline::<Test, R> { max_rounds, surprise, range, heroes, foes, mut steps } = read(resolved)?;
        let counts = |sheets: &IndexMap<String, Count>| {
            sheets.iter().map(|(name, sheet)| (name.clone(), sheet.count)).collect()
        };
        let itemised = !steps.is_empty();
        if !itemised {
            steps.push(Written::Fight(Fight { fight: counts(&foes), surprise, range }));
        }
        let combatant = |side, sheet: usize, is_reserve| {
            let (names, shared) =
                (if side == Side::Heroes { &heroes } else { &foes }, &abilities.base(side, sheet).shared);
            let (sheet_name, actions) = (names.keys()[sheet].clone(), abilities.action_names(side, sheet));
            Combatant {
                sheet_name,
                copy: None,
                side,
                sheet,
                hp: shared.hp,
                targeting: shared.tactics.target,
                is_reserve,
                actions,
            }
        };
        let mut combatants = Vec::new();
        for (sheet, hero) in heroes.values().enumerate() {
            combatants.extend(repeat_n(combatant(Side::Heroes, sheet, false), hero.count));
        }
        let (party, mut planned) = (combatants.len(), Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let (activity, label) = match step {
                Written::Fight(fight) => {
                    let (first, foes) = (combatants.len(), fight.foes(&foes, abilities));
                    check_size(party + foes.iter().map(|(_, count, _)| count).sum::<usize>(), index)?;
                    for (sheet, count, is_reserve) in foes {
                        combatants.extend(repeat_n(combatant(Side::Foes, sheet, is_reserve), count));
                    }
                    (
                        Activity::Fight { foes: first..combatants.len(), distance: fight.range as u8 },
                        fight.label(),
                    )
                }
                Written::Hazard(Hazard { damage, .. }) => {
                    let attribute = resolved["steps"][index]["test"].as_str().unwrap_or_default();
                    (Activity::Hazard, format!("{attribute} hazard, {damage}"))
                }
                Written::Rest(rest) => (Activity::Rest { periods: rest.periods() }, rest.label()),
            };
            let name = resolved["steps"][index]["name"].as_str().map(str::to_owned);
            let label = name.as_ref().map_or(label.clone(), |name| format!("{name}: {label}"));
            planned.push(Step { activity, name, label });
        }
        number_copies(&mut combatants);
        let (max_rounds, vocabulary, heals) =
            (max_rounds.map(|rounds| rounds as u16), abilities.vocabulary, abilities.heals);
        Ok((
            Self(steps),
            Day {
                combatants,
                heroes: party,
                steps: planned,
                itemised,
                max_rounds,
                heals,
                has_choices: abilities.has_choices(),
                order,
                vocabulary,
            },
        ))
    }
}

fn check_size(combatants: usize, step: usize) -> Result<(), Conflict> {
    if combatants <= MAX_COMBATANTS as usize {
        return Ok(());
    }
    Err(Conflict {
        paths: vec![format!("steps.{}.fight", step + 1), "foes".into()],
        cause: format!(
            "with all who may be summoned the fight has {combatants} combatants, and the limit is {MAX_COMBATANTS}"
        ),
        fix: "lower the `number` or the `uses` of what summons them".into(),
    })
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

impl<Test, R> Steps<Test, R> {
    pub(super) fn surprise(&self, step: usize) -> Surprise {
        if let Written::Fight(fight) = &self.0[step] { fight.surprise } else { Surprise::None }
    }

    /// How many foes a fight begins with.
    pub(super) fn foes(&self, step: usize) -> usize {
        if let Written::Fight(Fight { fight, .. }) = &self.0[step] { fight.values().sum() } else { 0 }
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
