//! Built-in creatures and traits as text to paste into a scenario.

use crate::rules::System;
use crate::rules::abilities::keys::{ALSO, SUMMONS, TRAITS};
use crate::scenario::draft::traits::TraitId;
use crate::scenario::draft::written::Draft;
use crate::scenario::error::{Mistake, Place, ScenarioError, quote, series};
use crate::scenario::keys::table::Side;
use crate::scenario::library::Library;
use crate::scenario::spelling::{did_you_mean, nearest, same};
use indexmap::IndexSet;

/// Creatures and traits, by their places in the library.
#[derive(Default)]
struct Selection {
    creatures: IndexSet<usize>,
    traits: IndexSet<TraitId>,
}

impl Library {
    /// The TOML of some of a system's built-in creatures and traits, with the traits that they name and the foes that
    /// they summon. A name may be a whole chapter's. One that a creature and a trait share means the creature, unless
    /// it starts with `traits.`.
    ///
    /// ```
    /// use doomdie::scenario::{Library, Scenario};
    ///
    /// let system = Library::system_named("doom")?;
    /// let spider = Library::excerpt(system, &["araña gigante"])?;
    /// let duel = Scenario::parse(&format!("system = 'doom'\n[heroes.knight]\n{spider}"), "duel")?;
    /// assert_eq!(duel.resolved()["traits"]["paralysed"]["cannot_act"], true);
    /// # Ok::<(), doomdie::scenario::ScenarioError>(())
    /// ```
    ///
    /// # Errors
    /// Each name that nothing has.
    pub fn excerpt(system: &'static System, names: &[impl AsRef<str>]) -> Result<String, ScenarioError> {
        let (library, draft) = (Self::of(system), Draft::new(system, None, Place::default()));
        let (mut selection, mut mistakes) = (Selection::default(), ScenarioError::default());
        for name in names {
            mistakes.keep(library.select(name.as_ref(), &mut selection));
        }
        let (asked, mut blocks) = (selection.creatures.len(), Vec::new());
        while let Some(&index) = selection.creatures.get_index(blocks.len()) {
            let creature = &library.creatures.all()[index];
            let mut entries = creature.sheet().entries.clone();
            draft.name_traits(&mut entries, &mut selection.traits, &mut mistakes);
            let summons = entries.under(&SUMMONS);
            selection
                .creatures
                .extend(summons.filter_map(|entry| library.creatures.position(entry.value.as_str()?)));
            // `also` is no key of a sheet.
            let mut lines: Vec<_> = creature.lines().filter(|line| !line.starts_with(ALSO.name)).collect();
            if blocks.len() >= asked {
                lines.insert(1, "count = 0 # until it is summoned");
            }
            blocks.push(lines.join("\n") + "\n");
        }
        draft.resolve_traits(&mut serde_json::Map::new(), &mut selection.traits, &mut mistakes);
        for id in selection.traits {
            if let TraitId::BuiltIn(index) = id {
                blocks.push(library.traits.all()[index].lines().map(|line| format!("{line}\n")).collect());
            }
        }
        mistakes.or(blocks.join("\n"))
    }

    fn select(&self, written: &str, selection: &mut Selection) -> Result<(), Mistake> {
        let (is_creature, is_trait, name) = match written.split_once('.') {
            Some((table, name)) if same(table, TRAITS.name) => (false, true, name),
            Some((table, name)) if same(table, Side::Foes.name()) => (true, false, name),
            _ => (true, true, written),
        };
        let [creatures, traits] = [&self.creatures, &self.traits].map(|list| {
            let places = list.all().iter().enumerate();
            places.filter(|(_, item)| same(item.chapter, written)).map(|(index, _)| index).collect::<Vec<_>>()
        });
        if let Some(index) = self.creatures.position(name).filter(|_| is_creature) {
            selection.creatures.insert(index);
        } else if let Some(index) = self.traits.position(name).filter(|_| is_trait) {
            selection.traits.insert(TraitId::BuiltIn(index));
        } else if creatures.len() + traits.len() > 0 {
            selection.creatures.extend(creatures);
            selection.traits.extend(traits.into_iter().map(TraitId::BuiltIn));
        } else {
            let chapters: IndexSet<_> = self.all().map(|item| item.chapter).collect();
            let known = self.creatures.names().chain(self.traits.names()).chain(chapters.iter().copied());
            let fix = nearest(known, name).map_or_else(
                || {
                    format!(
                        "name a creature, a trait, or a chapter: {}",
                        series(chapters.iter().map(|name| quote(name)), "or")
                    )
                },
                did_you_mean,
            );
            return Err(Place::default()
                .mistake(format!("nothing that is built in is called {}", quote(written)), fix));
        }
        Ok(())
    }
}
