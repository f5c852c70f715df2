//! A scenario as it was written: checked value by value, with no default filled in.

use crate::rules::common_keys::{FIGHT, STEP_NAME};
use crate::rules::{Key, System};
use crate::scenario::error::{Mistake, Place, ScenarioError, quote, series};
use crate::scenario::keys::entries::{Entries, Entry, Sheet};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::limits::{MAX_SHEETS, MAX_STEPS};
use crate::scenario::roster::Roster;
use crate::scenario::spelling::{Spelt, fold, same, suggest, suggest_name};
use crate::scenario::text::node::{Field, Node, Shape, check_name};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) system: &'static System,
    /// The text of the system, if it is a script.
    pub(crate) script: Option<Arc<str>>,
    /// The main file as a whole.
    pub(crate) place: Place,
    pub(crate) top: Entries,
    pub(crate) sides: [IndexMap<String, Sheet>; 2],
    pub(crate) traits: IndexMap<String, Sheet>,
    /// The positions on each side under each folded name, so that a search does not grow with the side.
    alike: Arc<[HashMap<String, Vec<usize>>; 2]>,
    pub(crate) steps: Vec<Step>,
    /// The traits of the levels that the heroes have advanced through.
    pub(crate) levels_taken: Vec<String>,
    pub(crate) roster: Arc<Roster>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) table: Table,
    pub(crate) place: Place,
    pub(crate) entries: Entries,
    /// How many of each foe a fight has, by position among the foes.
    pub(crate) foes: IndexMap<usize, Entry>,
}

impl Step {
    pub(crate) fn is_fight(&self) -> bool {
        self.table.keys[0].name == FIGHT.name
    }

    /// Its keys, less `fight`, which holds foes rather than a value.
    pub(crate) fn plain_keys(&self) -> &'static [Key] {
        &self.table.keys[usize::from(self.is_fight())..]
    }

    /// The slot of the key that names the step's kind.
    pub(crate) fn kind(&self) -> Slot {
        Slot::new(&self.table.keys[0])
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.entries.get(&[&STEP_NAME])?.value.as_str()
    }
}

impl Draft {
    pub(crate) fn new(system: &'static System, script: Option<Arc<str>>, place: Place) -> Self {
        let (top, sides, traits, alike, steps, levels_taken, roster) = Default::default();
        Self { system, script, place, top, sides, traits, alike, steps, levels_taken, roster }
    }

    /// A draft with nothing but the roster rows and built-in creatures that this one can name.
    pub(crate) fn templates_alone(&self) -> Self {
        Self {
            roster: Arc::clone(&self.roster),
            ..Self::new(self.system, self.script.clone(), self.place.clone())
        }
    }

    pub(crate) fn side(&self, side: Side) -> &IndexMap<String, Sheet> {
        &self.sides[side as usize]
    }

    pub(crate) fn name_of(&self, side: Side, index: usize) -> &str {
        self.side(side).get_index(index).map_or("", |(name, _)| name)
    }

