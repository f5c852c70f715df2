//! Resolves the combatants, with the traits that they name and the foes that they summon.

use super::traits::{TraitId, always_holds, names};
use super::written::Draft;
use crate::rules::Known;
use crate::rules::abilities::keys::{ACTIONS, SUMMONS, TRAITS, WITH};
use crate::rules::common_keys::{COUNT, LIKE};
use crate::rules::registry::Conflict;
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::defaults::Filler;
use crate::scenario::keys::entries::{Entries, Sheet};
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::library::Library;
use crate::scenario::spelling::{did_you_mean, nearest, position, same};
use crate::scenario::text::node::Node;
use crate::scenario::text::sections::STEPS;
use indexmap::IndexSet;
use serde_json::{Map, Value};

/// The resolved sheets and traits so far.
struct Sheets<'a> {
    draft: &'a Draft,
    rules: Option<&'a Known<'a>>,
    sides: [Map<String, Value>; 2],
    traits: Map<String, Value>,
    /// The traits that have been named, in the order of `traits`.
    named: IndexSet<TraitId>,
    mistakes: &'a mut ScenarioError,
}

impl Draft {
    /// The heroes, the foes and, if there are any, the traits.
    pub(super) fn resolve_sheets(
        &self,
        rules: Option<&Known<'_>>,
        mistakes: &mut ScenarioError,
    ) -> Map<String, Value> {
        let (sides, traits, named) =
            (Default::default(), Map::new(), (0..self.traits.len()).map(TraitId::Own).collect());
        let mut sheets = Sheets { draft: self, rules, sides, traits, named, mistakes };
        for side in Side::BOTH {
            for (index, (name, sheet)) in self.side(side).iter().enumerate() {
                let entries = self.flatten(side, index, sheets.mistakes);
                sheets.add(side, name, entries, &sheet.place);
            }
        }
        sheets.named.extend(self.listed_weapons(sheets.mistakes));
        self.resolve_traits(&mut sheets.traits, &mut sheets.named, sheets.mistakes);
        sheets.add_summoned();
        let sides = Side::BOTH.map(Side::name).into_iter().zip(sheets.sides);
        let traits = Some((TRAITS.name, sheets.traits)).filter(|(_, traits)| !traits.is_empty());
        sides.chain(traits).map(|(name, table)| (name.to_owned(), table.into())).collect()
    }

    /// Has the rules read whatever goes beyond plain sheets, and points at what they refuse.
    pub(super) fn check_abilities(&self, resolved: &Value, mistakes: &mut ScenarioError) {
        let is_plain = |side: Side| {
            let sparse = side.keys(self.system).iter().filter(|key| key.is_sparse);
            let mut sheets = resolved[side.name()].as_object().into_iter().flat_map(Map::values);
            sheets.all(|sheet| {
                sparse.clone().all(|key| sheet.get(key.name).is_none())
                    && sheet["tactics"].get("choices").is_none()
            })
        };
        let has_abilities = resolved.get(TRAITS.name).is_some() || !Side::BOTH.into_iter().all(is_plain);
        if let Some(combat) = self.system.combat.as_ref().filter(|_| has_abilities && mistakes.is_empty())
            && let Err(Conflict { paths, cause, fix }) = (combat.check)(resolved)
        {
            let place = [false, true]
                .into_iter()
                .find_map(|roughly| paths.iter().find_map(|path| self.place_of(path, roughly)));
            mistakes.add(place.as_ref().unwrap_or(&self.place), cause, fix);
        }
    }

    /// Where the designer wrote the value at a canonical path, or one inside it. `roughly`, its holder will do.
    fn place_of(&self, path: &str, roughly: bool) -> Option<Place> {
        let within = |prefix: String, place: &Place, entries: &dyn Fn() -> Entries| {
            let rest = path.strip_prefix(&prefix).filter(|rest| rest.is_empty() || rest.starts_with('.'))?;
            let (wanted, entries) = (rest.split('.').skip(1), entries());
            let is_own = |place: &&Place| !Library::of(self.system).holds(place);
            let inside = entries
                .iter()
                .filter(|entry| entry.slot.parts().zip(wanted.clone()).all(|(a, b)| same(a, b)));
            let written = inside.filter(|_| !rest.is_empty()).map(|entry| &entry.place).find(is_own);
            written.or(Some(place).filter(|place| roughly && is_own(place))).cloned()
        };
        let in_sheets = Side::BOTH.into_iter().find_map(|side| {
            self.side(side).iter().enumerate().find_map(|(index, (name, sheet))| {
                let entries = || self.flatten(side, index, &mut ScenarioError::default());
                within(format!("{}.{name}", side.name()), &sheet.place, &entries)
            })
        });
        let in_trait = |(name, sheet): (_, &Sheet)| {
            within(format!("{}.{name}", TRAITS.name), &sheet.place, &|| sheet.entries.clone())
        };
        let in_steps = || {
            let mut steps = (1..).zip(&self.steps);
            steps.find_map(|(number, step)| {
                within(format!("{}.{number}", STEPS.name), &step.place, &|| step.entries.clone())
            })
        };
        in_sheets.or_else(|| self.traits.iter().find_map(in_trait)).or_else(in_steps)
    }
}

