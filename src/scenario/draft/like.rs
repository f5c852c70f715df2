//! `like`: a sheet that starts from another combatant, a roster row or a built-in creature.

use super::traits::names;
use super::written::Draft;
use crate::rules::abilities::keys::WITH;
use crate::rules::common_keys::{COUNT, LIKE};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote, series};
use crate::scenario::keys::entries::{Entries, Entry};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::keys::value::text_of;
use crate::scenario::library::{BuiltIn, Library};
use crate::scenario::roster::row::Row;
use crate::scenario::spelling::{did_you_mean, fold, nearest};
use crate::scenario::text::node::Node;
use indexmap::IndexSet;
use std::collections::HashSet;

/// How many sheets may stand between a combatant and the one that it finally starts from.
const MAX_LIKE_DEPTH: usize = 20;

/// What a `like` names.
#[derive(Clone, Copy)]
pub(crate) enum Model<'a> {
    Combatant(Side, usize),
    Row(&'a Row),
    Creature(&'static BuiltIn),
}

/// All that a sheet starts from.
pub(crate) struct Ancestry<'a> {
    /// The combatant itself, then the one that it is like, and so on.
    pub(crate) combatants: Vec<(Side, usize)>,
    /// The row or creature that the last of them is like.
    pub(crate) model: Option<Model<'a>>,
}

