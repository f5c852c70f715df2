//! One hero against one foe, taken out of a larger scenario.

use super::scenario::{Origin, Scenario};
use crate::rules::common_keys::{COUNT, TITLE};
use crate::scenario::draft::like::inherit;
use crate::scenario::draft::written::Draft;
use crate::scenario::error::{Place, ScenarioError, quote};
use crate::scenario::keys::entries::{Entries, Sheet};
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::spelling::suggest_name;
use std::sync::Arc;

/// Whom a hero meets in a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent<'a> {
    /// One of the scenario's foes.
    Foe(&'a str),
    /// A row of its roster.
    Row(&'a str),
}

impl Scenario {
    /// The names on one side, in file order, whatever their `count`.
    pub fn combatants(&self, side: Side) -> Vec<&str> {
        self.draft.side(side).keys().map(String::as_str).collect()
    }

    /// The names of the roster's rows, in file order.
    pub fn roster(&self) -> Vec<&str> {
        self.draft.roster.names().collect()
    }

    /// A single fight of one copy of a hero against one of an opponent, under the same rules.
    ///
    /// # Errors
    /// If either name is unknown, or the row has a hero's keys.
    pub fn duel(&self, hero: &str, opponent: Opponent<'_>) -> Result<Self, ScenarioError> {
        let mut mistakes = ScenarioError::default();
        let hero = self.alone(Side::Heroes, hero, &mut mistakes)?;
        let foe = match opponent {
            Opponent::Foe(name) => self.alone(Side::Foes, name, &mut mistakes)?,
            Opponent::Row(name) => self.draft.row_as_foe(name, &mut mistakes)?,
        };
        let title = format!("{} against {}", hero.0, foe.0);
        let mut draft = Draft::new(self.system(), self.draft.place.clone());
        draft.top = self.draft.top.clone();
        draft.add(Side::Heroes, hero.0, hero.1);
        draft.add(Side::Foes, foe.0, foe.1);
        draft.top.remove(&TITLE);
        let resolved = draft.resolve(&title, &mut mistakes);
        let origin = Arc::new(Origin { files: self.origin.files.clone(), ..Origin::default() });
        mistakes.or(Self { name: self.name.clone(), draft, resolved, origin, promises: Arc::default() })
    }

    fn alone(
        &self,
        side: Side,
        name: &str,
        mistakes: &mut ScenarioError,
    ) -> Result<(String, Sheet), ScenarioError> {
        let index = self.draft.find(side, name, &Place::default())?;
        let mut entries = self.draft.flatten(side, index, mistakes).entries;
        entries.remove(&COUNT);
        let sheets = self.draft.side(side);
        Ok((sheets.keys()[index].clone(), Sheet { place: sheets[index].place.clone(), entries }))
    }
}

impl Draft {
    /// Makes the roster's first row the foe, if there is no other.
    pub(crate) fn lend_a_foe(&mut self, mistakes: &mut ScenarioError) {
        let first = self.roster.names().next().filter(|_| self.side(Side::Foes).is_empty());
        if let Some((name, sheet)) = first.and_then(|name| self.row_as_foe(name, mistakes).ok()) {
            self.add(Side::Foes, name, sheet);
        }
    }

    fn row_as_foe(&self, name: &str, mistakes: &mut ScenarioError) -> Result<(String, Sheet), ScenarioError> {
        let roster = &self.roster;
        let (name, row) = roster.row(name).ok_or_else(|| {
            let fix =
                roster.names().next().map_or("add a `roster`".into(), |_| suggest_name(roster.names(), name));
            Place::default().mistake(format!("no roster row is called {}", quote(name)), fix)
        })?;
        let mut entries = Entries::default();
        inherit(
            &mut entries,
            &row.entries,
            Table::sheet(self.system, Side::Foes),
            name,
            &row.place,
            mistakes,
        );
        Ok((name.clone(), Sheet { place: row.place.clone(), entries }))
    }
}
