//! `like`: a sheet that starts from another combatant, a roster row or a built-in creature.

use super::written::Draft;
use crate::rules::Creature;
use crate::rules::common_keys::{COUNT, LIKE};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote, series};
use crate::scenario::keys::entries::{Entries, Entry};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::keys::value::text_of;
use crate::scenario::spelling::{did_you_mean, fold, nearest, same};
use crate::scenario::text::node::Node;
use std::collections::HashSet;

/// How many sheets may stand between a combatant and the one that it finally starts from.
const MAX_LIKE_DEPTH: usize = 20;

/// What a `like` names.
enum Model<'a> {
    Combatant(Side, usize),
    Row(&'a Entries),
    Creature(&'static Creature),
}

/// A sheet with all that it copies.
pub(crate) struct Flattened {
    pub(crate) entries: Entries,
    pub(crate) from_creature: bool,
}

impl Draft {
    /// The entries of a combatant over those of everything that it is like. `count` is never copied.
    pub(crate) fn flatten(&self, side: Side, index: usize, mistakes: &mut ScenarioError) -> Flattened {
        let table = Table::sheet(self.system, side);
        let mut flat = Flattened { entries: self.side(side)[index].entries.clone(), from_creature: false };
        let mut chain = vec![(side, index)];
        while let Some(&(side, index)) = chain.last()
            && let Some(like) = self.side(side)[index].entries.get(&[&LIKE])
            && let Some(name) =
                like.value.as_str().filter(|name| LIKE.or_word.is_none_or(|none| none.name != *name))
            && !mistakes.is_full()
            && let Some(model) = self.model(side, index, name).or_else(|| {
                // The row may be in a roster that was refused, which is the one mistake to report.
                if !self.roster.is_partial {
                    mistakes.push(self.no_model(side, index, name, &like.place));
                }
                None
            })
        {
            let mut copy = |from| inherit(&mut flat.entries, from, table, name, &like.place, mistakes);
            match model {
                Model::Combatant(side, index) => {
                    copy(&self.side(side)[index].entries);
                    if mistakes.keep(self.extend(&mut chain, (side, index), &like.place)).is_some() {
                        continue;
                    }
                }
                Model::Row(entries) => copy(entries),
                Model::Creature(creature) => {
                    copy(&self.creature_sheet(creature, &like.place));
                    flat.from_creature = true;
                }
            }
            break;
        }
        flat.entries.remove(&LIKE);
        flat
    }

    /// Warns of each value that `like` copies and so pins, where the sheet changes what it would follow.
    pub(crate) fn pinned_by_like(&self) -> Vec<Mistake> {
        let mut warnings = Vec::new();
        for side in Side::BOTH {
            for (index, (name, sheet)) in self.side(side).iter().enumerate() {
                let flat = self.flatten(side, index, &mut ScenarioError::default()).entries;
                for copied in flat.iter().filter(|entry| sheet.entries.get(entry.slot.keys()).is_none()) {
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

    fn creatures(&self) -> &'static [Creature] {
        self.system.combat.as_ref().map_or(&[], |combat| combat.creatures)
    }

    fn template(&self, name: &str) -> Option<Model<'_>> {
        let built_in = || self.creatures().iter().find(|it| same(it.name, name) || same(it.spanish, name));
        self.roster
            .row(name)
            .map(|(_, row)| Model::Row(&row.entries))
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
        let built_in = self.creatures().iter().map(|creature| creature.name);
        let combatants = self.sides.iter().flat_map(|sheets| sheets.keys()).filter(|other| *other != own);
        let templates = self.roster.names().chain(built_in);
        let fix = nearest(combatants.map(String::as_str).chain(templates.clone()), name)
            .map_or_else(|| format!("there are {}", series(templates, "and")), did_you_mean);
        place.mistake(
            format!("no other combatant, roster row or built-in creature is called {}", quote(name)),
            fix,
        )
    }

    fn creature_sheet(&self, creature: &Creature, place: &Place) -> Entries {
        let (node, mut entries) = (Node::typed(creature.sheet, place), Entries::default());
        let mut mistakes = ScenarioError::default();
        let fields = mistakes.keep(node.table(creature.name, "{ … }")).unwrap_or_default();
        entries.read(Table::sheet(self.system, Side::Foes), "", fields, &mut mistakes);
        debug_assert!(mistakes.is_empty(), "{mistakes}");
        entries
    }
}

/// Copies into `sheet` whatever it does not set itself. The model may be of the other side, whose keys differ.
pub(crate) fn inherit(
    sheet: &mut Entries,
    model: &Entries,
    table: Table,
    name: &str,
    place: &Place,
    mistakes: &mut ScenarioError,
) {
    for entry in model.iter().filter(|entry| !entry.slot.is(&[&COUNT]) && !entry.value.is_null()) {
        if sheet.get(entry.slot.keys()).is_some() {
            continue;
        }
        let path = entry.slot.path();
        match Slot::find(table.keys, &path) {
            Some(slot) if std::ptr::eq(slot.key(), entry.slot.key()) => sheet.put(entry.clone()),
            Some(slot) => {
                let node = Node::from_json(&entry.value, place);
                sheet.put(Entry::read(slot, &format!("{name}.{path}"), &node, mistakes));
            }
            None => mistakes.add(
                place,
                format!("{} has `{path}`, which is not a key of {}", quote(name), table.label()),
                "start from something that suits this side",
            ),
        }
    }
}
