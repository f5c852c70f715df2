//! The list of systems, and what each tells the rest of the program about itself.

use super::{abilities::keys::of_trait, advice::Advice, keys::Key, levels::LEVEL_KEYS};
use crate::engine::{EngineError, Game};
use serde_json::Value;
use std::sync::OnceLock;

/// Every system. One line here registers a new one.
pub static SYSTEMS: &[&System] = &[
    &super::doom::SYSTEM,  // d20 roll-under with a Doom die
    &super::pool::SYSTEM,  // opposed successes
    &super::usage::SYSTEM, // a usage die by itself
];

/// A game system, as a scenario file sees it.
#[derive(Debug)]
pub struct System {
    /// What `system = "…"` calls it.
    pub name: &'static str,
    /// What it is, in a few words.
    pub summary: &'static str,
    /// A commented scenario to start from.
    pub starter: &'static str,
    /// The keys at the top of a file, with tables such as `[rules]` among them.
    pub keys: &'static [Key],
    /// Its combatants and steps, if it has fights.
    pub combat: Option<Combat>,
    /// Finds values of `keys` that are legal alone but not together.
    pub(crate) conflicts: fn(&Value) -> Vec<Conflict>,
    /// The sentence that a result has to add about the resolved scenario, given which paths were written.
    pub(crate) assumption: fn(&Value, IsWritten<'_>) -> Option<String>,
    /// Makes the resolved scenario playable, or finds what the rules refuse in it.
    pub(crate) build: fn(&Value) -> Result<Built, Conflict>,
}

/// A game that the rules allow may still be past the engine's limits.
pub(crate) type Built = Result<Game, EngineError>;

/// Says whether the scenario sets the value at a path.
pub(crate) type IsWritten<'a> = &'a dyn Fn(&str) -> bool;

/// The part of a system that deals with fights.
#[derive(Debug)]
pub struct Combat {
    /// The keys of a hero.
    pub hero: &'static [Key],
    /// The keys of a foe.
    pub foe: &'static [Key],
    /// The keys of each kind of step. The first key of each names the kind.
    pub steps: &'static [&'static [Key]],
    /// The keys of an action.
    pub action: &'static [Key],
    /// The built-in creatures and traits, as TOML files: the name and the text of each.
    pub(crate) library: &'static [(&'static str, &'static str)],
    /// Where they come from.
    pub library_note: &'static str,
    pub(crate) trait_keys: OnceLock<&'static [Key]>,
    /// What the analyses ask of it.
    pub(crate) advice: Advice,
}

impl Combat {
    /// The keys of a trait: `when`, `until`, `add` and `also`, and nearly all those of either side.
    pub fn trait_keys(&self) -> &'static [Key] {
        let of_levels = if self.advice.levels.is_some() { LEVEL_KEYS } else { &[] };
        self.trait_keys.get_or_init(|| [of_trait(self.hero, self.foe), of_levels].concat().leak())
    }
}

impl From<Conflict> for EngineError {
    fn from(Conflict { cause, fix, .. }: Conflict) -> Self {
        Self::Rule(format!("{cause}; {fix}"))
    }
}

/// Values that cannot hold together.
#[derive(Debug)]
pub(crate) struct Conflict {
    /// The values' paths. The message points at the first that is written.
    pub(crate) paths: Vec<String>,
    pub(crate) cause: String,
    pub(crate) fix: String,
}
