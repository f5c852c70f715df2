//! Foes that a file does not write: the rows of its roster, or a built-in creature.

use super::written::Draft;
use crate::rules::common_keys::LIKE;
use crate::scenario::error::{Place, ScenarioError, quote};
use crate::scenario::keys::entries::Sheet;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::library::Library;
use crate::scenario::roster::row::Row;
use crate::scenario::spelling::{fold, suggest_name};
use std::collections::HashSet;

impl Draft {
    /// The roster's creatures, less those that are there as heroes: one is like it, and it has a hero's keys.
    pub(crate) fn opponents(&self) -> impl Iterator<Item = &Row> {
        let likes =
            self.side(Side::Heroes).values().filter_map(|sheet| sheet.entries.get(&[&LIKE])?.value.as_str());
        let (heroes, foe) = (likes.map(fold).collect::<HashSet<_>>(), Table::sheet(self.system, Side::Foes));
        self.roster.creatures().filter(move |row| row.fits(foe) || !heroes.contains(&fold(&row.name)))
    }

    /// Gives a file that has only a party some foe, so that it is a scenario.
    pub(crate) fn face_anyone(&mut self) {
        let creatures = Library::of(self.system).creatures.all();
        if let Some(creature) = creatures.iter().find(|own| self.roster.row(&own.name).is_none()) {
            self.add(Side::Foes, creature.name.clone(), creature.sheet().clone());
        }
    }

    /// Judges every row as a foe, and makes the first the scenario's foe if it needs one.
    pub(crate) fn face_roster(&mut self, needs_foe: bool, mistakes: &mut ScenarioError) {
        self.roster.unnamed.iter().for_each(|mistake| mistakes.push(mistake.clone()));
        let foes: Vec<_> = self.opponents().map(|row| self.as_foe(row, mistakes)).collect();
        if foes.is_empty() && !self.roster.headings.is_empty() && mistakes.is_empty() {
            mistakes.add(&self.place, "the roster has no foes", "add rows with values below its header");
        } else if let Some((name, sheet)) = foes.into_iter().next().filter(|_| needs_foe) {
            self.add(Side::Foes, name, sheet);
        }
    }

    fn as_foe(&self, row: &Row, mistakes: &mut ScenarioError) -> (String, Sheet) {
        let entries = row.entries(Table::sheet(self.system, Side::Foes), mistakes);
        (row.name.clone(), Sheet { place: row.place.clone(), entries })
    }

    pub(crate) fn row_as_foe(
        &self,
        name: &str,
        mistakes: &mut ScenarioError,
    ) -> Result<(String, Sheet), ScenarioError> {
        let roster = &self.roster;
        let row = roster.row(name).ok_or_else(|| {
            let fix =
                roster.names().next().map_or("add a `roster`".into(), |_| suggest_name(roster.names(), name));
            Place::default().mistake(format!("no roster row is called {}", quote(name)), fix)
        })?;
        Ok(self.as_foe(row, mistakes))
    }
}