    pub(crate) fn step_called(&self, name: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.name().is_some_and(|own| same(own, name)))
    }

    /// Adds a combatant of a new name, and gives its position.
    pub(crate) fn add(&mut self, side: Side, name: String, sheet: Sheet) -> usize {
        let index = self.side(side).len();
        Arc::make_mut(&mut self.alike)[side as usize].entry(fold(&name)).or_default().push(index);
        self.sides[side as usize].insert(name, sheet);
        index
    }

    /// The positions of those who have this name, but for case and accents.
    fn namesakes(&self, side: Side, name: &str) -> &[usize] {
        self.alike[side as usize].get(&fold(name)).map_or(&[], Vec::as_slice)
    }

    /// The position of the combatant with just this name, or else of the only namesake.
    pub(crate) fn position(&self, side: Side, name: &str) -> Option<usize> {
        self.side(side).get_index_of(name).or_else(|| match self.namesakes(side, name) {
            [only] => Some(*only),
            _ => None,
        })
    }

    /// A mistake for each name that one file gives in two spellings, since a path could mean either.
    pub(crate) fn namesakes_in_a_file(&self) -> impl Iterator<Item = Mistake> {
        Side::BOTH.into_iter().flat_map(move |side| {
            self.side(side).iter().filter_map(move |(name, sheet)| {
                let first = &self.side(side).keys()[*self.namesakes(side, name).first()?];
                let cause = || {
                    format!("{} and {} could be one of the {} or two", quote(first), quote(name), side.name())
                };
                (first != name).then(|| sheet.place.mistake(cause(), "merge their tables, or rename one"))
            })
        })
    }

    /// The position of a combatant on its side.
    pub(crate) fn find(&self, side: Side, name: &str, place: &Place) -> Result<usize, Mistake> {
        let sheets = self.side(side);
        self.position(side, name).ok_or_else(|| {
            let fix = if sheets.is_empty() || self.is_template(name) {
                format!(
                    "describe it first: [{}.{name:?}], with `like = {name:?}` or its own keys",
                    side.name()
                )
            } else {
                suggest_name(sheets.keys().map(String::as_str), name)
            };
            place.mistake(format!("none of the {} is called {}", side.name(), quote(name)), fix)
        })
    }

    /// Reads `[heroes]` or `[foes]` over what earlier files gave.
    pub(crate) fn read_side(&mut self, side: Side, node: &Node, mistakes: &mut ScenarioError) {
        let example = format!("[{}.name]", side.name());
        let table = Table::sheet(self.system, side);
        let listed = mistakes.keep(node.table(&quote(side.name()), &example)).unwrap_or_default();
        let count = self.side(side).len()
            + listed.iter().filter(|field| self.position(side, &field.name).is_none()).count();
        if count > MAX_SHEETS {
            let cause = format!("there are {count} {}, and the limit is {MAX_SHEETS}", side.name());
            return mistakes.add(&node.place, cause, "keep a long list of creatures in a roster");
        }
        let mut taken = HashSet::new();
        for field in listed {
            if mistakes.is_full() {
                return;
            }
            mistakes.keep(check_name(&field.name, &field.place));
            let path = format!("{}.{}", side.name(), field.name);
            let fields = mistakes.keep(field.node.table(&quote(&path), &example)).unwrap_or_default();
            let fresh = || Sheet { place: field.place.clone(), entries: Entries::default() };
            // A later file changes an earlier combatant under any spelling that a path would take.
            let is_free = |index: &usize| !taken.contains(index) || self.side(side).contains_key(&field.name);
            let known = self.position(side, &field.name).filter(is_free);
            let index = known.unwrap_or_else(|| self.add(side, field.name.clone(), fresh()));
            taken.insert(index);
            let mut entries = Entries::default();
            entries.read(table, &format!("{path}."), fields, mistakes);
            self.sides[side as usize][index].entries.overlay(&entries, mistakes);
        }
    }

    /// Reads `[[steps]]`, once all the foes are known.
    pub(crate) fn read_steps(&mut self, node: &Node, mistakes: &mut ScenarioError) {
        let Shape::List(items) = &node.shape else {
            let fix = "head each step with [[steps]], in double brackets";
            return mistakes.add(&node.place, "`steps` must be a list", fix);
        };
        if items.len() > MAX_STEPS {
            let cause = format!("the day has {} steps, and the limit is {MAX_STEPS}", items.len());
            return mistakes.add(&items[MAX_STEPS].place, cause, "split it into several days");
        }
        self.steps =
            (1..).zip(items).filter_map(|(number, item)| self.read_step(number, item, mistakes)).collect();
    }

    fn read_step(&self, number: usize, node: &Node, mistakes: &mut ScenarioError) -> Option<Step> {
        let fields = mistakes.keep(node.table(&format!("step {number}"), "[[steps]]"))?;
        let table = mistakes.keep(self.kind_of_step(number, fields, &node.place))?;
        let mut step =
            Step { table, place: node.place.clone(), entries: Entries::default(), foes: IndexMap::new() };
        let prefix = format!("steps.{number}.");
        let (fights, others): (Vec<_>, Vec<_>) = fields.iter().partition(|field| FIGHT.is(&field.name));
        step.entries.read(table, &prefix, others, mistakes);
        for fight in fights {
            let foes =
                mistakes.keep(fight.node.table(&format!("`{prefix}fight`"), "fight = { bandit = 2 }"))?;
            for field in foes {
                let path = format!("{prefix}fight.{}", field.name);
                let entry = Entry::read(step.kind(), &path, &field.node, mistakes);
                if mistakes.is_full() {
                    return None;
                }
                if let Some(foe) = mistakes.keep(self.find(Side::Foes, &field.name, &field.place))
                    && step.foes.insert(foe, entry).is_some()
                {
                    mistakes.add(&field.place, format!("{} is given twice", quote(&path)), "keep only one");
                }
            }
            if step.foes.len() < foes.len() {
                return None;
            }
        }
        Some(step)
    }

    fn kind_of_step(&self, number: usize, fields: &[Field], place: &Place) -> Result<Table, Mistake> {
        let kinds = Table::steps(self.system);
        let name = |table: Table| quote(table.keys[0].name);
        let named = |field: &Field| kinds.clone().find(|table| table.keys[0].is(&field.name));
        match fields.iter().filter_map(named).take(2).collect::<Vec<_>>()[..] {
            [table] => Ok(table),
            [first, second] => Err(place.mistake(
                format!("step {number} has both {} and {}", name(first), name(second)),
                "give each its own [[steps]] heading",
            )),
            _ => Err(place.mistake(
                format!("step {number} has no {}", series(kinds.clone().map(name), "or")),
                suggest(kinds.map(|table| &table.keys[0]), fields.first().map_or("", |field| &field.name)),
            )),
        }
    }
}
