//! A checked scenario, and changing one.

use crate::engine::{EngineError, Game};
use crate::rules::System;
use crate::rules::common_keys::{SEED, TITLE, TRIALS};
use crate::rules::registry::Built;
use crate::scenario::draft::difficulty::Difficulty;
use crate::scenario::draft::written::Draft;
use crate::scenario::draft::{
    expect::Expectation,
    variants::{Checks, Variant},
};
use crate::scenario::error::{Mistake, Place, ScenarioError, Source, quote};
use crate::scenario::spelling::{position, suggest_name};
use crate::scenario::text::node::Node;
use serde_json::Value;
use std::path::PathBuf;
use std::sync::Arc;

/// A scenario that has passed every check. Changing one gives another, and reads no file.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) draft: Draft,
    pub(crate) resolved: Value,
    pub(crate) game: Built,
    pub(crate) origin: Arc<Origin>,
    pub(crate) checks: Arc<Checks>,
}

/// What a scenario was read from.
#[derive(Debug, Default)]
pub(crate) struct Origin {
    /// The main file, if it is TOML that still describes this scenario.
    pub(crate) text: Option<Arc<Source>>,
    pub(crate) recorded: Option<Recorded>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<Mistake>,
}

/// How a scenario that comes from a `run.json` was run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recorded {
    /// Whether it was solved rather than sampled.
    pub exact: bool,
    /// Whether each combatant's own figures were gathered.
    pub detail: bool,
}

impl Scenario {
    /// The file's stem, or `stem:variant` for a variant.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same scenario under another name. Its title stays.
    #[must_use]
    #[doc(hidden)]
    pub fn renamed(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The title, which is the file's stem unless the file gives one.
    pub fn title(&self) -> &str {
        self.resolved[TITLE.name].as_str().unwrap_or_default()
    }

    /// The game system.
    #[doc(hidden)]
    pub fn system(&self) -> &'static System {
        self.draft.system
    }

    /// How many trials it asks for.
    pub fn trials(&self) -> u64 {
        self.resolved[TRIALS.name].as_u64().unwrap_or_default()
    }

    /// The seed of its trials.
    pub fn seed(&self) -> u64 {
        self.resolved[SEED.name].as_u64().unwrap_or_default()
    }

    /// The chance to win that marks off a difficulty.
    pub fn chance_of(&self, difficulty: Difficulty) -> f64 {
        difficulty.chance_in(&self.resolved)
    }

    /// The whole scenario in canonical words, with every default filled in and nothing left to look up.
    pub fn resolved(&self) -> &Value {
        &self.resolved
    }

    /// The scenario with its system's rules, ready to sample, solve or replay.
    ///
    /// # Errors
    /// If a usage die would outlast the limit.
    #[doc(hidden)]
    pub fn game(&self) -> Result<Game, EngineError> {
        self.game.clone()
    }

    /// The files that were read, the scenario's own first.
    pub fn files(&self) -> &[PathBuf] {
        &self.origin.files
    }

    /// How it was run, if it comes from a `run.json`.
    #[doc(hidden)]
    pub fn recorded(&self) -> Option<Recorded> {
        self.origin.recorded
    }

    /// What the files hold that is legal but unused, one line for each, safe for a terminal.
    pub fn warnings(&self) -> Vec<String> {
        self.origin.warnings.iter().map(Mistake::in_brief).collect()
    }

    /// The bounds of `[expect]`. A variant's own are in [`Self::variants`].
    pub fn expectations(&self) -> &[Expectation] {
        &self.checks.expectations
    }

    /// The `[variants]`, in file order.
    pub fn variants(&self) -> &[Variant] {
        &self.checks.variants
    }

    /// The scenario with one variant's changes. It has no expectations or variants of its own.
    ///
    /// # Errors
    /// If there is no such variant, or it conflicts with a value that was set since loading.
    pub fn variant(&self, name: &str) -> Result<Self, ScenarioError> {
        let names = self.variants().iter().map(|variant| &variant.name);
        let index = position(names.clone(), name).ok_or_else(|| {
            let fix = match self.variants() {
                [] => "add a [variants.name] table".to_owned(),
                _ => suggest_name(names.map(String::as_str), name),
            };
            self.draft.place.mistake(format!("there is no variant called {}", quote(name)), fix)
        })?;
        let variant = &self.variants()[index];
        let varied = self.changed(|draft, mistakes| variant.apply(draft, mistakes))?;
        Ok(Self { checks: Arc::default(), ..varied }.renamed(format!("{}:{}", self.name, variant.name)))
    }

    /// The scenario with the value at `path` changed, just as if the file said so.
    ///
    /// # Errors
    /// If the path names nothing, or the value is not legal there.
    pub fn set(&self, path: &str, value: &str) -> Result<Self, ScenarioError> {
        self.set_all([(path, value)])
    }

    /// Makes several changes in order, and checks how they fit together only at the end.
    ///
    /// # Errors
    /// Every path that names nothing, and every value that is not legal.
    pub fn set_all<P: AsRef<str>, V: AsRef<str>>(
        &self,
        changes: impl IntoIterator<Item = (P, V)>,
    ) -> Result<Self, ScenarioError> {
        self.changed(|draft, mistakes| {
            for (path, value) in changes {
                draft.set(path.as_ref(), &Node::typed(value.as_ref(), &Place::default()), mistakes);
            }
        })
    }

    pub(super) fn changed(
        &self,
        change: impl FnOnce(&mut Draft, &mut ScenarioError),
    ) -> Result<Self, ScenarioError> {
        let (mut draft, mut mistakes) = (self.draft.clone(), ScenarioError::default());
        change(&mut draft, &mut mistakes);
        let resolved = draft.resolve(self.title(), &mut mistakes);
        let game = draft.build(&resolved, &mut mistakes);
        let (origin, checks) = (Arc::clone(&self.origin), Arc::clone(&self.checks));
        mistakes.or(Self { name: self.name.clone(), draft, resolved, game, origin, checks })
    }
}
