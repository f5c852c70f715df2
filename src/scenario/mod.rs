//! From text to a checked scenario.
//!
//! ```
//! use doomdie::scenario::Scenario;
//!
//! let text = "system = 'doom'\nheroes.knight.con = 12\nfoes.bandit.level = 2";
//! let harder = Scenario::parse(text, "duel")?.set("foes.bandit.level", "4")?;
//! assert_eq!(harder.resolved()["foes"]["bandit"]["hp"], 20);
//! # Ok::<(), doomdie::scenario::ScenarioError>(())
//! ```
//!
//! Files become trees of text, which are read against a system's key tables into a draft: what was written,
//! and where. Paths change the draft, and resolving it fills in `like` and the defaults.

mod bounds;
mod column;
mod describe;
mod draft;
mod duel;
mod entries;
mod error;
mod examples;
mod expect;
mod files;
mod layout;
mod like;
pub mod limits;
mod load;
mod node;
mod number;
mod path;
mod recorded;
mod resolve;
mod roster;
mod schema;
mod settings;
mod spelling;
mod spreadsheet;
mod syntax;
mod value;
mod vary;
mod write;

pub use duel::Opponent;
pub(crate) use error::series;
pub use error::{Mistake, Place, ScenarioError};
pub use examples::Example;
pub use expect::{Bound, Expectation, Variant};
pub(crate) use files::{has_extension, identity};
pub(crate) use layout::FORMAT_VERSION;
pub use layout::Side;
pub(crate) use load::files_named_by;
pub use load::without_fragments;
pub use number::{parse_number, parse_whole};
pub use recorded::Recorded;
pub use schema::{key_tables, schema};
pub use settings::{Owner, Setting};

use crate::engine::{EngineError, Game};
use crate::rules::System;
use crate::rules::common_keys::{SEED, TITLE, TRIALS};
use draft::Draft;
use error::{Source, quote};
use expect::Promises;
use node::Node;
use serde_json::Value;
use std::path::PathBuf;
use std::sync::Arc;

/// A scenario that has passed every check. Changing one gives another, and reads no file.
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    draft: Draft,
    resolved: Value,
    origin: Arc<Origin>,
    promises: Arc<Promises>,
}

/// What a scenario was read from.
#[derive(Debug, Default)]
struct Origin {
    /// The main file, if it is TOML that still describes this scenario.
    text: Option<Arc<Source>>,
    recorded: Option<Recorded>,
    files: Vec<PathBuf>,
    warnings: Vec<Mistake>,
}

impl Scenario {
    /// The file's stem, or `stem:variant` for a variant.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same scenario under another name. Its title stays.
    #[must_use]
    pub fn renamed(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The title, which is the file's stem unless the file gives one.
    pub fn title(&self) -> &str {
        self.resolved[TITLE.name].as_str().unwrap_or_default()
    }

    /// The game system.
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

    /// The whole scenario in canonical words, with every default filled in and nothing left to look up.
    pub fn resolved(&self) -> &Value {
        &self.resolved
    }

    /// The scenario with its system's rules, ready to sample, solve or replay.
    ///
    /// # Errors
    /// If a usage die would outlast the limit.
    pub fn game(&self) -> Result<Game, EngineError> {
        (self.system().build)(&self.resolved)
    }

    /// The files that were read, the scenario's own first.
    pub fn files(&self) -> &[PathBuf] {
        &self.origin.files
    }

    /// How it was run, if it comes from a `run.json`.
    pub fn recorded(&self) -> Option<Recorded> {
        self.origin.recorded
    }

    /// What the files hold that is legal but unused, one line for each, safe for a terminal.
    pub fn warnings(&self) -> Vec<String> {
        self.origin.warnings.iter().map(Mistake::in_brief).collect()
    }

    /// The bounds of `[expect]`. A variant's own are in [`Self::variants`].
    pub fn expectations(&self) -> &[Expectation] {
        &self.promises.expectations
    }

    /// The `[variants]`, in file order.
    pub fn variants(&self) -> &[Variant] {
        &self.promises.variants
    }

    /// The scenario with one variant's changes. It has no expectations or variants of its own.
    ///
    /// # Errors
    /// If there is no such variant, or it conflicts with a value that was set since loading.
    pub fn variant(&self, name: &str) -> Result<Self, ScenarioError> {
        let names = self.variants().iter().map(|variant| &variant.name);
        let index = spelling::position(names.clone(), name).ok_or_else(|| {
            let fix = match self.variants() {
                [] => "add a [variants.name] table".to_owned(),
                _ => spelling::suggest_name(names.map(String::as_str), name),
            };
            self.draft.place.mistake(format!("there is no variant called {}", quote(name)), fix)
        })?;
        let variant = &self.variants()[index];
        let varied = self.changed(|draft, mistakes| variant.apply(draft, mistakes))?;
        Ok(Self { promises: Arc::default(), ..varied }.renamed(format!("{}:{}", self.name, variant.name)))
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

    fn changed(&self, change: impl FnOnce(&mut Draft, &mut ScenarioError)) -> Result<Self, ScenarioError> {
        let (mut draft, mut mistakes) = (self.draft.clone(), ScenarioError::default());
        change(&mut draft, &mut mistakes);
        let resolved = draft.resolve(self.title(), &mut mistakes);
        let (origin, promises) = (Arc::clone(&self.origin), Arc::clone(&self.promises));
        mistakes.or(Self { name: self.name.clone(), draft, resolved, origin, promises })
    }
}
