//! One hero against one foe, taken out of a larger scenario.

use super::scenario::{Origin, Scenario};
use crate::rules::abilities::keys::{SUMMONS, WHEN};
use crate::rules::abilities::with_steps_numbered;
use crate::rules::common_keys::{COUNT, TITLE};
use crate::scenario::error::{Place, ScenarioError, quote};
use crate::scenario::keys::entries::{Entry, Sheet};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::Side;
use crate::scenario::library::{BuiltIn, Library};
use crate::scenario::spelling::{did_you_mean, nearest};
use crate::scenario::text::node::Node;
use indexmap::IndexSet;
use serde_json::Value;
use std::sync::Arc;

/// Whom a hero meets in a duel.
#[derive(Clone, Copy, Debug)]
pub enum Opponent<'a> {
    /// One of the scenario's foes.
    Foe(&'a str),
    /// A row of its roster.
    Row(&'a str),
    /// A creature that is built into its system.
    BuiltIn(&'static BuiltIn),
}

impl<'a> Opponent<'a> {
    /// What the scenario calls it.
    pub fn name(self) -> &'a str {
        match self {
            Self::Foe(name) | Self::Row(name) => name,
            Self::BuiltIn(creature) => &creature.name,
        }
    }
}

impl Scenario {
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
        let foe = self.sheet_of(opponent, &mut mistakes)?;
        let title = format!("{} against {}", hero.0, foe.0);
        self.single_fight(&title, vec![hero], foe, mistakes)
    }

    /// A single fight of all the heroes against so many of an opponent, under the same rules.
    ///
    /// # Errors
    /// If the opponent is unknown, or the fight has too many in it.
    pub fn encounter(&self, opponent: Opponent<'_>, count: u32) -> Result<Self, ScenarioError> {
        let mut mistakes = ScenarioError::default();
        let heroes = self.draft.side(Side::Heroes).iter().enumerate().map(|(index, (name, sheet))| {
            let entries = self.draft.flatten(Side::Heroes, index, &mut mistakes);
            (name.clone(), Sheet { place: sheet.place.clone(), entries })
        });
        let heroes = heroes.collect();
        let mut foe = self.sheet_of(opponent, &mut mistakes)?;
        foe.1.set_count(count, &mut mistakes);
        self.single_fight(self.title(), heroes, foe, mistakes)
    }

    /// The foe of this name, or else the roster row, or else the built-in creature.
    ///
    /// # Errors
    /// If there is none.
    pub fn opponent(&self, name: &str) -> Result<Opponent<'_>, ScenarioError> {
        let (draft, built_in) = (&self.draft, &Library::of(self.system()).creatures);
        let foe = draft.position(Side::Foes, name);
        let found = (foe.map(|index| Opponent::Foe(draft.name_of(Side::Foes, index))))
            .or_else(|| {
                draft.roster.row(name).filter(|row| row.is_creature).map(|row| Opponent::Row(&row.name))
            })
            .or_else(|| built_in.get(name).map(Opponent::BuiltIn));
        found.ok_or_else(|| {
            let all =
                self.combatants(Side::Foes).into_iter().chain(draft.roster.names()).chain(built_in.names());
            let fix =
                nearest(all, name).map_or_else(|| format!("describe it in [foes.{name:?}]"), did_you_mean);
            let cause = format!("no foe, roster row or built-in creature is called {}", quote(name));
            Place::default().mistake(cause, fix).into()
        })
    }

    fn sheet_of(
        &self,
        opponent: Opponent<'_>,
        mistakes: &mut ScenarioError,
    ) -> Result<(String, Sheet), ScenarioError> {
        match opponent {
            Opponent::Foe(name) => self.alone(Side::Foes, name, mistakes),
            Opponent::Row(name) => self.draft.row_as_foe(name, mistakes),
            Opponent::BuiltIn(creature) => Ok((creature.name.clone(), creature.sheet().clone())),
        }
    }

    fn single_fight(
        &self,
        title: &str,
        heroes: Vec<(String, Sheet)>,
        foe: (String, Sheet),
        mut mistakes: ScenarioError,
    ) -> Result<Self, ScenarioError> {
        let mut draft = self.draft.templates_alone();
        (draft.top, draft.traits) = (self.draft.top.clone(), self.draft.traits.clone());
        let summoned = self.summoned_by(&foe.1, &foe.0, &mut mistakes)?;
        heroes.into_iter().for_each(|(name, sheet)| _ = draft.add(Side::Heroes, name, sheet));
        draft.add(Side::Foes, foe.0, foe.1);
        summoned.into_iter().for_each(|(name, sheet)| _ = draft.add(Side::Foes, name, sheet));
        draft.top.remove(&TITLE);
        // The fight is step 1, and those of the day come after it, where it never gets to.
        let number_of = |name: &str| Some(2 + self.draft.step_called(name)?);
        let sheets = draft.sides.iter_mut().chain([&mut draft.traits]).flat_map(|all| all.values_mut());
        for entry in sheets.flat_map(|sheet| sheet.entries.iter_mut()) {
            if let Value::String(when) = &mut entry.value
                && entry.slot.key().name == WHEN.name
            {
                *when = with_steps_numbered(when, number_of);
            }
        }
        let resolved = draft.resolve(title, &mut mistakes);
        let game = draft.build(&resolved, &mut mistakes);
        let origin = Arc::new(Origin { files: self.origin.files.clone(), ..Origin::default() });
        mistakes.or(Self { name: self.name.clone(), draft, resolved, game, origin, checks: Arc::default() })
    }

    /// The scenario's other foes that this one may summon, with none of them there at the start.
    fn summoned_by(
        &self,
        foe: &Sheet,
        name: &str,
        mistakes: &mut ScenarioError,
    ) -> Result<Vec<(String, Sheet)>, ScenarioError> {
        let holders = [foe].into_iter().chain(self.draft.traits.values());
        let summons = holders.flat_map(|sheet| sheet.entries.under(&SUMMONS));
        let others: IndexSet<_> =
            summons.filter_map(|entry| self.draft.position(Side::Foes, entry.value.as_str()?)).collect();
        let (others, mut summoned) =
            (others.iter().map(|&at| self.draft.name_of(Side::Foes, at)), Vec::new());
        for other in others.filter(|other| *other != name) {
            let (other, mut sheet) = self.alone(Side::Foes, other, mistakes)?;
            sheet.set_count(0, mistakes);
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

impl Sheet {
    fn set_count(&mut self, count: u32, mistakes: &mut ScenarioError) {
        let node = Node::from_text(&count.to_string(), &self.place);
        self.entries.put(Entry::read(Slot::new(&COUNT), COUNT.name, &node, mistakes));
    }
}
