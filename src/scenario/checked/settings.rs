//! Every value of a scenario under its path, for sliders, weights, readings and baselines.

use super::scenario::Scenario;
use crate::dice::Dice;
use crate::rules::abilities::keys::TRAITS;
use crate::rules::common_keys::{COUNT, FIGHT, LIKE};
use crate::rules::{Key, Kind};
use crate::scenario::draft::path::{Address, Holder};
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::entries::Entries;
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::Side;
use crate::scenario::keys::value::text_of;
use crate::scenario::text::sections::STEPS;
use crate::text::printable;
use serde_json::Value;

/// Whose a setting is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The scenario as a whole, its `[rules]` included.
    Scenario,
    /// The combatant of this name.
    Combatant(Side, String),
    /// The trait of this name.
    Trait(String),
    /// The step of this number, from 1.
    Step(usize),
}

/// One value of a scenario.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The canonical path, which [`Scenario::set`] takes.
    pub path: String,
    /// Whose it is.
    pub owner: Owner,
    /// The path without its owner, such as `tactics.effect`.
    pub label: String,
    /// Its description.
    #[doc(hidden)]
    pub key: &'static Key,
    /// Its value now, as in the resolved scenario: before any trait changes it.
    pub value: Value,
    /// Whether a file, a `like` or a change gave it, rather than a default.
    pub written: bool,
}

impl Setting {
    /// The value as text that [`Scenario::set`] takes.
    pub fn text(&self) -> String {
        text_of(&self.value)
    }

    /// The value one step up or down: one more or less, the next die, or the other flag. Nothing lies past the
    /// end of a key's range. [`Scenario::set`] may still refuse the step, if it conflicts with another value.
    #[doc(hidden)]
    pub fn stepped(&self, up: bool) -> Option<String> {
        match self.key.kind {
            Kind::Whole(..) if self.key.takes_dice && self.value.is_string() => Some(
                format!("{}{}", self.text(), if up { "+1" } else { "-1" }).parse::<Dice>().ok()?.to_string(),
            ),
            Kind::Whole(min, max) => {
                let next = self.value.as_i64()?.checked_add(if up { 1 } else { -1 })?;
                (min..=max).contains(&next).then(|| next.to_string())
            }
            Kind::Flag => (self.value != up).then(|| up.to_string()),
            Kind::Dice | Kind::Amount(_) | Kind::UsageDie | Kind::PlainDie => {
                Some(self.value.as_str()?.parse::<Dice>().ok()?.stepped(up)?.to_string())
            }
            _ => None,
        }
    }
}

/// The value of a key that the resolved scenario leaves out.
fn unwritten(key: &Key) -> Value {
    match key.fixed_default() {
        Value::Null => key.or_word.map_or_else(|| text_of(&Value::Null), |word| word.name.to_owned()).into(),
        default => default,
    }
}

impl Scenario {
    /// Every value of the resolved scenario, in its order. Of traits and actions, those are the written ones.
    pub fn settings(&self) -> Vec<Setting> {
        let draft = &self.draft;
        let under = |holder, keys| {
            let is_usual = |slot: &Slot| slot.keys().iter().all(|key| !key.is_sparse);
            let entries = draft.entries_of(holder);
            let written = entries
                .iter()
                .map(|entry| &entry.slot)
                .filter(|slot| !is_usual(slot) || matches!(holder, Holder::Trait(_)));
            let slots: Vec<_> =
                Slot::all(keys).into_iter().filter(is_usual).chain(written.cloned()).collect();
            slots.into_iter().map(move |slot| Address { holder, slot })
        };
        let mut all: Vec<Address> = under(Holder::Top, draft.system.keys).collect();
        for side in Side::BOTH {
            let keys = side.keys(draft.system);
            all.extend((0..draft.side(side).len()).flat_map(|index| under(Holder::Sheet(side, index), keys)));
        }
        let traits = self.resolved[TRAITS.name].as_object().into_iter().flat_map(|traits| traits.keys());
        all.extend(
            traits.filter_map(|name| draft.trait_called(name)).flat_map(|id| under(Holder::Trait(id), &[])),
        );
        for (index, step) in draft.steps.iter().enumerate() {
            let fights = step.foes.keys().map(|&foe| Holder::Fight { step: index, foe });
            all.extend(fights.map(|holder| Address { holder, slot: step.kind() }));
            all.extend(under(Holder::Step(index), step.plain_keys()));
        }
        all.retain(|address| !address.slot.is(&[&LIKE]) && !draft.is_idle(address));
        self.look_up(&all)
    }

