//! Reads the traits and actions of a resolved scenario.

use super::{
    action::{Affects, MAX_ACTIONS},
    keys::{INFLICTS, WHEN},
    sheets::{SheetTraits, SheetVariants},
    state::{MAX_INFLICTED, Recovery},
    system::ActionRules,
    traits::apply_trait,
    when::{Names, When},
};
use crate::{
    engine::{Side, Vocabulary},
    rules::{
        keys::{Key, Word},
        registry::Conflict,
        spelling::same,
    },
};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::{borrow::Cow, sync::Arc};

/// The most traits with a `when` that one combatant can have.
const MAX_CONDITIONAL: usize = 32;

pub(super) const SIDES: [(Side, &str); 2] = [(Side::Heroes, "heroes"), (Side::Foes, "foes")];

pub(crate) struct Abilities<R: ActionRules> {
    /// By side.
    pub(super) sheets: [Vec<SheetVariants<R>>; 2],
    pub(super) traits: IndexMap<String, Trait>,
    /// The traits that actions inflict, by number. Each has its place here as a bit in a condition.
    pub(super) inflictable: Vec<usize>,
    /// By side, those of them that it can be given.
    pub(super) reachable: [Vec<usize>; 2],
    /// Every `when`, by its text.
    pub(super) whens: IndexMap<String, When>,
    pub(super) foe_names: Vec<String>,
    /// By side, the keys of a sheet.
    pub(super) keys: [&'static [Key]; 2],
    /// The system's own numbers that a `when` can read.
    quantities: &'static [Word],
    pub(super) rules: Value,
    pub(crate) vocabulary: Vocabulary,
    /// By side, whether an action can give it hit points.
    pub(crate) heals: [bool; 2],
    pub(super) has_actions: bool,
    pub(super) has_morale: bool,
    /// Whether anyone can ever be out of reach. The system knows.
    pub(crate) has_distances: bool,
}

pub(super) struct Trait {
    pub(super) name: String,
    pub(super) changes: Map<String, Value>,
    /// Its `when`, by number.
    pub(super) condition: Option<u16>,
    /// Its place among those that are inflicted.
    pub(super) slot: Option<u8>,
}

impl Trait {
    fn names(&self) -> impl Iterator<Item = &str> {
        [self.name.as_str()].into_iter().chain(self.changes.get("also").into_iter().flat_map(names))
    }
}

pub(super) fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> + Clone {
    table.as_object().into_iter().flatten()
}

pub(super) fn names(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// The text of a key, unless it is the word that takes an earlier value back.
fn text<'a>(table: &'a Value, key: &Key) -> Option<&'a str> {
    table[key.name].as_str().filter(|text| key.or_word.is_none_or(|none| none.name != *text))
}

/// The sides on which an action of this side may land.
fn victims(action: &Value, side: Side) -> Vec<Side> {
    let is_for_own = ["summons", "blocks"].iter().any(|key| action.get(key).is_some());
    match Affects::deserialize(&action["affects"]).unwrap_or_default() {
        Affects::Target | Affects::Enemies if !is_for_own => vec![side.other()],
        Affects::Everyone => vec![side, side.other()],
        _ => vec![side],
    }
}

pub(super) fn conflict(path: String, cause: impl Into<String>, fix: impl Into<String>) -> Conflict {
    Conflict { paths: vec![path], cause: cause.into(), fix: fix.into() }
}

