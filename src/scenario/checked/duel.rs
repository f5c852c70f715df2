//! One hero against one foe, taken out of a larger scenario.

use super::scenario::{Origin, Scenario};
use crate::rules::abilities::keys::SUMMONS;
use crate::rules::common_keys::{COUNT, TITLE};
use crate::scenario::draft::written::Draft;
use crate::scenario::error::{Place, ScenarioError, quote};
use crate::scenario::keys::entries::{Entry, Sheet};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::roster::row::Row;
use crate::scenario::spelling::suggest_name;
use crate::scenario::text::node::Node;
use indexmap::IndexSet;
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

    /// Whether a combatant is first described in another file than the scenario's own.
    pub(crate) fn is_described_elsewhere(&self, side: Side, name: &str) -> bool {
        self.draft.side(side).get(name).is_some_and(|sheet| !sheet.place.same_file(&self.draft.place))
    }

    /// The names of the roster's creatures in file order, less the rows that describe its own heroes.
    pub fn roster(&self) -> Vec<&str> {
        self.draft.opponents().map(|row| row.name.as_str()).collect()
    }

    /// A single fight of a hero against an opponent, under the same rules. Each keeps its `count`, but is one if
    /// it is held in reserve or is a row.
    ///
    /// # Errors
    /// If either name is unknown, or the row has a hero's keys.
    #[doc(hidden)]
    pub fn duel(&self, hero: &str, opponent: Opponent<'_>) -> Result<Self, ScenarioError> {
        let mut mistakes = ScenarioError::default();
        let hero = self.alone(Side::Heroes, hero, &mut mistakes)?;
        let foe = match opponent {
            Opponent::Foe(name) => self.alone(Side::Foes, name, &mut mistakes)?,
            Opponent::Row(name) => self.draft.row_as_foe(name, &mut mistakes)?,
        };
        let title = format!("{} against {}", hero.0, foe.0);
        let mut draft = self.draft.templates_alone();
        (draft.top, draft.traits) = (self.draft.top.clone(), self.draft.traits.clone());
        let summoned = self.summoned_by(&foe.1, &foe.0, &mut mistakes)?;
        draft.add(Side::Heroes, hero.0, hero.1);
        draft.add(Side::Foes, foe.0, foe.1);
        summoned.into_iter().for_each(|(name, sheet)| _ = draft.add(Side::Foes, name, sheet));
        draft.top.remove(&TITLE);
        let resolved = draft.resolve(&title, &mut mistakes);
        let origin = Arc::new(Origin { files: self.origin.files.clone(), ..Origin::default() });
        mistakes.or(Self { name: self.name.clone(), draft, resolved, origin, checks: Arc::default() })
    }

    /// The scenario's other foes that this one may summon, with none of them there at the start.
    fn summoned_by(
        &self,
        foe: &Sheet,
        name: &str,
        mistakes: &mut ScenarioError,
    ) -> Result<Vec<(String, Sheet)>, ScenarioError> {
        let holders = [foe].into_iter().chain(self.draft.traits.values());
        let summons = holders
            .flat_map(|sheet| sheet.entries.iter())
            .filter(|entry| entry.slot.key().name == SUMMONS.name);
        let others: IndexSet<_> =
            summons.filter_map(|entry| self.draft.position(Side::Foes, entry.value.as_str()?)).collect();
        let mut summoned = Vec::new();
        for other in others
            .into_iter()
            .map(|index| self.draft.name_of(Side::Foes, index))
            .filter(|other| *other != name)
        {
            let (other, mut sheet) = self.alone(Side::Foes, other, mistakes)?;
            sheet.entries.put(Entry::read(
                Slot::new(&COUNT),
                COUNT.name,
                &Node::from_text("0", &sheet.place),
                mistakes,
            ));
            summoned.push((other, sheet));
        }
        Ok(summoned)
    }

    fn alone(
        &self,
        side: Side,
        name: &str,
        mistakes: &mut ScenarioError,
    ) -> Result<(String, Sheet), ScenarioError> {
        let index = self.draft.find(side, name, &Place::default())?;
        let mut entries = self.draft.flatten(side, index, mistakes);
        if entries.get(&[&COUNT]).is_some_and(|count| count.value == 0) {
            entries.remove(&COUNT);
        }
        let sheets = self.draft.side(side);
        Ok((sheets.keys()[index].clone(), Sheet { place: sheets[index].place.clone(), entries }))
    }
}

impl Draft {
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

    fn row_as_foe(&self, name: &str, mistakes: &mut ScenarioError) -> Result<(String, Sheet), ScenarioError> {
        let roster = &self.roster;
        let row = roster.row(name).ok_or_else(|| {
            let fix =
                roster.names().next().map_or("add a `roster`".into(), |_| suggest_name(roster.names(), name));
            Place::default().mistake(format!("no roster row is called {}", quote(name)), fix)
        })?;
        Ok(self.as_foe(row, mistakes))
    }
}
