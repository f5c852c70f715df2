//! Resolves the combatants, with the traits that they name and the foes that they summon.

use super::traits::{TraitId, always_holds, names};
use super::written::Draft;
use crate::rules::Known;
use crate::rules::abilities::keys::{ACTIONS, SUMMONS, TRAITS, WITH};
use crate::rules::common_keys::{COUNT, LIKE};
use crate::scenario::error::{Place, ScenarioError};
use crate::scenario::keys::defaults::Filler;
use crate::scenario::keys::entries::{Entries, Sheet};
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::library::Library;
use crate::scenario::spelling::{did_you_mean, nearest, position};
use crate::scenario::text::node::Node;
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
        let (prefix, keys) = (&format!("{}.{name}.", side.name()), side.keys(draft.system));
        let sheet = Filler { entries: &entries, prefix, place, mistakes }.fill(keys, self.rules, &lasting);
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
                let written = draft.written_under(&SUMMONS).find(|entry| entry.value == *name);
                let place = written.map_or(&draft.place, |entry| &entry.place).clone();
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