impl Sheets<'_> {
    fn add(&mut self, side: Side, name: &str, mut entries: Entries, place: &Place) {
        let Self { draft, traits, named, mistakes, .. } = self;
        draft.name_traits(&mut entries, named, mistakes);
        draft.resolve_traits(traits, named, mistakes);
        let own = entries.get(&[&WITH]).into_iter().flat_map(|with| names(&with.value));
        let lasting: Vec<_> =
            own.filter_map(|name| traits.get(name)?.as_object()).filter(always_holds).collect();
        draft.check_overruled(&entries, mistakes);
        let (prefix, keys) = (&format!("{}.{name}.", side.name()), Table::sheet(draft.system, side).keys);
        let sheet =
            Filler { entries: &entries, prefix, place, mistakes }.fill_sheet(keys, self.rules, &lasting);
        self.sides[side as usize].insert(name.to_owned(), sheet.into());
    }

    /// Gives each `summons` its foe's own spelling. A roster row or a built-in creature becomes a foe for it.
    fn add_summoned(&mut self) {
        let draft = self.draft;
        let mut done = IndexSet::new();
        loop {
            let Some(name) = self.summons().find(|name| !done.contains(name.as_str())).cloned() else {
                return;
            };
            let foes = &self.sides[Side::Foes as usize];
            let known = position(foes.keys(), &name).and_then(|index| foes.keys().nth(index)).cloned();
            if known.is_none() {
                let place = draft.place_of_summons(&name);
                let (mut alone, mut entries) = (draft.templates_alone(), Entries::default());
                let count = i32::from(!draft.steps.is_empty());
                let keys =
                    Node::from_json(&serde_json::json!({ LIKE.name: name, COUNT.name: count }), &place);
                let fields = keys.table("", "").unwrap_or_default();
                entries.read(Table::sheet(draft.system, Side::Foes), "", fields, self.mistakes);
                alone.add(Side::Foes, name.clone(), Sheet { place: place.clone(), entries });
                if draft.is_template(&name) {
                    let entries = alone.flatten(Side::Foes, 0, self.mistakes);
                    self.add(Side::Foes, &name, entries, &place);
                } else {
                    let all = foes.keys().map(String::as_str).chain(draft.roster.names());
                    let near = nearest(all.chain(Library::of(draft.system).creatures.names()), &name);
                    let fix = near.map_or_else(
                        || format!("describe it in [foes.{name:?}], with `count = 0`"),
                        did_you_mean,
                    );
                    self.mistakes.add(&place, format!("there is no foe called `{name}` to summon"), fix);
                }
            }
            let spelt = known.unwrap_or_else(|| name.clone());
            self.summons().filter(|other| **other == name).for_each(|other| other.clone_from(&spelt));
            done.insert(spelt);
        }
    }

    fn summons(&mut self) -> impl Iterator<Item = &mut String> {
        let holders = self.sides.iter_mut().chain([&mut self.traits]).flat_map(Map::values_mut);
        let actions =
            holders.filter_map(|holder| holder.get_mut(ACTIONS)?.as_object_mut()).flat_map(Map::values_mut);
        actions.filter_map(|action| {
            if let Value::String(name) = action.get_mut(SUMMONS.name)? { Some(name) } else { None }
        })
    }
}

impl Draft {
    fn place_of_summons(&self, foe: &str) -> Place {
        let sheets = self.sides.iter().chain([&self.traits]).flat_map(|sheets| sheets.values());
        let mut entries = sheets.flat_map(|sheet| sheet.entries.iter());
        let written = entries.find(|entry| entry.slot.key().name == SUMMONS.name && entry.value == foe);
        written.map_or(&self.place, |entry| &entry.place).clone()
    }
}