    /// The values that a path names, in any spelling: one, or several if it has a `*`.
    ///
    /// # Errors
    /// If the path names no value.
    pub fn find(&self, path: &str) -> Result<Vec<Setting>, ScenarioError> {
        Ok(self.look_up(&self.draft.locate_values(path, &Place::default())?))
    }

    /// What a user who sets or varies `path` may not expect: values that would follow it but are written down,
    /// and the key's own caveat. Each is one line, safe for a terminal.
    pub fn cautions(&self, path: &str) -> Vec<String> {
        let changed = self.find(path).unwrap_or_default();
        let mut lines: Vec<String> = Vec::new();
        for setting in self.settings().iter().filter(|setting| setting.written) {
            let follows = setting.key.follows();
            let leads = |leader: &&Setting| match &leader.owner {
                Owner::Combatant(side, name)
                    if leader.key.name == LIKE.name && leader.owner == setting.owner =>
                {
                    setting.key.name != COUNT.name
                        && self.draft.side(*side)[name].entries.at(&setting.label).is_some()
                }
                owner => {
                    follows.contains(&leader.key.name)
                        && (*owner == setting.owner || *owner == Owner::Scenario)
                }
            };
            if let Some(leader) = changed.iter().find(leads) {
                let (path, value, leader) = (printable(&setting.path), setting.text(), &leader.label);
                lines.push(format!("{path} is written down as {value}, so it does not follow {leader}."));
            }
        }
        lines.extend(changed.iter().find_map(|setting| setting.key.caveat).map(str::to_owned));
        lines
    }

    /// The values that `list` stands for at `path`: each legal there, canonical and given once.
    ///
    /// A list is separated by commas. An item may be an inclusive range, `1..6`, `0..20:5`, `0.25..1:0.25` or
    /// `d4..d12`, or `*` or `all` for every choice of a key that has only a few.
    ///
    /// # Errors
    /// If the path names no value, or an item is not legal there.
    pub fn values(&self, path: &str, list: &str) -> Result<Vec<String>, ScenarioError> {
        Ok(self.draft.values(path, list)?)
    }

    fn look_up(&self, addresses: &[Address]) -> Vec<Setting> {
        let same_holder = addresses.chunk_by(|a, b| a.holder == b.holder);
        same_holder.flat_map(|addresses| self.look_up_in(addresses[0].holder, addresses)).collect()
    }

    fn look_up_in(&self, holder: Holder, addresses: &[Address]) -> Vec<Setting> {
        let (draft, steps) = (&self.draft, &self.resolved[STEPS.name]);
        let name = |side, index: usize| draft.side(side).keys()[index].clone();
        let (flattened, changes);
        let (owner, table, written): (_, _, &Entries) = match holder {
            Holder::Top => (Owner::Scenario, &self.resolved, &draft.top),
            Holder::Sheet(side, index) => {
                flattened = draft.flatten(side, index, &mut ScenarioError::default());
                let table = &self.resolved[side.name()][name(side, index)];
                (Owner::Combatant(side, name(side, index)), table, &flattened)
            }
            Holder::Trait(id) => {
                let (name, sheet) = draft.trait_at(id);
                changes = sheet.entries.to_json();
                (Owner::Trait(name.to_owned()), &changes, &sheet.entries)
            }
            Holder::Step(step) | Holder::Fight { step, .. } => {
                (Owner::Step(step + 1), &steps[step], &draft.steps[step].entries)
            }
        };
        let setting = |address: &Address| {
            let keys = address.slot.keys();
            let (label, value) = match holder {
                Holder::Fight { step, foe } => (
                    format!("{}.{}", FIGHT.name, name(Side::Foes, foe)),
                    Some(draft.steps[step].foes.get(&foe).map_or(0.into(), |entry| entry.value.clone())),
                ),
                Holder::Sheet(side, index) if address.slot.is(&[&LIKE]) => (
                    address.slot.path(),
                    draft.side(side)[index].entries.get(keys).map(|like| like.value.clone()),
                ),
                _ => (address.slot.path(), address.slot.look_up(table).cloned()),
            };
            Setting {
                path: draft.path(address),
                owner: owner.clone(),
                label,
                key: address.slot.key(),
                value: value.unwrap_or_else(|| unwritten(address.slot.key())),
                written: matches!(holder, Holder::Fight { .. }) || written.of(&address.slot).is_some(),
            }
        };
        addresses.iter().map(setting).collect()
    }
}