impl<R: ActionRules> Abilities<R> {
    /// `keys` are those of a hero and of a foe.
    pub(crate) fn read(
        resolved: &Value,
        keys: [&'static [Key]; 2],
        quantities: &'static [Word],
        vocabulary: Vocabulary,
    ) -> Result<Self, Conflict> {
        let known = |(name, changes): (&String, &Value)| {
            let changes = changes.as_object().cloned().unwrap_or_default();
            (name.clone(), Trait { name: name.clone(), changes, condition: None, slot: None })
        };
        let mut abilities = Self {
            sheets: [Vec::new(), Vec::new()],
            traits: entries(&resolved["traits"]).map(known).collect(),
            inflictable: Vec::new(),
            reachable: [Vec::new(), Vec::new()],
            whens: IndexMap::new(),
            foe_names: entries(&resolved["foes"]).map(|(name, _)| name.clone()).collect(),
            keys,
            quantities,
            rules: resolved["rules"].clone(),
            vocabulary,
            heals: [false; 2],
            has_actions: false,
            has_morale: false,
            has_distances: false,
        };
        for (number, (name, changes)) in entries(&resolved["traits"]).enumerate() {
            abilities.traits[number].condition =
                abilities.read_when(changes, &format!("traits.{name}"), resolved)?;
        }
        let mut all = [Vec::new(), Vec::new()];
        for (side, table) in SIDES {
            for (name, sheet) in entries(&resolved[table]) {
                let path = format!("{table}.{name}");
                let sheet = abilities.with_lasting_traits(side, &path, sheet)?;
                all[side as usize].push((abilities.read_traits(side, &path, &sheet, resolved)?, sheet));
            }
        }
        // What is inflicted may bring actions that inflict more.
        let mut done = [0; 2];
        while let Some((side, _)) = SIDES
            .into_iter()
            .find(|&(side, _)| done[side as usize] < abilities.reachable[side as usize].len())
        {
            let number = abilities.reachable[side as usize][done[side as usize]];
            done[side as usize] += 1;
            for (traits, _) in &mut all[side as usize] {
                abilities.read_trait_actions(side, number, traits, resolved)?;
            }
        }
        for ((side, table), all) in SIDES.into_iter().zip(all) {
            for ((name, _), (traits, sheet)) in entries(&resolved[table]).zip(all) {
                let path = format!("{table}.{name}");
                let base = abilities.read_variant(sheet.as_object().unwrap_or(&Map::new()), &traits, side);
                let base = base.map_err(|cause| conflict(path.clone(), cause, "use smaller numbers"))?;
                abilities.check_choices(&path, (&base.sheet, &traits), side)?;
                abilities.check_sheet(&path, &sheet, &base.sheet, side)?;
                abilities.check_passing_actions(&sheet, &traits, side)?;
                abilities.sheets[side as usize].push(SheetVariants { traits, base });
            }
        }
        abilities.check_traits()?;
        abilities.check_tags(resolved).map(|()| abilities)
    }

    /// A sheet under the traits that always hold.
    pub(super) fn with_lasting_traits<'a>(
        &self,
        side: Side,
        path: &str,
        sheet: &'a Value,
    ) -> Result<Cow<'a, Value>, Conflict> {
        let mut changed = Cow::Borrowed(sheet);
        for name in names(&sheet["with"]) {
            let known = &self.traits[self.trait_number(name, &format!("{path}.with"))?];
            if let (None, Value::Object(sheet)) = (known.condition, changed.to_mut()) {
                self.check_fit(known, side)?;
                apply_trait(sheet, &known.changes, self.keys[side as usize]);
            }
        }
        Ok(changed)
    }

    fn read_traits(
        &mut self,
        side: Side,
        path: &str,
        sheet: &Value,
        resolved: &Value,
    ) -> Result<SheetTraits, Conflict> {
        let mut traits = SheetTraits::default();
        for name in names(&sheet["with"]) {
            let number = self.trait_number(name, &format!("{path}.with"))?;
            match self.traits[number].condition {
                Some(_) => traits.conditional.push((number, false)),
                None => traits.always.push(number),
            }
        }
        for name in names(&sheet["aura"]) {
            traits.aura.push(self.trait_number(name, &format!("{path}.aura"))?);
        }
        for (_, ally) in entries(&resolved[SIDES[side as usize].1]).filter(|_| !self.traits.is_empty()) {
            let own = names(&ally["with"]).filter_map(|name| self.traits.get(name)?.changes.get("aura"));
            for number in
                own.chain([&ally["aura"]]).flat_map(names).filter_map(|name| self.traits.get_index_of(name))
            {
                if !traits.conditional.contains(&(number, true)) {
                    traits.conditional.push((number, true));
                }
            }
        }
        if traits.conditional.len() > MAX_CONDITIONAL {
            let cause = format!("it has more than {MAX_CONDITIONAL} traits with a `when`");
            return Err(conflict(format!("{path}.with"), cause, "merge some of them"));
        }
        self.read_actions(side, path, sheet.as_object().unwrap_or(&Map::new()), &mut traits, resolved)?;
        for (number, _) in traits.conditional.clone() {
            self.read_trait_actions(side, number, &mut traits, resolved)?;
        }
        Ok(traits)
    }

    fn read_trait_actions(
        &mut self,
        side: Side,
        number: usize,
        traits: &mut SheetTraits,
        resolved: &Value,
    ) -> Result<(), Conflict> {
        let (path, changes) =
            (format!("traits.{}", self.traits[number].name), self.traits[number].changes.clone());
        self.check_passing(&self.traits[number], side)?;
        traits.opens_turns |= changes.contains_key("until");
        self.read_actions(side, &path, &changes, traits, resolved)
    }

    /// Takes note of the actions in a sheet or a trait, at `path`, that a combatant of this side can have.
    fn read_actions(
        &mut self,
        side: Side,
        path: &str,
        holder: &Map<String, Value>,
        traits: &mut SheetTraits,
        resolved: &Value,
    ) -> Result<(), Conflict> {
        self.has_morale |= holder.get("flee_at").is_some_and(Value::is_number);
        let mut expanded = holder.clone();
        R::expand(&mut expanded, &self.rules);
        for (name, action) in expanded.get("actions").into_iter().flat_map(entries) {
            let path = format!("{path}.actions.{name}");
            self.has_actions = true;
            traits.opens_turns |= action["on"] == "turn";
            self.read_when(action, &path, resolved)?;
            let spelt = traits.actions.keys().find(|own| same(own, name)).cloned();
            let recovery = traits.actions.entry(spelt.unwrap_or_else(|| name.as_str().into())).or_default();
            *recovery = Recovery::deserialize(&action["per"]).unwrap_or(*recovery);
            if traits.actions.len() > MAX_ACTIONS {
                let cause = format!("a combatant can come to have more than {MAX_ACTIONS} actions");
                return Err(conflict(path, cause, "remove those that matter least"));
            }
            self.heals[side as usize] |= action.get("heal").is_some();
            if let Some(name) = action["cures"].as_str().filter(|name| *name != "ongoing") {
                self.trait_number(name, &format!("{path}.cures"))?;
            }
            traits.definitions.push((name.clone(), action.clone()));
            // Traits merge actions by name, so what one inflicts may go to whom another affects.
            let namesakes =
                traits.definitions.iter().filter(|(other, _)| same(other, name)).map(|(_, action)| action);
            for inflicted in namesakes.clone().filter_map(|action| text(action, &INFLICTS)) {
                let number = self.inflictable_number(inflicted, &format!("{path}.inflicts"))?;
                traits.inflicts.push(number);
                for victims in namesakes.clone().flat_map(|action| victims(action, side)) {
                    let reachable = &mut self.reachable[victims as usize];
                    reachable.extend((!reachable.contains(&number)).then_some(number));
                }
            }
        }
        Ok(())
    }

    /// The number of a trait, which from now on has a place among those that are inflicted.
    fn inflictable_number(&mut self, name: &str, path: &str) -> Result<usize, Conflict> {
        let number = self.trait_number(name, path)?;
        if self.traits[number].slot.is_none() {
            if self.inflictable.len() == MAX_INFLICTED {
                let cause = format!("the actions inflict more than {MAX_INFLICTED} different traits");
                return Err(conflict(path.to_owned(), cause, "let some of them share a trait"));
            }
            self.traits[number].slot = Some(self.inflictable.len() as u8);
            self.inflictable.push(number);
        }
        Ok(number)
    }

    /// The number of the `when` in the table at `path`, if it has one.
    fn read_when(&mut self, table: &Value, path: &str, resolved: &Value) -> Result<Option<u16>, Conflict> {
        let Some(text) = text(table, &WHEN) else { return Ok(None) };
        if !self.whens.contains_key(text) {
            let steps = resolved["steps"]
                .as_array()
                .into_iter()
                .flatten()
                .map(|step| step["name"].as_str().unwrap_or_default());
            let names = Names {
                traits: self
                    .traits
                    .values()
                    .enumerate()
                    .flat_map(|(number, known)| known.names().map(move |name| (name, number)))
                    .collect(),
                steps: steps.collect(),
                quantities: self.quantities,
            };
            let when = When::parse(text, &names)
                .map_err(|(cause, fix)| conflict(format!("{path}.when"), cause, fix))?;
            self.whens.insert(text.to_owned(), when);
        }
        Ok(self.whens.get_index_of(text).map(|number| number as u16))
    }

    /// The names of the actions that a sheet can come to have.
    pub(crate) fn action_names(&self, side: Side, sheet: usize) -> Arc<[Arc<str>]> {
        self.sheets[side as usize][sheet].traits.actions.keys().cloned().collect()
    }

    /// A sheet with only the traits that always hold.
    pub(crate) fn base(&self, side: Side, sheet: usize) -> &super::Sheet<R> {
        &self.sheets[side as usize][sheet].base.sheet
    }

    /// Each foe that a foe can summon in one fight, by its sheet, and the most of them.
    pub(crate) fn summoned_by(&self, sheet: usize) -> impl Iterator<Item = (usize, usize)> {
        self.base(Side::Foes, sheet).actions.iter().filter_map(|action| {
            let summoned = self.foe_names.iter().position(|name| Some(name) == action.summons.as_ref())?;
            let each_time = action
                .number
                .as_ref()
                .and_then(|number| number.dice.as_ref())
                .map_or(1, |dice| dice.distribution().max());
            Some((summoned, each_time.max(0) as usize * action.uses.unwrap_or(1.0) as usize))
        })
    }
}