impl Draft {
    pub(crate) fn ancestry(&self, side: Side, index: usize, mistakes: &mut ScenarioError) -> Ancestry<'_> {
        let mut combatants = vec![(side, index)];
        while let Some(&(side, index)) = combatants.last()
            && let Some(like) = self.side(side)[index].entries.get(&[&LIKE])
            && let Some(name) =
                like.value.as_str().filter(|name| LIKE.or_word.is_none_or(|none| none.name != *name))
            && !mistakes.is_full()
        {
            match self.model(side, index, name) {
                Some(Model::Combatant(side, index)) => {
                    if mistakes.keep(self.extend(&mut combatants, (side, index), &like.place)).is_some() {
                        continue;
                    }
                    combatants.pop();
                }
                // The row may be in a roster that was refused, which is the one mistake to report.
                None if self.roster.is_partial => {}
                None => mistakes.push(self.no_model(side, index, name, &like.place)),
                model => return Ancestry { combatants, model },
            }
            break;
        }
        Ancestry { combatants, model: None }
    }

    /// The entries of a combatant over those of everything that it is like. Only a row passes on its `count`.
    pub(crate) fn flatten(&self, side: Side, index: usize, mistakes: &mut ScenarioError) -> Entries {
        let (table, own) = (Table::sheet(self.system, side), &self.side(side)[index].entries);
        let Some(like) = own.get(&[&LIKE]) else { return own.clone() };
        let Ancestry { combatants, model } = self.ancestry(side, index, mistakes);
        let mut flat = match model {
            Some(Model::Row(row)) => row.entries(table, mistakes),
            Some(Model::Creature(creature)) => {
                adapted(&creature.sheet().entries, own, table, &creature.name, &like.place, mistakes)
            }
            _ => Entries::default(),
        };
        // A built-in creature's traits are a part of it, which nobody means to drop by giving it another.
        let innate = flat.get(&[&WITH]).filter(|_| matches!(model, Some(Model::Creature(_)))).cloned();
        for &(side, index) in combatants[1..].iter().rev() {
            let (name, sheet) = (&self.side(side).keys()[index], &self.side(side)[index].entries);
            flat.overlay(&adapted(sheet, own, table, name, &like.place, mistakes), mistakes);
        }
        flat.overlay(own, mistakes);
        flat.remove(&LIKE);
        if let (Some(innate), Some(mut with)) = (innate, flat.get(&[&WITH]).cloned()) {
            with.value =
                names(&innate.value).chain(names(&with.value)).collect::<IndexSet<_>>().into_iter().collect();
            flat.put(with);
        }
        if let (Some(Model::Row(row)), [_], None) = (model, &combatants[..], own.get(&[&COUNT]))
            && (side == Side::Heroes || self.steps.is_empty())
            && let Some(count) = row.count(table, mistakes)
        {
            flat.put(count);
        }
        flat
    }

    /// Writes out each sheet that is like a hero, so that a change to that hero reaches nobody else.
    pub(crate) fn detach_from_heroes(&mut self, mistakes: &mut ScenarioError) {
        let mut detached = Vec::new();
        for side in Side::BOTH {
            for index in 0..self.side(side).len() {
                let models = self.ancestry(side, index, mistakes).combatants;
                if models[1..].iter().any(|&(side, _)| side == Side::Heroes) {
                    detached.push((side, index, self.flatten(side, index, mistakes)));
                }
            }
        }
        detached
            .into_iter()
            .for_each(|(side, index, entries)| self.sides[side as usize][index].entries = entries);
    }

    /// Warns of each value that `like` copies and so pins, where the sheet changes what it would follow.
    pub(crate) fn pinned_by_like(&self) -> Vec<Mistake> {
        let mut warnings = Vec::new();
        for side in Side::BOTH {
            for (index, (name, sheet)) in self.side(side).iter().enumerate() {
                let flat = self.flatten(side, index, &mut ScenarioError::default());
                for copied in flat.iter().filter(|entry| sheet.entries.of(&entry.slot).is_none()) {
                    let (key, path) = (copied.slot.path(), format!("{}.{name}", side.name()));
                    let leader =
                        copied.slot.key().follows().iter().find_map(|leader| sheet.entries.at(leader));
                    warnings.extend(leader.map(|leader| {
                        let value = text_of(&copied.value);
                        let cause = format!(
                            "`like` gives {path}.{key} as {value}, so it does not follow {}",
                            leader.slot.path()
                        );
                        leader.place.mistake(cause, format!("write `{key}` too"))
                    }));
                }
            }
        }
        warnings
    }

    fn extend(
        &self,
        chain: &mut Vec<(Side, usize)>,
        next: (Side, usize),
        place: &Place,
    ) -> Result<(), Mistake> {
        let (circular, long) = (chain.contains(&next), chain.len() > MAX_LIKE_DEPTH);
        chain.push(next);
        let fix = "let one of them stand on its own keys";
        if circular {
            let name = |&(side, index): &(Side, usize)| self.side(side).keys()[index].clone();
            let circle = chain.iter().map(name).collect::<Vec<_>>().join(" → ");
            Err(place.mistake(format!("`like` goes round in a circle: {circle}"), fix))
        } else if long {
            Err(place.mistake(format!("`like` leads through more than {MAX_LIKE_DEPTH} combatants"), fix))
        } else {
            Ok(())
        }
    }

    fn template(&self, name: &str) -> Option<Model<'_>> {
        let built_in = || Library::of(self.system).creatures.get(name);
        self.roster
            .row(name)
            .filter(|row| row.is_creature || built_in().is_none())
            .map(Model::Row)
            .or_else(|| built_in().map(Model::Creature))
    }

    /// Whether a roster row or a built-in creature has this name.
    pub(crate) fn is_template(&self, name: &str) -> bool {
        self.template(name).is_some()
    }

    /// The folded names that some combatant is like.
    pub(crate) fn models(&self) -> HashSet<String> {
        let sheets = self.sides.iter().flat_map(|sheets| sheets.values());
        sheets.filter_map(|sheet| sheet.entries.get(&[&LIKE])?.value.as_str().map(fold)).collect()
    }

    fn model(&self, side: Side, index: usize, name: &str) -> Option<Model<'_>> {
        let on = |side| self.position(side, name).map(|found| (side, found));
        let combatant = |(side, index)| Model::Combatant(side, index);
        match on(side) {
            // `[foes.dragon]` with `like = "dragon"` means the creature, not itself.
            Some(found) if found.1 == index => {
                self.template(name).or_else(|| on(side.other()).map(combatant))
            }
            found => found.or_else(|| on(side.other())).map(combatant).or_else(|| self.template(name)),
        }
    }

    fn no_model(&self, side: Side, index: usize, name: &str, place: &Place) -> Mistake {
        let own = &self.side(side).keys()[index];
        let built_in = Library::of(self.system).creatures.all().iter().map(|creature| creature.name.as_str());
        let combatants = self.sides.iter().flat_map(|sheets| sheets.keys()).filter(|other| *other != own);
        let templates = self.roster.names().chain(built_in);
        let known = combatants.map(String::as_str).chain(self.roster.names());
        let fix = nearest(known.chain(Library::of(self.system).creatures.names()), name)
            .map_or_else(|| format!("there are {}", series(templates, "and")), did_you_mean);
        place.mistake(
            format!("no other combatant, roster row or built-in creature is called {}", quote(name)),
            fix,
        )
    }
}

/// What a model passes on to the sheet `own`. It may be of the other side, whose keys differ.
fn adapted(
    model: &Entries,
    own: &Entries,
    table: Table,
    name: &str,
    place: &Place,
    mistakes: &mut ScenarioError,
) -> Entries {
    let mut sheet = Entries::default();
    for entry in model.iter().filter(|entry| !entry.slot.is(&[&COUNT]) && !entry.value.is_null()) {
        let path = entry.slot.path();
        match Slot::find(table.keys, &path) {
            Some(slot) if std::ptr::eq(slot.key(), entry.slot.key()) => sheet.put(entry.clone()),
            Some(slot) => {
                let (node, unheeded) = (Node::from_json(&entry.value, place), &mut ScenarioError::default());
                // A value that the sheet replaces need not suit its side.
                let mistakes = if own.of(&slot).is_some() { unheeded } else { &mut *mistakes };
                sheet.put(Entry::read(slot, &format!("{name}.{path}"), &node, mistakes));
            }
            None => mistakes.add(
                place,
                format!("{} has `{path}`, which is not a key of {}", quote(name), table.label()),
                "start from something that suits this side",
            ),
        }
    }
    sheet
}
